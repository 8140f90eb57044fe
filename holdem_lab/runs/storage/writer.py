"""Gathers batches into parts, and commits each so that a crash at any moment leaves a run that can be resumed."""

import re
from contextlib import suppress
from pathlib import Path
from time import monotonic

from holdem_lab.engine.frames import FRAMES_LOGGED, frames_of
from holdem_lab.runs.dispatch import Played, bytes_of
from holdem_lab.runs.storage.manifest import PART_FILE, Manifest, part_path, write_manifest
from holdem_lab.runs.storage.parts import write_part
from holdem_lab.support.errors import InputError

PART_BYTES = 24_000_000  # in memory; Ctrl-C waits for this much to be written
# A crash costs the part in hand. Parts start short, and lengthen so that a long run does not leave countless files.
_SHORTEST_SECONDS, _LONGEST_SECONDS, _SHARE_OF_TIME_SO_FAR = 1, 60, 0.2


class PartWriter:
    """A part is finished once the manifest lists it. Files that it does not list are swept away."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self._batches: list[tuple[range, Played]] = []
        self._bytes = 0
        self._started = self._committed = monotonic()

    def add(self, numbers: range, played: Played) -> None:
        if self._batches and self._batches[-1][0].stop != numbers.start:
            self.commit()
        self._batches.append((numbers, played))
        self._bytes += bytes_of(played)
        wait = min(max(_SHARE_OF_TIME_SO_FAR * (monotonic() - self._started), _SHORTEST_SECONDS), _LONGEST_SECONDS)
        if self._bytes >= PART_BYTES or monotonic() - self._committed >= wait:
            self.commit()

    def commit(self) -> None:
        """Writes the batches in hand as one part. If Ctrl-C cuts it short, calling it again does the same work."""
        if not self._batches:
            return
        numbers = range(self._batches[0][0].start, self._batches[-1][0].stop)
        copies = [{name: dict(columns) for name, columns in played.items()} for _, played in self._batches]
        try:
            part = write_part(self.folder, numbers, frames_of(copies, self.manifest.names))
            manifest = self.manifest.with_parts(
                [*(old for old in self.manifest.parts if old.first != part.first), part]
            )
            write_manifest(self.folder, manifest)
        except InputError as error:
            self._batches = []
            self.sweep()
            kept = sum(len(part.numbers) for part in self.manifest.parts)
            raise InputError(f"{error}; {kept:,} tournaments are safe, and the same call resumes from them") from None
        self.manifest = manifest
        self._batches, self._bytes, self._committed = [], 0, monotonic()

    def sweep(self) -> None:
        """Removes the files of parts that were never finished, which pandas would read along with the rest."""
        for frame in FRAMES_LOGGED["actions"]:
            listed = {self.folder / part_path(frame, part.numbers) for part in self.manifest.parts}
            for path in set((self.folder / frame).glob("*.parquet")) - listed:
                if re.fullmatch(PART_FILE, path.name):
                    with suppress(OSError):  # then the folder cannot be written either, which has its own error
                        path.unlink()
