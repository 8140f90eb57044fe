"""A hand as a list of lines, which the text and the page each lay out in their own way."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from holdem_lab.cards.hand_value import evaluate
from holdem_lab.game.hand import seat_players
from holdem_lab.game.pots import BELOW_ALL_POTS, pot_above
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, STREETS, TABLE, Table
from holdem_lab.histories.records import ActionRecord, HandRecord, PlayerRecord
from holdem_lab.support.text import one_line, printable

ACTION_WORDS = {
    "fold": "folds",
    "check": "checks",
    "call": "calls {call}",
    "bet": "bets {to}",
    "raise": "raises to {to}",
}


class Thought(NamedTuple):
    """What is said of one decision, beyond its row of the log."""

    words: str = ""  # a guest's note, or what the figures of `choices` are
    choices: tuple[tuple[str, str, float | None], ...] = ()  # each one's name, its figure, and its chance if it has one
    remark: str = ""  # a study's, such as a review's cost
    ranges: Sequence[tuple[int, str]] = ()  # those that the study assumed, as from `grids`


Thoughts = dict[tuple[int, int], Thought]  # by hand and step


class Line(NamedTuple):
    """With no `who`, it is a heading."""

    who: str
    what: str
    cards: str = ""
    equity: float | None = None
    price: float | None = None
    reason: str | None = None
    thought: Thought = Thought()


def seat_labels(names: Mapping[int, str]) -> dict[int, str]:
    """Each seat's name, and its number too if it shares that name."""
    counts = Counter(names.values())
    return {seat: one_line(name) + f" (seat {seat})" * (counts[name] > 1) for seat, name in names.items()}


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def hand_title(record: HandRecord) -> str:
    title = f"Hand {record.hand}" + (f" (#{printable(record.hand_id or '')})" if record.tournament_id else "")
    blinds = f"blinds {record.small_blind:,}/{record.big_blind:,}" if record.big_blind else "no blinds"
    title += f": level {record.level}, {blinds}"
    title += f", ante {record.ante:,}" if record.ante else ""
    return title + (f", a chip is {record.unit:f}".rstrip("0") if record.unit != 1 else "")


def hand_lines(
    record: HandRecord, labels: Mapping[int, str], viewer: int | None = None, thoughts: Thoughts | None = None
) -> list[Line]:
    """With `viewer`, only what that seat may see. As a hand goes on, its lines are only added to."""
    lines = [
        Line(labels[player.seat], f"{player.position:<3} {_stack(player):>7}", cards)
        for player in record.players
        for cards in [(player.cards or "????") if viewer in (None, player.seat) else ""]
    ]
    return lines + [line for beat in hand_beats(record, labels, viewer is None, thoughts or {}) for line in beat]


def hand_beats(
    record: HandRecord, labels: Mapping[int, str], tells_reasons: bool, thoughts: Thoughts
) -> list[list[Line]]:
    """The lines of the blinds, of each choice and street, and once the hand is over, of its result and its payment."""
    chips = _Chips(record, labels)
    beats = [[Line("", "Preflop"), *_forced_bets(record, chips)], *_streets(record, chips, tells_reasons, thoughts)]
    if any(player.won or player.rake for player in record.players):
        beats += [[*chips.close_street(), *_result(record, labels)], list(_payment(record, labels))]
    return beats


def _stack(player: PlayerRecord) -> str:
    return f"{player.stack_before:,}" if player.stack_known else "unknown"


class _Chips:
    """Follows the chips through a hand, to tell who is all-in and what goes back."""

    def __init__(self, record: HandRecord, labels: Mapping[int, str]) -> None:
        self._labels = labels
        self.behind = {player.seat: player.stack_before - player.ante for player in record.players}
        self._paid = {player.seat: 0 if record.dead_antes else player.ante for player in record.players}
        self._bets = dict.fromkeys(self.behind, 0)

    def bet(self, seat: int, total: int, words: str) -> Line:
        self._pay(seat, total - self._bets[seat])
        self._bets[seat] = total
        return Line(self._labels[seat], words if self.behind[seat] else f"{words}, all-in")

    def close_street(self) -> list[Line]:
        *_, second, top = sorted(self._paid, key=self._paid.__getitem__)
        uncalled = self._paid[top] - self._paid[second]
        self._pay(top, -uncalled)
        self._bets = dict.fromkeys(self._bets, 0)
        return [Line(self._labels[top], f"takes back {uncalled:,}")] if uncalled else []

    def _pay(self, seat: int, chips: int) -> None:
        self.behind[seat] -= chips
        self._paid[seat] += chips


def _forced_bets(record: HandRecord, chips: _Chips) -> Iterator[Line]:
    """The antes are in the hand's title, so one is told only if it takes a player's last chip."""
    for player in record.players:
        if not chips.behind[player.seat]:
            yield chips.bet(player.seat, 0, f"antes {player.ante:,}")
    due = list(zip(record.players, record.blinds(), strict=True))
    for player, blind in due if len(due) > 2 else due[::-1]:
        if posted := min(blind + player.post + player.straddle, chips.behind[player.seat]):
            yield chips.bet(player.seat, posted, f"{'straddles' if player.straddle else 'posts'} {posted:,}")


def _streets(record: HandRecord, chips: _Chips, tells_reasons: bool, thoughts: Thoughts) -> Iterator[list[Line]]:
    for street, size in zip(STREETS, BOARD_CARDS_BY_STREET, strict=True):
        if 0 < 2 * size <= len(record.board):
            returned = chips.close_street()
            pot = sum(player.stack_before for player in record.players) - sum(chips.behind.values())
            yield [*returned, Line("", f"{street.capitalize()}, pot {pot:,}", record.board[: 2 * size])]
        for step, action in enumerate(record.actions):
            if action.street == street:
                words = ACTION_WORDS[action.action].format(call=f"{action.to_call:,}", to=f"{action.amount:,}")
                line = chips.bet(action.seat, action.amount, words)
                line = line._replace(thought=thoughts.get((record.hand, step), Thought()))
                yield [_with_reasons(line, action) if tells_reasons else line]


def _with_reasons(line: Line, action: ActionRecord) -> Line:
    return line._replace(equity=action.equity, price=action.price if action.to_call else None, reason=action.reason)


def _result(record: HandRecord, labels: Mapping[int, str]) -> Iterator[Line]:
    showing = [player for player in record.players if player.showdown]
    pots = _pots(record) if showing else []
    split = f" (main {pots[0]:,}, side {' and '.join(f'{pot:,}' for pot in pots[1:])})" if len(pots) > 1 else ""
    raked = f", rake {rake:,}" if (rake := sum(player.rake for player in record.players)) else ""
    yield Line("", f"{'Showdown' if showing else 'Result'}, pot {record.pot:,}{split}{raked}")
    for player in showing:
        yield _shown(labels[player.seat], player, record.board)


def _payment(record: HandRecord, labels: Mapping[int, str]) -> Iterator[Line]:
    for player in record.players:
        if player.won:
            yield Line(
                labels[player.seat], f"wins {player.won:,}" + f", has {player.stack_after:,}" * player.stack_known
            )


def _shown(label: str, player: PlayerRecord, board: str) -> Line:
    if player.mucked or not player.cards:
        return Line(label, "mucks" if player.mucked else "does not show")
    return Line(label, f"shows {evaluate(player.cards + board).category}" if board else "shows", player.cards)


def _pots(record: HandRecord) -> list[int]:
    table = np.zeros(1, dtype=TABLE)[0]
    seat_players(table, np.array([player.stack_after for player in record.players]))
    table["pot"] = record.pot
    for player, each in zip(table["players"], record.players, strict=False):
        dead = each.ante * record.dead_antes
        table["dead_money"] += dead
        player["paid"], player["live"] = each.stack_before - each.stack_after + each.won - dead, each.showdown
    return pots_at(table)


def pots_at(table: Table) -> list[int]:
    """The main pot and the side pots, by the rule that pays them. No bet may be waiting for a call."""
    pots = []
    level, chips, seats = pot_above(table, BELOW_ALL_POTS)
    while seats:
        pots.append(int(chips))
        level, chips, seats = pot_above(table, level)
    return pots
