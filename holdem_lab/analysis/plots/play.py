"""Plots of how bots play."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.plots.frames import INTERVALS, Cast, checked_frame, short_labels
from holdem_lab.analysis.plots.grid import hand_grid
from holdem_lab.analysis.plots.intervals import CHART_INCHES, MARKERS, draw_rows, dress, interval_of, legend, reach
from holdem_lab.analysis.plots.theme import figure_and_axes
from holdem_lab.support.errors import InputError, one_of, shown, suggestion

MEANINGS = {
    "vpip": "hands played",
    "pfr": "hands raised before the flop",
    "three_bet": "re-raises before the flop",
    "steal": "late raises, first in",
    "af": "bets and raises for each call",
    "cbet": "flop bets by the preflop raiser",
    "fold_to_bet": "folds to a bet after the flop",
    "check_raise": "raises after checking",
    "bluff_rate": "bets with no pair and no draw",
    "wtsd": "flops taken to a showdown",
    "wsd": "showdowns won",
}
_BLUFF_MEASURES = {
    "worked": ("How often a bet wins at once", "Share of bets and raises to which everyone folded"),
    "earned": ("What a bet earns", "Big blinds gained from the bet to the end of the hand"),
}


def style_map(frame: pd.DataFrame, ax: Axes | None = None, *, x: str = "vpip", y: str = "af") -> Figure:
    """Places each bot by two statistics of `run.styles(detail=True)`: by default, looseness and aggression."""
    x, y = one_of("x", x, MEANINGS), one_of("y", y, MEANINGS)
    columns = ["chances", "value", *ERROR_COLUMNS]
    cast = Cast(checked_frame(frame, "run.styles(detail=True)", ["bot", "statistic"], columns), "chances")
    figure, ax = figure_and_axes(ax, CHART_INCHES)
    handles = {}
    for name, marker in zip(cast.names, cycle(MARKERS), strict=False):
        across, up = (cast.rows_of(name).reindex([statistic]) for statistic in (x, y))
        lacking = [statistic for statistic, row in ((x, across), (y, up)) if row["value"].isna().all()]
        handles[cast.labels[name] + (f" (no {lacking[0]})" if lacking else "")] = ax.errorbar(
            across["value"], up["value"], reach(up), reach(across), color=cast.colours[name], fmt=marker, capsize=3
        )
    dress(ax, f"Playing styles ({INTERVALS}){cast.note}", f"{x}: {MEANINGS[x]}", f"{y}: {MEANINGS[y]}")
    for axis, statistic in ((ax.xaxis, x), (ax.yaxis, y)):
        if statistic != "af":
            axis.set_major_formatter(PercentFormatter(1))
    legend(ax, handles)
    return figure


def played_hands(
    frame: pd.DataFrame, ax: Axes | None = None, *, bot: str | None = None, measure: str = "played"
) -> Figure:
    """Draws one bot of `run.played_hands()` on the 13 × 13 grid. `measure` is "played" or "raised"."""
    measure = one_of("measure", measure, ("played", "raised"))
    columns = ["played", *ERROR_COLUMNS, *estimate_columns("raised")]
    bots = checked_frame(frame, "run.played_hands()", ["bot", "starting_hand"], columns).index.get_level_values("bot")
    names = list(bots.unique())
    if bot is None and len(names) == 1:
        bot = names[0]
    if not isinstance(bot, str) or bot not in names:
        cause = "name the one to draw" if bot is None else f"{shown(bot)} is not in the frame"
        raise InputError(f"bot: {cause}; {suggestion(bot or '', names[:20])}")
    own = interval_of(frame[bots == bot].droplevel("bot"), measure)
    figure = hand_grid(own["value"], ax, title="", number_format=".0%", limits=(0, 1))
    title = f"{short_labels([bot])[bot]}: how often each hand is {measure}\nsuited above the diagonal"
    if (margins := reach(own).max(axis=0)[own["se"].notna()]).size:
        title += f"; {INTERVALS} reach ±{np.median(margins):.0%} (median), ±{margins.max():.0%} (most)"
    (ax or figure.axes[0]).set_title(title, size="medium", wrap=True)
    return figure


def bluffs(frame: pd.DataFrame, ax: Axes | None = None, *, measure: str = "worked") -> Figure:
    """Draws `run.bluffs()`: how often each kind of bet "worked", or what it "earned"."""
    measure = one_of("measure", measure, _BLUFF_MEASURES)
    columns = ["bets", "worked", *ERROR_COLUMNS, *estimate_columns("earned")]
    cast = Cast(checked_frame(frame, "run.bluffs()", ["bot", "kind"], columns), "bets")
    by_kind = interval_of(cast.frame, measure).groupby(level="kind", observed=False)
    series = {str(kind): rows.droplevel("kind") for kind, rows in by_kind}
    figure, ax = draw_rows(ax, cast, series, ("giving up", 0) if measure == "earned" else None)
    title, label = _BLUFF_MEASURES[measure]
    dress(ax, f"{title} ({INTERVALS}){cast.note}", label, "", "x")
    if measure == "worked":
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
