"""Finds PHH files and reads their TOML."""

import json
import os
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from holdem_lab.support.errors import InputError
from holdem_lab.support.files import read_text

MAX_PHH_BYTES = 100_000_000
SUFFIXES = (".phh", ".phhs")
Fields = dict[str, Any]

_HEADER = re.compile(r"\[([0-9]+)\]")
_ASSIGNMENT = re.compile(r"([A-Za-z0-9_]+) = (.*)")
_JSON_ONLY = re.compile(r"[\\{\x7f]|null|NaN|Infinity")
_JSON = json.JSONDecoder(parse_float=Decimal)


def phh_files(path: Path) -> list[Path]:
    """The file itself, or those in and below a folder, with numbers in their natural order."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [path]
    found = [file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES and not file.is_dir()]
    # A hidden folder such as .ipynb_checkpoints holds copies, whose hands would count twice.
    found = [file for file in found if not any(name.startswith(".") for name in file.relative_to(path).parts)]
    if not found:
        raise InputError(f"{path}: holds no .phh or .phhs file")
    return sorted(found, key=lambda file: (re.sub("[0-9]+", lambda digits: digits[0].zfill(30), str(file)), file))


def hands_in(path: Path) -> dict[str, Any]:
    """Each hand's fields, by the name of its table."""
    text = read_text(path, MAX_PHH_BYTES)
    try:
        document = plain_toml(text) or tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{path}: is not valid TOML, as a PHH file must be: {error}") from None
    if not document:
        raise InputError(f"{path}: holds no hands")
    tables = {name: fields for name, fields in document.items() if isinstance(fields, dict)}
    if tables and not _is_hand(document):
        return tables
    if any(map(_is_hand, tables.values())):
        raise InputError(f"{path}: holds several hands, but the first has no heading; put one such as [0] above it")
    return {"1": document}


def _is_hand(fields: Fields) -> bool:
    return any(name.lower() in ("variant", "actions") for name in fields)


def plain_toml(text: str) -> Fields | None:
    """What `tomllib` would read, ten times as fast, from TOML with one value a line. None for any other."""
    document: Fields = {}
    table = document
    for line in text.split("\n"):
        if assignment := _ASSIGNMENT.fullmatch(line):
            key, value = assignment.groups()
            if key in table:
                return None
            try:
                table[key] = _value(value)
            except tomllib.TOMLDecodeError:
                return None
        elif (header := _HEADER.fullmatch(line)) and header[1] not in document:
            table = document[header[1]] = {}
        elif line:
            return None
    return document


def _value(text: str) -> Any:
    if not _JSON_ONLY.search(text):
        try:
            return _JSON.decode(text if '"' in text else text.replace("'", '"'))
        except json.JSONDecodeError:
            pass
    return tomllib.loads(f"value = {text}", parse_float=Decimal)["value"]
