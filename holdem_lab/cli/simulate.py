"""`holdem-lab simulate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from holdem_lab.cli.options import (
    BotsArgument,
    Format,
    FormatOption,
    JobsOption,
    PreflopTableOption,
    SchedulerOption,
    SeedOption,
    whole_option,
)
from holdem_lab.cli.rule_options import with_rule_options
from holdem_lab.cli.run_summary import print_run
from holdem_lab.support.parallel.cluster import on_cluster

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab simulate ada bruno emil:name=bold,bluff=0.3 --seats 6 --payouts 65,35")
@with_rule_options
def simulate(
    *,
    bots: BotsArgument = None,
    tournaments: Annotated[int, whole_option(help="How many to play.")] = 10_000,
    seed: SeedOption = 0,
    log: Annotated[str, typer.Option(help="What to record: standings, hands or actions.")] = "hands",
    luck: Annotated[bool, typer.Option("--luck", help="Take card luck out of the win rates.")] = False,
    preflop_table: PreflopTableOption = None,
    jobs: JobsOption = None,
    out: Annotated[
        Path | None, typer.Option(help="Stream the run into this folder. The same command again resumes it.")
    ] = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Play sit-and-gos; print who wins and how each bot plays."""
    import holdem_lab as hl

    with on_cluster(scheduler):
        run = hl.simulate(
            bots or None,
            tournaments=tournaments,
            seed=seed,
            rules=rules,
            log=log,
            luck=luck,
            preflop_table=preflop_table,
            jobs=jobs,
            out=out,
        )
    print_run(run, form)
