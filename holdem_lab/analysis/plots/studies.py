"""Plots of sweeps and of the tuner's search."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter
from scipy.special import ndtri

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.estimates import CONFIDENCE
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, checked_frame
from holdem_lab.analysis.plots.heat_map import draw_heat_map, margins_line
from holdem_lab.analysis.plots.intervals import (
    CHART_INCHES,
    INK,
    dress,
    interval_of,
    reach,
    reference_line,
    score_ticks,
)
from holdem_lab.analysis.plots.theme import figure_and_axes, literal
from holdem_lab.analysis.scores import score_in
from holdem_lab.support.errors import InputError, one_of

_MEASURES = {"prize": "Share of the prizes", "difference": "Gain over the unchanged bot"}


@in_any_script
def sweep(frame: pd.DataFrame, ax: Axes | None = None, *, measure: str = "prize") -> Figure:
    """Draws the frame from `sweep()`: a curve for one parameter, a heat map for two.

    `measure` is "prize", or "difference" for the paired gain over the unchanged bot, whose intervals are narrower.
    """
    measure = one_of("measure", measure, _MEASURES)
    checked_frame(frame, "sweep()", [], ["tournaments", "prize", *ERROR_COLUMNS, *estimate_columns("difference")])
    listed = list(frame.columns[: frame.columns.get_loc("tournaments")])
    swept = [name for name in listed if frame[name].nunique() > 1] or listed[:1]
    if not 1 <= len(swept) <= 2:
        raise InputError(
            f"a sweep is drawn over one or two parameters, and this one varies {len(swept)} "
            f"({', '.join(map(str, swept))}); choose the rows with one value of each other, as with frame.query()"
        )
    intervals = interval_of(checked_frame(frame.set_index(swept), "sweep()", swept, []), measure).sort_index()
    title = f"Sweep of {' and '.join(map(literal, swept))}, luck taken out"
    size = f"{frame['tournaments'].min():,} tournaments a setting"
    is_gain = measure == "difference"

    if len(swept) == 1:
        if frame[swept[0]].dtype.kind in "iuf":
            figure, ax = _draw_curve(ax, intervals)
        else:  # nothing lies between such values, so no line joins them
            figure, ax = figure_and_axes(ax, CHART_INCHES)
            ax.set_xticks(range(len(intervals)), [_label(value) for value in intervals.index])
            ax.set_xlim(-0.5, len(intervals) - 0.5)
            ax.yaxis.set_major_formatter(PercentFormatter(1))
            intervals = intervals.reset_index(drop=True)
            ax.plot(intervals.index, intervals["value"], "o", color=INK, ms=4)
        ax.errorbar(intervals.index, intervals["value"], reach(intervals), fmt="none", color=INK, capsize=3)
        if is_gain:
            reference_line(ax, 0)
        dress(ax, f"{title}\n{size}; {INTERVALS}", literal(swept[0]), _MEASURES[measure])
    else:
        across, up = ({value: _label(value) for value in sorted(frame[name].unique().tolist())} for name in swept)
        number_format, centre = ("+z.1%", 0) if is_gain else (".1%", None)
        figure, ax = draw_heat_map(ax, intervals.swaplevel(), (up, across), number_format, _MEASURES[measure], centre)
        ax.set_title(f"{title}\n{size}{margins_line(ax, intervals, '.1%')}", size="medium", wrap=True)
        ax.set(xlabel=literal(swept[0]), ylabel=literal(swept[1]))
    return figure


def _label(value: Any) -> str:
    return literal(str(value)) if isinstance(value, str | bool) else f"{value:.4g}"


def tuning(history: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `tune(...).history`: each generation's mean score on the seeds of the search, not a holdout."""
    checked_frame(history, "tune().history", ["generation"], ["tournaments", score_in(history).column, "se"])
    title = f"The search, generation by generation ({INTERVALS})\nscores on its own seeds, which cannot prove a gain"
    return _draw_history(ax, history, title, "Candidates' mean share of the prizes")


def learning(history: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `learn(...).history`: the learning curve. The finished bot does better, as it does not stray."""
    column = score_in(history).column
    checked_frame(history, "learn().history", ["round"], ["tournaments", column, "se"])
    if history[column].isna().all():
        raise InputError("this learner played only itself, so it has no curve; learn with a self_play below 1")
    title = f"Learning, round by round ({INTERVALS})\nagainst the field, with some choices made at random"
    return _draw_history(ax, history, title, "Share of the prizes")


def _draw_history(ax: Axes | None, history: pd.DataFrame, title: str, measure: str) -> Figure:
    score = score_in(history)
    value, margin = history[score.column], ndtri((1 + CONFIDENCE) / 2) * history["se"]
    intervals = pd.DataFrame({"value": value, "low": value - margin, "high": value + margin})
    figure, ax = _draw_curve(ax, intervals.set_axis(history["tournaments"]))
    dress(ax, title, f"{score.game.capitalize()}s played", score.title if score.is_match else measure)
    ax.yaxis.set_major_formatter(score_ticks(score))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return figure


def _draw_curve(ax: Axes | None, intervals: pd.DataFrame) -> tuple[Figure, Axes]:
    figure, ax = figure_and_axes(ax, CHART_INCHES)
    ax.fill_between(intervals.index, intervals["low"], intervals["high"], color=INK, alpha=0.15, linewidth=0)
    ax.plot(intervals.index, intervals["value"], "o-", color=INK, ms=4)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return figure, ax
