"""Reading the files that users give us, and writing ours so that a crash leaves no half-file."""

import os
import re
import time
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from holdem_lab.support.decoding import checked_encoding, decoded
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.notices import notify
from holdem_lab.support.numerals import written_float
from holdem_lab.support.protection import note_input, refuse_protected
from holdem_lab.support.stopping import unwinding_when_terminated
from holdem_lab.support.toml_text import parse_toml

PathLike = str | os.PathLike[str]
OnGuess = Callable[[str], None]
MAX_SETTINGS_BYTES = 1_000_000
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def as_path(name: str, path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path) or "\0" in str(path):
        raise InputError(f"{name}: must be a path, not {shown(path)}")
    found = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on "~name" for an unknown user)
    for part in (found, *found.parents):
        if (control := re.search(r"[\x01-\x1f]", part.name)) and not os.path.lexists(part):
            raise InputError(
                f"{name}: {shown(part.name)} holds the control character {shown(control[0])}, as a backslash between "
                "quotes starts an escape; write / between folders"
            )
    return found


def path_in_file(key: str, value: object, folder: Path) -> Path:
    """A path that a file in `folder` gives under `key`. It may have been written on Windows."""
    return folder / as_path(key, value.replace("\\", "/") if isinstance(value, str) else value)


def check_writable(name: str, given: PathLike, revises: Collection[str] = ()) -> None:
    """For long work, which should fail before it starts and not after."""
    path = as_path(name, given).absolute()
    # Unlike Path's methods, these do not raise on a name that is too long or a folder that is locked.
    nearest = next(folder for folder in path.parents or [path] if os.path.exists(folder))  # noqa: PTH110
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{name}: {given} is a folder; name a file")
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{name}: {given} cannot be written: {nearest} is not a writable folder")
    refuse_protected(as_path(name, given), revises)


def advise_utf8(guess: str) -> None:
    notify(f"{guess}. If that is wrong, save the file as UTF-8")


def offer_encoding(guess: str, argument: str = "encoding=") -> None:
    """In place of `advise_utf8`, for a function that takes `encoding`."""
    notify(f"{guess}. If that is wrong, save the file as UTF-8, or name its encoding with {argument}")


def read_bytes(path: PathLike, max_bytes: int) -> bytes:
    path = as_path("path", path)
    try:
        status = path.stat()
        too_large = status.st_size > max_bytes
        with path.open("rb") as file:
            # A pipe has no size to ask for, so the read is bounded too.
            data = b"" if too_large else file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if too_large or len(data) > max_bytes:
        raise InputError(f"{path}: is larger than the limit of {max_bytes:,} bytes")
    note_input(status)
    return data


def read_text(path: PathLike, max_bytes: int, encoding: str | None = None, on_guess: OnGuess = advise_utf8) -> str:
    """A text file as Windows, macOS or a spreadsheet may have saved it, with plain newlines."""
    path, encoding = as_path("path", path), checked_encoding(encoding)
    data = read_bytes(path, max_bytes)
    return plain_text(path, *decoded(data, encoding, path), on_guess)


def plain_text(path: Path, text: str, guess: str, on_guess: OnGuess) -> str:
    """What was decoded of a file, with plain newlines."""
    if "\0" in text:
        raise InputError(f"{path}: is not a text file, or is UTF-16 with no byte-order mark; save it as UTF-8")
    if guess:
        on_guess(f"{path}: {guess}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: PathLike, encoding: str | None = None, on_guess: OnGuess = advise_utf8) -> dict[str, Any]:
    """A file of settings. One that sets nothing is refused, since it was most likely never saved."""
    text = read_text(path, MAX_SETTINGS_BYTES, encoding, on_guess)
    try:
        values = parse_toml(text, written_float)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not values:
        raise InputError(f"{path}: is empty; give it at least one line of the form key = value")
    return values


@contextmanager
def replacing(path: PathLike, revises: Collection[str] = ()) -> Iterator[Path]:
    """Yields a scratch path, which replaces `path` once it is whole and on the disk. See `refuse_protected`."""
    path = as_path("path", path)
    refuse_protected(path, revises)
    scratch = path.parent / f".{uuid.uuid4().hex}.partial"
    with unwinding_when_terminated():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            move(scratch, path)
        except OSError as error:
            raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None
        finally:
            with suppress(OSError):
                scratch.unlink()


def move(source: Path, target: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either file open, which is seldom for long."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


def write_text(path: PathLike, text: str, revises: Collection[str] = ()) -> None:
    with replacing(path, revises) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")
