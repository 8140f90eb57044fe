"""Decides which files an output may not replace: inputs, and whatever a stored run or search needs.

Every read and every write in `files` passes through here, so no command or function has to remember to ask.
"""

import os
import re
import stat
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from holdem_lab.support.errors import InputError

LOCK = ".lock"
_INDEXES = ("manifest.json", "search.json", "learning.json")
_OUR_FORMAT = re.compile(rb'"format"\s*:\s*"holdem-lab ')
_INDEX_HEAD_BYTES = 1_000_000
_NEEDED_NAMES = (*_INDEXES, LOCK, "history.csv")
_INPUT_SUFFIXES = (".py", ".toml", ".phh", ".phhs", ".npz")

_read: set[tuple[int, ...]] = set()
_claimed: set[Path] = set()


def note_input(status: os.stat_result) -> None:
    _read.add(_identity(status))


def _identity(status: os.stat_result) -> tuple[int, ...]:
    """The same under any name of a file, and different once another file has taken its place."""
    return status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size


@contextmanager
def as_writer_of(folder: Path) -> Iterator[None]:
    """The holder of a folder's lock may replace what is in it."""
    _claimed.add(real := _real(folder))
    try:
        yield
    finally:
        _claimed.discard(real)


def indexes_in(folder: Path) -> Iterator[str]:
    """The names of the files that mark `folder` as a stored run or search."""
    for name in _INDEXES:
        head = b""
        with suppress(OSError):
            if (folder / name).is_file():
                with (folder / name).open("rb") as file:
                    head = file.read(_INDEX_HEAD_BYTES)
        if _OUR_FORMAT.search(head):
            yield name


def refuse_protected(path: Path, revises: Collection[str] = ()) -> None:
    """`revises` are the suffixes of the output's own kind of file: a profile may be saved over a profile."""
    if _claimed.intersection((*_real(path.parent).parents, _real(path.parent), *path.absolute().parents)):
        return
    refuse_stored_work(path)
    try:
        status = path.stat()
    except OSError:
        return
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{path}: cannot be written, as it is a folder, a device or a pipe; name a file")
    suffix = path.suffix.lower()
    if suffix not in revises and _identity(status) in _read:
        raise InputError(f"{path}: was read as an input, so it is not written over; name another file")
    if suffix not in revises and suffix in _INPUT_SUFFIXES:
        raise InputError(f"{path}: a {suffix} file is not written over with another kind of output; name another file")


def refuse_stored_work(path: Path) -> None:
    """Refuses the files of a run or search, and its folders of Parquet files, which other tools read whole."""
    for spelling in {_real(path), _real(path.parent) / path.name}:
        for entry in (spelling, *spelling.parents):
            if any(indexes_in(entry.parent)) and (entry.name.lower() in _NEEDED_NAMES or _holds_parts(entry)):
                raise InputError(
                    f"{path}: is part of the run or search in {entry.parent}, so it is not written; name another file"
                )


def _holds_parts(folder: Path) -> bool:
    try:
        return any(folder.glob("*.parquet")) or any(folder.glob("round-*.npz"))
    except OSError:
        return False


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
