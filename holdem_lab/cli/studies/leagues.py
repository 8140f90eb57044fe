"""The commands `matchups` and `league`."""

from functools import partial
from typing import Annotated, Any

import typer

from holdem_lab.cli.options import (
    BotsArgument,
    Format,
    FormatOption,
    JobsOption,
    SchedulerOption,
    SeedOption,
    whole_option,
)
from holdem_lab.cli.output import print_display
from holdem_lab.cli.rule_options import with_rule_options
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.cli.studies.options import FolderOption
from holdem_lab.support.parallel.cluster import on_cluster

commands = typer.Typer()
KindOption = Annotated[
    str,
    typer.Option(
        help="heads-up, or table: each bot against a table full of another, with six seats unless --seats says."
    ),
]


@commands.command(epilog="Example: holdem-lab matchups ada cleo maniac --plot matchups.png")
@with_rule_options
def matchups(
    *,
    bots: BotsArgument = None,
    kind: KindOption = "heads-up",
    tournaments: Annotated[int, whole_option(help="For each pairing.")] = 10_000,
    seed: SeedOption = 0,
    out: FolderOption = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Measure every bot against every other."""
    import holdem_lab as hl
    from holdem_lab.studies.arena import scores_display

    check_outputs(None, plot)
    with on_cluster(scheduler):
        frame = hl.matchups(
            bots or None, kind=kind, tournaments=tournaments, seed=seed, rules=rules, out=out, jobs=jobs
        )
    print_display(partial(scores_display, frame), form, frame)
    save_plot(plot, "matchups", frame)


@commands.command(epilog="Example: holdem-lab league champion ada@0.2 maniac --plot league.png")
@with_rule_options
def league(
    *,
    bots: BotsArgument = None,
    kind: KindOption = "heads-up",
    tournaments: Annotated[int, whole_option(help="For each pairing.")] = 10_000,
    exploit: Annotated[
        bool, typer.Option("--exploit", help="Add what a fresh learner takes from each bot. Minutes for each.")
    ] = False,
    budget: Annotated[
        int | None, whole_option(help="Tournaments that each learner learns from.  [default: that of learn]")
    ] = None,
    seed: SeedOption = 0,
    out: FolderOption = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Rank bots against each other, and find who beats whom."""
    import holdem_lab as hl

    check_outputs(None, plot)
    game: dict[str, Any] = {"kind": kind, "tournaments": tournaments, "seed": seed, "rules": rules, "jobs": jobs}
    with on_cluster(scheduler):
        result = hl.league(bots or None, exploit=exploit, budget=budget, out=out, **game)
    print_display(result._display, form, result)
    save_plot(plot, "league", result)
