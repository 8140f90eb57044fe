"""`holdem-lab run`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from holdem_lab.cli.fit import print_fit
from holdem_lab.cli.league import print_league
from holdem_lab.cli.options import EncodingOption, Format, FormatOption, JobsOption, SchedulerOption, whole_option
from holdem_lab.cli.pushfold_output import print_equilibrium, print_losses
from holdem_lab.cli.run_summary import print_run
from holdem_lab.cli.situation_output import print_answer
from holdem_lab.cli.study_output import print_comparison, print_leaks, print_learning, print_shares, print_tuning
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
    import holdem_lab as hl
    from holdem_lab.odds.push_fold.result import PushFoldIcm
    from holdem_lab.studies.compare import Comparison
    from holdem_lab.studies.fitting.result import Fit
    from holdem_lab.studies.league.result import League
    from holdem_lab.studies.leaks.finder import Leaks
    from holdem_lab.studies.learning.learn import Learning
    from holdem_lab.studies.tune import Tuning

    with on_cluster(scheduler):
        result = hl.run_experiment(experiment, tournaments=tournaments, jobs=jobs, out=out, encoding=encoding)
    printers: dict[type, Callable[[Any, Format], None]] = {
        hl.Run: print_run,
        Comparison: print_comparison,
        Tuning: print_tuning,
        Leaks: print_leaks,
        Learning: print_learning,
        League: print_league,
        Fit: print_fit,
        PushFoldIcm: print_equilibrium,
    }
    labels = getattr(result, "attrs", ())
    of_a_frame = print_answer if "situation" in labels else print_losses if "push_fold" in labels else print_shares
    printers.get(type(result), of_a_frame)(result, form)
