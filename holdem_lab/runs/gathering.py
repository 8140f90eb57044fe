"""Gathers a run's batches in memory."""

from math import ceil

import numpy as np

from holdem_lab.runs.dispatch import Played

_SPARE_ROOM = 1.25  # pages that are never written take no memory


class Gathering:
    """Copies each batch into whole columns as it comes.

    Joining the batches at the end would double the memory: the system does not take their many small arrays back.
    """

    def __init__(self) -> None:
        self._columns: Played = {}
        self._rows: dict[str, int] = {}

    def add(self, played: Played, share_done: float) -> None:
        """`share_done` of the run, with this batch, tells how much room the columns will need."""
        for frame, columns in played.items():
            whole, start = self._columns.setdefault(frame, {}), self._rows.get(frame, 0)
            self._rows[frame] = stop = start + len(columns["tournament"])
            for name, values in columns.items():
                held = whole.setdefault(name, values[:0])
                if stop > len(held):
                    whole[name] = np.empty((ceil(_SPARE_ROOM * stop / share_done), *values.shape[1:]), values.dtype)
                    whole[name][:start] = held[:start]
                whole[name][start:stop] = values

    def take(self) -> Played:
        """All the batches as one. Nothing is kept here, so a column is freed as soon as the taker drops it."""
        taken, self._columns = self._columns, {}
        return {
            frame: {name: values[: self._rows[frame]] for name, values in columns.items()}
            for frame, columns in taken.items()
        }
