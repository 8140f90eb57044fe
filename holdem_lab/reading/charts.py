"""The preflop table in the form that bots look hands up in, and the widths of preflop ranges."""

from typing import TYPE_CHECKING

import numpy as np

from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_COUNT, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.support.compiling.kernel import One, Record, inlined
from holdem_lab.support.compiling.lanes import FULL, WIDTH

if TYPE_CHECKING:
    import pandas as pd

# Room for every holding in whole vectors, and for a vector stored at the last holding.
HOLDING_ROOM = (HOLDING_COUNT // WIDTH + 2) * WIDTH

# The spots that the profiles' width parameters are stated for.
REFERENCE_OPPONENTS = 3
REFERENCE_PUSH_RISK = 10 / 1.5  # 10 big blinds, for the two blinds

CHARTS = np.dtype(
    [
        # By the number of opponents left. Strength is the share of holdings that rank lower, out of FULL.
        ("strength", np.uint16, (MAX_SEATS, HOLDING_ROOM)),
        ("equity", np.float64, (MAX_SEATS, len(STARTING_HANDS))),
    ],
    align=True,
)
Charts = Record


def make_charts(table: "pd.DataFrame") -> One:
    """Against n opponents, the ranking against one counts 1/n and the ranking against three the rest."""
    made = np.zeros(1, dtype=CHARTS)
    charts = made[0]
    rank_1, rank_3 = table[["rank_1", "rank_3"]].to_numpy(np.int64).T
    equity_1, equity_3 = table[["equity_1", "equity_3"]].to_numpy().T
    for opponents in range(1, MAX_SEATS):
        order = np.lexsort((rank_3, rank_1 + (opponents - 1) * rank_3))
        better = np.empty(len(order), dtype=np.int64)  # counted in half holdings, to the middle of each hand's own
        better[order] = 2 * np.cumsum(COMBINATIONS[order]) - COMBINATIONS[order]
        charts["strength"][opponents, :HOLDING_COUNT] = (FULL - better * FULL // (2 * HOLDING_COUNT))[STARTING_HAND_OF]
        charts["equity"][opponents] = (equity_1 + (opponents - 1) * equity_3) / opponents
    return made


@inlined
def narrowed(share: float, factor: float) -> float:
    """`share` with its odds divided by `factor`, so that it stays between 0 and 1."""
    return share / (share + (1 - share) * factor)


@inlined
def push_share(width: float, caution: float, risk: float, opponents: int) -> float:
    """The share of hands worth an all-in of `risk` times the pot. This shape follows the equilibrium's."""
    return narrowed(width, risk / REFERENCE_PUSH_RISK * (1 + caution * (opponents - 1)))
