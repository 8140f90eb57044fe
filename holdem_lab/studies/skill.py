"""How much a bot's chips are worth: the chip model counts a better player's several times over."""

import math

import numpy as np

from holdem_lab.engine.score import chips_per_point
from holdem_lab.game.rules import Rules
from holdem_lab.odds.icm import icm

_LEAST, _MOST = 0.1, 10.0
_SMALL_SHARE, _FLATTEST = 0.01, 0.1


def skill_for(prize: float, rules: Rules) -> float:
    """The multiple at which a player's starting stack, in a seat at random, is worth this share of the prizes.

    In a match a chip is worth the same to everyone.
    """
    if rules.reset_stacks:
        return 1.0
    from scipy.optimize import brentq

    assert rules.seats is not None
    stacks, seats = np.broadcast_to(np.asarray(rules.stack, dtype=float), rules.seats), np.eye(rules.seats)

    def excess(log_skill: float) -> float:
        shares = [icm(stacks * np.exp(log_skill * seat), rules.payouts) @ seat for seat in seats]
        return float(np.mean(shares)) - prize

    least, most = math.log(_LEAST), math.log(_MOST)
    if excess(least) >= 0 or excess(most) <= 0:
        return _LEAST if excess(least) >= 0 else _MOST
    return math.exp(brentq(excess, least, most, xtol=1e-4))


def chip_worth(rules: Rules) -> float:
    """The share of the prizes that one more chip is worth among equal stacks, or near that where prizes are flat.

    In a match it is the bb/100 of a session.
    """
    if rules.reset_stacks:
        return 1 / chips_per_point(rules)
    assert rules.seats is not None
    stacks = np.full(rules.seats, np.mean(rules.stack))
    moved = stacks + _SMALL_SHARE * stacks * (np.eye(rules.seats)[0] - np.eye(rules.seats)[1])
    slope = (icm(moved, rules.payouts)[0] - 1 / rules.seats) / (_SMALL_SHARE / rules.seats)
    return max(float(slope), _FLATTEST) / float(stacks.sum())
