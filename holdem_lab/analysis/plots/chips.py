"""Plots of where chips are won, and from whom."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.plots.frames import INTERVALS, Cast, checked_frame
from holdem_lab.analysis.plots.heat_map import MARGINS, draw_matrix
from holdem_lab.analysis.plots.intervals import draw_lines, draw_rows, dress, interval_of, reference_line
from holdem_lab.analysis.plots.theme import literal

_GAIN = "Big blinds won in a hand"
_FEWEST_HANDS = 50  # the interval of a level that was hardly reached would flatten all the others
_GROUP_LABELS = {"level": "blind level", "players": "players dealt in"}


def chips_won(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `run.chips_won()`, whole or split by one of position, level and players, in big blinds a hand."""
    maker = "run.chips_won()"
    groups = checked_frame(frame, maker, [], ["hands", *estimate_columns("big_blinds")]).index.names[1:2]
    cast = Cast(checked_frame(frame, maker, ["bot", *groups], []), "hands")
    if groups:
        group = literal(_GROUP_LABELS.get(groups[0], groups[0]))
        is_thin = cast.frame["hands"] < _FEWEST_HANDS
        if 0 < is_thin.mean() < 0.5:
            cast.frame = cast.frame[~is_thin]
            cast.note += f"\npoints with under {_FEWEST_HANDS} hands are left out"
        figure, ax = draw_lines(ax, cast, "big_blinds")
        reference_line(ax, 0)
        dress(ax, f"Chips won by {group} ({INTERVALS}){cast.note}", group.capitalize(), _GAIN, "y")
    else:
        figure, ax = draw_rows(ax, cast, {"gain": interval_of(frame, "big_blinds")}, ("breaks even", 0))
        dress(ax, f"Chips won ({INTERVALS}){cast.note}", _GAIN, "", "x")
    return figure


def chip_flow(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `run.chip_flow()`. Blue means that the row's bot takes chips from the column's."""
    columns = ["meetings", "chips", *ERROR_COLUMNS]
    cast = Cast(checked_frame(frame, "run.chip_flow()", ["bot", "opponent"], columns), "meetings")
    number_format = "+z,.0f" if cast.frame["chips"].abs().max() >= 10 else "+z.1f"
    figure, ax = draw_matrix(ax, cast, "chips", number_format, "Net chips in a meeting", 0)
    ax.set_title(f"Who takes chips from whom\n{MARGINS}{cast.note}", size="medium")
    ax.set(xlabel="Taken from", ylabel="Taken by")
    return figure
