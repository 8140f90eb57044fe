"""`solve` and `best_action`: the exact figures of the dealer game, and what to do with any cards."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.deck import card_text, mask_of, parse_cards
from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_OF, STARTING_HAND_OF
from holdem_lab.casino.best_play import best_play
from holdem_lab.casino.rules import ANTE, ANTE_RULES, FLOP_SIZE, TURN_SIZE, checked_rule
from holdem_lab.odds.equity.calculator import equity
from holdem_lab.odds.equity.matchup import Cards
from holdem_lab.odds.tables.preflop_table import hand_index
from holdem_lab.support.errors import InputError, yes_or_no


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


def best_action(cards: Cards, board: Cards = "", ante_pays: str = "straight") -> str:
    """The best action with two cards: "bet" or "fold" with no board, and "bet" or "check" on three or four cards.

    With no board it needs the solved game, which takes some seconds the first time.

    >>> best_action("AhKh", "Kd 7c 2s")
    'bet'
    """
    rule, hole, shared = checked_rule(ante_pays), parse_cards(cards), parse_cards(board)
    if len(hole) != 2:
        raise InputError(f"cards: the player holds 2 cards, not {len(hole)}")
    if len(shared) not in (0, FLOP_SIZE, TURN_SIZE):
        raise InputError(f"board: the player decides on 0, 3 or 4 cards, not {len(shared)}")
    mask_of(hole + shared)
    if not shared:
        return "fold" if best_play().folds(rule)[STARTING_HAND_OF[HOLDING_OF[hole[0], hole[1]]]] else "bet"
    player_wins, dealer_wins = equity([card_text(hole), "random"], card_text(shared), exact=True)["win"]
    return "bet" if player_wins > dealer_wins else "check"
