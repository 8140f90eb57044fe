"""Boards that differ by more than the names of their suits, and the sweep over all of them.

Renaming suits changes no showdown, so 134,459 weighted boards stand for all 2,598,960.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import ALL_RANKS, CARD_MASKS, SUIT_BITS
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance

Masks = NDArray[np.int64]
Result = TypeVar("Result")
BOARDS_PER_TASK = 512
_SUIT_SHIFTS = SUIT_BITS * np.arange(4)


class Boards(NamedTuple):
    masks: Masks  # ascending
    weights: NDArray[np.int64]  # how many boards each stands for


def suit_order(boards: Masks) -> NDArray[np.intp]:
    """For each board, the order of suits that turns it into the one that stands for it."""
    return np.argsort(boards[..., None] >> _SUIT_SHIFTS & ALL_RANKS, axis=-1, kind="stable")


def with_suits_in(order: NDArray[np.intp], masks: Masks) -> Masks:
    """The same cards with their suits renamed: suit `order[..., n]` becomes suit n."""
    return ((masks[..., None] >> SUIT_BITS * order & ALL_RANKS) << _SUIT_SHIFTS).sum(axis=-1)


@cache
def distinct_boards(size: int) -> Boards:
    """One board of `size` cards for each way to choose them, apart from the names of the suits."""
    if size == 0:
        return Boards(np.zeros(1, dtype=np.int64), np.ones(1, dtype=np.int64))
    shorter = distinct_boards(size - 1)
    parents, cards = np.nonzero(shorter.masks[:, None] & CARD_MASKS == 0)
    grown = shorter.masks[parents] | CARD_MASKS[cards]
    masks, kinds = np.unique(with_suits_in(suit_order(grown), grown), return_inverse=True)
    # Any of a board's cards may have come last, so each board was reached `size` times.
    return Boards(masks, np.bincount(kinds, shorter.weights[parents]).astype(np.int64) // size)


def sweep(
    work: Callable[[Boards], Result], boards: Boards, workers: Workers, advance: Advance, step: int = BOARDS_PER_TASK
) -> Iterator[Result]:
    """Yields `work` on each run of `step` boards, in order, and counts the boards as progress."""
    starts = range(0, len(boards.masks), step)
    parts = [Boards(boards.masks[start : start + step], boards.weights[start : start + step]) for start in starts]
    for part, result in zip(parts, workers.map(work, parts), strict=True):
        advance(len(part.masks))
        yield result
