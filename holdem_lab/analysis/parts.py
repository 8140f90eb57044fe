"""Lines up different frames of a run, part by part and hand by hand."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

HAND_KEY = ("tournament", "hand")


def in_step(lead: Iterable[pd.DataFrame], *others: Iterable[pd.DataFrame]) -> Iterator[tuple[pd.DataFrame, ...]]:
    """Each part of `lead`, with the other frames' rows up to the same tournament, wherever their own parts end."""
    readers = [_Reader(parts) for parts in others]
    for part in lead:
        last = part["tournament"].iloc[-1] if len(part) else -1
        yield part, *(reader.up_to(last) for reader in readers)


class _Reader:
    def __init__(self, parts: Iterable[pd.DataFrame]) -> None:
        self._parts = iter(parts)
        self._unread = next(self._parts)

    def up_to(self, tournament: int) -> pd.DataFrame:
        rows = self._unread
        while (rows.empty or rows["tournament"].iloc[-1] < tournament) and (
            more := next(self._parts, None)
        ) is not None:
            rows = pd.concat([rows, more])
        stop = rows["tournament"].searchsorted(tournament, side="right")
        self._unread = rows.iloc[stop:]
        return rows.iloc[:stop]


def rows_of(frame: pd.DataFrame, wanted: pd.DataFrame, key: Iterable[str] = HAND_KEY) -> NDArray[np.intp]:
    """For each row of `wanted`, the position of the one row of `frame` with the same key."""
    columns = list(key)
    return pd.MultiIndex.from_frame(frame[columns]).get_indexer(pd.MultiIndex.from_frame(wanted[columns]))
