"""Finds the kinds of spot in which another choice gains, by splitting decisions only where that pays."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.mended.mend import NO_LIMIT, Mend
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, MENU, MENU_SIZE
from holdem_lab.game.table import PREFLOP, STREETS
from holdem_lab.reading.description import FACED, FACING, STREET, TAKEN, TERMS, TOOK
from holdem_lab.studies.arena import ROUNDING

_ANY_STREET: dict[str, tuple[float, ...]] = {
    "opponents": (2, 3, 4),
    "depth": (3, 6, 9, 13, 20, 40),
    "players": (3, 4, 5, 7),
    "price": (0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45),
}
_PREFLOP_CUTS: dict[str, tuple[float, ...]] = {
    "rank": (0.005, 0.015, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8),
    "position": (2, 3, 4, 5, 6),
} | _ANY_STREET
_POSTFLOP_CUTS: dict[str, tuple[float, ...]] = {
    "equity": (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
    "draw": (1,),
    "in_position": (1,),
} | _ANY_STREET
_ROOTS = len(STREETS), len(FACED), len(TAKEN)  # every spot starts as one street, one thing faced and one choice
_PLAINEST_FIRST = (CALL_ITEM, ALL_IN_ITEM, *range(MENU_SIZE))
_MOST_SPLITS = 4  # on the way to any one spot: more would not read as one thought
_FEWEST_DECISIONS = 15
# A gain counts less this many standard errors: a few while looking for splits, and more for keeping one.
_DOUBT_TO_GROW, _DOUBT_TO_KEEP = 1.0, 2.5


class Decisions(NamedTuple):
    """`gains` has a column for each item of the menu: its value less that of the bot's own choice."""

    places: NDArray[np.int32]  # tournament, hand and step
    terms: NDArray[np.float32]
    gains: NDArray[np.float32]


Found = tuple[float, list[dict[str, Any]]]  # a sure gain, and the mends that make it


def promising_spots(decisions: Decisions) -> Iterator[Mend]:
    """No decision is in two of them. Some will be chance, so they must be measured on other tournaments."""
    roots = np.ravel_multi_index(decisions.terms[:, [STREET, FACING, TOOK]].astype(int).T, _ROOTS)
    for root in np.unique(roots):
        street, facing, took = np.unravel_index(root, _ROOTS)
        rows, cuts = roots == root, _PREFLOP_CUTS if street == PREFLOP else _POSTFLOP_CUTS
        bands = {
            term: np.array(at, np.float32).searchsorted(decisions.terms[rows, TERMS.index(term)], side="right")
            for term, at in cuts.items()
        }
        spot: dict[str, Any] = {"street": STREETS[street], "facing": FACED[facing], "took": TAKEN[took]}
        _, found = _best_within(spot, decisions.gains[rows].astype(float), bands, cuts, _MOST_SPLITS)
        yield from (Mend(**each) for each in found)


def _best_within(
    spot: dict[str, Any], gains: NDArray[Any], bands: dict[str, NDArray[Any]], cuts: dict[str, Any], splits: int
) -> Found:
    sure = _sure_gains(gains.sum(axis=0), (gains**2).sum(axis=0), _DOUBT_TO_KEEP)
    # Items can be the very same choice throughout a spot, as a fold and a check are. The plainest name is taken.
    item = max(_PLAINEST_FIRST, key=lambda item: sure[item])
    is_found = sure[item] > ROUNDING * len(gains) and len(gains) >= _FEWEST_DECISIONS
    whole: Found = (sure[item], [spot | {"better": MENU[item]}]) if is_found else (0.0, [])
    if not splits or not (split := _best_split(gains, bands)):
        return whole
    term, band = split
    (low, high), cut, is_below = spot.get(term, (0, NO_LIMIT)), cuts[term][band], bands[term] <= band
    below, above = (
        _best_within(
            spot | {term: bounds}, gains[rows], {name: each[rows] for name, each in bands.items()}, cuts, splits - 1
        )
        for bounds, rows in (((low, cut), is_below), ((cut, high), ~is_below))
    )
    return (below[0] + above[0], below[1] + above[1]) if below[0] + above[0] > whole[0] else whole


def _best_split(gains: NDArray[Any], bands: dict[str, NDArray[Any]]) -> tuple[str, int] | None:
    """The term, and the last band of the lower side, with which the two sides gain most."""
    best, split, columns = 0.0, None, np.column_stack([gains, gains**2, np.ones(len(gains))]).T.copy()
    for term, band in bands.items():
        below = np.cumsum([np.bincount(band, column) for column in columns], axis=1).T
        sides = np.array([below, below[-1] - below])
        sure = _sure_gains(sides[..., :MENU_SIZE], sides[..., MENU_SIZE:-1], _DOUBT_TO_GROW)
        both = np.maximum(sure.max(axis=2), 0).sum(axis=0) * (sides[..., -1].min(axis=0) >= _FEWEST_DECISIONS)
        if both.max() > best:
            best, split = both.max(), (term, int(both.argmax()))
    return split


def _sure_gains(totals: NDArray[Any], squares: NDArray[Any], doubt: float) -> NDArray[Any]:
    return totals - doubt * np.sqrt(np.maximum(squares, 0))
