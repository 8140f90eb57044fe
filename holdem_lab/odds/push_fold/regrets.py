"""Regret matching: each hand leans to the choice that it would have done better to make in the rounds so far."""

import numpy as np

from holdem_lab.odds.push_fold.game import Floats, PushFoldGame, player_of
from holdem_lab.odds.push_fold.tally import HANDS
from holdem_lab.odds.tables.preflop_table import preflop_table

# Until deals say otherwise, a hand is played if it has this equity against a random one: first in, after one all-in,
# and after more. The guess counts as a few deals, so it settles only lines that are hardly ever seen.
_GUESSED_EQUITY, _GUESS_IN_DEALS = (0.55, 0.65, 0.79), 0.5
_TRACE, _DECIMALS = 0.04, 2


class Regrets:
    """Later rounds count for more, since they answer better ranges."""

    def __init__(self, game: PushFoldGame) -> None:
        self._lines, self.rounds = game.decisions, 0
        needed = np.take(_GUESSED_EQUITY, [line.bit_count() - 1 for line in self._lines], mode="clip")
        at_stake = game.worth_before[[player_of(line) for line in self._lines]]
        self._guess = _GUESS_IN_DEALS * at_stake[:, None] * (preflop_table()["equity_1"].to_numpy() - needed[:, None])
        self.ranges = np.ones((1 << game.players, HANDS))  # for the next round, by line
        self.ranges[self._lines] = self._guess > 0
        self._regrets = np.zeros((2, *self._guess.shape))  # for not always playing, and for not always folding
        self._played, self._weight = np.zeros(self._guess.shape), 0.0

    def learn(self, gained: Floats) -> None:
        """`gained` is from a tally of `ranges`."""
        self.rounds += 1
        shares, gains = self.ranges[self._lines], self.rounds * (gained[self._lines] + self._guess)
        self._played += self.rounds**3 * shares
        self._weight += self.rounds**3
        latest = np.array([(1 - shares) * gains, -shares * gains])
        self._regrets += latest
        # The latest are counted again, as a forecast. Without it pushers and callers chase each other in circles.
        play, fold = np.maximum(self._regrets + latest, 0)
        self.ranges[self._lines] = np.divide(play, play + fold, out=shares, where=play + fold > 0)

    def answer(self) -> Floats:
        """The mean of the rounds' ranges, without the traces that early rounds leave."""
        ranges, mean = np.ones_like(self.ranges), self._played / self._weight
        ranges[self._lines] = np.where(abs(mean - 0.5) > 0.5 - _TRACE, mean.round(), mean.round(_DECIMALS))
        return ranges
