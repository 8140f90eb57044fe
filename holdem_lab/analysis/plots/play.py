"""Plots of how bots play."""

from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, Cast, checked_frame, one_bot
from holdem_lab.analysis.plots.grid import draw_grid
from holdem_lab.analysis.plots.intervals import (
    CHART_INCHES,
    MARKERS,
    draw_rows,
    dress,
    interval_of,
    legend,
    margins_of,
    reach,
)
from holdem_lab.analysis.plots.theme import figure_and_axes
from holdem_lab.support.errors import one_of

MEANINGS = {
    "vpip": "hands played",
    "pfr": "hands raised before the flop",
    "three_bet": "re-raises before the flop",
    "steal": "late raises, first in",
    "af": "bets and raises for each call",
    "cbet": "flop bets by the preflop raiser",
    "fold_to_bet": "folds to a bet after the flop",
    "check_raise": "raises after checking",
    "bluff_rate": "bets with no made hand or draw",
    "wtsd": "flops taken to a showdown",
    "wsd": "showdowns won",
}
_BLUFF_MEASURES = {
    "worked": ("How often a bet wins at once", "Share to which everyone folded"),
    "earned": ("What a bet earns", "Big blinds gained from then on"),
}


@in_any_script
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


@in_any_script
def played_hands(
    frame: pd.DataFrame, ax: Axes | None = None, *, bot: str | None = None, measure: str = "played"
) -> Figure:
    """Draws one bot of `run.played_hands()` on the 13 × 13 grid. `measure` is "played" or "raised"."""
    measure = one_of("measure", measure, ("played", "raised"))
    columns = ["played", *ERROR_COLUMNS, *estimate_columns("raised")]
    label, rows = one_bot(checked_frame(frame, "run.played_hands()", ["bot", "starting_hand"], columns), bot)
    own = interval_of(rows.droplevel("bot"), measure)
    figure, ax = draw_grid(ax, own["value"], ".0%", "Blues", Normalize(0, 1))
    ax.set_title(f"{label}: how often each hand is {measure}{margins_of(own, '.0%')}", size="medium", wrap=True)
    return figure


@in_any_script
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
