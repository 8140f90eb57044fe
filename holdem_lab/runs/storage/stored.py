"""The source of a run on disk. It reads a part at a time, and only when asked."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from holdem_lab.engine.journal import SIDE_FRAMES
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.source import Source, blank_side_frames
from holdem_lab.runs.storage.manifest import Manifest, Part
from holdem_lab.runs.storage.parts import blank_frames, read_part
from holdem_lab.runs.storage.recipe import stored_rules
from holdem_lab.support.errors import InputError
from holdem_lab.support.memory import shortage

_BYTES_PER_CELL = 8  # a column takes about 3, and joining the parts holds them twice


class Stored(Source):
    """`selected` are tournament numbers that the parts hold, in order; None means all of them."""

    def __init__(
        self, folder: Path, manifest: Manifest, selected: Sequence[int] | None, make_setup: Callable[[], Setup]
    ) -> None:
        self.folder, self.manifest, self._make_setup = folder, manifest, make_setup
        self.names, self.board_makes_a_hand = manifest.names, manifest.board_makes_a_hand
        self.log, self.luck, self.seed = manifest.log, manifest.luck, manifest.seed
        self.rules, self.behaviour_version = stored_rules(manifest, folder), manifest.behaviour_version
        self.rotations = manifest.rotations or 1
        self.numbers = _all_numbers(manifest.parts) if selected is None else selected
        self.partial = selected is None and len(self.numbers) < manifest.tournaments
        self.origin = (folder,) * (selected is None)
        self.stored_parts = [part for part in manifest.parts if len(self._wanted(part))]
        self._blanks = blank_frames(self.names, self.log, self.luck, self.score) | blank_side_frames(self.names)
        self._columns = {name: list(columns) for name, columns in SIDE_FRAMES.items()} | manifest.columns
        self._last_read: dict[str, tuple[Part, pd.DataFrame]] = {}
        self._setup: Setup | None = None

    def frame(self, name: str) -> pd.DataFrame:
        parts = (part for part in self.stored_parts if name in part.files)
        rows = sum(part.files[name].rows * len(self._wanted(part)) / len(part.numbers) for part in parts)
        if lack := shortage(rows * len(self._columns[name]) * _BYTES_PER_CELL):
            raise InputError(
                f"{name}: the whole frame needs {lack}; load fewer with tournaments=, or read some columns of "
                f"{self.folder / name} with pandas or DuckDB"
            )
        return pd.concat(self.parts(name), ignore_index=True)

    def parts(self, name: str, columns: Sequence[str] | None = None) -> Iterator[pd.DataFrame]:
        stored = self._columns[name]
        columns = stored if columns is None else list(columns)
        if absent := [column for column in columns if column not in stored]:
            raise InputError(f"{self.folder}: {self.manifest.written_by} wrote no column {absent[0]} in {name}")
        if not self.stored_parts:
            yield self._blanks[name].reindex(columns=columns)
        for part in self.stored_parts:
            if len(wanted := self._wanted(part)) == len(part.numbers):
                yield self._read(name, part, columns)
            else:
                rows = self._read(name, part, list(dict.fromkeys([*columns, "tournament"])))
                yield rows.loc[np.isin(rows["tournament"], wanted), columns]

    def tournament(self, name: str, number: int) -> pd.DataFrame:
        place = bisect_right(self.stored_parts, number, key=lambda part: part.first) - 1
        if place < 0:
            return self._blanks[name]
        part = self.stored_parts[place]
        # An export asks for one tournament after another, so the last part read is kept.
        if name not in self._last_read or self._last_read[name][0] is not part:
            self._last_read[name] = part, self._read(name, part, self._columns[name])
        rows = self._last_read[name][1]
        start, stop = rows["tournament"].searchsorted([number, number + 1])
        return rows.iloc[start:stop]

    def playable_setup(self) -> Setup:
        self._setup = self._setup or self._make_setup()
        return self._setup

    def describe(self) -> str:
        assert self.rules is not None
        planned = self.manifest.tournaments * (self.rules.max_hands if self.rules.reset_stacks else 1)
        return super().describe() + f"; partial, of {planned:,} planned" * self.partial

    def _wanted(self, part: Part) -> Sequence[int]:
        return self.numbers[bisect_left(self.numbers, part.first) : bisect_right(self.numbers, part.last)]

    def _read(self, name: str, part: Part, columns: Sequence[str]) -> pd.DataFrame:
        return read_part(self.folder, part, name, columns, self._blanks[name])


def _all_numbers(parts: Sequence[Part]) -> Sequence[int]:
    count = sum(len(part.numbers) for part in parts)
    has_gaps = bool(parts) and parts[-1].last >= count
    return array("i", chain.from_iterable(part.numbers for part in parts)) if has_gaps else range(count)
