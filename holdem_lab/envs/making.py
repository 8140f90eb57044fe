"""Checks an environment's arguments, and seats its agents. Nothing here needs Gymnasium or PettingZoo."""

from dataclasses import replace

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import OpenSeat, Policy
from holdem_lab.engine.rewards import REWARDS, Agents
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.support.errors import InputError, one_of, shown, yes_or_no

RENDER_MODES = ["ansi", "human"]


class _RenderModeError(InputError, TypeError):
    """Stable-Baselines3 asks for "rgb_array", and tries again without it only after a `TypeError`."""


def game_for_one(field: object, rules: object, reward: object, adjust: object, equity: object) -> tuple[Setup, Agents]:
    """The draw is `simulate`'s if that seats everyone once. If not, the agent is seated as a study's candidate is."""
    bots = lineup(field, "field")
    rules = seated_rules(rules, len(bots) + 1, "field: with the agent,")
    setup, agents = game_of(bots, ["agent"], rules, reward, adjust, equity)
    return replace(setup, pin_last=setup.seats != len(setup.bots)), agents


def checked_render_mode(render_mode: object) -> str | None:
    try:
        return None if render_mode is None else one_of("render_mode", render_mode, RENDER_MODES)
    except InputError as error:
        raise _RenderModeError(str(error)) from None


def game_of(
    bots: tuple[Policy, ...], names: list[str], rules: Rules, reward: object, adjust: object, equity: object
) -> tuple[Setup, Agents]:
    if taken := next((bot.name for bot in bots if bot.name in names), None):
        raise InputError(f"field: the name {shown(taken)} is kept for an agent; give that bot another")
    setup = checked_setup((*bots, *map(OpenSeat, names)), rules=rules, luck=yes_or_no("adjust", adjust))
    if rules.reset_stacks and reward == "icm":
        raise InputError('reward: "icm" has no meaning in a match, where each hand pays its winnings; leave it out')
    return setup, Agents(len(names), yes_or_no("equity", equity), REWARDS.index(one_of("reward", reward, REWARDS)))
