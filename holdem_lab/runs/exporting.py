"""Writes a run's hands to PHH files."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path

from holdem_lab.histories.phh.files import SUFFIXES, UNFINISHED_EXPORT
from holdem_lab.histories.phh.writing import hand_text
from holdem_lab.histories.records import HandRecord
from holdem_lab.runs.hand_records import checked_tournament, hand_records
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError, is_listed
from holdem_lab.support.files import PathLike, as_path, move, replacing, write_text
from holdem_lab.support.folders import locked_folder, refuse_other_files, visible_entries
from holdem_lab.support.progress import Advance, progress_bar
from holdem_lab.support.stopping import unwinding_when_terminated

_TOURNAMENT_FILE = r"tournament-[0-9]+(\.phhs)?"


def export(source: Source, path: PathLike, tournaments: int | Iterable[int] | None = None) -> int:
    """Writes one .phhs file, one .phh file, or a folder with a .phhs file for each tournament. Counts the hands."""
    path, numbers = _checked_destination(source, path), _checked_numbers(source, tournaments)
    records = hand_records(source, numbers)
    with progress_bar("Exporting", len(source.numbers if numbers is None else numbers)) as advance:
        if path.suffix.lower() == ".phhs":
            return _write_hands(path, _counted(records, advance))
        if path.suffix.lower() == ".phh":
            return _write_one_hand(path, records)
        try:
            return _write_folder(path, _counted(records, advance))
        except OSError as error:
            raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None


def _checked_destination(source: Source, path: PathLike) -> Path:
    path = as_path("path", path)
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
    if path.suffix.lower() in SUFFIXES:
        if is_folder:
            raise InputError(f"{path}: is a folder, though named like a file")
    elif not is_folder and (path.suffix or os.path.lexists(path)):
        raise InputError(f"{path}: must end in .phhs (or .phh for one hand), or be a folder")
    for file in source.files:
        with suppress(OSError):
            if path.samefile(file) or (path.samefile(file.parent) and (path / UNFINISHED_EXPORT).exists()):
                raise InputError(f"{path}: holds the hands that are being read; name another file")
    return path


def _write_folder(folder: Path, records: Iterable[HandRecord]) -> int:
    """Files wait in an inner folder until all are written. If that outlives a crash, it marks the export unfinished."""
    waiting, is_new, count = folder / UNFINISHED_EXPORT, not folder.exists(), 0
    for entry in [] if is_new else visible_entries(folder):
        # Files left from another export would be read back as part of this one.
        if not (waiting.is_dir() and (entry == waiting or re.fullmatch(_TOURNAMENT_FILE, entry.name))):
            raise InputError(f"{folder}: is not empty; export to a new folder, or to a .phhs file")
    check = partial(refuse_other_files, waiting, lambda file: re.fullmatch(_TOURNAMENT_FILE, file.name))
    with unwinding_when_terminated(), ExitStack() as once_unlocked, locked_folder(waiting, check):
        try:
            _remove_tournaments(folder, waiting)
            for number, hands in groupby(records, key=attrgetter("tournament")):
                count += _write_hands(waiting / f"tournament-{number:06}", hands)
            for file in list(waiting.glob("tournament-*")):
                move(file, folder / f"{file.name}.phhs")
        except BaseException:
            _remove_tournaments(folder)  # if this is cut short too, the mark stays
            once_unlocked.callback(_remove_waiting_folder, waiting, is_new)
            raise
        once_unlocked.callback(_remove_waiting_folder, waiting, False)
    return count


def _remove_tournaments(*folders: Path) -> None:
    for folder in folders:
        for file in visible_entries(folder):
            if re.fullmatch(_TOURNAMENT_FILE, file.name):
                file.unlink()


def _remove_waiting_folder(waiting: Path, with_empty_parent: bool) -> None:
    shutil.rmtree(waiting)
    if with_empty_parent:
        with suppress(OSError):
            waiting.parent.rmdir()


def _checked_numbers(source: Source, tournaments: object) -> list[int] | None:
    if tournaments is None and source.numbers:
        return None
    asked = tournaments if is_listed(tournaments) else [tournaments]
    numbers = sorted({checked_tournament("tournaments", source, number) for number in asked})
    if not numbers:
        raise InputError("tournaments: name at least one, or leave it out for all")
    return numbers


def _counted(records: Iterable[HandRecord], advance: Advance) -> Iterator[HandRecord]:
    for _, hands in groupby(records, key=attrgetter("tournament")):
        yield from hands
        advance(1)


def _write_hands(path: Path, records: Iterable[HandRecord]) -> int:
    count = 0
    with replacing(path, SUFFIXES) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        for count, record in enumerate(records, start=1):
            file.write(f"[{count}]\n{hand_text(record)}\n")
    return count


def _write_one_hand(path: Path, records: Iterable[HandRecord]) -> int:
    first, *more = islice(records, 2)
    if more:
        raise InputError(f"{path}: a .phh file holds one hand, and there are more; name a .phhs file or a folder")
    write_text(path, hand_text(first), SUFFIXES)
    return 1
