"""The plot of a fit."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from holdem_lab.analysis.columns import ERROR_COLUMNS
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, Cast, checked_frame
from holdem_lab.analysis.plots.intervals import draw_rows, dress, interval_of


@in_any_script
def fit(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `fit(...).agreement`: how often the fit and each shipped profile choose as the player did."""
    cast = Cast(checked_frame(frame, "fit().agreement", ["bot"], ["agreement", *ERROR_COLUMNS]), "agreement")
    figure, ax = draw_rows(ax, cast, {"agreement": interval_of(frame, "agreement")}, None)
    dress(ax, f"Who plays like the player ({INTERVALS})", "Choices that agree, in the hands kept out", "", "x")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
