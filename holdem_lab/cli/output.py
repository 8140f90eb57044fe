"""Prints results to standard output, as tables for people or as JSON or CSV for programs."""

import json
import math
import sys
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import typer

from holdem_lab.cli.options import Format
from holdem_lab.support.display import Display, Section, aligned
from holdem_lab.support.text import one_line, printable, spreadsheet_cell

if TYPE_CHECKING:
    import pandas as pd

_WIDEST_RULE = 120  # unless the headings reach further; a last column of ranges can be 1,000 wide


def print_display(display: Callable[[bool], Display], form: Format, result: object = None) -> None:
    """`display` is the result's, and is told whether it is for people."""
    shown = display(form is Format.TABLE)
    sections = [*shown.sections, *fault_sections(result, form)]
    if shown.opening and form is Format.TABLE:
        print(shown.opening, end="\n\n" if sections else "\n")
    print_result(form, *sections, facts=shown.facts, note=shown.note)


def fault_sections(result: object, form: Format) -> list[Section]:
    """One, if guests made any. People are given the examples in notices."""
    faults: Any = getattr(result, "faults", None)
    if getattr(faults, "ndim", 0) != 2 or faults.empty:
        return []
    shown = faults.drop(columns="example") if form is Format.TABLE else faults
    return [Section("faults", "Guests' faults, which were repaired", shown, is_in_csv=False)]


def print_result(form: Format, *sections: Section, facts: Mapping[str, Any] | None = None, note: str = "") -> None:
    """JSON holds `facts` and each section by its key. CSV is one table: sections with the same index side by side,
    otherwise the first alone. The table form ends with `note`.
    """
    if form is Format.JSON:
        tables = {section.key: _flat(section.frame).to_dict("records") for section in sections}
        print(json.dumps(_without_nan({**(facts or {}), **tables}), indent=2, default=str))
    elif form is Format.CSV:
        first, *others = (section for section in sections if section.is_in_csv)
        joined = first.frame
        for section in others:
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
    """Rich's own tables take longer to import and draw than a short run takes to play."""
    from rich.cells import cell_len

    frame, columns = _flat(section.frame), []
    rows = list(frame.itertuples(index=False))
    for place, (name, kind) in enumerate(frame.dtypes.items()):
        cells = [one_line(str(name)), *(_cell(row[place], section.formats.get(name)) for row in rows)]
        columns.append((cells, kind.kind in "iuf"))
    heading, *lines = aligned(columns) or [""]
    (partial(typer.secho, bold=True) if sys.stdout.isatty() else print)(heading.rstrip())
    rule = "─" if (sys.stdout.encoding or "utf").lower().startswith("utf") else "-"
    width = max(cell_len(heading.rstrip()), min(cell_len(heading), _WIDEST_RULE))
    print(rule * width, *(line.rstrip() for line in lines), sep="\n")


def _cell(value: Any, spec: str | None) -> str:
    if isinstance(value, float):
        return "-" if math.isnan(value) else format(value, spec or ".4f")
    if isinstance(value, int) and not isinstance(value, bool):
        return format(value, spec or ",")
    return one_line(str(value))
