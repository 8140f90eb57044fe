"""What one action says about the hand behind it."""

import math

from holdem_lab.game.betting import CALLED, CHECKED
from holdem_lab.game.table import PREFLOP
from holdem_lab.reading.charts import REFERENCE_OPPONENTS, narrowed, push_share
from holdem_lab.reading.reader import Reader
from holdem_lab.support.compiling.kernel import Record, compiled, inlined

_BLINDS = 1.5  # in big blinds: what a raise before the flop sets out to win


@compiled
def meaning_of(tell: Record, reader: Reader) -> tuple[float, float, float, float]:
    """The share of best holdings that the action marks out, then the weights kept inside it, outside it, and by draws.

    A bigger bet marks out fewer holdings. The weight outside shrinks faster still, so the range only gets stronger.
    """
    size_factor = _size_factor(tell["size"], reader)
    if tell["street"] == PREFLOP:
        share = _preflop_share(tell, reader)
    else:
        share = reader["read_call"] if tell["action"] == CALLED else reader["read_bet"]
        share *= size_factor
    if tell["action"] == CHECKED:
        return share, reader["read_check"], 1.0, 0.0
    for _ in range(tell["raises"] - (tell["action"] == CALLED)):
        share *= reader["read_raise"]
    draws = reader["read_draws"] * size_factor * (1.0 if tell["action"] == CALLED else share / reader["read_bet"])
    return share, 1.0, reader["read_bluffs"] * share * size_factor, 0.0 if tell["street"] == PREFLOP else draws


@inlined
def meaning_of_calling(size: float, raises: int, reader: Reader) -> tuple[float, float, float, float]:
    """The same for the holdings that would call a river bet made after `raises` others. No bluff is among them."""
    share = reader["read_call"] * _size_factor(size, reader)
    for _ in range(raises):
        share *= reader["read_raise"]
    return share, 1.0, 0.0, reader["read_draws"] * _size_factor(size, reader)


@inlined
def _size_factor(size: float, reader: Reader) -> float:
    return 1 - reader["read_size"] * size / (1 + size)


@inlined
def _preflop_share(tell: Record, reader: Reader) -> float:
    opponents = int(tell["opponents"])
    usual = reader["read_limp"] if tell["action"] == CALLED else reader["read_open"]
    deep = narrowed(usual, opponents / REFERENCE_OPPONENTS)
    if tell["action"] == CHECKED:
        return deep
    # Past a short stack, more chips say less and less: few players keep their very best hands for a huge bet.
    risked = min(tell["big_blinds"], math.sqrt(tell["big_blinds"] * max(reader["read_short"], 1.0)))
    pushed = push_share(reader["read_push"], reader["read_push_caution"], risked / _BLINDS, opponents)
    # A short stack has no smaller raise to make, so its all-in is wider than a deep stack's bet of the same size.
    if tell["all_in"] and tell["big_blinds"] <= reader["read_short"]:
        return pushed
    return min(deep, pushed)
