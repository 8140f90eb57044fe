"""Turns the engine's rows into pandas frames."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from holdem_lab.bots.reasons import REASONS
from holdem_lab.cards.deck import CARD_NAMES, UNKNOWN_CARD, board_text
from holdem_lab.cards.holdings import HOLDING_NAMES, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.engine.rows import UNKNOWN_HOLDING, Rows
from holdem_lab.engine.score import PRIZE_SHARE, Score, weighted_luck
from holdem_lab.game.betting import ACTIONS
from holdem_lab.game.table import POSITIONS, STREETS

Columns = dict[str, NDArray[Any]]

FRAMES_LOGGED = {
    "standings": ("standings",),
    "hands": ("standings", "hands", "player_hands"),
    "actions": ("standings", "hands", "player_hands", "actions"),
}
CATEGORY_TYPES = {
    "street": pd.CategoricalDtype(STREETS, ordered=True),
    "position": pd.CategoricalDtype(POSITIONS, ordered=True),
    "action": pd.CategoricalDtype(ACTIONS),
    "reason": pd.CategoricalDtype(REASONS),
    "cards": pd.CategoricalDtype(HOLDING_NAMES),
    "starting_hand": pd.CategoricalDtype(STARTING_HANDS),
}
_OF_PLACES = {"place", "win", "capped", "win_luck"}  # a match has none
_CARD_LETTERS = np.frombuffer("".join(CARD_NAMES).encode(), dtype=np.uint16)


def columns_of(rows: Rows, log: str, luck: bool, score: Score = PRIZE_SHARE) -> dict[str, Columns]:
    """Each logged frame as plain arrays. A worker does this to its own batch, while the rows are still in its cache."""
    return {name: columns_in(getattr(rows, name), luck, score) for name in FRAMES_LOGGED[log]}


def columns_in(rows: NDArray[np.void], luck: bool, score: Score) -> Columns:
    columns: Columns = {}
    for name in rows.dtype.names or ():
        if (score.is_match and name in _OF_PLACES) or (name == "luck" and not (luck and score.is_match)):
            continue
        if not name.endswith("_luck"):
            columns[name.replace("score", score.column)] = rows[name].copy()
        elif luck:
            columns[name.replace("score", score.column)] = weighted_luck(rows[name])
        if name == "cards":
            columns["starting_hand"] = np.where(rows[name] == UNKNOWN_HOLDING, -1, STARTING_HAND_OF[rows[name]])
    return columns


def frames_of(batches: Sequence[dict[str, Columns]], names: Sequence[str]) -> dict[str, pd.DataFrame]:
    """Joins batches into frames. It empties them as it goes, so that the data is never in memory twice."""
    types = CATEGORY_TYPES | {"bot": pd.CategoricalDtype(names)}
    frames = {}
    for frame, first in batches[0].items():
        columns: dict[str, Any] = {}
        for name in list(first):
            parts = [batch[frame].pop(name) for batch in batches]
            values = parts.pop() if len(parts) == 1 else np.concatenate(parts)
            del parts
            if name in types:
                columns[name] = pd.Categorical.from_codes(values, dtype=types[name], validate=False)
            else:
                columns[name] = _board_text(values) if name == "board" else values
        frames[frame] = pd.DataFrame(columns, copy=False)
    return frames


def plain_values(rows: NDArray[np.void], columns: Sequence[str], names: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """Those of `columns` that the rows have, as a frame would hold them, with None for a missing value."""
    labels = {name: (*kind.categories, None) for name, kind in CATEGORY_TYPES.items()} | {"bot": tuple(names)}

    def column(name: str) -> list[Any]:
        values = rows[name].tolist()
        if name in labels:
            return [labels[name][code] for code in values]
        return [board_text(each) if name == "board" else None if math.isnan(each) else each for each in values]

    return zip(*(column(name) for name in columns if name in (rows.dtype.names or ())), strict=True)


def _board_text(boards: NDArray[np.int8]) -> Any:
    dealt = boards != UNKNOWN_CARD
    offsets = np.concatenate([[0], 2 * np.cumsum(dealt.sum(axis=1))])
    letters = _CARD_LETTERS[boards[dealt]]
    text = pa.LargeStringArray.from_buffers(len(boards), pa.py_buffer(offsets), pa.py_buffer(letters))
    return pd.arrays.ArrowStringArray(text)
