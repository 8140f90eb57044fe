"""With two players no card is folded and worth is linear in chips, so the heads-up matrix gives the tally exactly."""

import numpy as np

from holdem_lab.odds.push_fold.game import Floats, PushFoldGame
from holdem_lab.odds.push_fold.outcomes import change_in_worth, known_outcomes, new_ledger, outcome_of
from holdem_lab.odds.push_fold.tally import HAND_CHANCES, Tally
from holdem_lab.odds.tables.heads_up import heads_up_matrix, matchup_counts

OPENING, WALK, CALLING = 1, 2, 3  # the lines


class HeadsUp:
    """Payoffs are the button's, and the big blind's are their opposite."""

    def __init__(self, game: PushFoldGame) -> None:
        ledger = new_ledger(game)[0]

        def worth(values: dict[int, int]) -> float:
            return float(change_in_worth(ledger, known_outcomes(game), outcome_of(ledger, values), 0))

        self._asked = game.decisions
        self._folded, self._stolen = worth({1: 0}), worth({0: 0})
        lost, won = worth({0: 0, 1: 1}), worth({0: 1, 1: 0})
        showdowns = lost + (won - lost) * heads_up_matrix().to_numpy()
        self._against = matchup_counts() / matchup_counts().sum(axis=1, keepdims=True)
        self._as_button, self._as_big_blind = self._against * showdowns, self._against * -showdowns.T

    def tally(self, ranges: Floats, deals: int) -> Tally:
        """What that many deals give on average."""
        push, call = ranges[OPENING], ranges[CALLING]
        folding = np.array([self._folded * (OPENING in self._asked), -self._stolen * (CALLING in self._asked)])
        gained, seen = np.zeros((2, *ranges.shape))
        seen[OPENING], seen[WALK], seen[CALLING] = 1, self._against @ (1 - push), self._against @ push
        gained[OPENING] = self._as_button @ call + self._against @ (1 - call) * self._stolen - folding[0]
        gained[WALK] = seen[WALK] * -self._folded
        gained[CALLING] = self._as_big_blind @ push - seen[CALLING] * folding[1]
        return Tally(deals * gained, deals * seen, deals * folding * [1, HAND_CHANCES @ push])
