"""Writes our own bots' hands as PokerStars or GGPoker would, for the benchmark and the tests to read back."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from holdem_lab.game.table import BOARD_CARDS_BY_STREET, STREETS
from holdem_lab.histories.records import HandRecord, PlayerRecord
from holdem_lab.runs.hand_records import hand_records
from holdem_lab.runs.replay.text import spaced
from holdem_lab.runs.run import Run

_START = datetime(2024, 1, 1)
_MOST_HANDS = 10_000


def site_hands(run: Run, site: str = "PokerStars") -> Iterator[str]:
    """The player in seat 0 is the one whose cards are dealt face up. Each name gets its seat's number."""
    for record in hand_records(run._source):
        yield "\n".join(_Hand(record, site == "GGPoker").lines()) + "\n\n\n"


def site_name(bot: str, seat: int) -> str:
    return f"{bot} {seat + 1}"


def _cards(text: str | None) -> str:
    return f"[{' '.join(spaced(text or ''))}]"


class _Hand:
    def __init__(self, record: HandRecord, is_gg: bool) -> None:
        self._record, self._is_gg = record, is_gg
        self._names = {player.seat: site_name(player.bot, player.seat) for player in record.players}
        self._behind = {player.seat: player.stack_before for player in record.players}
        self._bets = dict.fromkeys(self._behind, 0)

    def lines(self) -> Iterator[str]:
        record, seated = self._record, sorted(self._record.players)
        yield self._heading()
        yield f"Table '{record.tournament} 1' 10-max Seat #{record.button + 1} is the button"
        for player in seated:
            yield f"Seat {player.seat + 1}: {self._names[player.seat]} ({self._chips(player.stack_before)} in chips)"
        yield from self._forced_bets()
        yield "*** HOLE CARDS ***"
        for player in seated:
            if self._is_gg or not player.seat:
                yield f"Dealt to {self._names[player.seat]} {'' if player.seat else _cards(player.cards)}"
        yield from self._streets()
        if showing := [player for player in record.players if player.showdown]:
            yield "*** SHOWDOWN ***" if self._is_gg else "*** SHOW DOWN ***"
            yield from (f"{self._names[player.seat]}: shows {_cards(player.cards)}" for player in showing)
        for player in record.players:
            if player.won:
                yield f"{self._names[player.seat]} collected {self._chips(player.won)} from pot"
        yield "*** SUMMARY ***"
        yield f"Total pot {self._chips(record.pot)} | Rake 0"
        if record.board:
            yield f"Board {_cards(record.board)}"
        yield from map(self._summary, seated)

    def _chips(self, amount: int) -> str:
        return f"{amount:,}" if self._is_gg else str(amount)

    def _heading(self) -> str:
        record = self._record
        serial = record.tournament * _MOST_HANDS + record.hand
        start = f"{'Poker Hand #TM' if self._is_gg else 'PokerStars Hand #'}{10**9 + serial}"
        blinds = f"{self._chips(record.small_blind)}/{self._chips(record.big_blind)}"
        return (
            f"{start}: Tournament #{10**6 + record.tournament}, $1+$0.10 USD Hold'em No Limit - Level {record.level} "
            f"({blinds}) - {_START + timedelta(seconds=serial):%Y/%m/%d %H:%M:%S}"
        )

    def _pays(self, seat: int, chips: int, words: str) -> str:
        self._behind[seat] -= chips
        return f"{self._names[seat]}: {words}{'' if self._behind[seat] else ' and is all-in'}"

    def _forced_bets(self) -> Iterator[str]:
        players = self._record.players
        for player in players:
            if player.ante:
                yield self._pays(player.seat, player.ante, f"posts the ante {self._chips(player.ante)}")
        due = list(zip(players, self._record.blinds(), strict=True))
        for kind, (player, blind) in zip(("small", "big"), due if len(due) > 2 else due[::-1], strict=False):
            if posted := min(blind, self._behind[player.seat]):
                self._bets[player.seat] = posted
                yield self._pays(player.seat, posted, f"posts {kind} blind {self._chips(posted)}")

    def _streets(self) -> Iterator[str]:
        board, shown = self._record.board, 0
        for street, size in zip(STREETS, BOARD_CARDS_BY_STREET, strict=True):
            if 0 < 2 * size <= len(board):
                earlier = f"{_cards(board[:shown])} " if shown else ""
                yield f"*** {street.upper()} *** {earlier}{_cards(board[shown : 2 * size])}"
                shown = 2 * size
            for action in self._record.actions:
                if action.street == street:
                    yield self._action(action.seat, action.action, action.amount)
            *_, second, top = sorted(self._bets, key=self._bets.__getitem__)
            if uncalled := self._bets[top] - self._bets[second]:
                yield f"Uncalled bet ({self._chips(uncalled)}) returned to {self._names[top]}"
                self._behind[top] += uncalled
            self._bets = dict.fromkeys(self._bets, 0)

    def _action(self, seat: int, action: str, total: int) -> str:
        more, above = total - self._bets[seat], total - max(self._bets.values())
        self._bets[seat] = total
        if action == "raise":
            return self._pays(seat, more, f"raises {self._chips(above)} to {self._chips(total)}")
        return self._pays(seat, more, f"{action}s {self._chips(more) if more else ''}")

    def _summary(self, player: PlayerRecord) -> str:
        ending = f"won ({self._chips(player.won)})" if player.won else "lost" if player.showdown else "folded"
        shown = f"showed {_cards(player.cards)} and " * bool(player.showdown)
        return f"Seat {player.seat + 1}: {self._names[player.seat]} {shown}{ending}"
