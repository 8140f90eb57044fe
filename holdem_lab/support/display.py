"""What a result shows of itself. The command line prints it as tables, JSON or CSV."""

from collections.abc import Mapping, Sequence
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
