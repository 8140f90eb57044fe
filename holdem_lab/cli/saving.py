"""The files that commands write. Their paths are checked before the work starts, not after it."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from holdem_lab.support.files import check_writable

if TYPE_CHECKING:
    import pandas as pd

PlotOption = Annotated[Path | None, typer.Option(help="Draw the result in this .png, .svg or .pdf file.")]
GridPlotOption = Annotated[Path | None, typer.Option(help="Draw the 13 x 13 grid in this .png, .svg or .pdf file.")]
_GRIDS_IN_A_ROW = 3


def check_outputs(out: Path | None, plot: Path | None) -> None:
    for name, given in (("out", out), ("plot", plot)):
        if given is not None:
            check_writable(name, given)
    if plot is not None:
        from holdem_lab.analysis.plots.theme import picture_path

        picture_path("plot", plot)


def save_plot(path: Path | None, plot: str, result: object, **style: Any) -> None:
    """Draws `result` with the function of `hl.plots` that is called `plot`, if a file was asked for."""
    if path is not None:
        from holdem_lab.analysis import plots
        from holdem_lab.analysis.plots.theme import save_figure

        save_figure(getattr(plots, plot)(result, **style), path)


def save_grids(path: Path, panels: Mapping[str, "pd.Series"], **style: Any) -> None:
    """Draws a grid for each title and Series."""
    from matplotlib.figure import Figure

    from holdem_lab.analysis.plots.grid import GRID_INCHES, hand_grid
    from holdem_lab.analysis.plots.theme import save_figure

    rows = -(-len(panels) // _GRIDS_IN_A_ROW)
    columns = -(-len(panels) // rows)
    figure = Figure(figsize=(GRID_INCHES[0] * columns, GRID_INCHES[1] * rows), layout="constrained")
    for number, (title, values) in enumerate(panels.items(), start=1):
        hand_grid(values, figure.add_subplot(rows, columns, number), title=title, **style)
    save_figure(figure, path)
