"""The commands `sweep` and `tune`."""

import sys
from functools import partial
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
from holdem_lab.cli.rule_options import listed, with_rule_options
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.cli.studies.options import FieldOption, game_options
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import as_path
from holdem_lab.support.parallel.cluster import on_cluster
from holdem_lab.support.text import printable

commands = typer.Typer()
BaseArgument = Annotated[
    str,
    typer.Argument(
        help="A profile or a Python bot, with any changes, such as emil:bluff=0.3 or bots.py:Bubble:fear=2."
    ),
]


@commands.command(epilog="Example: holdem-lab sweep ada aggression=0.4,0.6,0.8 bluff=0,0.1 --plot sweep.png")
@with_rule_options
def sweep(
    *,
    base: BaseArgument,
    grid: Annotated[list[str], typer.Argument(help="Each parameter and its values, such as bluff=0,0.1,0.2.")],
    field: FieldOption = None,
    tournaments: Annotated[int, whole_option(help="For each setting.")] = 10_000,
    seed: SeedOption = 0,
    plot: PlotOption = None,
    plot_gains: Annotated[
        bool, typer.Option("--plot-gains", help="Draw the gains over the unchanged bot, whose intervals are narrower.")
    ] = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Measure a bot over a grid of parameters."""
    import holdem_lab as hl
    from holdem_lab.studies.arena import scores_display

    axes: dict[str, Any] = {}
    for axis in grid:
        name, equals, values = axis.partition("=")
        if not equals or name in axes:
            raise InputError(f"grid: {shown(axis)}: give each parameter once, with its values, such as bluff=0,0.1")
        # The bot checks each. It refuses 1/2, which may mean a half and so is no list.
        axes[name] = [values] if "/" in values else listed(name, values)
    check_outputs(None, plot)
    if plot_gains and not plot:
        raise InputError("--plot-gains says what --plot draws; add --plot FILE")
    if plot and len(axes) > 2:
        raise InputError(f"plot: a sweep over one or two parameters can be drawn, not over {len(axes)}")
    with on_cluster(scheduler):
        frame = hl.sweep(base, axes, tournaments=tournaments, **game_options(field, seed, rules, jobs))
    print_display(partial(scores_display, frame), form, frame)
    save_plot(plot, "sweep", frame, measure="difference" if plot_gains else "prize")


@commands.command(epilog="Example: holdem-lab tune ada aggression bluff --field cleo --seats 6 --out runs/ada")
@with_rule_options
def tune(
    *,
    base: BaseArgument,
    parameters: Annotated[
        list[str] | None,
        typer.Argument(
            help="Those that may change, with bounds if they have none of their own, such as bluff or fear=0..3.  "
            "[default: all of a profile's but rollouts and icm_weight]",
            show_default=False,
        ),
    ] = None,
    field: FieldOption = None,
    budget: Annotated[int, whole_option(help="The most tournaments to play, the final check included.")] = 200_000,
    tournaments: Annotated[
        int | None, whole_option(help="For each candidate.  [default: what leaves room for 24 generations]")
    ] = None,
    seed: SeedOption = 0,
    name: Annotated[str | None, typer.Option(help="Of the tuned bot.  [default: BASE-tuned]")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder for the search and its result. The same command resumes it.")
    ] = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Search for better parameters, and check them on unseen seeds."""
    import holdem_lab as hl

    check_outputs(None, plot)
    search: dict[str, Any] = {"budget": budget, "tournaments": tournaments, "name": name, "out": out}
    with on_cluster(scheduler):
        tuning = hl.tune(
            base, _bounds(parameters) if parameters else None, **search, **game_options(field, seed, rules, jobs)
        )
    print_display(tuning._display, form, tuning)
    save_plot(plot, "tuning", tuning.history)
    from holdem_lab.bots.lineup import policy_of, split_changes
    from holdem_lab.bots.policy import with_changes
    from holdem_lab.studies.result_files import holds

    tuned = policy_of(tuning.bot)
    start, typed_changes = split_changes(base)
    typed = with_changes(start, typed_changes | tuning.parameters)
    if policy_of(typed, tuned.name) != tuned:  # in a folder from an earlier release, the base meant another bot
        typed, _ = tuned.typed(tuned.name, tuned.record(), "tuned")
    saved = "To save it, tune with --out FOLDER."
    if out:
        path = as_path("out", out) / str(tuned.FILE)
        saved = f"It is saved in {path}." if holds(path, tuned) else f"{path} holds your edit instead."
    print(printable(f"The tuned bot is {typed}\n{saved}"), file=sys.stderr)


def _bounds(words: list[str]) -> dict[str, Any]:
    bounds: dict[str, Any] = {}
    for word in words:
        name, equals, ends = word.partition("=")
        if equals and (ends.count("..") != 1 or "..." in ends):
            raise InputError(f"parameters: {shown(word)}: write bounds as low..high, such as {name}=0..3")
        bounds[name] = ends.split("..") if equals else None  # the bot checks each
    return bounds
