"""Reading the files that users give us, and writing ours so that a crash leaves no half-file."""

import codecs
import os
import re
import time
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.notices import notify
from holdem_lab.support.numerals import written_float
from holdem_lab.support.protection import note_input, refuse_protected
from holdem_lab.support.stopping import unwinding_when_terminated
from holdem_lab.support.toml_text import parse_toml

PathLike = str | os.PathLike[str]
OnGuess = Callable[[str], None]
MAX_SETTINGS_BYTES = 1_000_000
_BYTES_AT_A_TIME = 1_000_000
_ANY_BYTES = "latin-1"  # it reads them all, so the library never goes on to guess by statistics
_PASS_FOR_UTF8 = ("utf-16", "utf-32", "utf-7", "iso2022", "hz")  # so these are tried before it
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


def checked_encoding(encoding: object) -> str | None:
    if encoding is None:
        return None
    with suppress(LookupError, ValueError):
        if isinstance(encoding, str) and "a".encode(encoding):
            return codecs.lookup(encoding).name
    raise InputError(f"encoding: {shown(encoding)} is not known; name one such as utf-8, cp1251, gbk or shift_jis")


def read_bytes(path: PathLike, max_bytes: int) -> bytes:
    path = as_path("path", path)
    try:
        status = path.stat()
        with path.open("rb") as file:
            data = read_within(max_bytes, file, status.st_size, path)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    note_input(status)
    return data


def read_within(max_bytes: int, file: IO[bytes], stated_size: int, source: object) -> bytes:
    """A pipe has no size to state, so the reading is bounded too."""
    pieces: list[bytes] = []
    size = 0
    while max(stated_size, size) <= max_bytes:
        if not (piece := file.read(_BYTES_AT_A_TIME)):
            return b"".join(pieces)
        pieces.append(piece)
        size += len(piece)
    raise InputError(f"{source}: is larger than the limit of {max_bytes:,} bytes")


def read_text(path: PathLike, max_bytes: int, encoding: str | None = None, on_guess: OnGuess = advise_utf8) -> str:
    """A text file as Windows, macOS or a spreadsheet may have saved it, with plain newlines."""
    path, encoding = as_path("path", path), checked_encoding(encoding)
    return as_text(read_bytes(path, max_bytes), path, encoding, on_guess)


def as_text(data: bytes, source: object, encoding: str | None, on_guess: OnGuess) -> str:
    """A whole file, by its byte-order mark, or as UTF-8, or else in `encoding`, which is by default Windows-1252."""
    from bs4.dammit import UnicodeDammit

    if data in (b"", codecs.BOM_UTF8):  # the library would log a complaint
        return ""
    other = encoding or "cp1252"
    order = [other, "utf-8"] if other.startswith(_PASS_FOR_UTF8) else ["utf-8", other]
    read = UnicodeDammit(data, user_encodings=[*order, _ANY_BYTES])
    text, used = (read.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n"), read.original_encoding
    if "\0" in text:
        raise InputError(f"{source}: is not a text file, or is UTF-16 with no byte-order mark; save it as UTF-8")
    if encoding and used == _ANY_BYTES:
        raise InputError(f"{source}: is not written in {encoding}; name another encoding")
    if used not in (encoding or "utf-8", read.detector.sniffed_encoding) and not text.isascii():
        if not encoding:
            on_guess(f"{source}: is not UTF-8, so its encoding was guessed as {used}: {_sample(text)}")
        elif encoding != "utf-8-sig":
            on_guess(f"{source}: was read as UTF-8, which it fits, and not as {encoding}: {_sample(text)}")
    return text


def _sample(text: str) -> str:
    """The first place where the encoding shows."""
    first = next(re.finditer(r"[^\0-\x7f]", text)).start()
    start, line = max(text.rfind("\n", 0, first) + 1, first - 20), text.count("\n", 0, first) + 1
    words = text[start : first + 100].partition("\n")[0]
    return f"line {line} has {shown(words.strip())}"


def read_toml(
    path: PathLike, encoding: str | None = None, on_guess: OnGuess = advise_utf8, max_bytes: int = MAX_SETTINGS_BYTES
) -> dict[str, Any]:
    """A file of settings. One that sets nothing is refused, since it was most likely never saved."""
    text = read_text(path, max_bytes, encoding, on_guess)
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
