"""`holdem-lab situation`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from holdem_lab.cli.options import (
    BOT_HELP,
    EncodingOption,
    Format,
    FormatOption,
    JobsOption,
    SchedulerOption,
    SeedOption,
    whole_option,
)
from holdem_lab.cli.output import print_display, print_result
from holdem_lab.cli.rule_options import listed_stacks, with_rule_options
from holdem_lab.cli.run_options import described_source, saved_source
from holdem_lab.cli.saving import check_outputs, save_plot
from holdem_lab.support.display import Section
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.parallel.cluster import on_cluster

if TYPE_CHECKING:
    from holdem_lab.studies.situations.situation import Situation


commands = typer.Typer()
_STAKES = ("small_blind", "big_blind", "ante", "big_blind_ante")
_EXAMPLE = (
    'Example: holdem-lab situation ada --stacks 5000,3000,1500,500 --big-blind 400 --actions "fold, raise 800" '
    "--payouts 50,30,20 --cards AhJd"
)


def _option(meaning: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=meaning, show_default=False, **more)


@commands.command(epilog=_EXAMPLE)
@with_rule_options
def situation(
    *,
    bot: Annotated[
        str | None, typer.Argument(help=f"The player to act. {BOT_HELP}  [default: a run's own]", show_default=False)
    ] = None,
    stacks: Annotated[str | None, _option("Before posting, in the order of acting, with the blinds last.")] = None,
    actions: Annotated[str | None, _option('So far, such as "fold, raise 800, call".')] = None,
    board: Annotated[str | None, _option("As far as the actions reach, such as Jc3d5c.")] = None,
    run: Annotated[
        list[str] | None,
        _option(
            "Instead of --stacks: a stored run's folder (then again for each Python bot that it needs), hand "
            "histories, or each of the bots to play, as for simulate.  [default: the five personalities]"
        ),
    ] = None,
    tournament: Annotated[
        int | None, whole_option(help="Of that run, from 0.  [default: 0]", show_default=False)
    ] = None,
    hand: Annotated[int | None, whole_option(help="Of that tournament, from 0.", show_default=False)] = None,
    step: Annotated[
        int | None, whole_option(help="Which decision of that hand, from 0.  [default: 0]", show_default=False)
    ] = None,
    values: Annotated[bool, _option("Value each choice. Any of the next six options implies it.", "--values")] = False,
    cards: Annotated[str | None, _option("The player's hand or range.  [default: a run's own]")] = None,
    field: Annotated[
        list[str] | None,
        _option("One for all the others, or one each in order.  [default: a run's own, or the five]", metavar="BOT"),
    ] = None,
    ranges: Annotated[list[str] | None, _option("An opponent's range, such as BTN=QQ+,AK.", "--range")] = None,
    choices: Annotated[str | None, _option('Such as "fold, call, raise 2000".  [default: a few sizes]')] = None,
    deals: Annotated[
        int | None, whole_option(help="How many to play; with --precision, the most.", show_default=False)
    ] = None,
    precision: Annotated[
        float | None,
        _option("Play on until each 95% interval reaches at most this far each way.  [default: 0.003, or 10 bb/100]"),
    ] = None,
    repeats: Annotated[
        int | None, whole_option(help="For the strategy: how often to ask with each holding.", show_default=False)
    ] = None,
    plot: Annotated[Path | None, _option("Draw the strategy or the values in this .png, .svg or .pdf file.")] = None,
    seed: SeedOption = 0,
    encoding: EncodingOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Set up one decision, and show a bot's strategy there or what each choice is worth."""
    from holdem_lab.studies.situations.answers import answer_display

    check_outputs(None, plot)
    if hand is None:
        _refuse("needs --hand", run=run, tournament=tournament, step=step, encoding=encoding)
        spot = _typed(stacks, actions, board, rules)
    else:
        _refuse("is not needed, as --hand takes all from the run", stacks=stacks, actions=actions, board=board)
        spot = _recorded(run, (tournament or 0, hand, step or 0), seed, encoding, rules)

    asked: dict[str, Any] = {"cards": cards, "choices": choices, "deals": deals, "precision": precision}
    asked |= {"field": field[0] if field and len(field) == 1 else field or None, "ranges": _ranges(ranges)}
    if values or any(each is not None for each in asked.values()):
        _refuse("is for the strategy, not the values", repeats=repeats)
        with on_cluster(scheduler):
            frame, draw = spot.values(bot, **asked, seed=seed, jobs=jobs), "values"
    elif bot is None and plot is None and repeats is None and not spot._scene.bots[spot._scene.stage.seat]:
        _print_situation(spot, form)
        return
    else:
        frame, draw = spot.strategy(bot, repeats=repeats, seed=seed), "strategy"
    print_display(partial(answer_display, frame), form, frame)
    save_plot(plot, draw, frame)


def _refuse(cause: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"--{name}: {cause}")


def _typed(stacks: str | None, actions: str | None, board: str | None, rules: dict[str, Any]) -> "Situation":
    import holdem_lab as hl

    _refuse("is for whole tournaments; --stacks lists the players", stack=rules.get("stack"), seats=rules.get("seats"))
    if stacks is None:
        raise InputError("give --stacks, such as 5000,3000,1500, or take a decision from a run with --hand")
    stakes = {name: rules.pop(name) for name in _STAKES if name in rules}
    chips, onward = listed_stacks("--stacks", stacks), hl.Rules(**rules)
    return hl.Situation(chips, **stakes, actions=actions or "", board=board or "", rules=onward)


def _recorded(
    words: list[str] | None, place: tuple[int, int, int], seed: int, encoding: str | None, rules: Any
) -> "Situation":
    import holdem_lab as hl
    from holdem_lab.engine.setup import MAX_TOURNAMENTS

    if saved := saved_source(words, None, None, {}, encoding):
        return hl.Run(saved).situation(*place, rules=rules or None)
    return hl.Run(described_source(words, seed, None, rules, range(MAX_TOURNAMENTS))).situation(*place)


def _ranges(words: list[str] | None) -> dict[str, str] | str | None:
    if not words or (len(words) == 1 and "=" not in words[0]):
        return words[0] if words else None
    ranges: dict[str, str] = {}
    for word in words:
        who, equals, text = word.rpartition("=")
        if not equals or who in ranges:
            raise InputError(f"--range: {shown(word)}: give each opponent once, with a range, such as BTN=QQ+,AK")
        ranges[who] = text
    return ranges


def _print_situation(spot: "Situation", form: Format) -> None:
    if form is Format.TABLE:
        print(spot)
    else:
        print_result(form, Section("players", "", spot.to_frame()), facts={"situation": str(spot)})
