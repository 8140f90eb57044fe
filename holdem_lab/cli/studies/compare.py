"""The command `compare`."""

from pathlib import Path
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
from holdem_lab.cli.studies.options import FieldOption, FolderOption, game_options
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import check_writable, replacing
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
        int | None,
        whole_option(
            help="For each bot; with --precision or --until, the most to play.  [default: 10000; with those, 10000000]"
        ),
    ] = None,
    precision: Annotated[
        float | None, typer.Option(help="Play on until the 95% interval reaches at most this far each way.")
    ] = None,
    until: Annotated[
        str | None,
        typer.Option(metavar="settled", help="Play on until one bot is better, or they are within the margin."),
    ] = None,
    margin: Annotated[
        float | None, typer.Option(help="A difference too small to matter.  [default: 0.005; in a match, 1 bb/100]")
    ] = None,
    partings: Annotated[
        bool, typer.Option("--partings", help="Add where their choices part, and what that adds to the difference.")
    ] = False,
    pairs: Annotated[Path | None, typer.Option(help="Save each pair's results in this CSV file.")] = None,
    replay: Annotated[
        list[int] | None, whole_option(metavar="N", help="Also tell both plays of this tournament; repeatable.")
    ] = None,
    page: Annotated[Path | None, typer.Option(help="Save the one --replay as this HTML page instead.")] = None,
    out: FolderOption = None,
    seed: SeedOption = 0,
    luck: Annotated[bool, typer.Option(help="Take card luck out.")] = True,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Say which of two bots is better, on the same cards."""
    import holdem_lab as hl

    if page and len(replay or ()) != 1:
        raise InputError("--page shows one pair; add --replay N, once")
    if replay and not page and form is not Format.TABLE:
        raise InputError("--replay tells a pair as text; add --page FILE, or leave out --format")
    for name, path in (("pairs", pairs), ("page", page)):
        if path:
            check_writable(name, path)
    goal: dict[str, Any] = {"tournaments": tournaments, "precision": precision, "until": until, "margin": margin}
    game = game_options(field, seed, rules, jobs)
    with on_cluster(scheduler):
        comparison = hl.compare(first, second, **goal, partings=partings, luck=luck, out=out, **game)
    print_display(comparison._display, form, comparison)
    if pairs:
        with replacing(pairs) as scratch:
            comparison.pairs.to_csv(scratch, index=False, lineterminator="\n")
    for number in replay or ():
        if page:
            comparison.replay(number).to_html(page)
        else:
            print(f"\n{comparison.replay(number)}")
