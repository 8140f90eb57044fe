"""The command `match`."""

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
from holdem_lab.cli.output import print_display
from holdem_lab.cli.rule_options import with_match_options
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.support.parallel.cluster import on_cluster

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab match ada cleo --hands 100,000 --depth 100 --plot match.png")
@with_match_options
def match(
    *,
    bots: BotsArgument = None,
    hands: Annotated[
        int | None,
        whole_option(
            help="How many to play, every rotation counted.  [default: 100000; with --until, 10000000]",
            show_default=False,
        ),
    ] = None,
    depth: Annotated[
        float | None,
        typer.Option(help="Each stack in big blinds, instead of --stack.  [default: 100]", show_default=False),
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="settled", help="Stop once the result is known; --hands is then the limit.")
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(help="With --until, the bb/100 that count as level.  [default: 1]", show_default=False),
    ] = None,
    duplicate: Annotated[bool, typer.Option(help="Play the same cards with the bots in each other's seats.")] = True,
    luck: Annotated[bool, typer.Option(help="Take luck out of the results.")] = True,
    seed: SeedOption = 0,
    log: Annotated[str, typer.Option(help="What to record: standings, hands or actions.")] = "hands",
    preflop_table: PreflopTableOption = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    out: Annotated[
        Path | None, typer.Option(help="Stream the match into this folder. The same command again resumes it.")
    ] = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Play at fixed stacks on duplicate deals; print what each bot wins in bb/100."""
    import holdem_lab as hl

    check_outputs(None, plot)
    game: dict[str, Any] = {"hands": hands, "depth": depth, "duplicate": duplicate, "luck": luck, "rules": rules}
    game |= {"until": until, "margin": margin}
    with on_cluster(scheduler):
        result = hl.match(bots or None, **game, seed=seed, log=log, preflop_table=preflop_table, jobs=jobs, out=out)
    print_display(result._display, form, result)
    save_plot(plot, "match", result)
