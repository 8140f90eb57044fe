"""Reading the files that users give us, and writing ours so that a crash leaves no half-file."""

import codecs
import os
import tomllib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from holdem_lab.support.errors import InputError, shown

PathLike = str | os.PathLike[str]
MAX_SETTINGS_BYTES = 1_000_000


def as_path(name: str, path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path) or "\0" in str(path):
        raise InputError(f"{name}: must be a path, not {shown(path)}")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on "~name" for an unknown user)


def read_text(path: PathLike, max_bytes: int) -> str:
    """A text file as Windows, macOS or a spreadsheet may have saved it, with plain newlines."""
    path = as_path("path", path)
    try:
        too_large = path.stat().st_size > max_bytes
        with path.open("rb") as file:
            # A pipe has no size to ask for, so the read is bounded too.
            data = b"" if too_large else file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if too_large or len(data) > max_bytes:
        raise InputError(f"{path}: is larger than the limit of {max_bytes:,} bytes")
    text = _decode(data)
    if "\0" in text:
        raise InputError(f"{path}: is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read_toml(path: PathLike) -> dict[str, Any]:
    text = read_text(path, MAX_SETTINGS_BYTES)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: is not valid TOML: {error}") from None


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yields a scratch path, which replaces `path` once it is whole and on the disk."""
    path = as_path("path", path)
    scratch = path.parent / f".{uuid.uuid4().hex}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")
