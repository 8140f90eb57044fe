"""Reads the TOML of a PHH file."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import Any

from holdem_lab.support.errors import InputError
from holdem_lab.support.toml_text import MAX_NESTING, parse_toml

MAX_PHH_BYTES = 100_000_000
SUFFIXES = (".phh", ".phhs")
UNFINISHED_EXPORT = "unfinished-export"  # a folder that lies in an export's own until every file is in place
Fields = dict[str, Any]

_HEADER = re.compile(r"\[([0-9]+)\]")
_ANY_HEADER = re.compile(r"^[^\S\n]*\[([\w \t\"'-]*)(?:\][^\S\n]*(?:#.*)?)?$", re.MULTILINE)  # even one cut short
_ASSIGNMENT = re.compile(r"([A-Za-z0-9_]+) = (.*)")
_JSON_ONLY = re.compile(r"[\\{\x7f]|null|NaN|Infinity")
_JSON = json.JSONDecoder(parse_float=Decimal)


def hands_in(path: Path, text: str) -> list[tuple[str, Fields | InputError]]:
    """The name of each hand's table, with its fields or else with what is wrong with its TOML."""
    try:
        document = _parsed(text)
    except InputError as error:
        hands = list(_hands_one_by_one(text))
        if len({isinstance(fields, dict) for _, fields in hands}) == 2:
            return hands
        raise InputError(f"{path}: {error}") from None
    if not document:
        raise InputError(f"{path}: holds no hands")
    tables = {name: fields for name, fields in document.items() if isinstance(fields, dict)}
    if tables and not _is_hand(document):
        return list(tables.items())
    if any(map(_is_hand, tables.values())):
        raise InputError(f"{path}: holds several hands, but the first has no heading; put one such as [0] above it")
    return [("1", document)]


def _parsed(text: str, first_line: int = 1) -> Fields:
    return plain_toml(text) or parse_toml(text, Decimal, first_line)


def _hands_one_by_one(text: str) -> Iterator[tuple[str, Fields | InputError]]:
    """For a file that is cut short or damaged, in which a fault should cost only the hand that has it."""
    headers = list(_ANY_HEADER.finditer(text))
    starts = [0, *(header.start() for header in headers), len(text)]
    names = [None, *(header[1].strip(" \t\"'") for header in headers)]
    line, seen = 1, set()
    for name, (start, stop) in zip(names, pairwise(starts), strict=True):
        try:
            if name in seen:
                raise InputError(f"line {line} repeats an earlier heading; give each hand its own")
            seen.add(name)
            document = _parsed(text[start:stop], line)
            if name is not None:
                yield name, next(iter(document.values()))
            elif _is_hand(document):
                raise InputError("it has no heading; put one such as [0] above it")
        except InputError as error:
            yield "0" if name is None else name, error
        line += text.count("\n", start, stop)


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
            except ValueError:
                return None
        elif (header := _HEADER.fullmatch(line)) and header[1] not in document:
            table = document[header[1]] = {}
        elif line:
            return None
    return document


def _value(text: str) -> Any:
    if not _JSON_ONLY.search(text) and text.count("[") <= MAX_NESTING:
        try:
            return _JSON.decode(text if '"' in text else text.replace("'", '"'))
        except (ValueError, ArithmeticError):
            pass
    return parse_toml(f"value = {text}", Decimal, mend=False)["value"]
