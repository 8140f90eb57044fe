"""Plays into a folder whatever it still lacks: a new run, the rest of an interrupted one, or a damaged part."""

from collections.abc import Iterator
from time import monotonic

from holdem_lab.engine.frames import FRAMES_LOGGED, frames_of
from holdem_lab.engine.journal import SIDE_FRAMES
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.dispatch import Played, bytes_of, play_in_waves
from holdem_lab.runs.storage.manifest import MANIFEST, PART_FILE, Manifest, manifest_text
from holdem_lab.runs.storage.parts import fault_of, write_part
from holdem_lab.runs.storage.recipe import PlayedFolder, new_manifest
from holdem_lab.runs.storage.stored import Stored
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

PART_BYTES = 24_000_000  # in memory; Ctrl-C waits for this much to be written
# A crash costs the part in hand. Parts start short, and lengthen so that a long run does not leave countless files.
_SHORTEST_SECONDS, _LONGEST_SECONDS, _SHARE_OF_TIME_SO_FAR = 1, 60, 0.2


class RunFolder(PlayedFolder[Manifest]):
    WORK, INDEX, MODEL = "run", MANIFEST, Manifest
    SUBFOLDERS, DATA_FILE = (*FRAMES_LOGGED["actions"], *SIDE_FRAMES), PART_FILE

    def recipes(self, index: Manifest) -> list[Manifest]:
        return [index]

    def has_work(self, index: Manifest) -> bool:
        return bool(index.parts)

    def data_files(self, index: Manifest) -> Iterator[str]:
        return (path for part in index.parts for path in part.paths)

    def text(self, index: Manifest) -> str:
        return manifest_text(index)

    def aim_for(self, tournaments: int) -> None:
        """Takes the new size, and drops the damaged parts that are about to be played again."""
        parts = self.index.parts
        kept = [
            part
            for part in parts
            if part.first >= tournaments or not any(fault_of(self.path, part, frame) for frame in part.files)
        ]
        size = max([tournaments, *(part.last + 1 for part in parts)])
        if (kept, size) != (parts, self.index.tournaments):
            self.commit(parts=kept, tournaments=size)


def play_into_folder(out: PathLike, setup: Setup, tournaments: int, workers: Workers, progress: bool) -> Stored:
    """Tournaments 0 to `tournaments` - 1. Any beyond them that the folder holds stay there."""
    folder = RunFolder(out)
    [setup] = folder.as_it_began([setup])
    with folder.playing([setup], new_manifest(setup, tournaments)):
        folder.aim_for(tournaments)
        if gaps := list(folder.index.gaps(tournaments)):
            writer = PartWriter(folder)
            try:
                with workers, progress_bar("Playing", sum(map(len, gaps)), progress) as advance:
                    for numbers, played in play_in_waves(setup, gaps, workers):
                        writer.add(numbers, played)
                        advance(len(numbers))
            finally:
                writer.commit()  # after Ctrl-C or a bot's error too
    return Stored(folder.path, folder.index, range(tournaments), lambda: setup)


class PartWriter:
    """Gathers batches into parts."""

    def __init__(self, folder: RunFolder) -> None:
        self._folder = folder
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
        numbers, manifest = range(self._batches[0][0].start, self._batches[-1][0].stop), self._folder.index
        copies = [{name: dict(columns) for name, columns in played.items()} for _, played in self._batches]
        try:
            part = write_part(self._folder.path, numbers, frames_of(copies, manifest.names))
            others = [old for old in manifest.parts if old.first != part.first]
            self._folder.commit(parts=sorted([*others, part], key=lambda each: each.first))
        except InputError as error:
            self._batches = []
            kept = sum(len(part.numbers) for part in manifest.parts)
            raise InputError(f"{error}; {kept:,} tournaments are safe, and the same call resumes from them") from None
        self._batches, self._bytes, self._committed = [], 0, monotonic()
