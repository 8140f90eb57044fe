"""Draws a table of estimates as coloured cells, each with its value and the reach of its interval."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter
from rich.cells import cell_len

from holdem_lab.analysis.plots.fonts import add_fonts
from holdem_lab.analysis.plots.frames import Cast, short_labels
from holdem_lab.analysis.plots.intervals import WIDTH, interval_of, margins_of
from holdem_lab.analysis.plots.theme import figure_and_axes, is_narrow

_MOST_WRITTEN = 15  # rows or columns whose numbers can still be read
_NARROW_LETTERS, _LETTERS_IN_A_CELL = 44, 5  # what fits across a narrow figure, and what a cell's numbers take of it
_MOST_TICKS = 20
_LETTERS_ACROSS = 48


def draw_heat_map(
    ax: Axes | None,
    intervals: pd.DataFrame,
    labels: tuple[dict, dict],
    number_format: str,
    scale_label: str,
    centre: float | None = None,
) -> tuple[Figure, Axes]:
    """`intervals` is indexed by row and column, and `labels` gives those in order. Blue is above `centre`."""
    rows, columns = labels
    cells = intervals.reindex(pd.MultiIndex.from_product([list(rows), list(columns)]))
    values = np.ma.masked_invalid(cells["value"].to_numpy(float).reshape(len(rows), len(columns)))
    margins = ((cells["high"] - cells["low"]) / 2).to_numpy(float).reshape(values.shape)
    narrow = isinstance(ax, Axes) and is_narrow(ax)
    is_crowded = _letters_across(columns) > _LETTERS_ACROSS / (1 + narrow)
    is_written = max(values.shape) <= _MOST_WRITTEN
    if narrow:
        is_written &= max(map(cell_len, rows.values())) + _LETTERS_IN_A_CELL * len(columns) <= _NARROW_LETTERS
    extra = 0.2 * min(max(len(columns) - 6, 0), 10)
    figure, ax = figure_and_axes(ax, (WIDTH + extra, min(2.2 + 0.5 * len(rows), 7.5) + is_crowded))

    spanned = values.compressed() if centre is None else np.append(values.compressed(), centre)
    # The scale reaches at least two intervals out, so that a map of nothing but noise stays pale.
    noise = 2 * np.median(np.nan_to_num(margins[~np.ma.getmaskarray(values)])) if values.count() else 0
    norm = Normalize() if centre is None else CenteredNorm(centre, max(np.abs(spanned - centre).max(), noise) or 1)
    colours = colormaps["Blues" if centre is None else "RdBu"].with_extremes(bad="#DDDDDD")
    mesh = ax.pcolormesh(values, cmap=colours, norm=norm, edgecolors="white", linewidth=0.5)
    scale = PercentFormatter(1) if number_format.endswith("%") else StrMethodFormatter("{x:,g}")
    if not (narrow and is_written):  # the numbers need the room more
        bar = figure.colorbar(mesh, ax=ax, label=scale_label, format=scale, location="bottom" if narrow else "right")
        if spanned.size and spanned.min() < spanned.max():
            # A centred scale would run on to shares below zero.
            (bar.ax.set_xlim if narrow else bar.ax.set_ylim)(spanned.min(), spanned.max())
    slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
    ax.set_xticks(*_ticks(list(columns.values())), **slant)
    ax.set_yticks(*_ticks(list(rows.values())))
    ax.tick_params(length=0)
    if narrow and not is_written:
        ax.tick_params(labelsize="small")
    ax.spines[:].set_visible(False)

    if is_written:
        texts = {
            cell: format(values[cell], number_format)
            + ("" if np.isnan(margins[cell]) else f"\n±{margins[cell]:{number_format.lstrip('+z')}}")
            for cell in zip(*np.nonzero(~np.ma.getmaskarray(values)), strict=True)
        }
        letters = max((len(line) for text in texts.values() for line in text.split()), default=1)
        points = _size_once_laid_out(figure, ax) / values.shape[::-1]
        size = min(10, 1.2 * points[0] / letters, points[1] / 3.2)
        for (row, column), text in texts.items():
            colour = "white" if np.mean(colours(norm(values[row, column]))[:3]) < 0.52 else "black"
            style = {"color": colour, "size": size, "ha": "center", "va": "center"}
            ax.text(column + 0.5, row + 0.5, text, style, in_layout=False)
    return figure, ax


def margins_line(ax: Axes, intervals: pd.DataFrame, number_format: str) -> str:
    """A title's line on the intervals, whether or not the cells had room for them."""
    return "\n± gives the 95% interval" if ax.texts else margins_of(intervals, number_format)


def _size_once_laid_out(figure: Figure, ax: Axes) -> np.ndarray:
    """In points. Long names take room from the cells."""
    add_fonts(figure)
    position, in_layout = ax.get_position(), ax.get_in_layout()
    if layout := figure.get_layout_engine():
        layout.execute(figure)
    size = np.array(ax.bbox.size) * 72 / figure.dpi
    # Left at the figure's top edge, the axes would give a title no room, and it would wrap after every word.
    ax.set_position(position)
    ax.set_in_layout(in_layout)
    return size


def draw_matrix(
    ax: Axes | None, cast: Cast, column: str, number_format: str, scale_label: str, centre: float
) -> tuple[Figure, Axes]:
    """Bots down the side and their opponents along the bottom."""
    opponents = list(cast.frame.index.get_level_values("opponent").unique())
    everyone = short_labels(cast.names if cast.note else list(dict.fromkeys(cast.names + opponents)))
    across = [name for name in everyone if cast.note or name in opponents]
    labels = {name: everyone[name] for name in cast.names}, {name: everyone[name] for name in across}
    if isinstance(ax, Axes) and is_narrow(ax) and across == cast.names and _letters_across(everyone) > _NARROW_LETTERS:
        numbers = {name: str(number) for number, name in enumerate(across, start=1)}
        labels = {name: f"{everyone[name]} ({numbers[name]})" for name in across}, numbers
    figure, ax = draw_heat_map(ax, interval_of(cast.frame, column), labels, number_format, scale_label, centre)
    ax.invert_yaxis()
    return figure, ax


def _letters_across(labels: dict) -> int:
    return len(labels) * max(map(cell_len, labels.values()))


def _ticks(labels: Sequence[str]) -> tuple[np.ndarray, Sequence[str]]:
    step = -(-len(labels) // _MOST_TICKS)
    return np.arange(len(labels))[::step] + 0.5, labels[::step]
