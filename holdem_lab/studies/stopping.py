"""When a result is settled. For `until="settled"`: intervals that hold at every look, and the rule that stops."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from holdem_lab.analysis.estimates import CONFIDENCE
from holdem_lab.engine.score import Score
from holdem_lab.studies.arena import Means
from holdem_lab.support.errors import InputError, one_of, real_number

BETTER, WITHIN_MARGIN, AT_THE_LIMIT = "better", "within margin", "limit"
# Standard errors in a difference that a 95% interval finds four times out of five.
DETECTABLE = 1.96 + 0.84
# With fewer pairs that differ, the standard error is itself too uncertain to call a winner by.
MIN_DIVERGED = 10
_USUAL_MARGIN, _USUAL_MATCH_MARGIN = 0.005, 1.0
_SHORTEST_ROUND, _GROWTH = 32, 0.15
_MIXTURE = 100  # in observations. The interval is at its best after ten times as many, and nearly as good far beyond
UNSEEN_GAPS = 2


def always_valid(means: Means, score: Score, risk: float = 1 - CONFIDENCE) -> pd.DataFrame:
    """`means.frame()`, with intervals that have only this `risk` of ever missing, at any look.

    The boundary is Robbins's normal mixture. Paired differences are mostly zero, so the scatter so far may lack the
    rare large ones: it is taken to hold two more, each of the score's widest gap.
    """
    frame, count = means.frame(), means.tournaments
    scatter = np.maximum(means.squares - means.totals**2 / count, 0) + UNSEEN_GAPS * score.widest_gap**2
    reach = boundary(count, risk) * np.sqrt(scatter) / count
    return frame.assign(low=frame["value"] - reach, high=frame["value"] + reach)


def boundary(count: int, risk: float) -> float:
    """In standard errors, after `count` observations. A mean has this `risk` of ever straying further, either way."""
    return math.sqrt((1 + _MIXTURE / count) * math.log((1 + count / _MIXTURE) / risk**2))


def looks(most: int) -> Iterator[range]:
    """The numbers to play before each look. They are fixed, so where a study stops depends on its seed alone."""
    played = 0
    while played < most:
        yield range(played, played := min(played + max(int(_GROWTH * played), _SHORTEST_ROUND), most))


def roughly(count: int) -> int:
    """Up, to two figures: it is a rough guide."""
    step = 10 ** max(len(str(count)) - 2, 0)
    return -(-count // step) * step


class Until(NamedTuple):
    """Play each of `looks(most)`, take `always_valid` intervals, and stop once there is an `outcome`."""

    margin: float

    def outcome(self, low: float, high: float) -> str | None:
        if low > 0 or high < 0:
            return BETTER
        return WITHIN_MARGIN if -self.margin <= low and high <= self.margin else None


def checked_until(until: object, margin: object, score: Score) -> Until | None:
    if until is None:
        if margin is not None:
            raise InputError('margin: it is for until="settled" (--until settled); ask for that too, or leave it out')
        return None
    one_of("until", until, ("settled",))
    if margin is None:
        return Until(_USUAL_MATCH_MARGIN if score.is_match else _USUAL_MARGIN)
    return Until(real_number("margin", margin, 1e-6, math.inf if score.is_match else 1))
