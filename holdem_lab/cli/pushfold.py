"""`holdem-lab pushfold`."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from holdem_lab.cli.options import Format, FormatOption
from holdem_lab.cli.output import Section, print_result
from holdem_lab.cli.saving import PlotOption, check_outputs, save_grids
from holdem_lab.support.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def pushfold(
    depth: Annotated[float, typer.Option(help="The shorter stack before posting, in big blinds.")] = 10,
    ante: Annotated[float, typer.Option(help="Each player's ante, in big blinds.")] = 0,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot", help="A profile to measure: ada, bold.toml or ada:push_width=0.9; repeatable.  [default: the five]"
        ),
    ] = None,
    losses: Annotated[bool, typer.Option(help="Measure the profiles' own ranges against a best response.")] = True,
    out: Annotated[Path | None, typer.Option(help="Write both ranges to this CSV file.")] = None,
    plot: PlotOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Solve heads-up push/fold, and measure the profiles by it."""
    from holdem_lab.odds.hand_tables import write_table
    from holdem_lab.odds.push_fold import push_fold, share_played

    losses = losses and form is not Format.CSV
    if bots and not losses:
        raise InputError("--bot asks for losses, which --no-losses and --format csv leave out; use a table or json")
    check_outputs(out, plot)
    solved = push_fold(depth, ante)
    measured = [_losses(depth, ante, bots)] if losses else []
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


def _losses(depth: float, ante: float, bots: list[str] | None) -> Section:
    from holdem_lab.bots.heuristic.profile import PERSONALITIES
    from holdem_lab.studies.push_fold_losses import push_fold_losses

    title = "Big blinds a hand that each profile's own ranges lose to a best response"
    table = push_fold_losses(depth, ante, bots or PERSONALITIES)
    return Section("losses", title, table, {"pushed": ".1%", "called": ".1%"})


def _grid(frequencies: "pd.Series") -> str:
    from holdem_lab.cards.holdings import GRID_SIZE

    cells = [" ." if share == 0 else hand if share == 1 else f"{hand}*" for hand, share in frequencies.items()]
    rows = (cells[start : start + GRID_SIZE] for start in range(0, len(cells), GRID_SIZE))
    return "\n".join("".join(f"{cell:5}" for cell in row).rstrip() for row in rows)
