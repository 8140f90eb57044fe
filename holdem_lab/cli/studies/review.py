"""The command `review`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from holdem_lab.cli.options import (
    EncodingOption,
    Format,
    FormatOption,
    JobsOption,
    SchedulerOption,
    SeedOption,
    whole_option,
)
from holdem_lab.cli.output import print_display
from holdem_lab.cli.rule_options import listed_numbers
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.cli.studies.options import FolderOption, SkipInvalidOption
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import check_writable
from holdem_lab.support.parallel.cluster import on_cluster
from holdem_lab.support.text import printable

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab review histories/ Hero --example 1 --page worst.html")
def review(
    *,
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Hand histories, folders of them, or one stored run.", show_default=False),
    ] = None,
    player: Annotated[str, typer.Argument(help="The player's name in those hands.", show_default=False)],
    reference: Annotated[str, typer.Option(metavar="BOT", help="A solved bot to judge by.")] = "blueprint",
    hands: Annotated[int, whole_option(help="The most to review: a run's first, or the last imported.")] = 10_000,
    deals: Annotated[int, whole_option(help="To play each decision out on.")] = 2_000,
    payouts: Annotated[
        str | None, typer.Option(help="For imported hands: value stacks by these prizes, such as 50,30,20.")
    ] = None,
    skip_invalid: SkipInvalidOption = False,
    example: Annotated[
        list[int] | None, whole_option(metavar="RANK", help="Also replay the hand of this decision; repeatable.")
    ] = None,
    page: Annotated[
        Path | None, typer.Option(help="Write one example, by default the costliest, as an HTML page instead.")
    ] = None,
    out: FolderOption = None,
    seed: SeedOption = 0,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    encoding: EncodingOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Grade each decision of a recorded player, and say what recurs."""
    import holdem_lab as hl
    from holdem_lab.runs.opening import opened_run

    if not paths:  # one word alone is taken for the player, though it is more likely the hands
        raise InputError("give the hands and then the player's name, as in: holdem-lab review histories/ Hero")
    check_outputs(None, plot)
    if min(ranks := example or [], default=1) < 1:
        raise InputError("--example: ranks count from 1, which is the costliest decision")
    if page is not None:
        check_writable("page", page)
        if len(ranks) > 1:
            raise InputError("--page holds one hand; give one --example")
    elif ranks and form is not Format.TABLE:
        raise InputError("--example replays a hand as text; leave out --format, or add --page")
    rules = None if payouts is None else hl.Rules(payouts=tuple(listed_numbers("--payouts", payouts)))
    run = opened_run(paths, skip_invalid, encoding)
    with on_cluster(scheduler):
        found = hl.review(
            run, player, reference=reference, hands=hands, deals=deals, rules=rules, seed=seed, out=out, jobs=jobs
        )
    print_display(found._display, form, found)
    save_plot(plot, "review", found.summary)
    if page is not None:
        found.replay(*ranks).to_html(page)
        print(f"Wrote {printable(str(page))}", file=sys.stderr)
    for rank in ranks if page is None else ():
        print(f"\nDecision {rank}:\n{found.replay(rank)}")
