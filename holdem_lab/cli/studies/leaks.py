"""The command `leaks`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.cli.studies.options import FieldOption, game_options
from holdem_lab.support.errors import InputError
from holdem_lab.support.parallel.cluster import on_cluster
from holdem_lab.support.text import printable

if TYPE_CHECKING:
    from holdem_lab.studies.leaks.finder import Leaks

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab leaks dara --out mended.toml --plot leaks.png --example 1")
@with_rule_options
def leaks(
    *,
    bot: Annotated[str, typer.Argument(help=BOT_HELP)],
    field: FieldOption = None,
    tournaments: Annotated[
        int, whole_option(help="To find and measure leaks in; as many again prove the mends.")
    ] = 10_000,
    seed: SeedOption = 0,
    blueprint: Annotated[
        bool, typer.Option(help="Say whether each leak also holds against a table of blueprint.")
    ] = True,
    name: Annotated[str | None, typer.Option(help="Of the mended bot.  [default: BOT-mended]")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A .toml file for the mended bot, or a folder for all the work, which resumes.")
    ] = None,
    example: Annotated[
        list[int] | None, whole_option(metavar="RANK", help="Also replay a hand that shows this leak; repeatable.")
    ] = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Find where a bot gives its prizes away, and mend it."""
    import holdem_lab as hl
    from holdem_lab.studies.keeping.study import names_a_file

    check_outputs(None, plot)
    if example and form is not Format.TABLE:
        raise InputError("--example replays a hand as text; leave out --format")
    game = game_options(field, seed, rules, jobs)
    with on_cluster(scheduler):
        found = hl.leaks(bot, tournaments=tournaments, blueprint=blueprint, name=name, out=out, **game)
    print_display(found._display, form, found)
    save_plot(plot, "leaks", found.table)
    for rank in example or ():
        _print_example(found, rank)
    saved = f"The mended bot is in {out if names_a_file(out) else out / 'mended.toml'}." if out else ""
    print(printable(saved or "To save the mended bot, add --out FILE.toml."), file=sys.stderr)


def _print_example(leaks: "Leaks", rank: int) -> None:
    from holdem_lab.studies.arena import CANDIDATE

    replay, leak = leaks.replay(rank), leaks.table.loc[rank]
    heading = f"Leak {rank}" if leak.holds else f"Spot {rank}, which did not hold up as a leak"
    print(f"\n{heading}: {leak.spot}")
    print(f'The bot, called "{CANDIDATE}" here, {leak.took}. The choice to weigh against that is {leak.better}.')
    print(replay)
