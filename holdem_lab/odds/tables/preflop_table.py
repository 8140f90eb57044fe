"""The shipped table of the 169 starting hands, and the checks on a table that a user supplies in its place."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.holdings import STARTING_HANDS
from holdem_lab.odds.tables.hand_tables import read_hand_table
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike

TABLES = Path(__file__).parent
_PLAYED_OPPONENTS = (1, 3)
_PLAYED_COLUMNS = [f"{kind}_{opponents}" for kind in ("equity", "rank") for opponents in _PLAYED_OPPONENTS]
_ROUNDING = 1e-9
_SAMPLING_NOISE = 0.0015  # no recomputed equity is this far from the shipped one
Column = NDArray[np.float64]


def preflop_table() -> pd.DataFrame:
    """The 169 starting hands against 1 to 9 random hands, as `compute_preflop_table` gives them. Yours to edit.

    For each number of opponents n: `equity_n`, `win_n`, `tie_n`, `se_n` and `rank_n` (1 is best).

    >>> preflop_table().loc["AA", ["equity_1", "rank_1"]].round(4).tolist()
    [0.852, 1.0]
    """
    return _shipped().copy()


@cache
def _shipped() -> pd.DataFrame:
    return pd.read_csv(TABLES / "preflop.csv", index_col=0)


def hand_index(name: str = "starting_hand") -> pd.Index:
    return pd.Index(STARTING_HANDS, name=name)


def ranks_of(equities: Column) -> NDArray[np.int64]:
    return _places(np.argsort(-equities, kind="stable"))


def _places(order: NDArray[np.intp]) -> NDArray[np.int64]:
    return np.argsort(order).astype(np.int64) + 1


def checked_preflop_table(table: pd.DataFrame | PathLike | None) -> pd.DataFrame:
    """The four columns that the bots play from, out of a frame, a CSV file or (for None) the shipped table.

    In the result the ranks run from 1 to 169 and agree with the equities. Where the two disagree in `table`, the
    column that was edited decides and the other follows it; if both were, that is an error.
    """
    if table is None:
        return _shipped()[_PLAYED_COLUMNS].copy()
    given, source = read_hand_table("preflop_table", table, _PLAYED_COLUMNS)
    columns: dict[str, NDArray[np.generic]] = {}
    for opponents in _PLAYED_OPPONENTS:
        equity, rank = f"equity_{opponents}", f"rank_{opponents}"
        if equity not in given and rank not in given:
            raise InputError(f"{source}: has no column {equity} or {rank}; the bots need tables against 1 and 3 hands")
        shipped = _shipped()[equity].to_numpy()
        equities = _fractions(given[equity], source) if equity in given else shipped
        ranks = given[rank].to_numpy() if rank in given else ranks_of(equities)
        # Of two hands given one rank, the weaker goes first: it was moved up, or the stronger was moved down.
        order = np.lexsort((equities, ranks))
        if _disorder(equities, order) > 0:
            if equity not in given or _ranks_were_edited(equities, order, shipped, f"{source}: {equity} and {rank}"):
                equities = np.sort(equities)[::-1][_places(order) - 1]
            else:
                order = np.lexsort((ranks, -equities))
        columns[equity], columns[rank] = equities, _places(order)
    return pd.DataFrame(columns, index=hand_index())[_PLAYED_COLUMNS]


def _fractions(equities: pd.Series, source: str) -> Column:
    scale = 100 if (equities > 1).all() else 1  # percentages without their sign
    if (wrong := ~equities.between(0, scale)).any():
        hand = wrong.idxmax()
        raise InputError(f"{source}: {equities.name} of {hand} is {equities[hand]:g}; an equity lies from 0 to 1")
    return equities.to_numpy() / scale


def _disorder(equities: Column, order: NDArray[np.intp]) -> float:
    """The most by which a hand's equity exceeds that of a hand before it in `order`."""
    return float((equities[order] - np.minimum.accumulate(equities[order])).max())


def _ranks_were_edited(equities: Column, order: NDArray[np.intp], shipped: Column, subject: str) -> bool:
    """Whether it is the ranks, not the equities, that left the shipped table or else a recomputed one."""
    for tolerance in (_ROUNDING, _SAMPLING_NOISE):
        equities_moved = np.abs(equities - shipped).max() > tolerance
        ranks_moved = _disorder(shipped, order) > tolerance
        if equities_moved != ranks_moved:
            return ranks_moved
    first = int(np.argmax(np.diff(equities[order]) > 0))
    above, below = STARTING_HANDS[order[first]], STARTING_HANDS[order[first + 1]]
    raise InputError(
        f"{subject} disagree: {above} is ranked above {below} but has less equity; drop the column that is out of date"
    )
