"""The commands `sweep` and `tune`."""

import os
import re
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
from holdem_lab.cli.rule_options import listed, listed_numbers, with_rule_options
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.cli.studies.options import FieldOption, FolderOption, game_options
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
    grid: Annotated[
        list[str],
        typer.Argument(
            help="Each parameter and its values, such as bluff=0,0.1,0.2. Rules and fields too: rules.seats=3,6 "
            "rules.payouts=100,65/35 field=five,blueprint,ada+cleo."
        ),
    ],
    field: FieldOption = None,
    tournaments: Annotated[int, whole_option(help="For each setting.")] = 10_000,
    drop_losers: Annotated[
        bool, typer.Option("--drop-losers", help="Stop playing a setting once it is clearly worse than another.")
    ] = False,
    seed: SeedOption = 0,
    out: FolderOption = None,
    plot: PlotOption = None,
    plot_gains: Annotated[
        bool, typer.Option("--plot-gains", help="Draw the gains over the unchanged bot, whose intervals are narrower.")
    ] = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Measure a bot over a grid of parameters, rules and fields."""
    import holdem_lab as hl
    from holdem_lab.studies.sweep import sweep_display

    axes: dict[str, Any] = {}
    for axis in grid:
        name, equals, values = axis.partition("=")
        if not equals or name in axes:
            raise InputError(f"grid: {shown(axis)}: give each parameter once, with its values, such as bluff=0,0.1")
        axes[name] = _values(name, values)
    check_outputs(None, plot)
    if plot_gains and not plot:
        raise InputError("--plot-gains says what --plot draws; add --plot FILE")
    if plot:
        from holdem_lab.analysis.plots.sweeps import drawn_axes

        drawn_axes({name: len(values) for name, values in axes.items()})
    with on_cluster(scheduler):
        frame = hl.sweep(
            base,
            axes,
            tournaments=tournaments,
            drop_losers=drop_losers,
            out=out,
            **game_options(field, seed, rules, jobs),
        )
    print_display(partial(sweep_display, frame), form, frame)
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
    fields: Annotated[
        str | None,
        typer.Option(metavar="FIELD,...", help="Tune for the worst of these, such as five,blueprint,ada+cleo."),
    ] = None,
    budget: Annotated[int, whole_option(help="The most tournaments for the search and its holdout.")] = 200_000,
    tournaments: Annotated[
        int | None, whole_option(help="For each candidate.  [default: what leaves room for 24 generations]")
    ] = None,
    effect_tournaments: Annotated[
        int | None,
        whole_option(
            help="Beyond the budget, to learn whether each parameter matters; 0 leaves that out.  "
            "[default: as many as in the holdout, but at most half the budget in all]"
        ),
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
    search |= {"fields": None if fields is None else _fields(fields), "effect_tournaments": effect_tournaments}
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


def _values(name: str, text: str) -> list[Any]:
    """The bot or the rules check each."""
    if name == "field":
        return _fields(text)
    if name in ("rules", "rules.levels"):
        raise InputError(f"grid: {name} can be swept from an experiment file or from Python, not from here")
    if name == "rules.payouts" or (name == "rules.stack" and "/" in text):
        games = [listed_numbers(name, each) for each in text.split(",")]
        if name == "rules.payouts" and sum(len(each) == 1 for each in games) > 1:
            raise InputError(f"grid: in {name}, commas part the games and slashes the prizes, as in 100,50/30/20")
        return [each[0] if len(each) == 1 and name == "rules.stack" else each for each in games]
    return [text] if "/" in text else listed(name, text)  # 1/2 may mean a half, and so is no list


def _fields(text: str) -> list[Any]:
    """Commas part fields, but for those between a bot's changes, and a plus joins the bots of one."""
    fields = [each.strip() for each in re.split(r",(?!\s*\w+\s*=)", text) if each.strip()]
    return [each.split("+") if "+" in each and not os.path.lexists(each) else each for each in fields]


def _bounds(words: list[str]) -> dict[str, Any]:
    bounds: dict[str, Any] = {}
    for word in words:
        name, equals, ends = word.partition("=")
        if equals and (ends.count("..") != 1 or "..." in ends):
            raise InputError(f"parameters: {shown(word)}: write bounds as low..high, such as {name}=0..3")
        bounds[name] = ends.split("..") if equals else None  # the bot checks each
    return bounds
