"""What follows from a matrix of matchups: who clearly beats whom, the cycles, and the mixture that nothing beats."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.estimates import CONFIDENCE
from holdem_lab.engine.score import PRIZE_SHARE

MOST_CYCLES = 20
FEWEST_TO_CALL = 30  # tournaments; with fewer, a standard error is itself too uncertain to call a winner by
_ROUNDING = 1e-9


def beats(matrix: pd.DataFrame, column: str = PRIZE_SHARE.column) -> pd.Series:
    """Whether each cell is clearly above a fair share."""
    return _least_edges(matrix, column) > _ROUNDING


def cycles(matrix: pd.DataFrame, column: str = PRIZE_SHARE.column) -> list[list[str]]:
    """Rings of three or more bots in which each beats the next: the shortest first, then by their weakest link.

    Their number can grow as a factorial, so only the shortest ones through each link count.
    """
    names, least = _names(matrix), _square(matrix, _least_edges(matrix, column))
    links = least > _ROUNDING
    rings = set()
    for bot, beaten in np.argwhere(links).tolist():
        for ring in _shortest_rings(links, bot, beaten):
            first = ring.index(min(ring))
            rings.add((*ring[first:], *ring[:first]))
    ranked = sorted(rings, key=lambda ring: (len(ring), -least[ring, (*ring[1:], ring[0])].min(), ring))
    return [[names[bot] for bot in ring] for ring in ranked[:MOST_CYCLES]]


def unbeaten_mixture(matrix: pd.DataFrame, column: str = PRIZE_SHARE.column) -> pd.DataFrame:
    """Heads-up, each bot's `weight` in a mixture that takes at least half against every bot.

    Its interval spans the mixtures that no bot clearly beats. The true one is among them whenever every cell is
    within its margin.
    """
    edges = _square(matrix, matrix[column] - matrix["fair_share"])
    least, bots = _square(matrix, _least_edges(matrix, column)), np.eye(len(edges))
    weights = _unbeaten(edges, np.zeros(len(edges)))
    low, high = (np.diag([_unbeaten(least, sign * bot) for bot in bots]) for sign in (1, -1))
    columns = {"weight": weights, "weight_low": np.minimum(low, weights), "weight_high": np.maximum(high, weights)}
    return pd.DataFrame(columns, index=_names(matrix))


def _least_edges(matrix: pd.DataFrame, column: str) -> pd.Series:
    """The least that each cell may be above a fair share. All these bounds hold at once, 19 times in 20."""
    from scipy.special import stdtrit

    tournaments = matrix["tournaments"].iloc[0]
    if tournaments < FEWEST_TO_CALL:
        return pd.Series(-1.0, matrix.index)
    errors = stdtrit(tournaments - 1, 1 - (1 - CONFIDENCE) / len(matrix))  # Bonferroni's allowance
    return matrix[column] - matrix["fair_share"] - errors * matrix["se"]


def _names(matrix: pd.DataFrame) -> list[str]:
    return list(matrix.index.unique("bot"))


def _square(matrix: pd.DataFrame, cells: pd.Series) -> NDArray[np.float64]:
    """Bots down and opponents across. Nobody has an edge over themselves."""
    names = _names(matrix)
    return cells.unstack(fill_value=0.0).loc[names, names].to_numpy(float)


def _shortest_rings(links: NDArray[np.bool_], bot: int, beaten: int) -> Iterator[list[int]]:
    """One for each bot that can close the ring soonest."""
    paths, is_seen = [[bot, beaten]], np.isin(np.arange(len(links)), (bot, beaten))
    while paths:
        onward = links[[path[-1] for path in paths]] & ~is_seen
        reached = np.flatnonzero(onward.any(axis=0))
        is_seen[reached] = True
        paths = [[*paths[onward[:, each].argmax()], each] for each in reached.tolist()]
        if rings := [path for path in paths if links[path[-1], bot]]:
            yield from rings
            return


def _unbeaten(edges: NDArray[np.float64], costs: NDArray[np.float64]) -> NDArray[np.float64]:
    """The cheapest mixture over which no bot has an edge. In a game that is the same for both players there is one."""
    from scipy.optimize import linprog

    count = len(edges)
    solved = linprog(costs, A_ub=edges, b_ub=np.full(count, _ROUNDING), A_eq=np.ones((1, count)), b_eq=[1])
    weights = np.where(solved.x > 1e-6, solved.x, 0.0)
    return weights / weights.sum()
