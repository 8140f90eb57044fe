"""What fresh deals say of a set of ranges: the prizes, each hand's gain, and the exploitability, all with errors."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from holdem_lab.odds.push_fold.game import Floats, PushFoldGame, player_of
from holdem_lab.odds.push_fold.tally import HAND_CHANCES, Tally, free_share

GROUPS = 32  # of deals; how far they differ gives every error
_FEWEST_DEALS = 400  # for each hand on a line: its gain is then known to about a twentieth of what is at stake
_FIRST_TURN = 1  # the line that every deal reaches
Estimate = tuple[Floats, Floats]  # values and their standard errors


class Evidence:
    """Its tables have a row for each of the game's `decisions`, and a column for each starting hand."""

    def __init__(self, game: PushFoldGame, ranges: Floats, groups: Iterable[Tally], deals: int) -> None:
        """There are `deals` in each group."""
        self.game, self.shares, self._deals = game, ranges[game.decisions], deals
        self._players = np.array([player_of(line) for line in game.decisions], dtype=np.int64)
        unasked = np.setdiff1d(np.arange(1, len(ranges)), game.decisions)
        owners = [player_of(line) for line in unasked.tolist()]
        gained, seen, unchosen, counted = [], [], [], 0.0
        for tally in groups:
            gained.append(tally.gained[game.decisions] / deals)
            seen.append(tally.seen[game.decisions] / deals)
            counted += float(_over_hands(tally.seen[_FIRST_TURN])) / deals
            forced = np.bincount(owners, _over_hands(tally.gained[unasked]), game.players)
            unchosen.append((tally.by_folding + forced) / deals)
        self._gained, self._seen, self._unchosen = np.array(gained), np.array(seen), np.array(unchosen)
        self._counted = counted  # the number of groups, but for the noise in which holdings were free

    def chances(self) -> Floats:
        """Of reaching each decision."""
        return np.minimum(_over_hands(self._seen.sum(axis=0)) / self._counted, 1)

    def too_rare(self) -> NDArray[np.bool_]:
        return self.chances() * GROUPS * self._deals * free_share(self.game) < _FEWEST_DEALS

    def gains(self) -> Estimate:
        """By playing each hand instead of folding it. One that was met in fewer than two groups has none."""
        seen = np.where((self._seen > 0).sum(axis=0) > 1, self._seen.mean(axis=0), np.nan)
        gains = self._gained.mean(axis=0) / seen
        return gains, _estimate(self._gained - gains * self._seen)[1] / seen

    def prizes(self) -> Estimate:
        """Each player's is measured by itself. What they lack of a sum of 1 is noise, shared out by variance."""
        changes = self._unchosen + self._added_by(self.shares)
        variances = changes.var(axis=0) + np.finfo(float).tiny
        changes -= changes.sum(axis=1, keepdims=True) * (variances / variances.sum())
        return _estimate(self.game.worth_before + changes)

    def gain_by(self, changes: Floats) -> Estimate:
        """What each player gains by adding `changes` to their shares, while the others keep to theirs."""
        return _estimate(self._added_by(changes))

    def exploitability(self) -> Estimate:
        """By player. A best response that is scored on the deals that chose it gains from their noise, and one scored
        on other deals loses by about as much. The truth lies between, so half the gap is part of the error.
        """
        total = self._gained.sum(axis=0)
        high, _ = self.gain_by((total > 0) - self.shares)
        low, se = self.gain_by((total - self._gained > 0) - self.shares)
        return np.maximum((high + low) / 2, 0), np.hypot(se, (high - low) / 2)

    def _added_by(self, shares: Floats) -> Floats:
        """By group and player."""
        by_line = _over_hands(self._gained * shares)
        return np.array([np.bincount(self._players, each, self.game.players) for each in by_line], dtype=float)


def _over_hands(values: Floats) -> Floats:
    return (values * HAND_CHANCES).sum(axis=-1)


def _estimate(groups: Floats) -> Estimate:
    return groups.mean(axis=0), (groups - groups[0]).std(axis=0, ddof=1) / np.sqrt(len(groups))
