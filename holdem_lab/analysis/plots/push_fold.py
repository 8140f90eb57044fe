"""A solved push/fold game as a sheet of grids."""

from collections.abc import Iterable
from math import ceil, sqrt
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from holdem_lab.analysis.plots.grid import GRID_INCHES, draw_choices
from holdem_lab.analysis.plots.theme import figure_and_axes, new_figure
from holdem_lab.odds.push_fold.result import PushFoldIcm, caption, chosen_rows, heading
from holdem_lab.support.errors import InputError, shown

_MOST_WITH_GAINS = 15
_LARGE_INCHES, _SMALL_INCHES, _TITLE_INCHES = 5.2, 3.3, 0.45
_LETTERS_AN_INCH = 10


def push_fold(
    solved: PushFoldIcm,
    ax: Axes | None = None,
    *,
    position: str | None = None,
    after: str | Iterable[str] | None = None,
) -> Figure:
    """Draws `push_fold_icm`'s ranges, a grid a decision: each push in orange, and then the calls of it in blue.

    Up to 15 grids also show what each hand gains over folding, in points of the prizes. `position` and `after` choose
    among the decisions, and `ax` takes just one.
    """
    if not isinstance(solved, PushFoldIcm):
        raise InputError(
            f"solved: must be what push_fold_icm() or a situation's equilibrium() gives, not {shown(solved)}"
        )
    rows = chosen_rows(solved, position, after)
    if rows.empty:
        raise InputError("solved: the blinds and antes put the players all-in, so there is no range to draw")
    has_gains = len(rows) <= _MOST_WITH_GAINS
    inches = _LARGE_INCHES if has_gains else _SMALL_INCHES
    if ax is None:
        unit = "big blinds" if solved._is_match else "points of the prizes"
        figure, axes = _sheet(len(rows), inches, caption(solved), unit * has_gains)
    elif len(rows) > 1:
        raise InputError(f"ax: holds one grid, but there are {len(rows)}; choose one with position and after")
    else:
        figure, only = figure_and_axes(ax, GRID_INCHES)
        axes = [only]
    for panel, (_, row) in zip(axes, rows.iterrows(), strict=True):
        hands = solved.hands(row["position"], row["after"])
        notes = _points(hands["gain"] * (0.01 if solved._is_match else 100)) if has_gains and not row["rare"] else None
        draw_choices(panel, {"call" if row["after"] else "raise": hands["share"].to_numpy()}, notes, row["rare"])
        panel.set_title(fill(heading(row), int(inches * _LETTERS_AN_INCH)))
    return figure


def _sheet(grids: int, inches: float, title: str, unit: str) -> tuple[Figure, list[Axes]]:
    rows = 1 if grids <= 3 else round(sqrt(grids))
    columns = ceil(grids / rows)
    figure = new_figure((inches * columns, (inches + _TITLE_INCHES) * rows + 2 * _TITLE_INCHES))
    figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.08)
    key = "A cell is filled by how often the hand is played."
    key += f" Its number is the gain over folding, in {unit}." * bool(unit)
    width = int(inches * columns * _LETTERS_AN_INCH)
    figure.suptitle(fill(title, width), fontsize="large" if columns < 3 else "xx-large")
    figure.supxlabel(fill(key, width), fontsize="medium" if columns < 3 else "x-large")
    return figure, [figure.add_subplot(rows, columns, number + 1) for number in range(grids)]


def _points(gains: pd.Series) -> list[str]:
    return ["" if np.isnan(gain) else f"{gain:+z.{2 if abs(gain) < 9.995 else 1}f}" for gain in gains]
