"""The solver's history, and a solved bot's charts."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import checked_frame
from holdem_lab.analysis.plots.grid import CHOICE_COLOURS, GRID_INCHES, draw_choices
from holdem_lab.analysis.plots.intervals import CHART_INCHES, dress, legend
from holdem_lab.analysis.plots.theme import figure_and_axes, literal, new_figure
from holdem_lab.cards.holdings import COMBINATIONS, STARTING_HAND_OF
from holdem_lab.odds.notation import parse_range
from holdem_lab.support.errors import InputError

_CHARTED = ("call", "raise", "push")
_MOST_GRIDS, _USUAL_COLUMNS, _MOST_COLUMNS = 100, 5, 9
_INCHES, _TITLE_INCHES = 3.3, 0.5


def solving(history: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `solve(...).history`. The solver has settled as far as the lines have flattened."""
    checked_frame(history, "solve().history", [], ["deals", "regret", "fold", "call", "raise"])
    figure, ax = figure_and_axes(ax, CHART_INCHES)
    lines = {"mean regret, in pots": ax.plot(history["deals"], history["regret"], color="black", linewidth=2)[0]}
    for choice, colour in (("fold", "#888888"), ("call", CHOICE_COLOURS["call"]), ("raise", CHOICE_COLOURS["raise"])):
        (lines[f"share of choices that {choice}"],) = ax.plot(history["deals"], history[choice], "--", color=colour)
    ax.set(xscale="log", ylim=(0, None))
    dress(ax, "The solver settling", "Deals walked", "")
    legend(ax, lines, beneath=True)
    return figure


@in_any_script
def preflop_charts(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `preflop_charts(...)` as a sheet of up to 100 grids. `ax` takes a frame of one row.

    A cell is filled from the bottom by how often the hand pushes, raises and calls. It is blank as far as the hand
    does not get to the spot.
    """
    columns = ["bet", "raise_to", "rough", *_CHARTED, *(f"{choice}_range" for choice in (*_CHARTED, "held"))]
    checked_frame(frame, "preflop_charts()", ["depth", "facing", "position", "against"], columns)
    if len(frame) > (most := _MOST_GRIDS if ax is None else 1):
        raise InputError(
            f"there are {len(frame):,} charts and room for {most}; choose fewer depths, or one thing to face"
        )
    if ax is None:
        figure, axes = _sheet(frame)
    else:
        figure, only = figure_and_axes(ax, GRID_INCHES)
        axes = [only]
    for panel, (_, row) in zip(axes, frame.reset_index().iterrows(), strict=True):
        shares = {choice: _by_starting_hand(row[f"{choice}_range"]) for choice in _CHARTED}
        draw_choices(panel, shares, held=_by_starting_hand(row["held_range"]) if row["facing"] == "re-raise" else 1.0)
        panel.set_title(literal(_heading(row)), fontsize="medium")
    return figure


def _sheet(frame: pd.DataFrame) -> tuple[Figure, list[Axes]]:
    """Each depth, and each thing to face, starts a row."""
    sizes = frame.groupby(["depth", "facing"], sort=False).size()
    columns = int(sizes.max()) if sizes.max() <= _MOST_COLUMNS else _USUAL_COLUMNS
    columns = min(len(frame), _USUAL_COLUMNS) if columns == 1 else columns
    places: list[int] = []
    for count in sizes:
        first = places[-1] + 1 if places else 0
        first += -first % columns if sizes.max() > 1 else 0
        places += range(first, first + count)
    rows = places[-1] // columns + 1
    figure = new_figure((_INCHES * max(columns, 1.5), (_INCHES + _TITLE_INCHES) * rows + 2 * _TITLE_INCHES))
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.08)
    size: Any = "xx-large" if columns > 2 else "medium"
    figure.suptitle(literal(f"{frame.attrs.get('bot', 'Ranges')} before the flop"), fontsize=size)
    handles = [Patch(facecolor=CHOICE_COLOURS[choice], label=choice) for choice in ("fold", *_CHARTED)]
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles), frameon=False, fontsize=size)
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in places]


def _by_starting_hand(text: object) -> NDArray[np.float64]:
    """An empty range comes back from a CSV file as NaN."""
    if not isinstance(text, str) or not text:
        return np.zeros(len(COMBINATIONS))
    return np.bincount(STARTING_HAND_OF, parse_range(text)) / COMBINATIONS


def _heading(row: pd.Series) -> str:
    faced = "first in" if row["facing"] == "nothing" else f"against {row['against']}'s {row['facing']}"
    faced += f" to {row['bet']:.3g}" * (row["facing"] in ("raise", "re-raise"))
    size = {"raise": f" to {row['raise_to']:.3g}" * pd.notna(row["raise_to"])}
    shares = [f"{choice}{size.get(choice, '')}: {row[choice]:.0%}" for choice in _CHARTED if row[choice] >= 0.005]
    return f"{row['depth']:g} bb, {row['position']} {faced}\n{', '.join(shares)}{' (rough)' * row['rough']}"
