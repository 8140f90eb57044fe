"""The legal choices of the player to act, for Python."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.game.betting import max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.support.kernel import kernel

# The seat, the chips to call, whether a raise is legal, and the least and the most to raise to.
Legal = tuple[int, int, bool, int, int]


@kernel
def legal_choices(tables: NDArray[np.void]) -> Legal:
    """The table comes in an array of one, which is far quicker to pass in than a record."""
    table = tables[0]
    seat = table["to_act"]
    return seat, to_call(table, seat), may_raise(table, seat), min_raise_to(table, seat), max_raise_to(table, seat)


def legal_text(legal: Legal) -> str:
    """As a bot's author would write them."""
    _, owed, can_raise, least, most = legal
    call = f"CALL (for {owed})" if owed else "CALL (a check)"
    if not can_raise:
        return f"FOLD and {call}"
    return f"FOLD, {call} and raise_to({least})" + (f" up to raise_to({most})" if most > least else "")
