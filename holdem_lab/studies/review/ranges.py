"""What a solved bot would do with each holding, and so what an opponent who acted in some way may hold."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.book import Book, chances_in
from holdem_lab.bots.solved.decide import look_up, row_for
from holdem_lab.bots.solved.index import Words
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from holdem_lab.game.betting import CALL, FOLD, at_stake
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, FOLD_ITEM, MENU_SIZE, MIN_RAISE_ITEM
from holdem_lab.game.table import MAX_SEATS, Table
from holdem_lab.odds.notation import Weights
from holdem_lab.reading.description import TAKEN, kind_taken
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.compiling.lock import call_in_turn

# Nobody plays just as the reference does. These are the chances that a player makes a choice with a hand that it would
# raise by another size, that it would play on with in another way, and with any hand at all. They are so small that
# they decide a range only where the reference hardly ever makes that choice.
_RESIZING, _CONFUSING, _STRAYING = 0.03, 0.001, 0.00001
_RAREST_CHOICE = 0.005  # of an opponent's range


class Play(NamedTuple):
    """The reference's, at one spot."""

    menu: NDArray[np.int64]
    chances: NDArray[np.float64]  # by holding and item
    levels: int  # of the facts that describe the spot, how many it knows


class Read(NamedTuple):
    """What the betting has told, before one decision."""

    play: Play
    weights: NDArray[np.float64]  # by seat and holding
    has_odd_rival: bool  # one who is still in has made a choice that the reference hardly ever makes


def read_along(moments: NDArray[np.void], book: Book, thinking: One) -> Iterator[Read]:
    """For each moment of one hand, from its first. It reads no holding."""
    weights, is_odd = np.ones((MAX_SEATS, HOLDING_COUNT)), np.zeros(MAX_SEATS, dtype=bool)
    for step, moment in enumerate(moments):
        table, play = moment["spot"]["table"], _play_at(moments[step:], book, thinking)
        seat, weights = table["to_act"], weights * (HOLDING_MASKS & table["board"] == 0)
        yield Read(play, weights, (is_odd & table["players"]["live"] & (np.arange(MAX_SEATS) != seat)).any())
        kind = TAKEN[kind_taken(table, moment["choice"])]
        is_odd[seat] |= np.average(_chance_of(kind, play), weights=weights[seat]) < _RAREST_CHOICE
        weights[seat] *= likelihood(play, table, moment["choice"])
        weights[seat] /= weights[seat].max()


def _chance_of(kind: str, play: Play) -> Weights:
    """With each holding. Any raise counts for a raise, but only an all-in for an all-in."""
    items = {"fold": [FOLD_ITEM], "call": [CALL_ITEM], "all-in": [ALL_IN_ITEM]}.get(kind, slice(MIN_RAISE_ITEM, None))
    return play.chances[:, items].sum(axis=1)


def _play_at(moment: One, book: Book, thinking: One) -> Play:
    rows = np.zeros(HOLDING_COUNT, dtype=np.int64)
    levels = call_in_turn(_fill_rows, moment, thinking, book.index, book.rows, rows)
    return Play(thinking[0]["menu"].copy(), chances_in(rows), levels)


@kernel
def _fill_rows(moment: One, thinking: One, index: Words, book_rows: Words, rows: NDArray[np.int64]) -> int:
    spot = moment[0]["spot"]
    known, first_row, levels = look_up(spot, thinking[0]["solved"], thinking[0]["menu"], index)
    for holding in range(HOLDING_COUNT):
        rows[holding] = row_for(spot["table"], thinking[0]["mind"], book_rows, known, first_row, holding)
    return levels


def likelihood(play: Play, table: Table, choice: int) -> Weights:
    """Of a choice, with each holding. It is never quite 0, so every line leaves a range."""
    chances = play.chances
    if choice == FOLD:
        return chances[:, FOLD_ITEM] + _STRAYING
    straying = _CONFUSING * (1 - chances[:, FOLD_ITEM]) + _STRAYING
    if choice == CALL:
        return chances[:, CALL_ITEM] + straying
    return chances @ _nearest_sizes(play, table, choice) + _RESIZING * chances[:, MIN_RAISE_ITEM:].sum(1) + straying


def _nearest_sizes(play: Play, table: Table, choice: int) -> NDArray[np.float64]:
    """By item: a raise between two that the reference makes is partly each, by the ratios of what they add."""
    used = MIN_RAISE_ITEM + np.flatnonzero(play.chances[:, MIN_RAISE_ITEM : ALL_IN_ITEM + 1].any(axis=0))
    added = np.minimum([choice, *play.menu[used]], at_stake(table, table["to_act"])) - table["top_bet"]
    size, *sizes = np.log(np.maximum(added, 1))
    shares = np.zeros(MENU_SIZE)
    shares[used] = [np.interp(size, sizes, corner) for corner in np.eye(len(used))]
    return shares
