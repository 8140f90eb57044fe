"""The exact all-in equity of each starting hand against each other."""

from functools import cache
from math import comb

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, DECK_SIZE
from holdem_lab.cards.holdings import HOLDING_MASKS, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.odds.boards import Boards, distinct_boards, sweep
from holdem_lab.odds.showdowns import (
    LIVE_HOLDINGS,
    UNSIGNED_CARDS,
    Showdowns,
    by_starting_hand,
    end_of_tie,
    new_showdowns,
    sort_holdings,
)
from holdem_lab.odds.tables.preflop_table import TABLES, hand_index
from holdem_lab.support.compiling.kernel import kernel
from holdem_lab.support.errors import yes_or_no
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

_HANDS = len(STARTING_HANDS)
_BOARDS_PER_MATCHUP = comb(DECK_SIZE - 4, BOARD_SIZE)


def heads_up_matrix(*, recompute: bool = False, jobs: int | None = None, progress: bool = True) -> pd.DataFrame:
    """169 × 169 exact all-in equities: the row's starting hand against the column's, over all their suits.

    The shipped matrix is returned unless `recompute` is set.

    >>> round(float(heads_up_matrix().loc["AA", "KK"]), 4)
    0.8195
    """
    workers, progress = Workers(jobs), yes_or_no("progress", progress)
    equities = _computed(workers, progress) if yes_or_no("recompute", recompute) else _shipped()
    return pd.DataFrame(equities, index=hand_index(), columns=hand_index("against"), copy=True)


@cache
def matchup_counts() -> NDArray[np.int64]:
    """In how many ways each two starting hands can be dealt together."""
    return by_starting_hand(by_starting_hand(HOLDING_MASKS[:, None] & HOLDING_MASKS == 0).T)


@cache
def _shipped() -> NDArray[np.float64]:
    return pd.read_csv(TABLES / "heads-up.csv", index_col=0).to_numpy()


def _computed(workers: Workers, progress: bool) -> NDArray[np.float64]:
    boards = distinct_boards(BOARD_SIZE)
    wins = np.zeros((_HANDS, _HANDS), dtype=np.int64)
    with workers, progress_bar("Boards", len(boards.masks), progress) as advance:
        for part in sweep(_count_wins, boards, workers, advance):
            wins += part
    return 0.5 + (wins - wins.T) / (2 * _BOARDS_PER_MATCHUP * matchup_counts())


def _count_wins(boards: Boards) -> NDArray[np.int32]:
    wins = np.zeros((_HANDS, _HANDS), dtype=np.int32)
    passed, passed_with = np.zeros(_HANDS, dtype=np.int32), np.zeros((DECK_SIZE, _HANDS), dtype=np.int32)
    _add_wins(new_showdowns(), boards.masks, boards.weights, passed, passed_with, wins)
    return wins


@kernel
def _add_wins(
    showdowns: Showdowns,
    boards: NDArray[np.int64],
    weights: NDArray[np.int64],
    passed: NDArray[np.int32],
    passed_with: NDArray[np.int32],
    wins: NDArray[np.int32],
) -> None:
    """Walks up each board's holdings. `passed` counts the weaker ones by starting hand, `passed_with` also by card."""
    for number, board in enumerate(boards):
        sort_holdings(showdowns, board)
        passed[:], passed_with[:] = 0, 0
        start = 0
        while start < LIVE_HOLDINGS:
            end = end_of_tie(showdowns, start)
            tied = showdowns["order"][start:end]
            for holding in tied:
                row = wins[STARTING_HAND_OF[holding]]
                with_high, with_low = passed_with[UNSIGNED_CARDS[holding, 0]], passed_with[UNSIGNED_CARDS[holding, 1]]
                for against in range(_HANDS):
                    row[against] += passed[against] - with_high[against] - with_low[against]
            for holding in tied:
                hand = STARTING_HAND_OF[holding]
                passed[hand] += weights[number]
                passed_with[UNSIGNED_CARDS[holding, 0], hand] += weights[number]
                passed_with[UNSIGNED_CARDS[holding, 1], hand] += weights[number]
            start = end
