"""The way into the engine for batches that come back to Python at every decision."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.engine.machine import advance
from holdem_lab.support.kernel import kernel


@kernel
def resume(
    state: NDArray[np.void],
    mind: NDArray[np.void],
    luck_scratch: NDArray[np.void],
    charts: NDArray[np.void],
    strategies: NDArray[np.void],
    levels: NDArray[np.void],
    standings: NDArray[np.void],
    hands: NDArray[np.void],
    player_hands: NDArray[np.void],
    actions: NDArray[np.void],
    steps: int,
) -> int:
    """`advance`, with each record in an array of one. Numba takes twenty times as long to pass in a bare record."""
    return advance(
        state[0],
        mind[0],
        luck_scratch[0],
        charts[0],
        strategies,
        levels,
        standings,
        hands,
        player_hands,
        actions,
        steps,
    )
