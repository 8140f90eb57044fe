"""The default profile's reading of an opponent's range."""

import numpy as np

from holdem_lab.bots.python.adviser import usual_reader
from holdem_lab.cards.holdings import HOLDING_COUNT
from holdem_lab.odds.notation import Weights
from holdem_lab.reading.ranges import new_mind, read_range
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.compiling.lock import call_in_turn


@kernel
def _read(spot: One, mind: One, reader: One, seat: int) -> None:
    read_range(spot[0], mind[0], reader[0], seat)


def usual_reading(spot: One, charts: One, seat: int) -> Weights:
    mind = new_mind(charts)
    call_in_turn(_read, spot.copy(), mind, usual_reader(), seat)
    return mind[0]["ranges"][seat]["weights"][:HOLDING_COUNT].astype(np.float64)
