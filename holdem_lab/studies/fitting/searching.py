"""Searches for the profile whose choices are nearest to a player's."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.policy import Policy
from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.game.table import PREFLOP
from holdem_lab.reading.reader import READING_PARAMETERS
from holdem_lab.studies.fitting.chances import SIZE_MISSED, Judge
from holdem_lab.studies.keeping.ledger import once
from holdem_lab.studies.search import Bounds, Search
from holdem_lab.support.progress import Advance


class _Stage(NamedTuple):
    reads: bool  # whether it changes how ranges are read, which takes new rollouts for each candidate, or all the rest
    candidates: int
    generations: int
    reach: float  # how far it may move a parameter, as a share of its range


_STAGES = (_Stage(False, 32, 60, 1.0), _Stage(True, 10, 14, 0.5), _Stage(False, 32, 50, 0.25))
STEPS = sum(stage.generations for stage in _STAGES) + 1
# The loss is in units of which a wrong choice costs 2.
_WRONG_SIZE = 0.5  # the most that a raise of another size costs
_WRONG_FREQUENCY = 5.0  # for each decision in a kind of spot, times the square of the error in a frequency there
_STRAYING = 20.0  # times the square of a parameter's move, as a share of its range
_WORTH_A_CHANGE = 4.0
_DRAWS_TO_JUDGE = 3


class Searcher:
    def __init__(self, judge: Judge, seed: int) -> None:
        self._judge, self._seed, self._draws = judge, seed, count()
        table = judge.sample.moments["spot"]["table"]
        self._taken = np.eye(len(CHOICE_KINDS), dtype=np.float32)[judge.sample.taken, None]
        kind_of_spot = 2 * (table["street"] > PREFLOP) + (table["raises"] > 0)
        self._spots = [kind_of_spot == each for each in np.unique(kind_of_spot)]

    def fitted(self, shipped: Sequence[Policy], advance: Advance) -> tuple[Policy, Policy]:
        """The one of `shipped` that the search starts from, and what it finds."""
        best = start = shipped[int(self._losses(shipped, next(self._draws)).argmin())]
        bounds = {name: each.bounds for name, each in start.parameters().items() if each.is_tuned and each.bounds}
        origin, (low, high) = _values(start, bounds), np.array(list(bounds.values())).T
        for number, stage in enumerate(_STAGES):
            search = Search(best, _within_reach(best, bounds, stage), stage.candidates, self._seed + number)
            for _ in range(stage.generations):
                candidates = search.propose()
                moves = (np.array([_values(each, bounds) for each in candidates]) - origin) / (high - low)
                losses = self._losses(candidates, next(self._draws)) + _STRAYING * (moves**2).sum(axis=1)
                search.learn((-losses).tolist())
                advance(1)
            best = search.centre
        best = self._without_idle_changes(start, best, bounds)
        advance(1)
        return start, best

    def _losses(self, profiles: Sequence[Policy], draw: int) -> NDArray[np.float64]:
        return once(("losses", profiles, draw), lambda: [self._judged(profiles, draw)])[0]

    def _judged(self, profiles: Sequence[Policy], draw: int) -> NDArray[np.float64]:
        """Brier's score, by which a profile does best to mix as the player does, and then sizes and frequencies."""
        chances = self._judge.chances(profiles, draw)
        errors = chances[..., :SIZE_MISSED] - self._taken
        losses = (errors * errors).sum(axis=0, dtype=float).sum(axis=1)
        losses += _WRONG_SIZE * chances[..., SIZE_MISSED].sum(axis=0, dtype=float)
        for rows in self._spots:
            losses += _WRONG_FREQUENCY * (errors[rows].sum(axis=0, dtype=float) ** 2).sum(axis=1) / rows.sum()
        return losses

    def _without_idle_changes(self, start: Policy, best: Policy, bounds: Bounds) -> Policy:
        """A parameter that the hands say little about only drifts in a search, so it is put back."""
        usual = start.values(bounds)
        costs = dict(zip(usual, self._mean_losses([best.changed({name: usual[name]}) for name in usual]), strict=True))
        undone = [best]
        for name in sorted(costs, key=costs.__getitem__):
            undone.append(undone[-1].changed({name: usual[name]}))
        return undone[int((self._mean_losses(undone) - _WORTH_A_CHANGE * np.arange(len(undone))).argmin())]

    def _mean_losses(self, profiles: Sequence[Policy]) -> NDArray[np.float64]:
        return np.mean([self._losses(profiles, next(self._draws)) for _ in range(_DRAWS_TO_JUDGE)], axis=0)


def _values(bot: Policy, bounds: Bounds) -> NDArray[np.float64]:
    record = bot.record()
    return np.array([record[name] for name in bounds])


def _within_reach(bot: Policy, bounds: Bounds, stage: _Stage) -> Bounds:
    values = bot.values(bounds)
    return {
        name: (max(values[name] - reach, low), min(values[name] + reach, high))
        for name, (low, high) in bounds.items()
        if (name in READING_PARAMETERS) == stage.reads
        for reach in [round(stage.reach * (high - low), None if isinstance(values[name], int) else 4)]
    }
