"""`holdem-lab play`."""

from typing import Annotated, Any

import typer

from holdem_lab.cli.options import BotsArgument, whole_option
from holdem_lab.cli.rule_options import with_rule_options
from holdem_lab.support.errors import InputError, whole_number

commands = typer.Typer()
MOST_OPPONENTS = 5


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
    from holdem_lab.cli.game import play_games
    from holdem_lab.runs.live import live_setup

    policies = lineup(bots or None)
    if opponents is not None:
        seats = whole_number("opponents", opponents, 1, MOST_OPPONENTS) + 1
        if rules.setdefault("seats", seats) != seats:
            raise InputError(f"seats: you and your opponents take {seats}, not {rules['seats']}; leave out --seats")
    whole_number("seats", rules.setdefault("seats", min(len(policies), MOST_OPPONENTS) + 1), 2, MOST_OPPONENTS + 1)
    play_games(live_setup(policies, rules, seed))
