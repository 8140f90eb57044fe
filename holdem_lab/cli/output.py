"""Prints results to standard output, as tables for people or as JSON or CSV for programs."""

import json
import math
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from holdem_lab.cli.options import Format
from holdem_lab.support.display import Display, Section
from holdem_lab.support.text import printable, spreadsheet_cell

if TYPE_CHECKING:
    import pandas as pd

_NEVER_WRAP = 10_000


def print_display(display: Callable[[bool], Display], form: Format, result: object = None) -> None:
    """`display` is the result's, and is told whether it is for people."""
    shown = display(form is Format.TABLE)
    print_result(form, *shown.sections, *fault_sections(result, form), facts=shown.facts, note=shown.note)


def fault_sections(result: object, form: Format) -> list[Section]:
    """One, if guests made any. People are given the examples in notices, and CSV has room for one table only."""
    faults: Any = getattr(result, "faults", None)
    if getattr(faults, "ndim", 0) != 2 or faults.empty or form is Format.CSV:
        return []
    shown = faults.drop(columns="example") if form is Format.TABLE else faults
    return [Section("faults", "Guests' faults, which were repaired", shown)]


def print_result(form: Format, *sections: Section, facts: Mapping[str, Any] | None = None, note: str = "") -> None:
    """JSON holds `facts` and each section by its key. CSV is one table: sections with the same index side by side,
    otherwise the first alone. The table form ends with `note`.
    """
    if form is Format.JSON:
        tables = {section.key: _flat(section.frame).to_dict("records") for section in sections}
        print(json.dumps(_without_nan({**(facts or {}), **tables}), indent=2, default=str))
    elif form is Format.CSV:
        joined = sections[0].frame
        for section in sections[1:]:
            if any(joined.index.names) and section.frame.index.names == joined.index.names:
                clashing = {name: f"{name}_{section.key}" for name in joined.columns}
                joined = joined.join(section.frame.rename(columns=clashing))
        cells = _flat(joined).astype(object).map(_csv_cell).rename(columns=_csv_cell)
        cells.to_csv(sys.stdout, index=False, lineterminator="\n")
    else:
        for number, section in enumerate(sections):
            print(("\n" if number else "") + printable(section.title))
            _print_table(section)
        if note:
            print("\n" * bool(sections) + printable(note))


def _csv_cell(value: object) -> object:
    """It may end up in a spreadsheet or on a terminal."""
    cell = spreadsheet_cell(value)
    return printable(cell) if isinstance(cell, str) else cell


def _flat(frame: "pd.DataFrame") -> "pd.DataFrame":
    return frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)


def _without_nan(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _print_table(section: Section) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    frame = _flat(section.frame)
    table = Table(box=SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 0, 0, 1))
    for column, kind in frame.dtypes.items():
        table.add_column(Text(printable(str(column))), justify="right" if kind.kind in "iuf" else "left")
    specs = [section.formats.get(column) for column in frame.columns]
    for row in frame.itertuples(index=False):
        table.add_row(*(Text(_cell(value, spec)) for value, spec in zip(row, specs, strict=True)))
    console = Console(width=_NEVER_WRAP)
    with console.capture() as drawn:
        console.print(table)
    print(*(line.rstrip() for line in drawn.get().splitlines()), sep="\n")


def _cell(value: Any, spec: str | None) -> str:
    if isinstance(value, float):
        return "-" if math.isnan(value) else format(value, spec or ".4f")
    if isinstance(value, int) and not isinstance(value, bool):
        return format(value, spec or ",")
    return printable(str(value))
