"""Computes the table of the 169 starting hands against one to nine random hands."""

from collections.abc import Iterable
from functools import partial
from math import ceil

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.cards.holdings import HOLDING_COUNT
from holdem_lab.odds.boards import Boards, distinct_boards, sweep
from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.odds.rollouts import WHOLE_POT
from holdem_lab.odds.showdowns import (
    LIVE_HOLDINGS,
    OPPOSING_HOLDINGS,
    Showdowns,
    by_starting_hand,
    count_showdowns,
    new_showdowns,
)
from holdem_lab.odds.tables.multiway import DEALT, SHARES, TIES, WINS, sample_opponents
from holdem_lab.odds.tables.preflop_table import hand_index, ranks_of
from holdem_lab.support.compiling.kernel import kernel
from holdem_lab.support.errors import (
    InputError,
    checked_se,
    checked_seed,
    is_listed,
    whole_number,
    yes_or_no,
)
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

Columns = dict[str, NDArray[np.float64]]


def compute_preflop_table(
    opponents: int | Iterable[int] = (1, 3),
    *,
    se: float = 0.0002,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """The all-in equity of each starting hand against each number of random hands in `opponents` (1 to 9).

    For each number n the columns are `equity_n` (the mean share of the pot), `win_n` and `tie_n` (the chances of
    taking all of it and of sharing it), `se_n` (the standard error of the equity) and `rank_n` (1 is best).

    Against one hand the figures are exact. Against more they are sampled until no standard error is above `se`.
    They depend on `seed` and `se` only, not on `jobs` or on what else is in `opponents`.
    """
    counts = _checked_opponents(opponents)
    se, seed, progress = checked_se(se), checked_seed(seed), yes_or_no("progress", progress)
    table: dict[str, NDArray[np.generic]] = {}
    with Workers(jobs) as workers:
        for count in counts:
            columns = _exact(workers, progress) if count == 1 else _sampled(count, se, seed, workers, progress)
            table |= {f"{name}_{count}": column for name, column in columns.items()}
            table[f"rank_{count}"] = ranks_of(columns["equity"])
    return pd.DataFrame(table, index=hand_index())


def _checked_opponents(opponents: object) -> list[int]:
    listed = opponents if is_listed(opponents) else [opponents]
    counts = sorted({whole_number("opponents", count, 1, MAX_PLAYERS - 1) for count in listed})
    if not counts:
        raise InputError("opponents: is empty; give numbers of opponents, such as (1, 3)")
    return counts


def _exact(workers: Workers, progress: bool) -> Columns:
    boards = distinct_boards(BOARD_SIZE)
    with progress_bar("Boards against 1", len(boards.masks), progress) as advance:
        wins, losses, dealt = np.sum(list(sweep(_count_against_one, boards, workers, advance)), axis=0)
    ties = dealt - wins - losses
    return {"equity": (wins + ties / 2) / dealt, "win": wins / dealt, "tie": ties / dealt, "se": np.zeros(len(wins))}


def _count_against_one(boards: Boards) -> NDArray[np.int64]:
    totals = np.zeros((3, HOLDING_COUNT), dtype=np.int64)
    _add_showdowns(new_showdowns(), boards.masks, boards.weights, totals)
    return by_starting_hand(totals)


@kernel
def _add_showdowns(
    showdowns: Showdowns, boards: NDArray[np.int64], weights: NDArray[np.int64], totals: NDArray[np.int64]
) -> None:
    wins, losses, dealt = totals[0], totals[1], totals[2]
    for number, board in enumerate(boards):
        count_showdowns(showdowns, board)
        for holding in showdowns["order"][:LIVE_HOLDINGS]:
            wins[holding] += weights[number] * showdowns["wins"][holding]
            losses[holding] += weights[number] * showdowns["losses"][holding]
            dealt[holding] += weights[number] * OPPOSING_HOLDINGS


def _sampled(opponents: int, se: float, seed: int, workers: Workers, progress: bool) -> Columns:
    """Sweeps the boards once, and then as many more times as the error so far calls for."""
    boards = distinct_boards(BOARD_SIZE)
    rounds: list[NDArray[np.int64]] = []
    needed = 1
    while True:
        with progress_bar(
            f"Boards against {opponents}", (needed - len(rounds)) * len(boards.masks), progress
        ) as advance:
            for number in range(len(rounds), needed):
                work = partial(sample_opponents, opponents=opponents, seed=seed, round_number=number)
                rounds.append(np.array(list(sweep(work, boards, workers, advance))))
        columns = _estimates(np.sum(rounds, axis=0))
        if (worst := columns["se"].max()) <= se:
            return columns
        needed = max(needed + 1, ceil(needed * (worst / se) ** 2))


def _estimates(counts: NDArray[np.int64]) -> Columns:
    """From counts by run of boards, half, tally and starting hand."""
    totals = counts.sum(axis=(0, 1))
    dealt = totals[DEALT]
    equity = totals[SHARES] / WHOLE_POT / dealt
    # The halves saw the same boards, so their difference varies just as their sum does.
    gaps = counts[:, 0] - counts[:, 1]
    residuals = gaps[:, SHARES] / WHOLE_POT - equity * gaps[:, DEALT]
    se = np.sqrt(np.square(residuals).sum(axis=0)) / dealt
    return {"equity": equity, "win": totals[WINS] / dealt, "tie": totals[TIES] / dealt, "se": se}
