"""What a result shows of itself. The command line prints it as tables, JSON or CSV."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Section:
    """One table of a result. `formats` maps a column to a format spec such as ".1%"; only the table form uses it."""

    key: str
    title: str
    frame: "pd.DataFrame"
    formats: Mapping[str, str] = field(default_factory=dict)
    is_in_csv: bool = True  # which has room for one table


@dataclass(frozen=True)
class Display:
    """`facts` are for programs. For people, `opening` comes before the tables and `note` after them."""

    sections: Sequence[Section]
    facts: Mapping[str, Any] = field(default_factory=dict)
    note: str = ""
    opening: str = ""


def a_few_rows(history: "pd.DataFrame") -> "pd.DataFrame":
    """Enough to show people a curve, and always its end."""
    return history.iloc[:: -max(len(history) // 8, 1)].iloc[::-1]


def aligned(columns: Iterable[tuple[list[str], bool]]) -> list[str]:
    """The lines of a table in a terminal, from each column's cells and whether they are set to the right."""
    from rich.cells import cell_len

    padded = []
    for cells, is_right in columns:
        width, pad = max(map(cell_len, cells)), str.rjust if is_right else str.ljust
        padded.append([pad(cell, width + len(cell) - cell_len(cell)) for cell in cells])
    return list(map("  ".join, zip(*padded, strict=True)))
