"""Decides which files an output may not replace: inputs, files of another kind, and whatever stored work needs.

Every read and every write in `files` passes through here, so no command or function has to remember to ask.
"""

import os
import re
import stat
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from holdem_lab.support.errors import InputError

# What any `WorkFolder` may hold beside its index, which is known by its content.
LOCK, HISTORY_FILE = ".lock", "history.csv"
DATA_FILES = ("*.parquet", "round-*.npz")  # in its subfolders
_OUR_FORMAT = re.compile(rb'"format"\s*:\s*"(holdem-lab [a-z -]*)')
_HEAD_BYTES = 1_000_000
_INPUT_SUFFIXES = (".py", ".ipynb", ".toml", ".phh", ".phhs", ".zip", ".npz", ".npy", ".parquet")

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


def format_of(path: Path) -> str:
    """The format that an index or an .npz archive of ours names, such as "holdem-lab run". Any other file has none."""
    head = b""
    with suppress(Exception):  # zipfile raises a dozen kinds
        if path.is_file() and path.suffix.lower() == ".npz":
            with zipfile.ZipFile(path) as archive, archive.open("format.npy") as member:
                head = b'"format": "' + member.read(1_000).partition(b"\n")[2]
        elif path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD_BYTES)
    found = _OUR_FORMAT.search(head.replace(b"\0", b""))  # NumPy's text is UTF-32, and an editor's may be UTF-16
    return found[1].decode() if found else ""


def refuse_another_kind(path: Path, kind: str, is_of_kind: Callable[[Path], object]) -> None:
    """For a suffix that files of many kinds share. One that `is_of_kind` cannot read is of another."""
    with suppress(InputError):
        if not os.path.isfile(path) or not path.stat().st_size or is_of_kind(path):  # noqa: PTH113 (never raises)
            return
    raise InputError(f"{path}: holds something other than {kind}, so it is not written over; name another file")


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
    """Refuses the files of a `WorkFolder`, and its folders of data, which other tools read whole."""
    for spelling in {_real(path), _real(path.parent) / path.name}:
        for entry in (spelling, *spelling.parents):
            if _is_needed(entry):
                raise InputError(
                    f"{path}: is part of the run or study in {entry.parent}, so it is not written; name another file"
                )


def _is_needed(entry: Path) -> bool:
    name = entry.name.lower()
    if name.endswith(".json"):
        return bool(format_of(entry) or format_of(entry.with_name(name)))
    try:
        looks_so = name in (LOCK, HISTORY_FILE) or any(any(entry.glob(pattern)) for pattern in DATA_FILES)
        return looks_so and any(map(format_of, entry.parent.glob("*.json")))
    except OSError:
        return False


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
