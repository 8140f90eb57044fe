"""How likely each of some profiles is to fold, call or raise at recorded decisions."""

import math
from collections.abc import Sequence
from queue import SimpleQueue

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.heuristic.decide import decision_given
from holdem_lab.bots.policy import Policy
from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.bots.reasons import Decision
from holdem_lab.bots.seated import seated
from holdem_lab.game.betting import CALL, FOLD, at_stake
from holdem_lab.reading.ranges import Mind, new_mind
from holdem_lab.runs.decisions.walk import forget_other_hands
from holdem_lab.studies.fitting.sample import Sample
from holdem_lab.support.compiling.kernel import One, Record, hot_loop, inlined, kernel
from holdem_lab.support.compiling.streams import root_stream, substream
from holdem_lab.support.parallel.workers import Workers

# The chance of each kind, and then how far the profile's raise is from the player's, times its chance.
FOLDS, CALLS, RAISES, SIZE_MISSED = range(len(CHOICE_KINDS) + 1)
_STEPS = 256  # to which a chance is found
_DECISIONS_PER_TASK = 1_000


class Judge:
    """Asks profiles about a sample, on the threads of `workers`."""

    def __init__(self, sample: Sample, seed: int, workers: Workers) -> None:
        self.sample, self._seed, self._workers = sample, seed, workers
        self._minds: SimpleQueue[One] = SimpleQueue()
        for _ in range(min(workers.count(), len(sample.moments) // _DECISIONS_PER_TASK + 1)):
            self._minds.put(new_mind(sample.charts))

    def chances(self, profiles: Sequence[Policy], draw: int) -> NDArray[np.float32]:
        """By decision, profile and kind. Each `draw` has its own rollouts, and none has those that were played by."""
        moments, bots = self.sample.moments, seated(profiles)
        chances = np.zeros((len(moments), len(bots), SIZE_MISSED + 1), dtype=np.float32)

        def fill(start: int) -> None:
            rows, mind = slice(start, start + _DECISIONS_PER_TASK), self._minds.get()
            try:
                _fill_chances(moments[rows], bots, mind, self._seed, draw, chances[rows])
            finally:
                self._minds.put(mind)

        starts = range(0, len(moments), _DECISIONS_PER_TASK)
        list(self._workers.map(fill, starts) if len(starts) > 1 else map(fill, starts))
        return chances


@kernel
def _fill_chances(
    moments: NDArray[np.void], bots: NDArray[np.void], mind: One, seed: int, draw: int, chances: NDArray[np.float32]
) -> None:
    """Profiles that read alike, and follow one another, share one estimate of the equity."""
    for row in range(len(moments)):
        forget_other_hands(moments, row, mind[0])
        key, equity = substream(substream(root_stream(seed), draw), moments[row]["key"]), math.nan
        for number in range(len(bots)):
            if bots[number]["reader"]["number"] != bots[max(number - 1, 0)]["reader"]["number"]:
                equity = math.nan
            equity = _add_chances(moments[row], mind[0], bots[number], key, equity, chances[row, number])


@inlined
def _add_chances(
    moment: Record, mind: Mind, bot: Record, key: int, equity: float, chances: NDArray[np.float32]
) -> float:
    """A profile mixes by comparing one random number with thresholds, which bisection finds. It gives the equity."""
    start, last = 0, _decision(moment, mind, bot, key, _STEPS - 1, equity)
    while start < _STEPS:
        first = _decision(moment, mind, bot, key, start, last[1])
        same, other = (_STEPS - 1 if _are_alike(first, last) else start), _STEPS
        while other - same > 1:
            middle = (same + other) // 2
            is_alike = _are_alike(first, _decision(moment, mind, bot, key, middle, last[1]))
            same, other = (middle, other) if is_alike else (same, middle)
        choice, chance = first[0], (other - start) / _STEPS
        chances[FOLDS if choice == FOLD else CALLS if choice == CALL else RAISES] += chance
        if choice > CALL and moment["choice"] > CALL:
            chances[SIZE_MISSED] += chance * _gap(moment, choice)
        start = other
    return last[1]


@hot_loop
def _decision(moment: Record, mind: Mind, bot: Record, key: int, step: int, equity: float) -> Decision:
    return decision_given(moment["spot"], mind, bot, moment["holding"], key, 1.0, (step + 0.5) / _STEPS, equity)


@inlined
def _are_alike(first: Decision, second: Decision) -> bool:
    return first[0] == second[0] and first[2] == second[2]


@inlined
def _gap(moment: Record, amount: int) -> float:
    """From 0, when a raise adds what the player's did, towards 1. Chips that nobody can match do not count."""
    table = moment["spot"]["table"]
    most = at_stake(table, table["to_act"])
    own, theirs = min(amount, most) - table["top_bet"], min(moment["choice"], most) - table["top_bet"]
    return abs(own - theirs) / max(own, theirs, 1)
