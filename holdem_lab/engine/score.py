"""`Score`: what a bot plays for, and so what studies add up and maximise."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from holdem_lab.engine.state import State
from holdem_lab.game.rules import Rules
from holdem_lab.support.compiling.kernel import inlined

# How much of each luck term is taken off a result. Any weights leave it unbiased, because every term has mean zero.
# These were fitted once, to remove the most variance, by `experiments/scripts/fit_luck_weights.py`.
LUCK_WEIGHTS = np.array([0.996, 1.069, 1.234, 1.174, 0.645, 0.434, 0.132, 1.153, 0.098, 0.588])


@dataclass(frozen=True)
class Score:
    column: str  # in the standings, and in every study's frames
    total: float  # of all the seats of a tournament
    widest_gap: float  # about the most by which two results differ
    scale: float  # from a stored value to a printed one
    sign: str  # follows a printed score
    unit: str  # follows a printed difference
    measure: str  # what that is a difference of
    whole: str  # what a score is a part of

    def fair_share(self, seats: int) -> float:
        """What a bot gets against itself."""
        return self.total / seats

    def luck_terms(self, standings: NDArray[np.void]) -> NDArray[np.float64]:
        """A column for each term, before its weight."""
        return standings[f"{self.column}_luck"]

    def of(self, standings: NDArray[np.void], less_luck: bool) -> NDArray[np.float64]:
        """Each row's result."""
        return standings[self.column] - (weighted_luck(self.luck_terms(standings)) if less_luck else 0.0)

    def text(self, score: float, places: int = 1) -> str:
        """Such as "17.9%"."""
        return f"{self.scale * score:.{places}f}{self.sign}"

    def gap(self, difference: float, sign: str = "") -> str:
        """A difference in its `unit`, which is left for the caller to add."""
        return f"{self.scale * difference:{sign}.2f}"


PRIZE_SHARE = Score("prize", 1.0, 1.0, 100, "%", "points", "prize share", "the prizes")


def score_for(rules: Rules) -> Score:
    """Every sit-and-go is played for its prizes."""
    return PRIZE_SHARE


def weighted_luck(terms: NDArray[np.float64]) -> NDArray[np.float64]:
    """Added term by term: a matrix product's rounding would depend on the processor."""
    return np.add.reduce([term * weight for term, weight in zip(terms.T, LUCK_WEIGHTS, strict=True)])


@inlined
def final_score(state: State, seat: int) -> float:
    """For compiled code, once the seat has finished."""
    return state["standings"][seat]["prize"]


@inlined
def luck_in_score(state: State, seat: int, term: int) -> float:
    """One term of the seat's luck so far, with its weight."""
    return LUCK_WEIGHTS[term] * state["standings"][seat]["prize_luck"][term]
