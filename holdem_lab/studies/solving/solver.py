"""`Solver`: walks blocks of deals on every core, and learns from each block once it is done."""

from bisect import bisect_right
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.book import MOST_SPOTS
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.odds.tables.heads_up import heads_up_matrix
from holdem_lab.runs.dispatch import cut
from holdem_lab.studies.solving.regrets import ASKS_TO_SPLIT, MOST_ROWS, Regrets, add_up
from holdem_lab.studies.solving.walk import VISIT, WALK, Tables, walk_deals
from holdem_lab.support.compiling.layout import lined_up_zeros
from holdem_lab.support.compiling.streams import root_stream
from holdem_lab.support.memory import free_bytes
from holdem_lab.support.parallel.workers import checked_jobs

_LONGEST_BLOCK, _DEALS_IN_A_TASK, _ROWS_IN_A_TASK = 32_768, 64, 65_536
_BYTES_PER_ROW = 65
_STRAY_WALKS = 0.12
# A spot is told apart after about so many visits, or so many for each deal of the block if that is more.
_FEWEST_VISITS, _VISITS_BY_DEAL = 300, 0.3


def block_length(number: int) -> int:
    """Chances are fixed for a block. Its length does not depend on the budget, so a larger one carries the work on."""
    return min(4 * number + 4, _LONGEST_BLOCK)


def deals_in(blocks: int) -> int:
    growing = min(blocks, _LONGEST_BLOCK // 4)
    return 2 * growing * (growing + 1) + (blocks - growing) * _LONGEST_BLOCK


def blocks_within(budget: int) -> int:
    return bisect_right(range(budget), budget, key=deals_in) - 1


def threads_for(jobs: object) -> int:
    """Each has sums of its own, so there are no more than fit in memory."""
    from joblib import cpu_count

    return max(min(checked_jobs(jobs) or cpu_count(), free_bytes() // (MOST_ROWS * _BYTES_PER_ROW) - 2), 1)


class Solver:
    """Call `close` when done."""

    def __init__(
        self, openings: NDArray[np.void], draws: NDArray[np.int32], seed: int, threads: int, push_or_fold: bool = False
    ) -> None:
        self.regrets, self.blocks, self._key = Regrets(push_or_fold), 0, root_stream(seed)
        self._walks, self._pool = lined_up_zeros(threads, WALK), ThreadPoolExecutor(threads)
        self._is_closed = False
        self._walks["stray_walks"] = 0 if push_or_fold else _STRAY_WALKS
        self._sums = lined_up_zeros(threads * MOST_ROWS * MENU_SIZE, np.dtype(np.int64)).reshape(threads, -1, MENU_SIZE)
        self._is_touched = np.zeros((threads, MOST_ROWS), dtype=np.bool_)
        self._visits = np.zeros((threads, MOST_SPOTS), dtype=np.int64)
        self._dealt = openings, draws, np.ascontiguousarray(heads_up_matrix(), dtype=np.float32)

    @property
    def deals(self) -> int:
        return deals_in(self.blocks)

    @property
    def decisions(self) -> int:
        return int(self._walks["decisions"].sum())

    @property
    def points(self) -> int:
        """In the betting. At a walker's, all its holdings decide."""
        return int(self._walks["spots"].sum())

    def walk_block(self) -> int:
        """Gives its length."""
        regrets, first, length = self.regrets, self.deals, block_length(self.blocks)
        deals, visits = range(first, first + length), max(_FEWEST_VISITS, _VISITS_BY_DEAL * length)
        self._walks["visits_to_ask"], weight = visits / ASKS_TO_SPLIT, float(deals.stop)
        asked = self._share_out(self._walk, deals, _DEALS_IN_A_TASK)
        self._share_out(partial(self._add_up, weight), range(regrets.row_count), _ROWS_IN_A_TASK)
        fresh = self._visits[:, : regrets.spot_count]
        regrets.spots["visits"] += weight * fresh.sum(axis=0)
        fresh[:] = 0
        regrets.split(np.concatenate(asked), weight * visits * VISIT)
        self.blocks += 1
        return length

    def close(self) -> None:
        """After Ctrl-C, the threads give up the block."""
        self._is_closed = True
        self._pool.shutdown()

    def _walk(self, thread: int, deals: range) -> NDArray[np.int64]:
        walk = self._walks[thread : thread + 1]
        walk["asked_count"] = 0
        known = self.regrets.index, self.regrets.chances, self.regrets.allowed
        tables = Tables(*self._dealt, *known, self._sums[thread], self._is_touched[thread], self._visits[thread])
        walk_deals(walk, tuple(tables), self._key, deals.start, deals.stop)
        return walk["asked"][0, : walk["asked_count"][0]].copy()

    def _add_up(self, weight: float, thread: int, rows: range) -> None:
        known = self.regrets.totals, self.regrets.chances, self.regrets.allowed
        add_up(known, self._sums, self._is_touched, weight, rows.start, rows.stop)

    def _share_out(self, work: Callable[[int, range], object], numbers: range, size: int) -> list[Any]:
        """Each thread takes the next task as it comes free."""
        tasks = iter(list(cut(numbers, size)))  # threads cannot share a generator

        def work_on(thread: int) -> list[Any]:
            return [work(thread, task) for task in tasks if not self._is_closed]

        return [result for results in self._pool.map(work_on, range(len(self._walks))) for result in results]
