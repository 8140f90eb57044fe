"""Reads tables with a row for each starting hand, from frames and from files as spreadsheets save them."""

import csv
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.deck import RANKS, plain_spelling
from holdem_lab.cards.holdings import STARTING_HANDS
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import PathLike, as_path, read_text, write_text

MAX_TABLE_BYTES = 2_000_000
_SEPARATORS = ",;\t| "
_HAND = re.compile(rf"([{RANKS.lower()}])([{RANKS.lower()}])([so]?)")
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(%?)")
_MOST_HANDS_NAMED = 8
Row = tuple[str, Sequence[Any]]  # where it is, and its cells


def write_table(table: pd.DataFrame, path: PathLike) -> None:
    write_text(path, table.to_csv(float_format="%.10f", lineterminator="\n"))


def starting_hand_named(label: object) -> str | None:
    """The starting hand that `aks`, `KAs`, `109o` or the number 22 stands for, or None."""
    text = re.sub(r"[.,]0+$", "", _squeezed(label)).replace("10", "t")
    if not (match := _HAND.fullmatch(text)):
        return None
    high, low = sorted((match[1].upper(), match[2].upper()), key=RANKS.index, reverse=True)
    return name if (name := high + low + match[3]) in STARTING_HANDS else None


def read_hand_table(name: str, table: object, wanted: Sequence[str]) -> tuple[pd.DataFrame, str]:
    """Those of the `wanted` columns that a frame or a file has, as numbers by starting hand; and what to call it."""
    if isinstance(table, pd.DataFrame):
        source, flat = name, table.reset_index(allow_duplicates=True)
        header = list(flat.columns)
        rows: list[Row] = [(f"row {number}", row) for number, row in enumerate(flat.to_numpy(dtype=object).tolist())]
    elif isinstance(table, str | os.PathLike):
        source = str(as_path(name, table))
        header, rows = _split(read_text(source, MAX_TABLE_BYTES), wanted, source)
    else:
        raise InputError(f"{name}: must be a DataFrame or the path of a CSV file, not {shown(table)}")
    rows = [(where, cells) for where, cells in rows if _is_data(cells, header)]
    hand_column = max(range(len(header)), key=lambda column: len(_hands_in(rows, column)))
    if not _hands_in(rows, hand_column):
        raise InputError(f"{source}: has no column of starting hands such as AA, AKs and AKo")
    order = _all_positions(((where, cells[hand_column]) for where, cells in rows), source)
    keys, columns = [_key(title) for title in header], {}
    for title in wanted:
        if keys.count(_key(title)) > 1:
            raise InputError(f"{source}: has more than one column {title}")
        if _key(title) in keys:
            cells = [rows[position][1][keys.index(_key(title))] for position in order]
            columns[title] = [
                _number(cell, f"{source}: {title} of {hand}") for hand, cell in zip(STARTING_HANDS, cells, strict=True)
            ]
    return pd.DataFrame(columns, index=STARTING_HANDS, dtype=float), source


def values_by_hand(name: str, values: object) -> NDArray[np.float64]:
    """169 numbers in the order of the grid, from an array in that order or a Series, in which absent hands are NaN."""
    try:
        series = pd.Series(values) if isinstance(values, dict) else values
        numbers = series.to_numpy(float, na_value=np.nan) if isinstance(series, pd.Series) else np.array(series, float)
    except (TypeError, ValueError):
        raise InputError(f"{name}: must be numbers by starting hand, not {shown(values)}") from None
    if isinstance(series, pd.Series):
        found = _positions(((f"row {number}", label) for number, label in enumerate(series.index)), name)
        return np.array([numbers[found[hand]] if hand in found else np.nan for hand in STARTING_HANDS])
    if numbers.shape != (len(STARTING_HANDS),):
        raise InputError(f"{name}: must be a Series by starting hand, or {len(STARTING_HANDS)} numbers")
    return numbers


def _positions(labels: Iterable[tuple[str, object]], source: str) -> dict[str, int]:
    """Where each starting hand comes among labels, which are given with their places and may not repeat."""
    found: dict[str, tuple[int, str]] = {}
    for position, (where, label) in enumerate(labels):
        if (hand := starting_hand_named(label)) is None:
            raise InputError(f"{source}: {where}: {shown(label)} is not a starting hand such as AA, AKs or AKo")
        if hand in found:
            raise InputError(f"{source}: {hand} appears twice, in {found[hand][1]} and {where}")
        found[hand] = position, where
    return {hand: position for hand, (position, _) in found.items()}


def _all_positions(labels: Iterable[tuple[str, object]], source: str) -> list[int]:
    found = _positions(labels, source)
    if missing := [hand for hand in STARTING_HANDS if hand not in found]:
        named = ", ".join(missing[:_MOST_HANDS_NAMED]) + (" and more" if len(missing) > _MOST_HANDS_NAMED else "")
        raise InputError(f"{source}: is missing {named}; all 169 starting hands are needed")
    return [found[hand] for hand in STARTING_HANDS]


def _split(text: str, wanted: Sequence[str], source: str) -> tuple[list[str], list[Row]]:
    """The header is the line, under any separator, that names the most wanted columns. Titles above it are dropped."""
    lines, keys = text.split("\n"), {_key(title) for title in wanted}
    most, start, separator = 0, 0, ""
    for number, line in enumerate(lines):
        if any(key in _key(line) for key in keys):
            for candidate in _SEPARATORS:
                if (named := len(keys & {_key(cell) for cell in line.split(candidate)})) > most:
                    most, start, separator = named, number, candidate
    if not most:
        raise InputError(f"{source}: no line names any of the columns {', '.join(wanted)}")
    (_, header), *rows = _rows(lines, start, separator, source)
    for where, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(f"{source}: {where} has more cells than the header; quote numbers that hold a comma")
    return header, [(where, cells + [""] * (len(header) - len(cells))) for where, cells in rows]


def _rows(lines: list[str], start: int, separator: str, source: str) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if not "".join(cells).lstrip().startswith("#") or reader.line_num == 1:
                yield f"line {start + reader.line_num}", cells
    except csv.Error as error:
        raise InputError(f"{source}: line {start + reader.line_num} is not valid CSV: {error}") from None


def _is_data(cells: Sequence[Any], header: Sequence[Any]) -> bool:
    """Empty rows, one-cell notes and repeats of the header are not."""
    filled = [cell for cell in cells if _squeezed(cell) not in ("", "nan", "none", "<na>")]
    is_note = len(filled) == 1 and starting_hand_named(filled[0]) is None
    return bool(filled) and not is_note and list(map(str, cells)) != list(map(str, header))


def _hands_in(rows: list[Row], column: int) -> set[str]:
    # A column of row numbers or ranks also holds 22 to 99, so the pairs do not count.
    hands = (starting_hand_named(cells[column]) for _, cells in rows if isinstance(cells[column], str))
    return {hand for hand in hands if hand and not hand.isdigit()}


def _squeezed(cell: object) -> str:
    return "".join(plain_spelling(str(cell)).split()).strip("'\u200b\ufeff")


def _key(title: object) -> str:
    return re.sub(r"[\W_]", "", _squeezed(title))


def _number(cell: object, subject: str) -> float:
    number = math.nan
    if isinstance(cell, Real) and not isinstance(cell, bool):
        with suppress(OverflowError):
            number = float(cell)
    elif match := _NUMBER.fullmatch(_squeezed(cell).replace(",", ".").replace("−", "-")):
        number = float(match[1]) / (100 if match[2] else 1)
    if not math.isfinite(number):
        raise InputError(f"{subject}: must be a number, not {shown(cell)}")
    return number
