"""Plots with a result for each bot: who wins, and who plays like a player."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, Cast, checked_frame
from holdem_lab.analysis.plots.heat_map import draw_matrix, margins_line
from holdem_lab.analysis.plots.intervals import draw_lines, draw_rows, dress, interval_of
from holdem_lab.analysis.scores import number_format, score_in, seats_in


@in_any_script
def win_rates(frame: pd.DataFrame, ax: Axes | None = None, *, adjusted: pd.DataFrame | None = None) -> Figure:
    """Draws `run.win_rates()`. Give `adjusted=run.win_rates(adjust=True)` to see the two side by side."""
    given = {"plain": frame} if adjusted is None else {"luck taken out": adjusted, "plain": frame}
    for each in given.values():
        checked_frame(each, "run.win_rates()", ["bot"], ["entries", "win_rate", *ERROR_COLUMNS])
    cast = Cast(frame, "entries")
    average = float(np.average(frame["win_rate"], weights=frame["entries"]))
    series = {label: interval_of(each, "win_rate") for label, each in given.items()}
    figure, ax = draw_rows(ax, cast, series, ("average", average))
    dress(ax, f"Who wins ({INTERVALS}){cast.note}", "Win rate", "", "x")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


@in_any_script
def prizes(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws the return on the buy-in from `run.prizes()`."""
    cast = Cast(checked_frame(frame, "run.prizes()", ["bot"], ["entries", *estimate_columns("roi")]), "entries")
    figure, ax = draw_rows(ax, cast, {"roi": interval_of(frame, "roi")}, ("breaks even", 0))
    dress(ax, f"What an entry earns ({INTERVALS}){cast.note}", "Return on the buy-in", "", "x")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


@in_any_script
def places(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `run.places()`: how often each bot finishes in each place."""
    cast = Cast(checked_frame(frame, "run.places()", ["bot", "place"], ["entries", "share", *ERROR_COLUMNS]), "entries")
    figure, ax = draw_lines(ax, cast, "share")
    dress(ax, f"Where each bot finishes ({INTERVALS}){cast.note}", "Place", "Share of entries", "y")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


@in_any_script
def matchups(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws the matrix from `matchups()`. Blue is more than a fair share for the row's bot."""
    score = score_in(frame)
    columns = ["tournaments", score.column, *ERROR_COLUMNS, "fair_share"]
    cast = Cast(checked_frame(frame, "matchups()", ["bot", "opponent"], columns), "tournaments")
    fair_share = float(frame["fair_share"].iloc[0])
    others, form = seats_in(frame) - 1, number_format(score)
    label = score.title if score.is_match else f"Share of the prizes (fair: {fair_share:.1%})"
    figure, ax = draw_matrix(ax, cast, score.column, form, label, fair_share)
    margins = margins_line(ax, interval_of(cast.frame, score.column), form)
    title = "Heads-up" if others == 1 else f"One against a table of {others}"
    ax.set_title(f"{title}, luck taken out{margins}{cast.note}", size="medium", wrap=True)
    ax.set(xlabel="Opponent" if others == 1 else "Opponent in every other seat", ylabel="Bot")
    return figure


@in_any_script
def fit(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `fit(...).agreement`: how often the fit and each shipped profile choose as the player did."""
    cast = Cast(checked_frame(frame, "fit().agreement", ["bot"], ["agreement", *ERROR_COLUMNS]), "agreement")
    figure, ax = draw_rows(ax, cast, {"agreement": interval_of(frame, "agreement")}, None)
    dress(ax, f"Who plays like the player ({INTERVALS})", "Choices that agree, in the hands kept out", "", "x")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
