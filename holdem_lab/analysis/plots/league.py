"""The plot of a league."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, MOST_BOTS, Cast, checked_frame, short_labels
from holdem_lab.analysis.plots.intervals import (
    INK,
    MARKERS,
    draw_rows,
    dress,
    interval_of,
    legend,
    reach,
    reference_line,
    score_ticks,
)
from holdem_lab.analysis.plots.results import matchups
from holdem_lab.analysis.plots.theme import figure_and_axes
from holdem_lab.analysis.scores import score_in
from holdem_lab.support.errors import InputError, one_of

_COLUMNS = ("tournaments", *ERROR_COLUMNS, "worst_opponent", *estimate_columns("worst"), "fair_share")
_NEEDS = {
    "standings": "",
    "matrix": "the league itself, not only its table",
    "exploitability": "a league played with exploit=True",
}
_WIDTH = 8.5


@in_any_script
def league(result: Any, ax: Axes | None = None, *, panel: str | None = None) -> Figure:
    """Draws the result of `league()`, or its table: the "standings", the "matrix" with its cycles outlined, and
    strength against "exploitability" if that was measured. `panel` draws only one; on an `ax`, by default the first.
    """
    is_whole = hasattr(result, "cycles") and not isinstance(result, pd.DataFrame)
    table = result.table if is_whole else result
    checked_frame(table, "league()", ["bot"], [score_in(table).column, *_COLUMNS])
    cast = Cast(table.head(MOST_BOTS), "tournaments")
    heights = {"standings": 1.9 + 0.42 * len(cast.names)}
    if is_whole:
        heights["matrix"] = 2.2 + 0.42 * len(cast.names)
    if "exploitability" in table:
        heights["exploitability"] = 4.2
    if panel is not None or ax is not None:
        panel = one_of("panel", "standings" if panel is None else panel, _NEEDS)
        if panel not in heights:
            raise InputError(f'panel: "{panel}" needs {_NEEDS[panel]}')
        heights = {panel: heights[panel]}

    figure, ax = figure_and_axes(ax, (_WIDTH, sum(heights.values())))
    axes = dict.fromkeys(heights, ax)
    if len(heights) > 1:
        ax.remove()
        # A figure for each, so that one panel's legend takes no room from the others.
        parts: Any = figure.subfigures(len(heights), height_ratios=list(heights.values()))
        axes = {name: part.add_subplot() for name, part in zip(heights, parts, strict=True)}
    if "standings" in axes:
        _draw_standings(axes["standings"], cast)
    if "exploitability" in axes:
        _draw_exploitability(axes["exploitability"], cast)
    if "matrix" in axes:
        _draw_matrix(axes["matrix"], result.matrix, result.cycles, cast.names)
    if len(table) > MOST_BOTS:
        top = next(iter(axes.values()))
        top.set_title(f"{top.get_title()}\nthe first {MOST_BOTS} of {len(table)} bots", size="medium", wrap=True)
    return figure


def _draw_standings(ax: Axes, cast: Cast) -> None:
    table, score = cast.frame, score_in(cast.frame)
    series = {
        "in mixed company": interval_of(table, score.column),
        "against its worst opponent": interval_of(table, "worst"),
    }
    par, measure = ("breaks even", score.title) if score.is_match else ("fair share", "Share of the prizes")
    draw_rows(ax, cast, series, (par, table["fair_share"].iloc[0]), beneath=True)
    dress(ax, f"The league ({INTERVALS})", f"{measure}, luck taken out", "", "x")
    ax.xaxis.set_major_formatter(score_ticks(score))

    labels = short_labels(list(dict.fromkeys([*cast.names, *table["worst_opponent"]])))
    notes = [f"worst: {labels[name]}" for name in table["worst_opponent"]]
    if "weight" in table:
        weights = table[["weight", "weight_low", "weight_high"]].to_numpy()
        notes = [
            f"{note}\nunbeaten mixture: {weight:.0%} ({low:.0%} to {high:.0%})"
            for note, (weight, low, high) in zip(notes, weights, strict=True)
        ]
    margin = ax.secondary_yaxis("right")
    margin.set_yticks(range(len(notes)), notes, size="small", color=INK)
    margin.tick_params(length=0)
    margin.spines[:].set_visible(False)


def _draw_matrix(ax: Axes, matrix: pd.DataFrame, cycles: Sequence[list[str]], names: list[str]) -> None:
    matchups(matrix.loc[[(bot, opponent) for bot in names for opponent in names if bot != opponent]], ax)
    drawn = [each for each in cycles if set(each) <= set(names)]
    widths: dict[tuple[int, int], float] = {}
    for each in drawn:
        for bot, beaten in zip(each, [*each[1:], each[0]], strict=True):
            widths.setdefault((names.index(beaten), names.index(bot)), 3 if each is drawn[0] else 0.8)
    for (column, row), width in widths.items():
        ax.add_patch(Rectangle((column + 0.03, row + 0.04), 0.94, 0.92, fill=False, color="black", linewidth=width))
    if drawn:
        note = "the links of a cycle" if len(drawn) == 1 else "the links of cycles, the clearest in bold"
        ax.set_title(f"{ax.get_title()}\nOutlined: {note}", size="medium", wrap=True)


def _draw_exploitability(ax: Axes, cast: Cast) -> None:
    handles: dict[str, Any] = {}
    score = score_in(cast.frame)
    for name, marker in zip(cast.names, cycle(MARKERS), strict=False):
        across, up = (interval_of(cast.rows_of(name), column) for column in ("exploitability", score.column))
        handles[cast.labels[name]] = ax.errorbar(
            across["value"], up["value"], reach(up), reach(across), color=cast.colours[name], fmt=marker, capsize=3
        )
    reference_line(ax, cast.frame["fair_share"].iloc[0])
    reference_line(ax, 0, upright=True)
    taken, measure = ("in bb/100", "bb/100") if score.is_match else ("above a fair share", "Share")
    across_label = f"Exploitability, at least: what a fresh learner takes {taken}"
    dress(ax, f"Strength and safety: best at the top left ({INTERVALS})", across_label, f"{measure} in mixed company")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(score_ticks(score))
    legend(ax, handles)
