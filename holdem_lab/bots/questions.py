"""What Python may ask of the compiled bots."""

from holdem_lab.bots.decide import ROLLOUT_STREAM, decide
from holdem_lab.bots.strategy import Decision
from holdem_lab.reading.ranges import forget_ranges, read_equity
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.compiling.streams import substream


@kernel
def decision_in(spot: One, mind: One, charts: One, strategy: One, holding: int, key: int) -> Decision:
    """The decision that the strategy would have made in play."""
    forget_ranges(mind[0])
    return decide(spot[0], mind[0], charts[0], strategy[0], holding, key)


@kernel
def equity_in(spot: One, mind: One, charts: One, reader: One, holding: int, key: int) -> float:
    """The equity that the reader would have estimated in play, from the same rollouts."""
    forget_ranges(mind[0])
    return read_equity(spot[0], mind[0], charts[0], reader[0], holding, substream(key, ROLLOUT_STREAM))
