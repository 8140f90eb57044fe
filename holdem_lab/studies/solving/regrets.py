"""`Regrets`: all that the solver has learnt, and the tree of spots that grows as it does."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.book import MOST_SPOTS
from holdem_lab.bots.solved.hand_classes import CLASS_COUNTS
from holdem_lab.bots.solved.index import FACT_BITS, NO_SPOT, index_of
from holdem_lab.bots.solved.spots import STREET_SHIFT
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, FOLD_ITEM, MENU_SIZE
from holdem_lab.studies.solving.frames import CERTAIN, PLAYED_SHIFT, kinds_in, raising_item, sizes_in
from holdem_lab.support.archives import Arrays
from holdem_lab.support.compiling.bits import wrapping_multiply
from holdem_lab.support.compiling.kernel import inlined, kernel
from holdem_lab.support.compiling.layout import lined_up_zeros

MOST_ROWS = 6_000_000
REGRET, PLAYED = range(2)
ASKS_TO_SPLIT = 6
# What the best size would have added to raising is partly luck. With all of it the bot raises too much while it is
# learning, and with none it limps and checks too much.
_CREDIT_FOR_THE_BEST_SIZE = np.float32(0.25)
_ASK_COUNTERS = 1 << 22
_BY_ROW = ("totals", "chances", "allowed")
# `visits` are weighted as the regrets are.
SPOT = np.dtype([*((name, np.int64) for name in ("parent", "facts", "first_row", "street")), ("visits", np.float64)])


class Regrets:
    """Row 0 and those after it, up to the first spot's, answer for any spot that is not known yet: they call."""

    def __init__(self, push_or_fold: bool) -> None:
        self._push_or_fold = push_or_fold
        self.spot_count, self.row_count = 1, int(CLASS_COUNTS.max())
        self._spots = np.zeros(MOST_SPOTS, dtype=SPOT)
        self.totals = lined_up_zeros(MOST_ROWS * 2 * MENU_SIZE, np.dtype(np.float32)).reshape(-1, 2, MENU_SIZE)
        self.chances, self.allowed = np.zeros(MOST_ROWS, dtype=np.int64), np.zeros(MOST_ROWS, dtype=np.uint8)
        self.chances[: self.row_count], self.allowed[: self.row_count] = CERTAIN << 8 * CALL_ITEM, 1 << CALL_ITEM
        self.asks = np.zeros(_ASK_COUNTERS, dtype=np.uint8)  # by a hash of the spot
        self._index_the_spots()

    @property
    def spots(self) -> NDArray[np.void]:
        return self._spots[: self.spot_count]

    def arrays(self) -> Arrays:
        """All that `restore` needs."""
        by_row = {name: getattr(self, name)[: self.row_count] for name in _BY_ROW}
        return {name: self.spots[name] for name in SPOT.names or ()} | by_row | {"asks": self.asks}

    def restore(self, arrays: Arrays) -> None:
        self.spot_count, self.row_count, self.asks = len(arrays["facts"]), len(arrays["chances"]), arrays["asks"].copy()
        for name in SPOT.names or ():
            self.spots[name] = arrays[name]
        for name in _BY_ROW:
            getattr(self, name)[: self.row_count] = arrays[name]
        self._index_the_spots()

    def _index_the_spots(self) -> None:
        self.index = index_of(*(self.spots[name][1:] for name in ("parent", "facts", "first_row")))

    def split(self, asked: NDArray[np.int64], visits: float) -> None:
        """Adds the spots that have now been asked for often enough. Each starts with so many of its parent's visits."""
        asked, times = np.unique(asked, return_counts=True)
        counters = asked % (_ASK_COUNTERS - 3)  # a prime
        np.add.at(self.asks, counters, np.minimum(times, ASKS_TO_SPLIT).astype(np.uint8))
        is_due = (self.asks[counters] >= ASKS_TO_SPLIT) | (asked >> FACT_BITS == NO_SPOT)
        self.asks[counters[is_due]], first = 0, self.spot_count
        for parent, facts in (divmod(each, 1 << FACT_BITS) for each in asked[is_due].tolist()):
            if self.spot_count < MOST_SPOTS and self.row_count + CLASS_COUNTS.max() <= MOST_ROWS:
                self._add(parent, facts, visits)
        if self.spot_count > first:
            self._index_the_spots()

    def _add(self, parent: int, facts: int, visits: float) -> None:
        above = self._spots[parent]
        street = above["street"] if parent else facts >> STREET_SHIFT & 3
        rows, share = (
            slice(self.row_count, self.row_count + int(CLASS_COUNTS[street])),
            visits / max(above["visits"], visits),
        )
        self._spots[self.spot_count] = parent, facts, self.row_count, street, share * above["visits"] * (parent > 0)
        self.spot_count, self.row_count = self.spot_count + 1, rows.stop
        if parent:
            theirs = slice(above["first_row"], above["first_row"] + CLASS_COUNTS[street])
            self.totals[rows, REGRET] = self.totals[theirs, REGRET] * np.float32(share)
            self.chances[rows], self.allowed[rows] = self.chances[theirs], self.allowed[theirs]
        else:
            allowed = facts & (1 << MENU_SIZE) - 1
            if self._push_or_fold and allowed >> ALL_IN_ITEM:
                allowed = 1 << ALL_IN_ITEM | 1 << (FOLD_ITEM if allowed & 1 << FOLD_ITEM else CALL_ITEM)
            self.chances[rows], self.allowed[rows] = matched(np.zeros(MENU_SIZE, np.float32), allowed), allowed


@kernel
def add_up(
    rows: tuple, sums: NDArray[np.int64], is_touched: NDArray[np.bool_], weight: float, first: int, stop: int
) -> None:
    """Empties the workers' sums for some rows into the totals, and sets those rows' chances anew.

    Regrets count by `weight`, and the average strategy by its square, so that early play is soon forgotten.
    """
    totals, chances, allowed = rows
    for row in range(first, stop):
        touched = False
        for worker in range(len(sums)):
            touched |= is_touched[worker, row]
        if touched:
            for item in range(MENU_SIZE):
                both = 0
                for worker in range(len(sums)):
                    both += sums[worker, row, item]
                    sums[worker, row, item] = 0
                regret = np.int64(np.int32(both))
                totals[row, REGRET, item] += weight * regret
                totals[row, PLAYED, item] += weight * weight * (both - regret >> PLAYED_SHIFT)
            for worker in range(len(sums)):
                is_touched[worker, row] = False
            chances[row] = matched(totals[row, REGRET], allowed[row])


@inlined
def matched(regrets: NDArray[np.float32], allowed: int) -> int:
    """A row of chances."""
    if not sizes_in(allowed):
        return _matched(regrets, allowed)
    raising, best = raising_item(allowed), np.float32(0)
    for item in range(MENU_SIZE):
        best = max(best, regrets[item] * np.float32(sizes_in(allowed) >> item & 1))
    own = regrets[raising]
    regrets[raising] += _CREDIT_FOR_THE_BEST_SIZE * best
    kinds = _matched(regrets, kinds_in(allowed))
    regrets[raising] = own
    return kinds | _matched(regrets, sizes_in(allowed))


@inlined
def _matched(regrets: NDArray[np.float32], allowed: int) -> int:
    """In proportion to the positive regrets; with none, the least bad items share alike."""
    positive, best, ties = 0.0, -1, 0
    for item in range(MENU_SIZE):
        if allowed >> item & 1:
            positive += max(float(regrets[item]), 0.0)
            if best < 0 or regrets[item] > regrets[best]:
                best, ties = item, 0
            ties += regrets[item] == regrets[best]
    chances, left = 0, CERTAIN
    for item in range(MENU_SIZE):
        if allowed >> item & 1 and item != best:
            if positive > 0:
                chance = int(max(CERTAIN * float(regrets[item]) / positive, 0.0))
            else:
                chance = CERTAIN // ties if regrets[item] == regrets[best] else 0
            chances, left = chances | chance << 8 * item, left - chance
    return chances | wrapping_multiply(left, 1 << 8 * best)
