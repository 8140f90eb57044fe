"""`Score`: what a bot plays for, and so what studies add up and maximise."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from holdem_lab.engine.rows import LUCK_TERMS
from holdem_lab.engine.state import State
from holdem_lab.game.prizes import worth_of_stacks
from holdem_lab.game.rules import Rules
from holdem_lab.game.table import Table
from holdem_lab.support.compiling.kernel import Record, inlined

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
    measure: str  # what a score is; a result's public `unit`
    whole: str  # what a score is a part of
    gap_unit: str  # `unit` in full, for the first difference in a sentence
    title: str  # of a table of scores
    game: str  # what one tournament is called

    @property
    def is_match(self) -> bool:
        return self.total == 0

    def fair_share(self, seats: int) -> float:
        """What a bot gets against itself."""
        return self.total / seats

    def luck_terms(self, standings: NDArray[np.void]) -> NDArray[np.float64]:
        """A column for each term, before its weight."""
        return standings["score_luck"]

    def of(self, standings: NDArray[np.void], less_luck: bool) -> NDArray[np.float64]:
        """Each row's result."""
        return standings["score"] - (weighted_luck(self.luck_terms(standings)) if less_luck else 0.0)

    def text(self, score: float, places: int = 1) -> str:
        """Such as "17.9%", or "-12.5 bb/100"."""
        return f"{self.scale * score:.{places}f}{self.sign}"

    def gap(self, difference: float, sign: str = "") -> str:
        """A difference in its `unit`, which is left for the caller to add."""
        return f"{self.scale * difference:{sign}.2f}"


PRIZE_SHARE = Score(
    column="prize",
    total=1.0,
    widest_gap=1.0,
    scale=100,
    sign="%",
    unit="points",
    measure="prize share",
    whole="the prizes",
    gap_unit="points of prize share",
    title="Shares of the prizes",
    game="tournament",
)
WINNINGS = Score(
    column="bb_per_100",
    total=0.0,
    widest_gap=200.0,
    scale=1,
    sign=" bb/100",
    unit="bb/100",
    measure="bb/100",
    whole="the winnings",
    gap_unit="bb/100",
    title="Winnings in bb/100",
    game="session",
)


def score_for(rules: Rules) -> Score:
    """A sit-and-go is played for its prizes, and a match for big blinds. There a wide gap is a stack won, not lost."""
    if not rules.reset_stacks:
        return PRIZE_SHARE
    return replace(WINNINGS, widest_gap=2 * float(np.max(rules.stack)) / chips_per_point(rules))


def chips_per_point(rules: Rules) -> float:
    """The chips to win over one session of a match, for 1 bb/100."""
    return rules.big_blind * rules.max_hands / 100


def weighted_luck(terms: NDArray[np.float64]) -> NDArray[np.float64]:
    """Added term by term: a matrix product's rounding would depend on the processor."""
    return np.add.reduce([term * weight for term, weight in zip(terms.T, LUCK_WEIGHTS, strict=True)])


@inlined
def final_score(state: State, seat: int) -> float:
    """For compiled code, once the seat has finished. In a match, after any hand."""
    return state["standings"][seat]["score"]


@inlined
def worth_after_hand(state: State, table: Table, seat: int, skill: float, icm: Record) -> float:
    """The score that the seat's stack at `table` stands for: by the chip model, or what the hand adds to a session."""
    player, settings = table["players"][seat], state["settings"]
    if settings["reset_stacks"]:
        return (player["stack"] - player["stack_before"]) / settings["chips_per_point"]
    return worth_of_stacks(table, seat, skill, settings["chips"], icm)


@inlined
def luck_in_score(state: State, seat: int, term: int) -> float:
    """One term of the seat's luck so far, with its weight."""
    return LUCK_WEIGHTS[term] * state["standings"][seat]["score_luck"][term]


@inlined
def luck_so_far(state: State, seat: int) -> float:
    luck = 0.0
    for term in range(LUCK_TERMS):
        luck += luck_in_score(state, seat, term)
    return luck
