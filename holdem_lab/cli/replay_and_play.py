"""`holdem-lab replay` and `play`: one tournament, hand by hand."""

from pathlib import Path
from typing import Annotated, Any

import typer

from holdem_lab.cli.options import BotsArgument, EncodingOption, PreflopTableOption, whole_option
from holdem_lab.cli.rule_options import with_rule_options
from holdem_lab.cli.run_options import RunArgument, RunSeedOption, described_source, saved_source
from holdem_lab.cli.saving import check_outputs
from holdem_lab.support.errors import InputError, whole_number
from holdem_lab.support.text import printable

commands = typer.Typer()
MOST_OPPONENTS = 5


@commands.command(epilog="Example: holdem-lab replay --seed 1 --tournament 63 --hand 12")
@with_rule_options
def replay(
    *,
    run: RunArgument = None,
    tournament: Annotated[int, whole_option(help="Its number, from 0.")] = 0,
    hand: Annotated[int | None, whole_option(help="Show only this hand, from 0.", show_default=False)] = None,
    step: Annotated[
        int | None, whole_option(help="Open the page at this decision of the hand, from 0.", show_default=False)
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write an HTML page, with a table to step through, instead.")] = None,
    seed: RunSeedOption = None,
    preflop_table: PreflopTableOption = None,
    encoding: EncodingOption = None,
    rules: Any,
) -> None:
    """Show one tournament hand by hand, with each bot's reasons."""
    from holdem_lab.engine.setup import MAX_TOURNAMENTS
    from holdem_lab.runs.replay import replay as replay_of

    if step is not None and (hand is None or out is None):
        raise InputError("--step: opens a page at one decision of a hand, so give --hand and --out too")
    check_outputs(out, None)
    described = run, seed, preflop_table, rules
    source = saved_source(*described, encoding) or described_source(*described, range(MAX_TOURNAMENTS))
    shown = replay_of(source, tournament)
    shown = shown if hand is None else shown.hand(hand, step)
    if out is None:
        print(shown)
    else:
        shown.to_html(out)
        print(f"Wrote {printable(str(out))}")


@commands.command(epilog="Example: holdem-lab play --opponents 3 --seed 7")
@with_rule_options
def play(
    *,
    bots: BotsArgument = None,
    opponents: Annotated[
        int | None,
        whole_option(help="How many of the bots to draw, 1 to 5.  [default: all, up to 5]", show_default=False),
    ] = None,
    seed: Annotated[int, whole_option(help="The same seed and the same choices give the same game.")] = 0,
    rules: Any,
) -> None:
    """Play a sit-and-go yourself, against one to five bots."""
    from holdem_lab.bots.lineup import lineup
    from holdem_lab.cli.terminal import play_games
    from holdem_lab.runs.live import live_setup

    policies = lineup(bots or None)
    if opponents is not None:
        seats = whole_number("opponents", opponents, 1, MOST_OPPONENTS) + 1
        if rules.setdefault("seats", seats) != seats:
            raise InputError(f"seats: you and your opponents take {seats}, not {rules['seats']}; leave out --seats")
    whole_number("seats", rules.setdefault("seats", min(len(policies), MOST_OPPONENTS) + 1), 2, MOST_OPPONENTS + 1)
    play_games(live_setup(policies, rules, seed))
