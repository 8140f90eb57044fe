"""Who sits where."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.support.compiling.kernel import compiled
from holdem_lab.support.compiling.streams import random_below


@compiled
def draw_seats(seating: NDArray[np.int64], seats: int, bots: int, key: int) -> None:
    """Fills the first `seats` of `seating` with bots' numbers. Nobody sits twice until everyone has a seat."""
    number = filled = 0
    while filled < seats:
        bot = random_below(key, number, bots)
        is_seated = False
        for seat in range(filled):
            is_seated |= seating[seat] == bot
        if filled >= bots or not is_seated:
            # Swapping each newcomer with a random seat so far shuffles the table as it fills.
            seat = random_below(key, number + 1, filled + 1)
            seating[filled] = seating[seat]
            seating[seat] = bot
            filled += 1
        number += 2
