"""`solve`: the exact figures of the dealer game under best play."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.holdings import COMBINATIONS
from holdem_lab.casino.best_play import best_play
from holdem_lab.casino.rules import ANTE, ANTE_RULES, checked_rule
from holdem_lab.odds.tables.preflop_table import hand_index
from holdem_lab.support.errors import yes_or_no


@dataclass(frozen=True, eq=False)
class Solution:
    """The game under best play, in antes a round. `sd` is the standard deviation of a round's profit.

    `hands` has, by starting hand, `play_value` (the mean profit of playing on; a fold is -1) and `fold`.
    """

    ante_pays: str
    house_edge: float
    mean_stake: float
    sd: float
    hands: pd.DataFrame = field(repr=False)

    @property
    def return_to_player(self) -> float:
        """One less the house edge: the return for each ante, which is the figure that casinos advertise."""
        return 1 - self.house_edge


def solve(ante_pays: str = "straight", *, jobs: int | None = None, progress: bool = True) -> Solution:
    """Solves the game exactly. The ante pays on a win with at least `ante_pays`: "straight" or "flush".

    The first call takes some seconds, and later ones, for either rule, reuse its work.
    """
    rule = checked_rule(ante_pays)
    best = best_play(jobs, yes_or_no("progress", progress))
    folds = best.folds(rule)

    def mean(if_folded: float, if_played: NDArray[np.float64]) -> float:
        return float(np.average(np.where(folds, if_folded, if_played), weights=COMBINATIONS))

    profit = mean(-ANTE, best.profit[rule])
    return Solution(
        ANTE_RULES[rule],
        house_edge=-profit,
        mean_stake=mean(ANTE, best.stake),
        sd=(mean(ANTE**2, best.squared_profit[rule]) - profit**2) ** 0.5,
        hands=pd.DataFrame({"play_value": best.profit[rule], "fold": folds}, index=hand_index()),
    )
