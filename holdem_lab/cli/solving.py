"""`holdem-lab solve` and `holdem-lab charts`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from holdem_lab.cli.options import Format, FormatOption, JobsOption, SeedOption, whole_option
from holdem_lab.cli.output import print_display
from holdem_lab.cli.rule_options import listed_numbers, with_chart_options, with_solving_options
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.support.text import printable

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab solve --seats 3 --stack 500 --out runs/three --plot settling.png")
@with_solving_options
def solve(
    *,
    budget: Annotated[int, whole_option(help="The most deals to walk.")] = 2_000_000,
    seed: SeedOption = 0,
    name: Annotated[str, typer.Option(help="Of the solved bot.")] = "solved",
    out: Annotated[
        Path | None,
        typer.Option(help="A folder for the work and its bot.npz. The same command resumes it, or a larger budget."),
    ] = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Solve a game by regret minimisation."""
    import holdem_lab as hl

    check_outputs(None, plot)
    if not out:
        print("The bot will not be saved; for that, add --out FOLDER.", file=sys.stderr)
    solved = hl.solve(rules=rules, budget=budget, seed=seed, name=name, out=out, jobs=jobs)
    print_display(solved._display, form)
    save_plot(plot, "solving", solved.history)
    if out:
        print(printable(f"The bot is in {out / 'bot.npz'}."), file=sys.stderr)


@commands.command(epilog="Example: holdem-lab charts --depths 20 --facing all --payouts 50,30,20 --plot charts.png")
@with_chart_options
def charts(
    *,
    bot: Annotated[
        str, typer.Argument(help="A solved bot, such as runs/three/bot.npz. Give its --seats and --payouts again.")
    ] = "blueprint",
    depths: Annotated[str, typer.Option(help="Everyone's stack in big blinds.", metavar="LIST")] = "10,15,25,50,100",
    facing: Annotated[
        str, typer.Option(help="Any of nothing (first in), raise, re-raise and push; or all.", metavar="LIST")
    ] = "nothing",
    plot: PlotOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Show a solved bot's ranges before the flop, by position and depth."""
    import holdem_lab as hl
    from holdem_lab.studies.solving.charts import charts_display
    from holdem_lab.studies.solving.openings import USUAL_SEATS

    check_outputs(None, plot)
    stacks = listed_numbers("--depths", depths)
    frame = hl.preflop_charts(bot, depths=stacks, facing=facing.replace(",", " ").split(), rules=rules)
    if "stack" in rules:
        print("Note: --stack changes no chart; --depths gives the stacks, in big blinds.", file=sys.stderr)
    print_display(partial(charts_display, frame, rules.get("seats", USUAL_SEATS)), form)
    save_plot(plot, "preflop_charts", frame)
