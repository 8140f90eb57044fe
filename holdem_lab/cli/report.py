"""`holdem-lab report`."""

from pathlib import Path
from typing import Annotated

import typer

from holdem_lab.cli.saving import check_outputs
from holdem_lab.support.text import printable

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab report runs/bold --out bold.html")
def report(
    run: Annotated[Path, typer.Argument(help="A stored run: the folder that --out named.", show_default=False)],
    out: Annotated[Path, typer.Option(help="The page to write.")] = Path("report.html"),
) -> None:
    """Write a stored run's settings, tables and plots as one HTML page."""
    import holdem_lab as hl

    check_outputs(out, None)
    hl.load(run).report(out)
    print(f"Wrote {printable(str(out))}")
