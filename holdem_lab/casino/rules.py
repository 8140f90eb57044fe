"""The stakes and the pay table, in antes."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.evaluator import FLUSH, HALF_SHIFT, STRAIGHT
from holdem_lab.support.errors import one_of

ANTE, FLOP_BET, LATER_BET = 1, 2, 1
FLOP_SIZE, TURN_SIZE = 3, 4
ADVERTISED_RETURN = 0.98

# The two rules for the ante, and under each the lowest value of a winning hand for which it pays.
ANTE_RULES = ("straight", "flush")
LOWEST_PAID = (STRAIGHT << HALF_SHIFT, FLUSH << HALF_SHIFT)


def checked_rule(ante_pays: object) -> int:
    """The rule's index in ANTE_RULES."""
    return ANTE_RULES.index(one_of("ante_pays", ante_pays, ANTE_RULES))


def showdown_profit(
    player: NDArray[np.uint32], dealer: NDArray[np.uint32], bets: NDArray[np.int64], rule: int
) -> NDArray[np.int64]:
    """What the player gains, given both hands' values and the flop, turn and river bets together."""
    on_a_win = bets + ANTE * (player >= LOWEST_PAID[rule])
    return np.select([player > dealer, player < dealer], [on_a_win, -bets - ANTE], 0)
