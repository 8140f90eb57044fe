"""Finds the files that hold hand histories, in folders and archives, and tells of what it passes over."""

import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from holdem_lab.histories.phh.files import SUFFIXES, UNFINISHED_EXPORT
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import read_bytes, read_within
from holdem_lab.support.notices import notify
from holdem_lab.support.protection import note_input
from holdem_lab.support.text import one_line

ARCHIVE = ".zip"
PHH_SUFFIXES = (*SUFFIXES, ARCHIVE)
ALL_SUFFIXES = (*SUFFIXES, ".txt", ".log", ".xml", ARCHIVE)  # .xml only so that those sites are refused by name
MAX_SITE_BYTES = 2_000_000_000
MAX_UNPACKED_BYTES = 1_000_000_000  # of all the histories in one archive
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others cannot be unpacked a little at a time
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_ENCRYPTED = 1  # among a member's flags
_MOST_NAMED = 10


class HistoryFile(NamedTuple):
    path: Path  # for one in an archive, as if that were a folder
    read: Callable[[int], bytes]  # within a limit


class Finder:
    def __init__(self, suffixes: tuple[str, ...]) -> None:
        self._suffixes = suffixes
        self._passed_over: defaultdict[str, dict[Path, None]] = defaultdict(dict)  # by cause
        *others, last = suffixes
        self._kinds = f"{', '.join(others)} or {last} file"

    def pass_over(self, path: Path, cause: str) -> None:
        self._passed_over[cause][path] = None

    def tell_passed_over(self) -> None:
        for cause, paths in self._passed_over.items():
            first, *others = (one_line(str(path)) for path in _in_natural_order(paths))
            more = f"; so too {', '.join(others[:_MOST_NAMED])}" if others else ""
            more += f" and {len(others) - _MOST_NAMED:,} more" if len(others) > _MOST_NAMED else ""
            notify(f"{first}: {cause}, so it was passed over{more}")
        self._passed_over.clear()

    def files(self, path: Path) -> list[Path]:
        """The file itself, or those in and below a folder."""
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            return [path]
        if not (found := _in_natural_order(self._below(path))):
            self.tell_passed_over()
            raise InputError(f"{path}: holds no {self._kinds}")
        return found

    def _below(self, top: Path) -> Iterator[Path]:
        def unreadable(error: OSError) -> None:
            self.pass_over(Path(error.filename), f"cannot be read ({error.strerror})")

        seen = set()
        for folder, folders, names in os.walk(top, onerror=unreadable, followlinks=True):
            if UNFINISHED_EXPORT in (*folders, *names):
                raise InputError(f"{folder}: holds an export that never finished; export to it again, or delete it")
            if (real := os.path.realpath(folder)) in seen:  # links may lead to a folder twice, or in a circle
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(name for name in folders if not _is_hidden(name))
            for file in (Path(folder, name) for name in names if not _is_hidden(name)):
                if os.path.islink(file) and not os.path.exists(file):  # noqa: PTH110, PTH114
                    self.pass_over(file, "is a link that leads nowhere")
                elif file.suffix.lower() not in self._suffixes:
                    self.pass_over(file, f"is no {self._kinds}")
                elif os.path.exists(file) and not file.is_file():  # noqa: PTH110
                    self.pass_over(file, "is a pipe or a device")  # which might never end
                else:
                    yield file

    def contents(self, path: Path) -> Iterator[HistoryFile]:
        """The file itself, or those in an archive. Nothing is unpacked to the disk."""
        if path.suffix.lower() != ARCHIVE:
            yield HistoryFile(path, partial(read_bytes, path))
            return
        try:
            note_input(path.stat())
            archive = zipfile.ZipFile(path)
        except _ZIP_FAULTS as error:
            cause = getattr(error, "strerror", None) or "it is damaged, or no zip archive"
            raise InputError(f"{path}: cannot be read: {cause}") from None
        with archive:
            members = list(self._members(path, archive))
            if sum(member.file_size for _, member in members) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path}: unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes; unpack it")
            for inner, member in sorted(members, key=lambda pair: _natural(pair[0])):
                yield HistoryFile(inner, partial(_unpacked, archive, member, inner))

    def _members(self, path: Path, archive: zipfile.ZipFile) -> Iterator[tuple[Path, zipfile.ZipInfo]]:
        for member in archive.infolist():
            name = member.filename.replace("\\", "/")
            parts = [part for part in PurePosixPath(name.lstrip("/")).parts if part != ".."]
            if not parts or name.endswith("/") or any(map(_is_hidden, parts)):
                continue
            inner = Path(f"{path}/{'/'.join(parts)}")
            if inner.suffix.lower() == ARCHIVE:
                self.pass_over(inner, "is an archive within an archive")
            elif inner.suffix.lower() not in self._suffixes:
                self.pass_over(inner, f"is no {self._kinds}")
            else:
                yield inner, member


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path, max_bytes: int) -> bytes:
    if member.flag_bits & _ENCRYPTED or member.compress_type not in _PACKINGS:
        raise InputError(f"{path}: has a password or an unusual compression; unpack the archive")
    try:
        with archive.open(member) as file:
            return read_within(max_bytes, file, member.file_size, path)
    except InputError:
        raise
    except _ZIP_FAULTS:
        raise InputError(f"{path}: cannot be read: the archive is damaged") from None


def _is_hidden(name: str) -> bool:
    """A folder such as .ipynb_checkpoints holds copies, whose hands would count twice."""
    return name.startswith(".")


def _natural(path: Path) -> tuple[str, Path]:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(30), str(path)), path


def _in_natural_order(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=_natural)
