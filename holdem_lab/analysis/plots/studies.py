"""Plots of how a search or a learner went."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from scipy.special import ndtri

from holdem_lab.analysis.estimates import CONFIDENCE
from holdem_lab.analysis.plots.frames import INTERVALS, checked_frame
from holdem_lab.analysis.plots.intervals import (
    CHART_INCHES,
    INK,
    dress,
    score_ticks,
)
from holdem_lab.analysis.plots.theme import figure_and_axes
from holdem_lab.analysis.scores import score_in
from holdem_lab.support.errors import InputError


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
    figure, ax = figure_and_axes(ax, CHART_INCHES)
    ax.fill_between(history["tournaments"], value - margin, value + margin, color=INK, alpha=0.15, linewidth=0)
    ax.plot(history["tournaments"], value, "o-", color=INK, ms=4)
    dress(ax, title, f"{score.game.capitalize()}s played", score.title if score.is_match else measure)
    ax.yaxis.set_major_formatter(score_ticks(score))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return figure
