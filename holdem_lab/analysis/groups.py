"""Chooses the rows of `player_hands` that count, and the groups that they fall in."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from holdem_lab.analysis.parts import HAND_KEY, in_step, rows_of
from holdem_lab.game.table import MAX_CHIPS, MAX_SEATS, MIN_SEATS, STREETS
from holdem_lab.support.errors import real_number, whole_number

GROUPINGS = ("position", "level", "players", "depth")
COLUMNS = (*HAND_KEY, "bot", "position", "level", "players", "stack_before", "big_blind")
STREET_COLUMNS = ("seat", "showdown")
STREET_ACTION_COLUMNS = (*HAND_KEY, "seat", "street", "action")

FAIR_SHARE = 0.9  # a player whose cards are known in fewer hands has shown them mostly at showdowns
_DEPTH_EDGES = (5, 10, 20, 40, 80)
_DEPTHS = pd.CategoricalDtype(
    [*(f"{low}-{high}" for low, high in zip((0, *_DEPTH_EDGES), _DEPTH_EDGES, strict=False)), f"{_DEPTH_EDGES[-1]}+"],
    ordered=True,
)
_STREETS_REACHED = pd.CategoricalDtype([*STREETS, "showdown"], ordered=True)


class HandFilter:
    """Bounds on the players dealt in, and on the bot's own depth. Both ends count."""

    def __init__(self, min_players: int, max_players: int | None, min_depth: float, max_depth: float | None) -> None:
        fewest = whole_number("min_players", min_players, MIN_SEATS, MAX_SEATS)
        most = MAX_SEATS if max_players is None else whole_number("max_players", max_players, fewest, MAX_SEATS)
        shortest = real_number("min_depth", min_depth, 0, MAX_CHIPS)
        deepest = np.inf if max_depth is None else real_number("max_depth", max_depth, shortest, np.inf)
        self._players, self._depths = (fewest, most), (shortest, deepest)

    def __call__(self, player_hands: pd.DataFrame) -> pd.DataFrame:
        kept = player_hands["players"].between(*self._players) & _depth(player_hands).between(*self._depths)
        return player_hands if kept.all() else player_hands[kept]


def fairly_known(imported: pd.DataFrame) -> list[str]:
    """The players whose cards are known even when they fold, those with most such hands first."""
    folded = imported[(imported["won"] == 0) & (imported["showdown"] == 0) & ~imported["sitting_out"]]
    known = folded["cards"].notna().groupby(folded["bot"], observed=True).agg(["mean", "sum"])
    return list(known[known["mean"] >= FAIR_SHARE].sort_values("sum", ascending=False, kind="stable").index)


def _depth(player_hands: pd.DataFrame) -> pd.Series:
    """Big blinds before posting. An imported hand that was played for antes alone is deeper than any other."""
    return (player_hands["stack_before"] / player_hands["big_blind"]).fillna(np.inf)


def with_depth(player_hands: pd.DataFrame) -> pd.DataFrame:
    """Adds the band of `depth`."""
    return player_hands.assign(depth=depth_bands(_depth(player_hands)))


def depth_bands(big_blinds: pd.Series) -> pd.Categorical:
    """A band holds its lower end."""
    return pd.Categorical.from_codes(np.searchsorted(_DEPTH_EDGES, big_blinds, side="right"), dtype=_DEPTHS)


def with_street(player_hands: Iterable[pd.DataFrame], actions: Iterable[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    """Adds the `street` on which each player folded or was folded to, or else "showdown"."""
    for players, moves in in_step(player_hands, actions):
        last = moves.drop_duplicates(list(HAND_KEY), keep="last")
        folds = moves[moves["action"] == "fold"]
        reached = np.full(len(players), len(STREETS))
        ended = np.flatnonzero(players["showdown"] == 0)
        for deciding, key in ((last, HAND_KEY), (folds, (*HAND_KEY, "seat"))):
            row = rows_of(deciding, players.iloc[ended], key)
            reached[ended[row >= 0]] = deciding["street"].cat.codes.to_numpy()[row[row >= 0]]
        yield players.assign(street=pd.Categorical.from_codes(reached, dtype=_STREETS_REACHED))
