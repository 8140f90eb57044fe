"""The pieces that a report is made of: tables of text, and pictures that the page carries inside itself."""

import base64
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure

from holdem_lab.analysis.plots.fonts import text_left_to_the_browser
from holdem_lab.analysis.plots.intervals import interval_of
from holdem_lab.support.text import printable

# Text is left for the browser to draw, in any script. The fixed salt makes the same run give the same page.
_SVG_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "holdem_lab"}
_WIDTH = 4.0  # inches: a phone shows the text at about its own size, and a wide screen sets charts side by side


@dataclass(frozen=True)
class Table:
    """Each cell is a value and, to go beneath it, its interval or nothing."""

    caption: str
    headings: Sequence[str]
    rows: Mapping[str, Sequence[tuple[str, str]]]
    corner: str = "Bot"  # the heading of the rows' labels
    opens: Mapping[str, str] = field(default_factory=dict)  # by label: the HTML that a click on it shows beneath


@dataclass(frozen=True)
class Picture:
    description: str
    address: str


@dataclass(frozen=True)
class Section:
    title: str
    text: str
    tables: Sequence[Table] = ()
    pictures: Sequence[Picture] = ()
    points: Sequence[str] = ()  # listed beneath the text
    notes: Sequence[str] = ()
    script: str = ""  # an opening section's, to draw what its rows open. No other may run


def cells(frame: pd.DataFrame, column: str, number_format: str) -> pd.Series:
    """An estimate's value and interval as text, for each row of `frame`."""
    texts = [
        (
            "–" if pd.isna(value) else format(value, number_format),
            "" if pd.isna(low) else f"{format(low, number_format).rstrip('%')} to {high:{number_format}}",
        )
        for value, _, low, high in interval_of(frame, column).itertuples(index=False)
    ]
    return pd.Series(texts, index=frame.index, dtype=object)


def counts(column: pd.Series) -> pd.Series:
    return pd.Series([(f"{count:,}", "") for count in column], index=column.index, dtype=object)


def table(caption: str, columns: Mapping[str, pd.Series]) -> Table:
    """Columns of `cells` or `counts` side by side, in the order of the first one's rows."""
    rows = {}
    for key in next(iter(columns.values())).index:
        label = ": ".join(key) if isinstance(key, tuple) else key
        rows[printable(label)] = [column[key] for column in columns.values()]
    return Table(caption, list(columns), rows)


def picture(plot: Callable[..., Figure], frame: pd.DataFrame, height: float, **options: Any) -> Picture:
    """Draws on a figure that pyplot never hears of, so it needs no display and shows up in no notebook."""
    ax, drawing = Figure(figsize=(_WIDTH, height), layout="constrained").subplots(), io.BytesIO()
    with rc_context(_SVG_SETTINGS), text_left_to_the_browser():
        plot(frame, ax, **options).savefig(drawing, format="svg", metadata=dict.fromkeys(("Date", "Creator")))
    description = ax.get_title().replace("\n", "; ").replace(r"\$", "$")
    return Picture(description, "data:image/svg+xml;base64," + base64.b64encode(drawing.getvalue()).decode())
