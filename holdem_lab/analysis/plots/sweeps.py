"""Draws a sweep, with a panel for each game. Shade, shape and outline carry it all, so it reads in grey."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from holdem_lab.analysis.columns import ERROR_COLUMNS, TIED, estimate_columns, is_game_axis
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, checked_frame, short_labels
from holdem_lab.analysis.plots.intervals import (
    CHART_INCHES,
    INK,
    WIDTH,
    dress,
    interval_of,
    margins_of,
    reach,
    reference_line,
    score_ticks,
)
from holdem_lab.analysis.plots.theme import figure_and_axes, literal, new_figure
from holdem_lab.analysis.scores import number_format, score_in
from holdem_lab.support.errors import InputError, one_of

_MOST_PANELS = 36
_MOST_ACROSS, _MOST_TICKS = 4, 16
_LEAST_POINTS, _MOST_POINTS = 5.5, 10  # of the numbers in a cell
_LETTERS_IN_AN_INCH = 12
# Darker is better. It stops short of the darkest blues, so that black can be read on every cell, in grey too.
_SHADES = ListedColormap(colormaps["Blues"](np.linspace(0.02, 0.56, 256)))


@in_any_script
def sweep(frame: pd.DataFrame, ax: Axes | None = None, *, measure: str = "prize") -> Figure:
    """Draws the frame from `sweep()`: a curve for one parameter, a heat map for two, and a panel for each game.

    `measure` is "prize" for the score, in a match too, or "difference" for the paired gain over the unchanged bot,
    whose intervals are narrower. Settings that are tied with the best of their game are filled dots, or outlined cells.
    """
    checked_frame(frame, "sweep()", [], ["tournaments", *ERROR_COLUMNS, *estimate_columns("difference")])
    score = score_in(frame)
    checked_frame(frame, "sweep()", [], [score.column])
    is_gain = one_of("measure", measure, dict.fromkeys(["prize", score.column, "difference"])) == "difference"
    swept, games = drawn_axes({name: frame[name].nunique() for name in frame.loc[:, :"tournaments"].columns[:-1]})
    checked_frame(frame.set_index(games + swept), "sweep()", games + swept, [])
    is_marked = TIED in frame and not all(map(is_game_axis, swept))
    cells = interval_of(frame, "difference" if is_gain else score.column).assign(tied=is_marked and frame[TIED])
    cells = cells.assign(**dict(zip(("x", "y"), (frame[name] for name in swept), strict=False))).reset_index(drop=True)
    game_of = [frame[name].astype(str).to_numpy() for name in games]
    panels = dict(iter(cells.groupby(game_of, sort=False))) if games else {(): cells}
    figure, axes = _panels(ax, len(panels), frame[games[-1]].nunique() if len(games) > 1 else 0, len(swept), is_gain)

    measured = "Gain over the unchanged bot" if is_gain else "Winnings" if score.is_match else "Share of the prizes"
    in_unit = " (bb/100)" if score.is_match else ""
    spec = "+z" * (is_gain or score.is_match) + number_format(score)
    counts = frame["tournaments"]
    size = f"{'up to ' * (counts.nunique() > 1)}{counts.max():,} {score.game}s a setting"
    if len(swept) == 1:
        for panel, rows in zip(axes, panels.values(), strict=True):
            _draw_curve(panel, rows, is_gain, is_marked)
            panel.yaxis.set_major_formatter(score_ticks(score))
        key, up = f"; {INTERVALS}" + "\nFilled dots are tied with the best" * is_marked, measured + in_unit
    else:
        # Scores differ more between games than within one, so on one scale each panel would be a single shade.
        from_best = len(panels) > 1 and not is_gain
        shades = [rows["value"] - from_best * rows["value"].max() for rows in panels.values()]
        norm = _scale_of(pd.concat(shades), cells)
        label = f"{measured}{', less the best in its game' * from_best}{in_unit}"
        figure.colorbar(
            ScalarMappable(norm, _SHADES), ax=axes, label=label, format=score_ticks(score), aspect=30, pad=0.02
        )
        for panel, rows, shade in zip(axes, panels.values(), shades, strict=True):
            _draw_map(panel, rows.assign(shade=shade), (_in_order(cells["x"]), _in_order(cells["y"])), norm, spec)
        key = "; ± gives the 95% interval" if axes[0].texts else margins_of(cells, spec.lstrip("+z"))
        key, up = key + "\nOutlined settings are tied with the best" * is_marked, literal(swept[1])

    title = f"Sweep of {' and '.join(map(literal, swept))}, luck taken out\n{size}{key}"
    if not games:
        axes[0].set_title(title, size="medium", wrap=True)
        axes[0].set(xlabel=literal(swept[0]), ylabel=up)
        return figure
    figure.suptitle(title + " in their game" * is_marked, size="medium")
    figure.supxlabel(literal(swept[0]), size="medium")
    figure.supylabel(up, size="medium")
    for panel, game in zip(axes, panels, strict=True):
        place: Any = panel.get_subplotspec()
        panel.set_title(_title_of(games, game, place.get_gridspec().ncols), size="small")
        shares_a_scale = len(panel.get_shared_y_axes().get_siblings(panel)) > 1
        panel.tick_params(labelsize="small", labelleft=place.is_first_col() or not shares_a_scale)
    return figure


def drawn_axes(sizes: Mapping[str, int]) -> tuple[list[str], list[str]]:
    """From how many values each axis has: those to draw within a panel, and those that part the panels."""
    varied = [name for name, size in sizes.items() if size > 1] or list(sizes)[:1]
    swept = [name for name in varied if not is_game_axis(name)] or varied[:2]
    games = [name for name in varied if name not in swept]
    if not 1 <= len(swept) <= 2:
        raise InputError(
            f"plot: a sweep is drawn over one or two parameters, and this one varies {len(swept)} "
            f"({', '.join(map(str, swept))}); keep one value of each other, as with frame.query()"
        )
    if (count := math.prod(sizes[name] for name in games)) > _MOST_PANELS:
        raise InputError(f"plot: a figure has room for {_MOST_PANELS} games, and this sweep has {count}; keep fewer")
    return swept, games


def _panels(ax: Axes | None, count: int, in_a_row: int, parameters: int, is_gain: bool) -> tuple[Figure, list[Axes]]:
    """As wide as a page. Where the last axis of games has few values, each has a column."""
    if count == 1:
        figure, ax = figure_and_axes(ax, CHART_INCHES if parameters == 1 else (WIDTH, 4.8))
        return figure, [ax]
    if ax is not None:
        raise InputError(f"ax: holds one panel, and this sweep has {count} games; leave it out, or keep one game")
    across = in_a_row if 1 < in_a_row <= _MOST_ACROSS else 2 if count in (2, 4) else 3
    down = -(-count // across)
    figure = new_figure((WIDTH, 1.1 + down * min(0.85 * WIDTH / across + 0.2, 2.9)))
    first = figure.add_subplot(down, across, 1)
    shared = {"sharey": first} if is_gain or parameters == 2 else {}
    return figure, [first, *(figure.add_subplot(down, across, number, **shared) for number in range(2, count + 1))]


def _title_of(games: Sequence[str], game: Sequence[str], across: int) -> str:
    values = short_labels(list(dict.fromkeys(game)))
    words = [
        values[value] if name == "rules" else f"{literal(name.removeprefix('rules.'))} {values[value]}"
        for name, value in zip(games, game, strict=True)
    ]
    return ", ".join(words) if len(", ".join(words)) * across <= 0.9 * WIDTH * _LETTERS_IN_AN_INCH else "\n".join(words)


def _in_order(values: pd.Series) -> list[Any]:
    return sorted(values.unique().tolist()) if values.dtype.kind in "biuf" else values.unique().tolist()


def _set_ticks(axis: Any, values: list[Any], offset: float, inches: float = WIDTH) -> None:
    texts = short_labels([str(each) for each in values])
    labels = [texts[str(each)] if isinstance(each, str | bool) else f"{each:.4g}" for each in values]
    step = -(-len(values) // _MOST_TICKS)
    is_crowded = len(labels[::step]) * max(map(len, labels)) > inches * 1.2 * _LETTERS_IN_AN_INCH
    slant = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_crowded and axis.axis_name == "x" else {}
    axis.set_ticks(np.arange(len(values))[::step] + offset, labels[::step], **slant)


def _draw_curve(ax: Axes, rows: pd.DataFrame, is_gain: bool, is_marked: bool) -> None:
    if rows["x"].dtype.kind in "iuf":
        rows = rows.sort_values("x")
        ax.plot(rows["x"], rows["value"], color=INK)
        ax.fill_between(rows["x"], rows["low"], rows["high"], color=INK, alpha=0.15, linewidth=0)
    else:  # nothing lies between such values, so no line joins them
        _set_ticks(ax.xaxis, rows["x"].tolist(), 0, _inches_across(ax))
        ax.set_xlim(-0.5, len(rows) - 0.5)
        rows = rows.assign(x=range(len(rows)))
    ax.errorbar(rows["x"], rows["value"], reach(rows), fmt="none", color=INK, capsize=3, linewidth=1)
    faces = ["black" if is_tied or not is_marked else "white" for is_tied in rows["tied"]]
    ax.scatter(rows["x"], rows["value"], 30, faces, edgecolors="black", zorder=3)
    if is_gain:
        reference_line(ax, 0)
    dress(ax, "", "", "")


def _inches_across(ax: Axes) -> float:
    """Roughly, since the figure is laid out only when it is drawn."""
    return 0.95 * ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi


def _scale_of(shades: pd.Series, cells: pd.DataFrame) -> Normalize:
    """It spans at least two whole intervals, so that a map of nothing but noise stays pale."""
    span = max(np.ptp(shades), 2 * (cells["high"] - cells["low"]).fillna(0).median()) or 0.01
    return Normalize(shades.min(), shades.min() + span)


def _draw_map(ax: Axes, rows: pd.DataFrame, ticks: tuple[list, list], norm: Normalize, spec: str) -> None:
    across, up = (pd.Index(values).get_indexer(rows[name]) for values, name in zip(ticks, "xy", strict=True))
    shades = np.full((len(ticks[1]), len(ticks[0])), np.nan)
    shades[up, across] = rows["shade"]
    ax.pcolormesh(np.ma.masked_invalid(shades), cmap=_SHADES, norm=norm, edgecolors="white", linewidth=0.5)
    _set_ticks(ax.xaxis, ticks[0], 0.5, _inches_across(ax))
    _set_ticks(ax.yaxis, ticks[1], 0.5)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)

    margins = ["" if np.isnan(each) else f"\n±{each:{spec.lstrip('+z')}}" for each in rows["high"] - rows["value"]]
    texts = [format(value, spec) + margin for value, margin in zip(rows["value"], margins, strict=True)]
    letters = max(len(line) for text in texts for line in text.split())
    width, height = 72 * _inches_across(ax), 0.8 * 72 * ax.get_position().height * ax.figure.bbox.height / ax.figure.dpi
    points = min(_MOST_POINTS, 1.2 * width / len(ticks[0]) / letters, height / len(ticks[1]) / 3)
    for x, y, text, row in zip(across, up, texts, rows.itertuples(), strict=True):
        if row.tied:
            ax.add_patch(Rectangle((x + 0.06, y + 0.06), 0.88, 0.88, fill=False, edgecolor="black", linewidth=1.1))
        if points >= _LEAST_POINTS:
            ax.text(x + 0.5, y + 0.5, text, size=points, ha="center", va="center", in_layout=False)
