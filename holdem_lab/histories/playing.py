"""Puts written hands through the engine."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.history import SEEN_ACTION, SEEN_HAND
from holdem_lab.engine import scripted
from holdem_lab.engine.frames import Columns, columns_of
from holdem_lab.engine.rows import LOG_ACTIONS, ROW_TYPES, Rows
from holdem_lab.engine.state import STATE
from holdem_lab.engine.transcript import Transcript
from holdem_lab.game.betting import CALL, FOLD
from holdem_lab.game.table import MAX_SEATS, NOBODY
from holdem_lab.histories.amounts import Amount, amount_text
from holdem_lab.histories.phh.reading import WrittenHand, action_place


class Entry(NamedTuple):
    """A hand with its place in the run."""

    label: str  # the file and the hand's name in it
    tournament: int
    number: int
    places: int  # a chip is 10 ** -places of the file's amounts
    hand: WrittenHand


class Played(NamedTuple):
    columns: dict[str, Columns]
    refusals: list[tuple[Entry, str]]
    mismatches: list[str]


def play_entries(entries: Sequence[Entry], bot_numbers: dict[str, int]) -> Played:
    """Adds new players' names to `bot_numbers`."""
    moves = [list(_moves(entry)) for entry in entries]
    scripts = [_script(entry, len(own), bot_numbers) for entry, own in zip(entries, moves, strict=True)]
    all_moves = np.array([move for own in moves for move in own], dtype=scripted.MOVE)
    states = np.zeros(1, dtype=STATE)
    states["settings"]["log"] = LOG_ACTIONS
    sizes = 0, len(entries), MAX_SEATS * len(entries), len(all_moves)
    rows = Rows(*(np.zeros(size, dtype=kind) for size, kind in zip(sizes, ROW_TYPES, strict=True)))
    mucked, verdicts = np.zeros((len(entries), MAX_SEATS), dtype=np.int64), np.zeros(len(entries), scripted.VERDICT)
    transcript = Transcript(np.zeros(0, SEEN_HAND), np.zeros(0, SEEN_ACTION))  # nobody is watching
    scripted.play_scripts(
        states, np.array(scripts, dtype=scripted.SCRIPT), all_moves, mucked, verdicts, rows, transcript
    )

    rows = Rows(*(buffer[:count] for buffer, count in zip(rows, states["written"].item(), strict=True)))
    is_legal = verdicts["fault"] == scripted.LEGAL
    legal = list(compress(entries, is_legal))
    refusals = [
        (entry, _refusal(entry, verdict)) for entry, verdict in compress(zip(entries, verdicts, strict=True), ~is_legal)
    ]
    return Played(_columns(rows, legal, mucked[is_legal]), refusals, list(_mismatches(legal, rows)))


def _moves(entry: Entry) -> Iterator[tuple[int, int, int, int]]:
    scale = 10**entry.places
    for source, (verb, player, amount, cards) in enumerate(entry.hand.actions):
        if verb in ("f", "cc", "cbr"):
            yield scripted.CHOOSES, player, int(amount * scale) or (FOLD if verb == "f" else CALL), source
        elif verb == "db":
            yield from ((scripted.DEALS_CARD, 0, card, source) for card in cards)
        elif verb in ("show", "muck"):
            yield scripted.SHOWS if verb == "show" else scripted.MUCKS, player, 0, source


def _script(entry: Entry, moves: int, bot_numbers: dict[str, int]) -> tuple[object, ...]:
    hand, scale = entry.hand, 10**entry.places

    def chips(amounts: list[Amount]) -> list[int]:
        return [int(amount * scale) for amount in amounts]

    bots = [bot_numbers.setdefault(name, len(bot_numbers)) for name in hand.names]
    empty_seats = [0] * (MAX_SEATS - len(bots))
    by_seat = (values + empty_seats for values in (chips(hand.stacks), chips(hand.antes), hand.holdings, bots))
    stakes = *chips([hand.small_blind, hand.big_blind, max(hand.antes), hand.min_bet]), hand.dead_antes
    place, button = (entry.tournament, entry.number, hand.level), len(bots) - 1
    lists_antes, stops = True, False
    return *place, len(bots), button, moves, scripted.NEW_TABLE, lists_antes, False, 0, 0, stops, stakes, *by_seat


def _columns(rows: Rows, entries: list[Entry], mucked: NDArray[np.int64]) -> dict[str, Columns]:
    """With the seats that the files gave, and what else an export needs in order to write the hands again."""
    columns = columns_of(rows, "actions", luck=False)
    hands, players, actions = columns["hands"], columns["player_hands"], columns["actions"]
    del columns["standings"]
    hands["unit"] = np.array([float(f"1e-{entry.places}") for entry in entries], dtype=np.float64)
    hands["min_bet"] = np.array([entry.hand.min_bet * 10**entry.places for entry in entries], dtype=np.int32)
    players["mucked"] = mucked[np.arange(MAX_SEATS) < hands["players"][:, None]] > 0

    def keys(frame: Columns) -> NDArray[np.int64]:
        return frame["tournament"].astype(np.int64) << 32 | frame["hand"]

    seats = np.array([seat for entry in entries for seat in entry.hand.seats], dtype=players["seat"].dtype)
    hands["button"] = seats[keys(players).searchsorted(keys(hands)) + hands["button"]]
    actions["seat"] = seats[keys(players).searchsorted(keys(actions)) + actions["seat"]]
    players["seat"] = seats
    return columns


def _refusal(entry: Entry, verdict: np.void) -> str:
    fault, source, to_act, *chips = verdict.item()
    top_bet, least, most = (amount_text(amount, entry.places) for amount in chips)
    actor = f"p{to_act + 1}"
    awaited = "board cards are due" if to_act == NOBODY else f"it is {actor}'s turn"
    cause = scripted.CAUSES[fault].format(actor=actor, top_bet=top_bet, least=least, most=most, awaited=awaited)
    texts = entry.hand.texts
    if source < 0:
        return f"{entry.label}: after {action_place(texts, len(texts) - 1) if texts else 'no actions'}: {cause}"
    return f"{entry.label}: {action_place(texts, source)}: {cause}"


def _mismatches(entries: list[Entry], rows: Rows) -> Iterator[str]:
    stacks, first = rows.player_hands["stack_after"].tolist(), 0
    for entry in entries:
        recorded, computed = entry.hand.finishing_stacks, stacks[first : first + len(entry.hand.stacks)]
        first += len(computed)
        if recorded is not None and not all(map(_agree, computed, recorded, [entry.places] * len(computed))):
            ours = ", ".join(amount_text(chips, entry.places) for chips in computed)
            yield f"{entry.label}: the rules give [{ours}], but finishing_stacks is [{', '.join(map(str, recorded))}]"


def _agree(chips: int, recorded: Amount, places: int) -> bool:
    if isinstance(recorded, Decimal):  # perhaps written from a float
        return abs(float(recorded) * 10**places - chips) < 1e-3
    return recorded * 10**places == chips
