"""The 13 × 13 grid of starting hands."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from holdem_lab.analysis.plots.theme import figure_and_axes, literal
from holdem_lab.cards.holdings import GRID_SIZE, STARTING_HANDS
from holdem_lab.odds.hand_tables import values_by_hand
from holdem_lab.support.errors import InputError, shown

GRID_INCHES = (6.5, 7.0)
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_NO_VALUE = "#EEEEEE"


def hand_grid(
    values: pd.Series,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    number_format: str | None = None,
    limits: tuple[float, float] | None = None,
) -> Figure:
    """Draws a Series by starting hand: pairs on the diagonal, suited hands above it, and darker for more.

    Hands that are absent or NaN are grey. `title` defaults to the Series' name, `number_format` is a format such as
    ".1%", and `limits` are the values of the lightest and the darkest colour.
    """
    from matplotlib import colormaps

    cells = np.ma.masked_invalid(values_by_hand("values", values).reshape(GRID_SIZE, GRID_SIZE))
    number_format = _suitable_format(cells.compressed()) if number_format is None else number_format
    try:
        numbers = ["" if value is None else format(value, number_format) for value in cells.ravel().tolist()]
    except (TypeError, ValueError):
        raise InputError(f'number_format: {shown(number_format)} is not a format such as ".1%" or ".2f"') from None
    low, high = (None, None) if limits is None else _checked_limits(limits)
    figure, ax = figure_and_axes(ax, GRID_INCHES)
    colours = colormaps["Blues"].with_extremes(bad=_NO_VALUE)
    mesh = ax.pcolormesh(cells, cmap=colours, vmin=low, vmax=high, edgecolors="white", linewidth=0.8)
    ax.set(aspect="equal", xlim=(0, GRID_SIZE), ylim=(GRID_SIZE, 0))
    ax.set_axis_off()
    title = getattr(values, "name", None) if title is None else title
    ax.set_title("" if title is None else literal(title))

    cell_points = min(ax.bbox.width, ax.bbox.height) * 72 / figure.dpi / GRID_SIZE
    is_dark = (np.asarray(mesh.to_rgba(cells))[..., :3] @ _LUMINANCE).ravel() < 0.5
    for cell, (hand, number) in enumerate(zip(STARTING_HANDS, numbers, strict=True)):
        row, column = divmod(cell, GRID_SIZE)
        colour = "white" if is_dark[cell] else "black"
        for text, drop, size, weight in ((hand, 0.34, 0.3, "bold"), (number, 0.72, 0.26, "normal")):
            style = {"color": colour, "size": size * cell_points, "weight": weight, "ha": "center", "va": "center"}
            ax.text(column + 0.5, row + drop, literal(text), style, in_layout=False)
    return figure


def _suitable_format(values: np.ndarray) -> str:
    if (values == values.round()).all():
        return ",.0f"
    return ".1%" if ((values >= 0) & (values <= 1)).all() else ".2f"


def _checked_limits(limits: tuple[float, float]) -> tuple[float, float]:
    try:
        low, high = map(float, limits)
    except (TypeError, ValueError):
        low = high = np.nan
    if not -np.inf < low < high < np.inf:
        raise InputError(f"limits: must be a lower and a higher number, not {shown(limits)}")
    return low, high
