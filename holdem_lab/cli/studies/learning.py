"""The command `learn`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from holdem_lab.cli.options import (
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

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab learn --field ada --seats 6 --out runs/counter --plot curve.png")
@with_rule_options
def learn(
    *,
    field: FieldOption = None,
    self_play: Annotated[float, typer.Option(help="The share of games against itself, from 0 to 1.")] = 0.0,
    temperature: Annotated[
        float | None, typer.Option(help="How much it mixes its choices.  [default: 0.06 with self-play, or else 0]")
    ] = None,
    start: Annotated[
        str, typer.Option(metavar="BOT", help="Plays the first round; a learned bot hands over its net.")
    ] = "ada",
    budget: Annotated[int, whole_option(help="The tournaments to learn from.")] = 30_000,
    seed: SeedOption = 0,
    name: Annotated[str, typer.Option(help="Of the learned bot.")] = "learned",
    out: Annotated[
        Path | None, typer.Option(help="A folder for the work and its bot.npz. The same command resumes it.")
    ] = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Learn the counter to a field, and check it on unseen seeds."""
    import holdem_lab as hl

    check_outputs(None, plot)
    if plot and self_play == 1:
        raise InputError("--plot draws the games against the field, and --self-play 1 leaves none")
    learner: dict[str, Any] = {"self_play": self_play, "temperature": temperature, "start": start, "budget": budget}
    with on_cluster(scheduler):
        learning = hl.learn(name=name, out=out, **learner, **game_options(field, seed, rules, jobs))
    print_display(learning._display, form, learning)
    save_plot(plot, "learning", learning.history)
    print(
        printable(f"The bot is in {out / 'bot.npz'}.") if out else "To save the bot, add --out FOLDER.", file=sys.stderr
    )
