"""Finds the files that hold hand histories."""

import os
import re
from pathlib import Path

from holdem_lab.histories.phh.files import SUFFIXES, UNFINISHED_EXPORT
from holdem_lab.support.errors import InputError

ALL_SUFFIXES = (*SUFFIXES, ".txt", ".log", ".xml")  # the last only so that those sites are refused by name
MAX_SITE_BYTES = 2_000_000_000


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
