"""Plays into a folder whatever it still lacks: a new run, the rest of an interrupted one, or a damaged part."""

from functools import partial
from pathlib import Path

from holdem_lab.engine.frames import FRAMES_LOGGED
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.dispatch import play_in_waves
from holdem_lab.runs.storage.manifest import MANIFEST, PART_FILE, Manifest, has_manifest, read_manifest, write_manifest
from holdem_lab.runs.storage.parts import fault_of
from holdem_lab.runs.storage.recipe import as_it_began, differences, new_manifest, say_if_earlier
from holdem_lab.runs.storage.stored import Stored
from holdem_lab.runs.storage.writer import PartWriter
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, as_path
from holdem_lab.support.folders import claimed_folder
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

_FRAMES = FRAMES_LOGGED["actions"]
_OWN_PATHS = rf"manifest\.json|({'|'.join(_FRAMES)})(/{PART_FILE})?"


def play_into_folder(out: PathLike, setup: Setup, tournaments: int, workers: Workers, progress: bool) -> Stored:
    """Tournaments 0 to `tournaments` - 1. Any beyond them that the folder holds stay there."""
    if has_manifest(folder := as_path("out", out).absolute()) and (begun := read_manifest(folder)).parts:
        setup = as_it_began(setup, begun)
    asked = new_manifest(setup, tournaments)
    with claimed_folder(out, _OWN_PATHS, partial(_same_run_so_far, asked, setup)) as folder:
        stored = _same_run_so_far(asked, setup, folder)
        say_if_earlier(setup, folder)
        writer = PartWriter(folder, asked if stored is None else _to_resume(stored, folder, tournaments))
        if writer.manifest != stored:
            write_manifest(folder, writer.manifest)
        writer.sweep()
        if gaps := list(writer.manifest.gaps(tournaments)):
            try:
                with workers, progress_bar("Playing", sum(map(len, gaps)), progress) as advance:
                    for numbers, played in play_in_waves(setup, gaps, workers):
                        writer.add(numbers, played)
                        advance(len(numbers))
            finally:
                writer.commit()  # after Ctrl-C or a bot's error too
    return Stored(folder, writer.manifest, range(tournaments), lambda: setup)


def _same_run_so_far(asked: Manifest, setup: Setup, folder: Path) -> Manifest | None:
    """The folder's manifest, or None if it holds no tournament yet. Another run is refused."""
    if not has_manifest(folder):
        if any(any((folder / frame).glob("*.parquet")) for frame in _FRAMES):
            raise InputError(f"out: {folder} holds Parquet files but no {MANIFEST}; choose a new folder")
        return None
    stored = read_manifest(folder)
    if not stored.parts:
        return None  # nothing to lose: most often a bot failed at once, and has now been mended
    if difference := next(differences(stored, asked, setup.bots), None):
        raise InputError(f"out: {folder} holds a different run: {difference}; choose another folder")
    return stored


def _to_resume(stored: Manifest, folder: Path, tournaments: int) -> Manifest:
    """`stored` at its new size, without the damaged parts that are about to be played again."""
    kept = [
        part
        for part in stored.parts
        if part.first >= tournaments or not any(fault_of(folder, part, frame) for frame in part.files)
    ]
    size = max([tournaments, *(part.last + 1 for part in stored.parts)])
    return stored.with_parts(kept).model_copy(update={"tournaments": size})
