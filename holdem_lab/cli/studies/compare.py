"""The command `compare`."""

from typing import Annotated, Any

import typer

from holdem_lab.cli.options import (
    BOT_HELP,
    Format,
    FormatOption,
    JobsOption,
    SchedulerOption,
    SeedOption,
    whole_option,
)
from holdem_lab.cli.output import print_display
from holdem_lab.cli.rule_options import with_rule_options
from holdem_lab.cli.studies.options import FieldOption, game_options
from holdem_lab.support.parallel.cluster import on_cluster

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab compare emil:name=bold,bluff=0.3 emil --precision 0.002")
@with_rule_options
def compare(
    *,
    first: Annotated[str, typer.Argument(help=BOT_HELP)],
    second: Annotated[str, typer.Argument(help="The bot to measure it against.")],
    field: FieldOption = None,
    tournaments: Annotated[
        int | None, whole_option(help="For each bot; with --precision, the most to play.  [default: 10000]")
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Play on until the 95% interval reaches at most this far each way.")
    ] = None,
    seed: SeedOption = 0,
    luck: Annotated[bool, typer.Option(help="Take card luck out.")] = True,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Say which of two bots is better, on the same cards."""
    import holdem_lab as hl

    bots, game = (first, second), game_options(field, seed, rules, jobs)
    with on_cluster(scheduler):
        comparison = hl.compare(*bots, tournaments=tournaments, precision=precision, luck=luck, **game)
    print_display(comparison._display, form, comparison)
