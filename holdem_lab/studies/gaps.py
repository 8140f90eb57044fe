"""The paired differences between every two of several candidates, and which of them are still in the running."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.estimates import mean_estimates
from holdem_lab.studies.arena import ROUNDING
from holdem_lab.studies.stopping import MIN_DIVERGED, UNSEEN_GAPS

_DECIMALS = 9  # scores that agree to these did not diverge


class Gaps:
    """Running sums over the same tournaments, in constant memory. Candidates may leave, but none may join."""

    def __init__(self, candidates: int) -> None:
        self.tournaments = 0
        self.totals = np.zeros(candidates)
        self._squares, self._diverged = np.zeros((2, candidates, candidates))

    def add(self, scores: NDArray[np.float64], rows: NDArray[np.intp]) -> None:
        """`scores` has a row for each of `rows`, and a column for each tournament."""
        from scipy.spatial.distance import pdist, squareform

        among, count = np.ix_(rows, rows), scores.shape[1]
        self.tournaments += count
        self.totals[rows] += scores.sum(axis=1)
        self._squares[among] += squareform(pdist(scores, "sqeuclidean"))
        self._diverged[among] += squareform(np.rint(count * pdist(scores.round(_DECIMALS), "hamming")))

    def leads(self, row: int, others: NDArray[np.intp]) -> pd.DataFrame:
        """Of one candidate over each of `others`: value, se, low, high, and whether it `is_clear` of zero."""
        squares = self._squares[row, others]
        is_rounding = squares < self.tournaments * ROUNDING**2
        sums = np.where(is_rounding, 0.0, [self.totals[row] - self.totals[others], squares])
        leads = mean_estimates(self.tournaments, *sums)
        return leads.assign(is_clear=(leads["low"] > 0) & (self._diverged[row, others] >= MIN_DIVERGED))

    def unbeaten(self, rows: NDArray[np.intp], reach: float, widest_gap: float) -> NDArray[np.intp]:
        """Those of `rows` that trail none of the others by more than `reach` standard errors.

        The error is the one that equals would have, about a mean of zero. As in `always_valid`, it allows for large
        differences that have not come yet, since many small leads may be paid for by one rare loss.
        """
        among = np.ix_(rows, rows)
        behind = self.totals[rows] - self.totals[rows, np.newaxis]
        errors = np.sqrt(self._squares[among] + UNSEEN_GAPS * widest_gap**2)
        is_beaten = (behind > reach * errors) & (self._diverged[among] >= MIN_DIVERGED)
        return rows[~is_beaten.any(axis=1)]
