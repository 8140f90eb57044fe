"""The 13 × 13 grid of starting hands."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import Collection, PatchCollection
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle
from matplotlib.text import Text
from numpy.typing import NDArray

from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import checked_frame
from holdem_lab.analysis.plots.theme import figure_and_axes, literal
from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.cards.holdings import GRID_SIZE, STARTING_HANDS
from holdem_lab.odds.tables.hand_tables import values_by_hand
from holdem_lab.support.errors import InputError, shown

GRID_INCHES = (6.5, 7.2)
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
# Hatched, since any flat pale colour would pass for the low end of a scale.
_MISSING: dict[str, Any] = {"facecolor": "white", "edgecolor": "#BBBBBB", "hatch": "////", "linewidth": 0}
_MISSING_INK = "#666666"
# From Okabe and Ito's palette. They also differ in lightness, and black can be read on each.
CHOICE_COLOURS = {"fold": "#E4E4E4", "call": "#56B4E9", "raise": "#E06A10", "push": "#F0D030"}
_ROUNDING = 0.02  # of three shares that were written to two places


@in_any_script
def hand_grid(
    values: pd.Series,
    ax: Axes | None = None,
    *,
    title: str | None = None,
    number_format: str | None = None,
    limits: tuple[float, float] | None = None,
) -> Figure:
    """Draws a Series by starting hand: pairs on the diagonal, suited hands above it, and darker for more.

    Hands that are absent or NaN are hatched. `title` defaults to the Series' name, `number_format` is a format such as
    ".1%", and `limits` are the values of the lightest and the darkest colour.
    """
    scale = Normalize() if limits is None else Normalize(*_checked_limits(limits))
    figure, ax = draw_grid(ax, values, number_format, "Blues", scale)
    title = getattr(values, "name", None) if title is None else title
    ax.set_title("" if title is None else literal(title))
    return figure


@in_any_script
def strategy(frame: pd.DataFrame, ax: Axes | None = None, *, title: str | None = None) -> Figure:
    """Draws `spot.strategy(bot)`: each hand's cell is filled from the bottom by its shares of raise, call and fold.

    Hands that are absent or NaN, such as those that the board rules out, are hatched.
    """
    shares = _checked_shares(checked_frame(frame, "strategy()", [], CHOICE_KINDS))
    is_missing = np.isnan(sum(shares.values()))
    figure, ax = figure_and_axes(ax, GRID_INCHES)
    _fill_in_turn(ax, {choice: heights * ~is_missing for choice, heights in shares.items()})
    handles = [
        Patch(facecolor=CHOICE_COLOURS[choice], label=choice + _size_of_raises(frame) * (choice == "raise"))
        for choice in CHOICE_KINDS
    ]
    _frame_cells(ax, is_missing, handles, "ruled out")
    for cell, hand in enumerate(STARTING_HANDS):
        _write(ax, cell, 0.53, hand, _MISSING_INK if is_missing[cell] else "black", 0.35, "normal")
    if title is None:
        whose = f"{frame.attrs['bot']}: strategy" if "bot" in frame.attrs else "Strategy"
        title = f"{whose} by starting hand, suited above the diagonal"
    ax.set_title(literal(title), wrap=True)
    return figure


def draw_grid(
    ax: Axes | None, values: pd.Series, number_format: str | None, palette: str, scale: Normalize
) -> tuple[Figure, Axes]:
    """A colour and a number for each hand."""
    cells = np.ma.masked_invalid(values_by_hand("values", values).reshape(GRID_SIZE, GRID_SIZE))
    number_format = _suitable_format(cells.compressed()) if number_format is None else number_format
    try:
        numbers = ["" if value is None else format(value, number_format) for value in cells.ravel().tolist()]
    except (TypeError, ValueError):
        raise InputError(f'number_format: {shown(number_format)} is not a format such as ".1%" or ".2f"') from None
    figure, ax = figure_and_axes(ax, GRID_INCHES)
    mesh = ax.pcolormesh(cells, cmap=colormaps[palette], norm=scale)
    is_missing = np.ma.getmaskarray(cells).ravel()
    _frame_cells(ax, is_missing, [], "no data")

    is_dark = (np.asarray(mesh.to_rgba(cells))[..., :3] @ _LUMINANCE).ravel() < 0.5
    number_size = min(0.33, 1.3 / max(*map(len, numbers), 1))
    for cell, (hand, number) in enumerate(zip(STARTING_HANDS, numbers, strict=True)):
        colour = _MISSING_INK if is_missing[cell] else "white" if is_dark[cell] else "black"
        _write(ax, cell, 0.32, hand, colour, 0.33, "normal" if is_missing[cell] else "bold")
        _write(ax, cell, 0.74, number, colour, number_size, "normal")
    return figure, ax


def draw_choices(
    ax: Axes,
    shares: dict[str, NDArray[np.float64]],
    notes: list[str] | None = None,
    is_faint: bool = False,
    held: NDArray[np.float64] | float = 1.0,
) -> None:
    """Fills each cell from the bottom by how often the hand makes each choice, with any note under the hand's name."""
    folds = held - sum(shares.values(), np.zeros(len(STARTING_HANDS)))
    _, *played = _fill_in_turn(ax, {"fold": folds} | shares, 1 - held)
    for bands in played:
        bands.set_alpha(0.35 if is_faint else 1)
    _frame_cells(ax, np.zeros(len(STARTING_HANDS), dtype=bool), [], "")
    ink = _MISSING_INK if is_faint else "black"
    for cell, hand in enumerate(STARTING_HANDS):
        _write(ax, cell, 0.32 if notes else 0.53, hand, ink, 0.33 if notes else 0.4, "bold" if notes else "normal")
        if notes:
            _write(ax, cell, 0.74, notes[cell], ink, 0.28, "normal")


def _fill_in_turn(
    ax: Axes, shares: dict[str, NDArray[np.float64]], blank: NDArray[np.float64] | float = 0.0
) -> list[Collection]:
    """From the top of each cell, below what is left blank."""
    tops, filled = np.zeros(len(STARTING_HANDS)) + blank, []
    for choice, heights in shares.items():
        bands = [_cell(cell, tops[cell], heights[cell]) for cell in np.flatnonzero(heights > 0)]
        style: dict[str, Any] = {"facecolor": CHOICE_COLOURS[choice], "linewidth": 0, "label": choice}
        filled.append(ax.add_collection(PatchCollection(bands, **style)))
        tops = tops + heights
    return filled


def _frame_cells(ax: Axes, is_missing: NDArray[np.bool_], handles: list[Patch], absence: str) -> None:
    """Hatches the missing hands, rules the grid, and puts a legend beneath."""
    if is_missing.any():
        ax.add_collection(PatchCollection(map(_cell, np.flatnonzero(is_missing)), label=absence, **_MISSING))
        handles = [*handles, Patch(label=absence, **_MISSING)]
    for rule in (ax.hlines, ax.vlines):
        rule(range(GRID_SIZE + 1), 0, GRID_SIZE, color="white", linewidth=1.2)
    ax.set(aspect="equal", xlim=(0, GRID_SIZE), ylim=(GRID_SIZE, 0))
    ax.set_axis_off()
    if handles:
        place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 0}
        ax.legend(handles=handles, ncols=len(handles), frameon=False, fontsize="small", columnspacing=1, **place)


def _cell(cell: int | np.integer, top: float = 0, height: float = 1) -> Rectangle:
    row, column = divmod(int(cell), GRID_SIZE)
    return Rectangle((column, row + top), 1, height)


def _write(ax: Axes, cell: int, drop: float, text: str, colour: str, size: float, weight: str) -> None:
    row, column = divmod(cell, GRID_SIZE)
    written = _CellText(column + 0.5, row + drop, literal(text), color=colour, weight=weight, ha="center", va="center")
    written.share_of_cell = size
    ax.add_artist(written).set(in_layout=False, clip_on=False)


class _CellText(Text):
    """Takes its size from the cells as they are drawn, since a layout or a reader may resize them."""

    share_of_cell: float

    def draw(self, renderer: RendererBase) -> None:
        left, right = self.get_transform().transform([(0, 0), (1, 0)])[:, 0]
        self.get_fontproperties().set_size(self.share_of_cell * (right - left) / renderer.points_to_pixels(1))
        super().draw(renderer)


def _checked_shares(frame: pd.DataFrame) -> dict[str, NDArray[np.float64]]:
    shares = {choice: values_by_hand(choice, frame[choice]) for choice in CHOICE_KINDS}
    stacked = np.array(list(shares.values()))
    is_wrong = (np.abs(stacked.sum(axis=0) - 1) > _ROUNDING) | (stacked < -_ROUNDING).any(axis=0)
    if is_wrong.any():
        cell = int(is_wrong.argmax())
        given = ", ".join(f"{share:g}" for share in stacked[:, cell])
        raise InputError(f"{STARTING_HANDS[cell]}: fold, call and raise must be shares that sum to 1, not {given}")
    return shares


def _size_of_raises(frame: pd.DataFrame) -> str:
    amounts = frame.loc[frame["raise"] > 0, "amount"].dropna() if "amount" in frame else []
    ends = dict.fromkeys(f"{end(amounts):,.0f}" for end in (min, max) if len(amounts))
    return f" to {'–'.join(ends)}" if ends else ""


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
