"""The command `fit`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from holdem_lab.cli.options import (
    EncodingOption,
    Format,
    FormatOption,
    JobsOption,
    SeedOption,
)
from holdem_lab.cli.output import print_display
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.cli.studies.options import SkipInvalidOption
from holdem_lab.support.text import printable

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab fit histories/ Hero --out hero.toml")
def fit(
    paths: Annotated[
        list[Path], typer.Argument(help="Hand histories, folders of them, or one stored run.", show_default=False)
    ],
    player: Annotated[str, typer.Argument(help="The player's name in those hands.", show_default=False)],
    skip_invalid: SkipInvalidOption = False,
    seed: SeedOption = 0,
    name: Annotated[str | None, typer.Option(help="Of the fitted profile.  [default: PLAYER-fitted]")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A .toml file for the profile, or a folder for all the work, which resumes.")
    ] = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    encoding: EncodingOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Find the profile that plays most like a recorded player."""
    import holdem_lab as hl
    from holdem_lab.runs.opening import opened_run
    from holdem_lab.studies.fitting.fit import checked_profile_file
    from holdem_lab.studies.keeping.study import names_a_file

    check_outputs(None, plot)
    file = checked_profile_file(out) if names_a_file(out) else out and out / "profile.toml"
    found = hl.fit(opened_run(paths, skip_invalid, encoding), player, seed=seed, name=name, out=out, jobs=jobs)
    print_display(found._display, form, found)
    save_plot(plot, "fit", found.agreement)
    saved = f"The fitted profile is in {file}." if out else "To save the fitted profile, add --out FILE.toml."
    print(printable(saved), file=sys.stderr)
