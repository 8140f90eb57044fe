"""Plots of where chips are won, and from whom."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, Cast, checked_frame, one_bot
from holdem_lab.analysis.plots.grid import draw_grid
from holdem_lab.analysis.plots.heat_map import draw_matrix, margins_line
from holdem_lab.analysis.plots.intervals import draw_lines, draw_rows, dress, interval_of, margins_of, reference_line
from holdem_lab.analysis.plots.theme import literal

_GAIN = "Big blinds won in a hand"
_FEWEST_HANDS = 50  # the interval of a level that was hardly reached would flatten all the others
_GROUP_LABELS = {
    "level": "blind level",
    "players": "players dealt in",
    "depth": "stack in big blinds",
    "street": "street reached",
}


@in_any_script
def chips_won(frame: pd.DataFrame, ax: Axes | None = None, *, bot: str | None = None) -> Figure:
    """Draws `run.chips_won()`, whole or split one way, in big blinds a hand. `bot` picks out one.

    A split by starting hand is drawn for one bot on the 13 × 13 grid, with gains in blue and losses in red.
    """
    maker = "run.chips_won()"
    groups = checked_frame(frame, maker, [], ["hands", *estimate_columns("big_blinds")]).index.names[1:2]
    checked_frame(frame, maker, ["bot", *groups], [])
    if bot is not None or groups == ["starting_hand"]:
        label, frame = one_bot(frame, bot)
        if groups == ["starting_hand"]:
            return _by_starting_hand(ax, label, interval_of(frame.droplevel("bot"), "big_blinds"))
    cast = Cast(frame, "hands")
    if groups:
        group = literal(_GROUP_LABELS.get(groups[0], groups[0]))
        is_thin = cast.frame["hands"] < _FEWEST_HANDS
        if 0 < is_thin.mean() < 0.5:
            cast.frame = cast.frame[~is_thin]
            cast.note += f"\npoints with under {_FEWEST_HANDS} hands are left out"
        figure, ax = draw_lines(ax, cast, "big_blinds")
        reference_line(ax, 0)
        dress(ax, f"Chips won by {group}\n{INTERVALS}{cast.note}", group.capitalize(), _GAIN, "y")
    else:
        figure, ax = draw_rows(ax, cast, {"gain": interval_of(frame, "big_blinds")}, ("breaks even", 0))
        dress(ax, f"Chips won ({INTERVALS}){cast.note}", _GAIN, "", "x")
    return figure


def _by_starting_hand(ax: Axes | None, label: str, gains: pd.DataFrame) -> Figure:
    # Reaching to the few best hands would leave the rest white. Two intervals out keeps mere noise pale.
    noise = (gains["high"] - gains["low"]).median()
    scale = CenteredNorm(0, np.nan_to_num(np.fmax(gains["value"].abs().quantile(0.95), noise)) or 1)
    figure, ax = draw_grid(ax, gains["value"], "+z.1f", "RdBu", scale)
    ax.set_title(f"{label}: big blinds won with each hand{margins_of(gains, '.1f')}", size="medium", wrap=True)
    return figure


@in_any_script
def chip_flow(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `run.chip_flow()`. Blue means that the row's bot takes chips from the column's."""
    columns = ["meetings", "chips", *ERROR_COLUMNS]
    cast = Cast(checked_frame(frame, "run.chip_flow()", ["bot", "opponent"], columns), "meetings")
    number_format = "+z,.0f" if cast.frame["chips"].abs().max() >= 10 else "+z.1f"
    figure, ax = draw_matrix(ax, cast, "chips", number_format, "Net chips in a meeting", 0)
    margins = margins_line(ax, interval_of(cast.frame, "chips"), number_format.lstrip("+z"))
    ax.set_title(f"Who takes chips from whom{margins}{cast.note}", size="medium", wrap=True)
    ax.set(xlabel="Taken from", ylabel="Taken by")
    return figure
