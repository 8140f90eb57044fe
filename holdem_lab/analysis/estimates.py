"""Ratios with honest errors, from sums that can be added up part by part.

Every estimate is a count over its chances, pooled over independent units: tournaments, or imported hands. Its standard
error comes from how the units differ, so it allows for seats and hands that move together within one.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

CONFIDENCE = 0.95
_SUMS = ("units", "count", "chances", "count_squared", "chances_squared", "product")
_BELL_WIDTH, _NEWTON_STEPS = 9, 10  # either leaves only rounding

# A numerator and a denominator for each row of a frame.
Ratio = tuple[ArrayLike, ArrayLike]


def ratio_sums(
    frame: pd.DataFrame, groups: Sequence[str], ratios: Mapping[str, Ratio], unit: Sequence[str] = ("tournament",)
) -> pd.DataFrame:
    """The sums behind each ratio in each group, indexed by the groups and `statistic`. No unit may span two calls."""
    grouped = frame.groupby([*groups, *unit], observed=True, sort=False)
    cell_of_row = grouped.ngroup().to_numpy()
    cells = grouped.size().index

    def by_cell(values: ArrayLike) -> NDArray[Any]:
        return np.bincount(cell_of_row, np.broadcast_to(values, len(frame)), minlength=len(cells))

    columns: list[NDArray[Any]] = []
    for numerator, denominator in ratios.values():
        count, chances = by_cell(numerator), by_cell(denominator)
        columns += (count != 0) | (chances != 0), count, chances, count**2, chances**2, count * chances
    # All the ratios are added up at once, as grouping costs more than adding.
    by_cells = pd.DataFrame(dict(enumerate(columns)), index=cells, copy=False)
    totals = by_cells.groupby(level=list(groups), observed=True).sum()
    sums = {
        name: totals.iloc[:, start : start + len(_SUMS)].set_axis(_SUMS, axis=1)
        for name, start in zip(ratios, range(0, len(columns), len(_SUMS)), strict=True)
    }
    return pd.concat(sums, names=["statistic"]).reorder_levels([*groups, "statistic"])


def pooled(parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Adds up the `ratio_sums` of a run's parts. Groups come in their own order, statistics as they were given."""
    total = None
    for part in parts:
        total = part if total is None else pd.concat([total, part])
        total = total.groupby(level=list(total.index.names), observed=True, sort=False).sum()
    assert total is not None, "a run has at least one part, even if it is empty"
    return total.loc[total.index[np.lexsort(_group_keys(total.index)[::-1])]]


def _group_keys(index: pd.MultiIndex) -> list[NDArray[Any]]:
    return [pd.factorize(index.get_level_values(level), sort=True)[0] for level in range(index.nlevels - 1)]


def estimates(sums: pd.DataFrame, is_share: ArrayLike = False) -> pd.DataFrame:
    """count, chances, value, se, low and high. No chances gives NaN, and one unit alone gives no error.

    A share of 0 to 1 gets Wilson's interval, which holds up near either end. Any other ratio gets Student's.
    """
    units, count, chances, count_squared, chances_squared, product = (sums[name].to_numpy(float) for name in _SUMS)
    with np.errstate(divide="ignore", invalid="ignore"):
        value = np.where(chances > 0, count / chances, np.nan)
        scatter = count_squared - 2 * value * product + value**2 * chances_squared
        scatter = np.where(scatter < 1e-12 * count_squared, 0, scatter)  # what is left is rounding
        se = np.sqrt(np.where(units > 1, scatter * units / (units - 1), np.nan)) / chances
        reach = np.array([student_reach(each) for each in np.maximum(units - 1, 1).tolist()])

        # With no success yet, or no failure, the scatter says nothing, so each unit counts as one trial.
        spread = value * (1 - value)
        pull = reach**2 * np.where(spread > 0, se**2 / spread, np.where(units > 1, 1 / units, np.nan))
        centre = np.where(is_share, (value + pull / 2) / (1 + pull), value)
        margin = np.where(is_share, np.sqrt(pull * spread + pull**2 / 4) / (1 + pull), reach * se)
    low, high = np.minimum(centre - margin, value), np.maximum(centre + margin, value)
    columns = {"count": count, "chances": chances, "value": value, "se": se, "low": low, "high": high}
    return pd.DataFrame(columns, index=sums.index)


@lru_cache(maxsize=4096)
def student_reach(freedom: float) -> float:
    """How many standard errors an interval reaches each way. To import scipy's `stdtrit` takes a tenth of a start.

    Student's t is the root of `freedom` times the tangent of an angle whose density is a power of its cosine.
    """

    def density(angles: Any) -> Any:
        return np.exp((freedom - 1) / 2 * np.log1p(-(np.sin(angles) ** 2)))

    def area_to(end: float) -> float:
        points, weights = _quadrature()
        return end / 2 * (weights * density(end / 2 * (points + 1))).sum()

    angle, wanted = 0.0, CONFIDENCE * area_to(min(math.pi / 2, _BELL_WIDTH / math.sqrt(freedom)))
    for _ in range(_NEWTON_STEPS):
        angle += (wanted - area_to(angle)) / density(angle)
    return math.sqrt(freedom) * math.tan(angle)


@cache
def _quadrature() -> tuple[NDArray[Any], NDArray[Any]]:
    return np.polynomial.legendre.leggauss(32)


def mean_estimates(units: int, totals: ArrayLike, squares: ArrayLike) -> pd.DataFrame:
    """value, se, low and high for each of several series with one number a unit, from its sum and that of squares."""
    sums = pd.DataFrame({"count": totals, "count_squared": squares, "product": totals})
    sums[["units", "chances", "chances_squared"]] = units
    return estimates(sums)[["value", "se", "low", "high"]]
