"""CMA-ES over a profile's parameters. It proposes profiles and learns from their scores; it plays nothing."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.heuristic.profile import Profile, bounds, profile
from holdem_lab.support.errors import InputError, whole_number

_FIRST_STEP = 0.15  # of each parameter's range
_DECIMALS = 4
_HOLDOUT_SHARE = 0.2
_USUAL_GENERATIONS, _FEWEST_GENERATIONS = 24, 3
_FEWEST_TOURNAMENTS = 10
MAX_BUDGET = 1_000_000_000


@dataclass(frozen=True)
class Plan:
    """How a budget is spent."""

    candidates: int  # in each generation
    tournaments: int  # for each candidate
    generations: int
    holdout: int  # for each of the two bots in the final comparison

    @property
    def per_generation(self) -> int:
        return self.candidates * self.tournaments


def plan_for(budget: object, parameter_count: int, tournaments: object) -> Plan:
    total = whole_number("budget", budget, 0, MAX_BUDGET)
    # More than CMA-ES's usual number: with noisy scores, many rough candidates beat a few precise ones.
    candidates = 2 * (5 + parameter_count // 2)
    holdout = int(total * _HOLDOUT_SHARE / 2)
    for_search = total - 2 * holdout
    if tournaments is None:
        each = max(for_search // (candidates * _USUAL_GENERATIONS), _FEWEST_TOURNAMENTS)
    else:
        each = whole_number("tournaments", tournaments, 2, MAX_BUDGET)
    least = math.ceil(_FEWEST_GENERATIONS * candidates * each / (1 - _HOLDOUT_SHARE))
    if total < least:
        raise InputError(
            f"budget: {total:,} tournaments are too few; {_FEWEST_GENERATIONS} generations of {candidates} candidates "
            f"with {each:,} tournaments each, and the check on unseen seeds, take at least {least:,}"
        )
    return Plan(candidates, each, for_search // (candidates * each), holdout)


class Search:
    """The same seed and the same scores give the same proposals, which is how a stored search resumes."""

    def __init__(self, start: Profile, parameters: Sequence[str], candidates: int, seed: int) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about its own plotting, which is not used
            import cma

        self._start, self._parameters = start, parameters
        self._low, self._high = np.array([bounds(name) for name in parameters], dtype=float).T
        point = (np.array([getattr(start, name) for name in parameters]) - self._low) / (self._high - self._low)
        generator = np.random.default_rng(seed)
        options = {
            "bounds": [0, 1],
            "popsize": candidates,
            "CMA_diagonal": True,  # a few noisy generations cannot learn a full covariance
            "CMA_mirrors": 0,
            "randn": lambda *shape: generator.standard_normal(shape),
            "seed": np.nan,  # leaves numpy's global generator alone
            "verbose": -9,
            "verb_log": 0,
            "signals_filename": "",
        }
        # CMA-ES needs two dimensions, so a lone parameter gets a companion that nothing reads.
        self._strategy = cma.CMAEvolutionStrategy(point if len(point) > 1 else [point[0], 0.5], _FIRST_STEP, options)
        self._points: list[NDArray[np.float64]] = []

    def propose(self) -> list[Profile]:
        self._points = self._strategy.ask()
        return [self._profile_at(point) for point in self._points]

    def learn(self, scores: Sequence[float]) -> None:
        """Takes the scores of the last proposals. Higher is better."""
        self._strategy.tell(self._points, [-score for score in scores])

    @property
    def centre(self) -> Profile:
        """The best guess so far. It averages many candidates, whereas the top scorer is mostly the luckiest."""
        return self._profile_at(self._strategy.result.xfavorite)

    def _profile_at(self, point: NDArray[np.float64]) -> Profile:
        values = self._low + np.clip(point[: len(self._low)], 0, 1) * (self._high - self._low)
        changes = {
            name: round(value, 0 if Profile.model_fields[name].annotation is int else _DECIMALS)
            for name, value in zip(self._parameters, values.tolist(), strict=True)
        }
        return profile(self._start, **changes)
