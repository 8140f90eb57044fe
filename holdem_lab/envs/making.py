"""Checks an environment's arguments, and seats its agents. Nothing here needs Gymnasium or PettingZoo."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import Bots, OpenSeat, Policy
from holdem_lab.engine.rewards import REWARDS, Agents
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.game.table import MAX_SEATS, MIN_SEATS
from holdem_lab.support.errors import InputError, one_of, shown, whole_number, yes_or_no

if TYPE_CHECKING:
    from holdem_lab.envs.aec import SitAndGoAEC

RENDER_MODES = ["ansi", "human"]
_USUAL_SEATS = 6


def aec_env(
    seats: int | None = None,
    *,
    field: Bots | None = None,
    rules: Rules | None = None,
    reward: str = "prize",
    adjust: bool = False,
    equity: bool = True,
    render_mode: str | None = None,
) -> "SitAndGoAEC":
    """A PettingZoo environment for self-play, in which an episode is a tournament.

    The table has `seats`: six, unless `rules` says. Each bot of `field` takes one, and the agents "player_0",
    "player_1" and so on take the rest. The other arguments are those of `SitAndGo-v0`.
    """
    try:
        from holdem_lab.envs.aec import SitAndGoAEC
    except ModuleNotFoundError as error:
        if error.name not in ("gymnasium", "pettingzoo"):
            raise
        needs = f'aec_env needs {error.name}; install it with: pip install "holdem-lab[envs]"'
        raise ModuleNotFoundError(needs, name=error.name) from None
    count = _USUAL_SEATS if seats is None else whole_number("seats", seats, MIN_SEATS, MAX_SEATS)
    rules = seated_rules(rules, count)
    if seats is not None and rules.seats != count:
        raise InputError(f"seats: {count}, but the rules have {rules.seats}; leave one of them out")
    is_empty = field is None or (isinstance(field, list | tuple | Mapping) and not field)
    bots = () if is_empty else lineup(field, "field")
    names = [f"player_{number}" for number in range((rules.seats or count) - len(bots))]
    if not names:
        raise InputError(f"field: its {len(bots)} bots leave none of {rules.seats} seats for an agent; add seats")
    return SitAndGoAEC(*_game(bots, names, rules, reward, adjust, equity), checked_render_mode(render_mode))


def game_for_one(field: object, rules: object, reward: object, adjust: object, equity: object) -> tuple[Setup, Agents]:
    """The draw is `simulate`'s if that seats everyone once. If not, the agent is seated as a study's candidate is."""
    bots = lineup(field, "field")
    rules = seated_rules(rules, len(bots) + 1, "field: with the agent,")
    setup, agents = _game(bots, ["agent"], rules, reward, adjust, equity)
    return replace(setup, pin_last=setup.seats != len(setup.bots)), agents


def checked_render_mode(render_mode: object) -> str | None:
    return None if render_mode is None else one_of("render_mode", render_mode, RENDER_MODES)


def _game(
    bots: tuple[Policy, ...], names: list[str], rules: Rules, reward: object, adjust: object, equity: object
) -> tuple[Setup, Agents]:
    if taken := next((bot.name for bot in bots if bot.name in names), None):
        raise InputError(f"field: the name {shown(taken)} is kept for an agent; give that bot another")
    setup = checked_setup((*bots, *map(OpenSeat, names)), rules=rules, luck=yes_or_no("adjust", adjust))
    return setup, Agents(len(names), yes_or_no("equity", equity), REWARDS.index(one_of("reward", reward, REWARDS)))
