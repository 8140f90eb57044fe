"""What all plots share: a colour for each bot, literal text, and where the figure comes from and goes."""

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import PathLike, as_path, replacing
from holdem_lab.support.progress import in_notebook
from holdem_lab.support.text import printable

# Okabe and Ito's palette for the profiles and Paul Tol's muted one for the rest; both suit colour-blind readers.
PROFILE_COLOURS = {
    "ada": "#0072B2",
    "bruno": "#D55E00",
    "cleo": "#009E73",
    "dara": "#E69F00",
    "emil": "#CC79A7",
    "champion": "#000000",
}
_OTHER_COLOURS = ("#332288", "#88CCEE", "#882255", "#999933", "#777777", "#44AA99", "#DDCC77", "#AA4499", "#117733")
_NARROW_INCHES = 5
_PICTURE_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


def bot_colours(names: Iterable[str]) -> dict[str, str]:
    """A profile always has its own colour. Other names take the spare colours in the order given."""
    spare = cycle(_OTHER_COLOURS)
    return {name: PROFILE_COLOURS.get(name) or next(spare) for name in dict.fromkeys(names)}


def literal(text: object) -> str:
    """A user's text as matplotlib must be given it, so that `$x^$` is drawn and not read as a formula."""
    return printable(str(text)).replace("$", r"\$")


def new_figure(size: tuple[float, float]) -> Figure:
    from matplotlib import pyplot

    figure = pyplot.figure(figsize=size, layout="constrained")
    if in_notebook():
        pyplot.close(figure)  # the notebook shows the returned figure, and would show an open one a second time
    return figure


def figure_and_axes(ax: Axes | None, size: tuple[float, float]) -> tuple[Figure, Axes]:
    """`ax` and its figure, or new ones of `size` inches."""
    if ax is None:
        figure = new_figure(size)
        return figure, figure.add_subplot()
    if not isinstance(ax, Axes):
        raise InputError(f"ax: must be one matplotlib Axes, not {shown(ax)}")
    return ax.figure.figure, ax


def is_narrow(ax: Axes) -> bool:
    """Whether `ax` has a figure to itself that leaves no room at its side, as on a phone."""
    figure = ax.figure.figure
    return figure.get_figwidth() < _NARROW_INCHES and figure.axes == [ax]


def picture_path(name: str, path: PathLike) -> Path:
    path = as_path(name, path)
    if path.suffix[1:].lower() not in _PICTURE_FORMATS:
        raise InputError(f"{name}: {path} must end in one of .{', .'.join(_PICTURE_FORMATS)}")
    return path


def save_figure(figure: Figure, path: PathLike) -> None:
    path = picture_path("path", path)
    with replacing(path) as scratch:
        figure.savefig(scratch, format=path.suffix[1:].lower(), dpi=130)
