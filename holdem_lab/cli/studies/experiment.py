"""The command `run`, which does any study from an experiment file."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from holdem_lab.cli.options import (
    EncodingOption,
    Format,
    FormatOption,
    JobsOption,
    SchedulerOption,
    whole_option,
)
from holdem_lab.cli.output import print_display
from holdem_lab.cli.simulate import print_run
from holdem_lab.support.parallel.cluster import on_cluster

commands = typer.Typer()
_FILE_HELP = 'A TOML file with lines such as bots = ["ada", "cleo"]. If it names a Python bot, that code is run.'


@commands.command(epilog="Example: holdem-lab run my_experiment.toml --tournaments 1000")
def run(
    experiment: Annotated[Path, typer.Argument(help=_FILE_HELP)],
    tournaments: Annotated[int | None, whole_option(help="How many to play, instead of the file's number.")] = None,
    jobs: JobsOption = None,
    out: Annotated[Path | None, typer.Option(help="The folder to keep the work in, instead of the file's.")] = None,
    scheduler: SchedulerOption = None,
    encoding: EncodingOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run an experiment file, and print its results."""
    from holdem_lab.studies.experiment import study_and_result
    from holdem_lab.studies.table import STUDIES

    with on_cluster(scheduler):
        name, result = study_and_result(experiment, tournaments, jobs, out, True, encoding)
    if name in STUDIES:
        print_display(partial(STUDIES[name].display, result), form, result)
    else:
        print_run(result, form)
