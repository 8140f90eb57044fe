"""Finds the files that hold hand histories, and reads their text a piece at a time."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from holdem_lab.histories.phh.files import SUFFIXES, UNFINISHED_EXPORT
from holdem_lab.support.decoding import decoded, whole_file_encoding
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import OnGuess, plain_text
from holdem_lab.support.protection import note_input

ALL_SUFFIXES = (*SUFFIXES, ".txt", ".log", ".xml")  # the last only so that those sites are refused by name
PIECE_SIZE = 1_000_000
_ZIP_MARK = b"PK\x03\x04"


def history_files(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """The file itself, or those in and below a folder, with numbers in their natural order."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [path]
    entries = list(path.rglob("*"))
    if marker := next((entry for entry in entries if entry.name == UNFINISHED_EXPORT), None):
        raise InputError(f"{marker.parent}: holds an export that never finished; export to it again, or delete it")
    found = [file for file in entries if file.suffix.lower() in suffixes and not file.is_dir()]
    # A hidden folder such as .ipynb_checkpoints holds copies, whose hands would count twice.
    found = [file for file in found if not any(name.startswith(".") for name in file.relative_to(path).parts)]
    if not found:
        *others, last = suffixes
        advice = "; unpack its .zip files first" * any(entry.suffix.lower() == ".zip" for entry in entries)
        raise InputError(f"{path}: holds no {', '.join(others)} or {last} file{advice}")
    return sorted(found, key=lambda file: (re.sub("[0-9]+", lambda digits: digits[0].zfill(30), str(file)), file))


def text_pieces(path: Path, encoding: str | None, on_guess: OnGuess) -> Iterator[str]:
    """What `read_text` would give, in pieces of whole lines, so that a file may be of any size."""
    has_guessed = False
    try:
        with path.open("rb") as file:
            note_input(os.fstat(file.fileno()))
            for text, guess in _decoded_pieces(file, encoding, path):
                yield plain_text(path, text, "" if has_guessed else guess, on_guess)
                has_guessed |= bool(guess)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise InputError(f"{path}: is not written in {encoding}; name another encoding") from None


def _decoded_pieces(file: io.BufferedReader, encoding: str | None, path: Path) -> Iterator[tuple[str, str]]:
    start = file.peek(len(_ZIP_MARK))
    if start.startswith(_ZIP_MARK):
        raise InputError(f"{path}: is a zip archive; unpack it, and name the folder")
    if whole := whole_file_encoding(start, encoding):
        with io.TextIOWrapper(file, whole, errors="strict" if whole == encoding else "replace") as lines:
            while text := lines.read(PIECE_SIZE) + lines.readline(PIECE_SIZE):
                yield text, ""
        return
    line = 1
    while data := file.read(PIECE_SIZE) + file.readline(PIECE_SIZE):
        yield decoded(data, encoding, path, line)
        line += data.count(b"\n")
