"""`Race`: the settings of one game of a sweep, and which of them are tied with the best."""

from collections.abc import Iterator
from copy import copy

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.columns import TIED, estimate_columns
from holdem_lab.analysis.estimates import CONFIDENCE
from holdem_lab.studies.arena import Means
from holdem_lab.studies.gaps import Gaps
from holdem_lab.studies.stopping import boundary, looks


class Race:
    """It plays nothing: it says who plays which tournaments, and takes their scores.

    The unchanged bot is one of the settings, or else comes after them. It plays on to the end, as gains are over it.
    """

    def __init__(self, settings: int, unchanged: int | None, games: int, drops: bool, widest_gap: float) -> None:
        self._settings, self._drops, self._widest_gap = settings, drops, widest_gap
        # Shared out among every two settings of every game, so that chance rules any out in one sweep in twenty.
        self._risk = (1 - CONFIDENCE) / max(games * settings * (settings - 1) // 2, 1)
        self._unchanged = settings if unchanged is None else unchanged
        self.tied = np.arange(settings)
        self.playing = np.union1d(self.tied, self._unchanged)
        self._candidates = len(self.playing)
        self.scores, self._gains, self._gaps = Means(), Means(), Gaps(self._candidates)
        self._stopped: list[tuple[NDArray[np.intp], Means, Means]] = []  # rows, and the sums as they then stood

    def rounds(self, most: int) -> Iterator[range]:
        """Add the scores of those `playing` in one before asking for the next."""
        from scipy.special import ndtri

        for numbers in looks(most) if self._drops else [range(most)]:
            yield numbers
            reach = boundary(numbers.stop, self._risk) if self._drops else -ndtri(self._risk / 2)
            self.tied = self._gaps.unbeaten(self.tied, reach, self._widest_gap)
            staying = np.union1d(self.tied, self._unchanged) if numbers.stop < most else self.playing[:0]
            if len(staying) < len(self.playing):
                self._stopped.append((np.setdiff1d(self.playing, staying), copy(self.scores), copy(self._gains)))
            self.playing = staying

    def add(self, scores: NDArray[np.float64], capped: NDArray[np.bool_] | None = None) -> None:
        of_all = np.zeros((self._candidates, scores.shape[1]))
        of_all[self.playing] = scores
        self.scores.add(of_all, capped)
        self._gains.add(of_all - of_all[self._unchanged])
        self._gaps.add(scores, self.playing)

    def frame(self) -> pd.DataFrame:
        """A row for each setting, with its figures as they stood when it stopped."""
        frame = pd.concat(_figures(*sums).iloc[rows] for rows, *sums in self._stopped).sort_index()[: self._settings]
        return frame.assign(**{TIED: frame.index.isin(self.tied)})


def _figures(scores: Means, gains: Means) -> pd.DataFrame:
    figures = scores.frame().join(gains.frame().set_axis(estimate_columns("difference"), axis=1))
    figures.insert(0, "tournaments", scores.tournaments)
    return figures
