"""Finds any board and holding in tables that have a row for each distinct board only."""

from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import CARD_MASKS
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_COUNT, HOLDING_OF
from holdem_lab.odds.boards import Masks, distinct_boards, suit_order, with_suits_in

_RENAMING_DIGITS = np.array([64, 16, 4, 1])
Indices = NDArray[np.int64]


def locate(boards: Masks, size: int) -> tuple[Indices, Indices]:
    """For boards of `size` cards: each one's row, and the renaming of suits that takes it there."""
    order = suit_order(boards)
    rows = np.searchsorted(distinct_boards(size).masks, with_suits_in(order, boards))
    return rows, (order * _RENAMING_DIGITS).sum(axis=-1)


def locate_next(size: int) -> tuple[Indices, Indices]:
    """`locate`, by distinct board of `size` cards and each card that can come next."""
    boards = distinct_boards(size).masks[:, None]
    grown = (boards | CARD_MASKS)[boards & CARD_MASKS == 0]
    return locate(grown.reshape(len(boards), -1), size + 1)


@cache
def renamed_holdings() -> NDArray[np.uint16]:
    """By renaming and holding, the holding that it becomes."""
    table = np.zeros((4 * _RENAMING_DIGITS[0], HOLDING_COUNT), dtype=np.uint16)
    for order in permutations(range(4)):
        cards = HOLDING_CARDS // 4 * 4 + np.argsort(order)[HOLDING_CARDS % 4]
        table[_RENAMING_DIGITS @ order] = HOLDING_OF[cards[:, 0], cards[:, 1]]
    return table
