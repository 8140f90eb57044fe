"""CMA-ES over a bot's parameters. It proposes bots and learns from their scores; it plays nothing."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.policy import Policy
from holdem_lab.support.errors import InputError, whole_number

_FIRST_STEP = 0.15  # of each parameter's range
_DECIMALS = 4
_HOLDOUT_SHARE, _EFFECTS_SHARE = 0.2, 0.5
_USUAL_GENERATIONS, _FEWEST_GENERATIONS = 24, 3
_FEWEST_TOURNAMENTS = 10
_MOST_CANDIDATES = 50  # so that new parameters never make a budget too small that once was enough
MAX_BUDGET = 1_000_000_000

Bounds = dict[str, tuple[float, float]]  # of the parameters that may change


@dataclass(frozen=True)
class Plan:
    """How a budget is spent in each field."""

    candidates: int  # in each generation
    tournaments: int  # for each candidate
    generations: int
    holdout: int  # for each of the two bots in the final comparison

    @property
    def per_generation(self) -> int:
        return self.candidates * self.tournaments

    def carries_on(self, earlier: "Plan") -> bool:
        """Whether it plays the same generations, and no fewer."""
        is_alike = (self.candidates, self.tournaments) == (earlier.candidates, earlier.tournaments)
        return is_alike and self.generations >= earlier.generations and self.holdout >= earlier.holdout


def plan_for(budget: object, parameter_count: int, tournaments: object, fields: int) -> Plan:
    total = whole_number("budget", budget, 0, MAX_BUDGET)
    # More than CMA-ES's usual number: with noisy scores, many rough candidates beat a few precise ones.
    candidates = min(2 * (5 + parameter_count // 2), _MOST_CANDIDATES)
    comparisons = fields + (fields > 1)  # the two bots may do worst in different fields
    holdout = int(total * _HOLDOUT_SHARE / 2 / comparisons)
    for_search = (total - 2 * holdout * comparisons) // fields
    if tournaments is None:
        each = max(for_search // (candidates * _USUAL_GENERATIONS), _FEWEST_TOURNAMENTS)
    else:
        each = whole_number("tournaments", tournaments, 2, MAX_BUDGET)
    least = math.ceil(_FEWEST_GENERATIONS * candidates * each * fields / (1 - _HOLDOUT_SHARE))
    if total < least:
        raise InputError(
            f"budget: {total:,} tournaments are too few; {_FEWEST_GENERATIONS} generations of {candidates} candidates "
            f"with {each * fields:,} tournaments each, and the check on unseen seeds, take at least {least:,}"
        )
    return Plan(candidates, each, for_search // (candidates * each), holdout)


def tournaments_for_effects(asked: object, budget: int, parameter_count: int, fields: int, plan: Plan) -> int:
    """In each field, for the tuned bot and for each copy of it that has one parameter put back."""
    if asked is None:
        return max(min(plan.holdout, int(budget * _EFFECTS_SHARE) // ((parameter_count + 1) * fields)), 2)
    return 0 if isinstance(asked, Real) and not asked else whole_number("effect_tournaments", asked, 2, MAX_BUDGET)


class Search:
    """The same seed and the same scores give the same proposals, which is how a stored search resumes."""

    def __init__(self, start: Policy, bounds: Bounds, candidates: int, seed: int) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about its own plotting, which is not used
            import cma

        self._start, self._bounds = start, bounds
        self._low, self._high = np.array(list(bounds.values()), dtype=float).T
        point = np.clip((np.array(list(start.values(bounds).values())) - self._low) / (self._high - self._low), 0, 1)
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

    def propose(self) -> list[Policy]:
        self._points = self._strategy.ask()
        return [self._bot_at(point) for point in self._points]

    def learn(self, scores: Sequence[float]) -> None:
        """Takes the scores of the last proposals. Higher is better."""
        self._strategy.tell(self._points, [-score for score in scores])

    @property
    def centre(self) -> Policy:
        """The best guess so far. It averages many candidates, whereas the top scorer is mostly the luckiest."""
        return self._bot_at(self._strategy.result.xfavorite)

    def _bot_at(self, point: NDArray[np.float64]) -> Policy:
        values = self._low + np.clip(point[: len(self._low)], 0, 1) * (self._high - self._low)
        parameters, changes = self._start.parameters(), {}
        for (name, (low, high)), value in zip(self._bounds.items(), values.tolist(), strict=True):
            # Four decimals would be too coarse for a narrow range.
            decimals = max(_DECIMALS, 2 - math.floor(math.log10(high - low)))
            changes[name] = min(max(round(value, 0 if parameters[name].kind is int else decimals), low), high)
        return self._start.changed(changes)
