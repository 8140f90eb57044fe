"""A command for each study, and `holdem-lab run`, which does any of them from an experiment file."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from holdem_lab.cli.options import (
    BOT_HELP,
    BotsArgument,
    EncodingOption,
    Format,
    FormatOption,
    JobsOption,
    SchedulerOption,
    SeedOption,
    whole_option,
)
from holdem_lab.cli.output import print_display
from holdem_lab.cli.pushfold import print_push_fold
from holdem_lab.cli.rule_options import listed, with_rule_options
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.cli.simulate import print_run
from holdem_lab.cli.situation import print_answer
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import as_path
from holdem_lab.support.parallel.cluster import on_cluster
from holdem_lab.support.text import printable

if TYPE_CHECKING:
    from holdem_lab.studies.leaks.finder import Leaks

commands = typer.Typer()
BaseArgument = Annotated[
    str,
    typer.Argument(
        help="A profile or a Python bot, with any changes, such as emil:bluff=0.3 or bots.py:Bubble:fear=2."
    ),
]
KindOption = Annotated[
    str,
    typer.Option(
        help="heads-up, or table: each bot against a table full of another, with six seats unless --seats says."
    ),
]
FieldOption = Annotated[
    list[str] | None,
    typer.Option(metavar="BOT", help="An opponent; repeat it for each.  [default: the five personalities]"),
]

_OWN_PRINTERS: dict[str, Callable[[Any, Format], None]] = {
    "simulate": print_run,
    "situation": print_answer,
    "pushfold": print_push_fold,
}
_FILE_HELP = 'A TOML file with lines such as bots = ["ada", "cleo"]. If it names a Python bot, that code is run.'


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

    bots, game = (first, second), _game(field, seed, rules, jobs)
    with on_cluster(scheduler):
        comparison = hl.compare(*bots, tournaments=tournaments, precision=precision, luck=luck, **game)
    print_display(comparison._display, form, comparison)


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
        frame = hl.sweep(base, axes, tournaments=tournaments, **_game(field, seed, rules, jobs))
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
        tuning = hl.tune(base, _bounds(parameters) if parameters else None, **search, **_game(field, seed, rules, jobs))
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
    out: Annotated[Path | None, typer.Option(help="Save the mended bot in this .toml file.")] = None,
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

    check_outputs(None, plot)
    if example and form is not Format.TABLE:
        raise InputError("--example replays a hand as text; leave out --format")
    game = _game(field, seed, rules, jobs)
    with on_cluster(scheduler):
        found = hl.leaks(bot, tournaments=tournaments, blueprint=blueprint, name=name, out=out, **game)
    print_display(found._display, form, found)
    save_plot(plot, "leaks", found.table)
    for rank in example or ():
        _print_example(found, rank)
    print(
        printable(f"The mended bot is in {out}.") if out else "To save the mended bot, add --out FILE.toml.",
        file=sys.stderr,
    )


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
        learning = hl.learn(name=name, out=out, **learner, **_game(field, seed, rules, jobs))
    print_display(learning._display, form, learning)
    save_plot(plot, "learning", learning.history)
    print(
        printable(f"The bot is in {out / 'bot.npz'}.") if out else "To save the bot, add --out FOLDER.", file=sys.stderr
    )


@commands.command(epilog="Example: holdem-lab matchups ada cleo maniac --plot matchups.png")
@with_rule_options
def matchups(
    *,
    bots: BotsArgument = None,
    kind: KindOption = "heads-up",
    tournaments: Annotated[int, whole_option(help="For each pairing.")] = 10_000,
    seed: SeedOption = 0,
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
        frame = hl.matchups(bots or None, kind=kind, tournaments=tournaments, seed=seed, rules=rules, jobs=jobs)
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
        result = hl.league(bots or None, exploit=exploit, budget=budget, **game)
    print_display(result._display, form, result)
    save_plot(plot, "league", result)


@commands.command(epilog="Example: holdem-lab fit histories/ Hero --out hero.toml")
def fit(
    paths: Annotated[
        list[Path], typer.Argument(help="Hand histories, folders of them, or one stored run.", show_default=False)
    ],
    player: Annotated[str, typer.Argument(help="The player's name in those hands.", show_default=False)],
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Leave out illegal, cut-off and unsupported hands.")
    ] = False,
    seed: SeedOption = 0,
    name: Annotated[str | None, typer.Option(help="Of the fitted profile.  [default: PLAYER-fitted]")] = None,
    out: Annotated[Path | None, typer.Option(help="Save the fitted profile in this .toml file.")] = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    encoding: EncodingOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Find the profile that plays most like a recorded player."""
    import holdem_lab as hl
    from holdem_lab.runs.opening import opened_run
    from holdem_lab.studies.fitting.fit import checked_profile_file

    check_outputs(None, plot)
    out = None if out is None else checked_profile_file(out)
    found = hl.fit(opened_run(paths, skip_invalid, encoding), player, seed=seed, name=name, out=out, jobs=jobs)
    print_display(found._display, form, found)
    save_plot(plot, "fit", found.agreement)
    saved = f"The fitted profile is in {out}." if out else "To save the fitted profile, add --out FILE.toml."
    print(printable(saved), file=sys.stderr)


def _print_example(leaks: "Leaks", rank: int) -> None:
    from holdem_lab.studies.arena import CANDIDATE

    replay, leak = leaks.replay(rank), leaks.table.loc[rank]
    heading = f"Leak {rank}" if leak.holds else f"Spot {rank}, which did not hold up as a leak"
    print(f"\n{heading}: {leak.spot}")
    print(f'The bot, called "{CANDIDATE}" here, {leak.took}. The choice to weigh against that is {leak.better}.')
    print(replay)


def _bounds(words: list[str]) -> dict[str, Any]:
    bounds: dict[str, Any] = {}
    for word in words:
        name, equals, ends = word.partition("=")
        if equals and (ends.count("..") != 1 or "..." in ends):
            raise InputError(f"parameters: {shown(word)}: write bounds as low..high, such as {name}=0..3")
        bounds[name] = ends.split("..") if equals else None  # the bot checks each
    return bounds


def _game(field: list[str] | None, seed: int, rules: Any, jobs: int | None) -> dict[str, Any]:
    return {"field": field or None, "seed": seed, "rules": rules, "jobs": jobs}


@commands.command(epilog="Example: holdem-lab run my_experiment.toml --tournaments 1000")
def run(
    experiment: Annotated[Path, typer.Argument(help=_FILE_HELP)],
    tournaments: Annotated[int | None, whole_option(help="How many to play, instead of the file's number.")] = None,
    jobs: JobsOption = None,
    out: Annotated[Path | None, typer.Option(help="The folder to keep the work in, instead of the file's.")] = None,
    scheduler: SchedulerOption = None,
    encoding: EncodingOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run an experiment file, and print its results."""
    from holdem_lab.studies.experiment import study_and_result
    from holdem_lab.studies.table import STUDIES

    with on_cluster(scheduler):
        name, result = study_and_result(experiment, tournaments, jobs, out, True, encoding)
    if name in STUDIES and (display := STUDIES[name].display):
        print_display(partial(display, result), form, result)
    else:
        _OWN_PRINTERS[name](result, form)
