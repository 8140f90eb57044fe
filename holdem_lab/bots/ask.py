"""Puts one question to the compiled bots from Python."""

import numpy as np

from holdem_lab.bots.charts import Charts
from holdem_lab.bots.decide import decide
from holdem_lab.bots.reading import MIND, Mind, forget_ranges
from holdem_lab.bots.spot import Spot
from holdem_lab.bots.strategy import Decision, Strategy
from holdem_lab.support.kernel import kernel


def new_mind() -> Mind:
    """Scratch space for one thread."""
    return np.zeros(1, dtype=MIND)[0]


@kernel
def ask(spot: Spot, mind: Mind, charts: Charts, strategy: Strategy, holding: int, key: int) -> Decision:
    """What a profile or baseline would do as the player to act. The same key gives the answer given in play."""
    forget_ranges(mind)
    return decide(spot, mind, charts, strategy, holding, key)
