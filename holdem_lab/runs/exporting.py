"""Writes a run's hands to PHH files."""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path

from holdem_lab.histories.phh.writing import hand_text
from holdem_lab.histories.records import HandRecord
from holdem_lab.runs.hand_records import checked_tournament, hand_records
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError, is_listed
from holdem_lab.support.files import PathLike, as_path, replacing, write_text
from holdem_lab.support.progress import Advance, progress_bar


def export(source: Source, path: PathLike, tournaments: int | Iterable[int] | None = None) -> int:
    """Writes one .phhs file, one .phh file, or a folder with a .phhs file for each tournament. Counts the hands."""
    path, numbers = checked_destination(path), _checked_numbers(source, tournaments)
    records = hand_records(source, numbers)
    with progress_bar("Exporting", len(source.numbers if numbers is None else numbers)) as advance:
        if path.suffix.lower() == ".phhs":
            return _write_hands(path, _counted(records, advance))
        if path.suffix.lower() == ".phh":
            return _write_one_hand(path, records)
        by_tournament = groupby(_counted(records, advance), key=attrgetter("tournament"))
        return sum(_write_hands(path / f"tournament-{number:06}.phhs", hands) for number, hands in by_tournament)


def checked_destination(path: PathLike) -> Path:
    path = as_path("path", path)
    is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
    if path.suffix.lower() in (".phh", ".phhs"):
        if is_folder:
            raise InputError(f"{path}: is a folder, though named like a file")
    elif not is_folder and (path.suffix or os.path.lexists(path)):
        raise InputError(f"{path}: must end in .phhs (or .phh for one hand), or be a folder")
    elif is_folder and any(path.glob("*")):
        # Files left from another export would be read back as part of this one.
        raise InputError(f"{path}: is not empty; export to a new folder, or to a .phhs file")
    return path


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
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        for count, record in enumerate(records, start=1):
            file.write(f"[{count}]\n{hand_text(record)}\n")
    return count


def _write_one_hand(path: Path, records: Iterable[HandRecord]) -> int:
    first, *more = islice(records, 2)
    if more:
        raise InputError(f"{path}: a .phh file holds one hand, and there are more; name a .phhs file or a folder")
    write_text(path, hand_text(first))
    return 1
