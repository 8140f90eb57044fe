"""`holdem-lab pushfold`."""

import textwrap
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from holdem_lab.cli.options import Format, FormatOption, JobsOption, SeedOption
from holdem_lab.cli.output import print_display, print_result
from holdem_lab.cli.rule_options import listed_numbers
from holdem_lab.cli.saving import PlotOption, check_outputs, save_grids, save_plot
from holdem_lab.support.display import Section
from holdem_lab.support.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def _option(meaning: str, *names: str) -> Any:
    return typer.Option(*names, help=meaning, show_default=False)


def pushfold(
    context: typer.Context,
    *,
    depth: Annotated[
        float, typer.Option(help="Heads-up in chips: the shorter stack before posting, in big blinds.")
    ] = 10,
    stacks: Annotated[
        str | None, _option("Instead: 2 to 10 stacks in big blinds, in the order of acting, with the blinds last.")
    ] = None,
    payouts: Annotated[
        str | None, _option("With --stacks: the prizes still to be won, such as 50,30,20.  [default: winner takes all]")
    ] = None,
    ante: Annotated[float, typer.Option(help="Each player's ante, in big blinds.")] = 0,
    big_blind_ante: Annotated[
        bool | None, _option("With --stacks: the big blind pays one ante for the table.", "--big-blind-ante")
    ] = None,
    exploitability: Annotated[
        float | None, _option("With --stacks: the share of the prizes left for any player to gain.  [default: 0.0001]")
    ] = None,
    position: Annotated[str | None, _option("With --stacks: show only this player's decisions, such as BB.")] = None,
    after: Annotated[str | None, _option("With --stacks: show only those after these all-ins, such as CO,BTN.")] = None,
    bots: Annotated[
        list[str] | None,
        _option(
            "A bot to measure: ada, shark, bold.toml, my_bot.py:play or ada:push_width=0.9; repeatable.  "
            "[default: the five]",
            "--bot",
        ),
    ] = None,
    losses: Annotated[
        bool, _option("Measure what the bots' own ranges lose.  [default: on; off with --stacks]")
    ] = True,
    out: Annotated[Path | None, typer.Option(help="Write the ranges to this CSV file.")] = None,
    plot: PlotOption = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Solve push/fold, heads-up or for any stacks and payouts, and measure bots by it."""
    from holdem_lab.bots.heuristic.profile import PERSONALITIES

    losses = losses and form is not Format.CSV and (stacks is None or bool(bots) or _was_typed(context, "losses"))
    if bots and not losses:
        raise InputError("--bot asks for losses, which --no-losses and --format csv leave out; use a table or json")
    check_outputs(out, plot)
    measured = bots or list(PERSONALITIES) if losses else []
    prizes = None if payouts is None else listed_numbers("--payouts", payouts)
    game = {"payouts": prizes, "big_blind_ante": big_blind_ante, "exploitability": exploitability}
    if stacks is None:
        for name, value in (game | {"position": position, "after": after}).items():
            if value is not None:
                raise InputError(f"--{name.replace('_', '-')}: needs --stacks, such as 10,20,30")
        _heads_up(depth, ante, measured, seed, (out, plot), form)
        return
    if _was_typed(context, "depth"):
        raise InputError("--depth: is for heads-up in chips; leave it out, as --stacks gives each player's")
    given: dict[str, Any] = {name: value for name, value in game.items() if value is not None}
    depths = listed_numbers("--stacks", stacks, may_be_thousands=False)  # in big blinds, 5,100 is two stacks
    given |= {"stacks": depths, "ante": ante, "seed": seed, "jobs": jobs}
    _any_stacks(given, {"position": position, "after": after}, measured, (out, plot), form)


def _was_typed(context: typer.Context, option: str) -> bool:
    return getattr(context.get_parameter_source(option), "name", None) == "COMMANDLINE"


def _any_stacks(
    given: dict[str, Any], shown: dict[str, Any], bots: list[str], files: tuple[Path | None, Path | None], form: Format
) -> None:
    import holdem_lab as hl
    from holdem_lab.bots.lineup import lineup
    from holdem_lab.odds.push_fold.result import chosen_rows
    from holdem_lab.odds.tables.hand_tables import write_table
    from holdem_lab.studies.push_fold_display import by_hand, equilibrium_display
    from holdem_lab.studies.push_fold_losses import losses_in

    (out, plot), policies = files, lineup(bots) if bots else ()
    if any(value is not None for value in shown.values()):  # a rough solution shows a wrong name at once
        rough: dict[str, Any] = given | {"exploitability": 1, "progress": False}
        chosen_rows(hl.push_fold_icm(**rough), **shown)
    solved = hl.push_fold_icm(**given)
    losses = losses_in(solved, policies, given["seed"], True) if policies else None
    print_display(partial(equilibrium_display, solved, losses=losses, **shown), form, losses)
    if out:
        write_table(by_hand(solved, **shown), out)
    save_plot(plot, "push_fold", solved, **shown)


def _heads_up(
    depth: float, ante: float, bots: list[str], seed: int, files: tuple[Path | None, Path | None], form: Format
) -> None:
    from holdem_lab.odds.push_fold.in_chips import push_fold, share_played
    from holdem_lab.odds.tables.hand_tables import write_table

    out, plot = files
    solved = push_fold(depth, ante)
    measured = [_losses(depth, ante, bots, seed)] if bots else []
    hands = solved.push.to_frame().join(solved.call)
    pushed, called = share_played(solved.push), share_played(solved.call)
    stakes = f"at {depth:g} big blinds" + (f", ante {ante:g}" if ante else "")
    panels = {
        f"The small blind pushes {pushed:.1%} {stakes}": solved.push,
        f"The big blind calls {called:.1%} {stakes}": solved.call,
    }
    if out:
        write_table(hands, out)
    if plot:
        save_grids(plot, panels, number_format=".0%", limits=(0, 1))
    if form is Format.TABLE:
        for (title, frequencies), text in zip(panels.items(), (solved.push_range, solved.call_range), strict=True):
            print(title, textwrap.fill(text, 80, break_on_hyphens=False), "", _grid(frequencies), "", sep="\n")
        print(f"The small blind's value is {solved.value:+z.5f} big blinds a hand. A * marks a hand played in part.")
        if measured:
            print()
            print_result(form, *measured)
    else:
        facts = {"depth": depth, "ante": ante, "value": solved.value, "pushed": pushed, "called": called}
        facts_in_words = {"push_range": solved.push_range, "call_range": solved.call_range}
        print_result(form, Section("hands", "", hands), *measured, facts=facts | facts_in_words)


def _losses(depth: float, ante: float, bots: list[str], seed: int) -> Section:
    from holdem_lab.studies.push_fold_losses import push_fold_losses

    title = "Big blinds a hand that each bot's own ranges lose to a best response"
    table = push_fold_losses(depth, ante, bots, seed=seed)
    return Section("losses", title, table, {"pushed": ".1%", "called": ".1%"})


def _grid(frequencies: "pd.Series") -> str:
    from holdem_lab.cards.holdings import GRID_SIZE

    cells = [" ." if share == 0 else hand if share == 1 else f"{hand}*" for hand, share in frequencies.items()]
    rows = (cells[start : start + GRID_SIZE] for start in range(0, len(cells), GRID_SIZE))
    return "\n".join("".join(f"{cell:5}" for cell in row).rstrip() for row in rows)
