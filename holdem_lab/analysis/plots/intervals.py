"""Draws estimates as marks with their intervals: a row for each bot, or a line for each bot."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import Formatter, MaxNLocator, PercentFormatter, StrMethodFormatter
from matplotlib.transforms import blended_transform_factory, offset_copy
from rich.cells import cell_len

from holdem_lab.analysis.columns import ERROR_COLUMNS
from holdem_lab.analysis.plots.frames import INTERVALS, Cast
from holdem_lab.analysis.plots.theme import figure_and_axes, is_narrow, literal
from holdem_lab.engine.score import Score

WIDTH = 7.0
CHART_INCHES = (WIDTH, 4.4)
INK = "#444444"
MARKERS = "osD^vP<X>*ph"  # shapes tell bots apart where colours are near, and in print
_AXIS_POINTS = 30  # the height of the numbers and the label beneath a plot
_LETTERS_IN_AN_INCH, _LETTERS_IN_A_MARK = 14, 5
_ROW_MARKS: tuple[dict[str, Any], ...] = (
    {"marker": "o"},
    {"marker": "D", "mfc": "white"},
    {"marker": "s", "mfc": "white"},
)


def interval_of(frame: pd.DataFrame, column: str) -> pd.DataFrame:
    """value, se, low and high of one of a frame's estimates."""
    prefix = f"{column}_" if f"{column}_low" in frame.columns else ""
    names = {column: "value"} | {prefix + name: name for name in ERROR_COLUMNS}
    return frame[list(names)].rename(columns=names)


def reach(interval: pd.DataFrame) -> np.ndarray:
    """How far the interval extends below and above the value, as `errorbar` takes it."""
    return np.maximum([interval["value"] - interval["low"], interval["high"] - interval["value"]], 0)


def dress(ax: Axes, title: str, x_label: str, y_label: str, grid: Any = "both") -> None:
    ax.set_title(title, size="medium", wrap=True)
    ax.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
    ax.grid(axis=grid, color="#E6E6E6")
    ax.spines[["top", "right"]].set_visible(False)


def score_ticks(score: Score) -> Formatter:
    return StrMethodFormatter("{x:,g}") if score.is_match else PercentFormatter(1)


def legend(ax: Axes, handles: Mapping[str, Any], beneath: bool = False) -> None:
    """Where it can hide nothing: beside the plot, or beneath one that needs all its width."""
    labels = [f" {label}" for label in handles]  # matplotlib may skip a label that starts with an underscore
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    if beneath or is_narrow(ax):
        figure = ax.figure.figure
        under_the_label = offset_copy(ax.transAxes, figure, y=-_AXIS_POINTS, units="points")
        across = figure.transFigure if figure.axes == [ax] else ax.transAxes
        columns = int(figure.get_figwidth() * _LETTERS_IN_AN_INCH / (max(map(cell_len, labels)) + _LETTERS_IN_A_MARK))
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": max(columns, 1), "columnspacing": 0.8}
        place["bbox_transform"] = blended_transform_factory(across, under_the_label)
    ax.legend(list(handles.values()), labels, frameon=False, fontsize="small", handletextpad=0.3, **place)


def label_rows(ax: Axes, labels: Sequence[str]) -> None:
    """Names the rows 0, 1, 2 and so on from the top."""
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.xaxis.set_major_locator(MaxNLocator(4 if is_narrow(ax) else 6, steps=[1, 2, 5, 10]))


def margins_of(interval: pd.DataFrame, number_format: str) -> str:
    """A title's line for a plot that has no room to draw its intervals."""
    margins = reach(interval).max(axis=0)[interval["se"].notna()]
    if not margins.size:
        return ""
    return f"\n{INTERVALS}: ±{np.median(margins):{number_format}} (median), ±{margins.max():{number_format}} (most)"


def reference_line(ax: Axes, value: float, upright: bool = False) -> Line2D:
    return (ax.axvline if upright else ax.axhline)(value, color=INK, linewidth=0.8, linestyle="--", zorder=1)


def draw_rows(
    ax: Axes | None,
    cast: Cast,
    series: Mapping[str, pd.DataFrame],
    reference: tuple[str, float] | None,
    beneath: bool = False,
) -> tuple[Figure, Axes]:
    """A row for each bot, holding a mark for each of `series`: intervals indexed by bot."""
    figure, ax = figure_and_axes(ax, (WIDTH, 1.6 + len(cast.names) * (0.2 + 0.14 * len(series))))
    handles = {}
    for (label, intervals), mark, shift in zip(series.items(), _ROW_MARKS, _shifts(len(series), 0.25), strict=False):
        for row, name in enumerate(cast.names):
            own = intervals[intervals.index == name]
            if len(own):
                ax.errorbar(own["value"], [row + shift], xerr=reach(own), color=cast.colours[name], ms=5, **mark)
        if len(series) > 1:
            handles[label] = Line2D([], [], color=INK, ms=5, **mark)
    if reference is not None:
        handles[reference[0]] = reference_line(ax, reference[1], upright=True)
    label_rows(ax, list(cast.labels.values()))
    if handles:
        legend(ax, handles, beneath)
    return figure, ax


def draw_lines(ax: Axes | None, cast: Cast, column: str) -> tuple[Figure, Axes]:
    """A line for each bot across the index's second level, each shifted a little so that intervals stay apart."""
    figure, ax = figure_and_axes(ax, CHART_INCHES)
    groups = cast.frame.index.get_level_values(1).unique().sort_values()
    is_number = pd.api.types.is_numeric_dtype(groups)
    handles = {}
    for name, marker, shift in zip(cast.names, cycle(MARKERS), _shifts(len(cast.names), 0.08), strict=False):
        own = interval_of(cast.rows_of(name), column).sort_index()
        across = (own.index.to_numpy() if is_number else groups.get_indexer(own.index)) + shift
        ax.plot(across, own["value"], color=cast.colours[name], linewidth=0.8, alpha=0.45)
        handles[cast.labels[name]] = ax.errorbar(
            across, own["value"], reach(own), color=cast.colours[name], fmt=marker, ms=4, linewidth=1.1
        )
    if is_number:
        ax.xaxis.set_major_locator(MaxNLocator(8 if is_narrow(ax) else 12, integer=True, min_n_ticks=1))
        ax.set_xlim(groups[0] - 0.5, groups[-1] + 0.5)
    else:
        ax.set_xticks(range(len(groups)), [literal(group) for group in groups], size="small" if is_narrow(ax) else None)
        ax.set_xlim(-0.5, len(groups) - 0.5)
    legend(ax, handles)
    return figure, ax


def _shifts(count: int, step: float) -> Sequence[float]:
    return ((np.arange(count) - (count - 1) / 2) * min(step, 0.75 / count)).tolist()
