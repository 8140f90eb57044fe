"""Plots of a match."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from holdem_lab.analysis.columns import ERROR_COLUMNS
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, Cast, checked_frame
from holdem_lab.analysis.plots.intervals import (
    CHART_INCHES,
    INK,
    draw_lines,
    draw_rows,
    dress,
    interval_of,
    legend,
    reference_line,
)
from holdem_lab.analysis.plots.theme import figure_and_axes, is_narrow
from holdem_lab.analysis.winnings import RATE

_BOLD: dict[str, Any] = {"linewidth": 1.8}
_FAINT: dict[str, Any] = {"linewidth": 0.8, "alpha": 0.55}


@in_any_script
def match(result: Any, ax: Axes | None = None) -> Figure:
    """Draws the result of `match()`, or its `curve`: each bot's winnings over the hands, with and without luck."""
    frame = checked_frame(getattr(result, "curve", result), "match().curve", ["bot", "hands"], ["won"])
    cast = Cast(frame.assign(points=1), "points")
    lines = {"won": _FAINT, "adjusted": _BOLD} if "adjusted" in frame else {"won": _BOLD}
    figure, ax = figure_and_axes(ax, CHART_INCHES)
    handles = {}
    for name in cast.names:
        rows = cast.rows_of(name)
        for column, style in lines.items():
            [handles[cast.labels[name]]] = ax.plot([0, *rows.index], [0, *rows[column]], c=cast.colours[name], **style)
    if "adjusted" in frame:
        handles["(luck taken out)"] = Line2D([], [], color=INK, **_BOLD)
        handles["(as played)"] = Line2D([], [], color=INK, **_FAINT)
    reference_line(ax, 0)
    dress(ax, f"Winnings over the match{cast.note}", "Hands played", "Big blinds won")
    ax.xaxis.set_major_locator(MaxNLocator(3 if is_narrow(ax) else 5, integer=True))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    legend(ax, handles)
    return figure


@in_any_script
def winnings(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws the `table` or `positions` of a match, or `run.winnings()`."""
    maker = "run.winnings()"
    groups = checked_frame(frame, maker, [], ["hands", RATE, *ERROR_COLUMNS]).index.names[1:2]
    cast = Cast(checked_frame(frame, maker, ["bot", *["position"] * len(groups)], []), "hands")
    if groups:
        figure, ax = draw_lines(ax, cast, RATE)
        reference_line(ax, 0)
        dress(ax, f"Winnings by position ({INTERVALS}){cast.note}", "Position", "bb/100", "y")
    else:
        figure, ax = draw_rows(ax, cast, {RATE: interval_of(frame, RATE)}, ("breaks even", 0))
        dress(ax, f"Who wins ({INTERVALS}){cast.note}", "bb/100", "", "x")
    return figure
