"""`compare`: which of two bots is better."""

import math

import numpy as np

from holdem_lab.bots.lineup import Bot, Bots, entrant
from holdem_lab.engine.setup import Setup, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.studies.arena import Means, arena, play_candidates, seating
from holdem_lab.studies.comparison import MIN_DIVERGED, Comparison
from holdem_lab.support.errors import real_number
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar

_USUAL_TOURNAMENTS = 10_000
_MOST_FOR_PRECISION = 10_000_000
_FIRST_ROUND = 1_000


def compare(
    first: Bot,
    second: Bot,
    *,
    field: Bots | None = None,
    tournaments: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    rules: Rules | None = None,
    luck: bool = True,
    jobs: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Plays two bots in turn on the same cards against the same field, with seats rotated and luck taken out.

    - `field`: the other bots at the table; by default the five personalities.
    - `tournaments`: how many each bot plays; 10,000 by default.
    - `precision`: play on until the 95% interval reaches at most this far each way (0.002 is 0.2 points). Then
      `tournaments` is the most that will be played, by default 10,000,000.

    >>> compare("ada", "ada", tournaments=50).difference
    0.0
    """
    one, other = entrant(first), entrant(second)
    setup = arena(one, field, rules, seed, luck)
    names = (one.name, other.name) if one.name != other.name else (f"the first {one.name}", f"the second {one.name}")
    pairs = Pairs(names, setup, seating(setup, other))
    if precision is not None:
        precision = real_number("precision", precision, 1e-6, 1)
    usual = _USUAL_TOURNAMENTS if precision is None else _MOST_FOR_PRECISION
    most = checked_tournaments(usual if tournaments is None else tournaments)

    goal = most if precision is None else min(_FIRST_ROUND, most)
    with Workers(jobs, setup.runs_python or other.runs_python) as workers:
        while True:
            with progress_bar("Comparing", 2 * (goal - pairs.played), progress) as advance:
                result = pairs.play_up_to(goal, workers, advance)
            if precision is None or goal == most or one.player == other.player:
                return result
            if (shortfall := _shortfall(result, precision)) <= 1:
                return result
            goal = min(math.ceil(goal * min(1.05 * shortfall, 10)), most)


def _shortfall(result: Comparison, precision: float) -> float:
    """How many times as many tournaments the precision takes. Only the interval's width counts, never where it lies."""
    for_the_interval = ((result.high - result.difference) / precision) ** 2
    if result.diverged >= MIN_DIVERGED:
        return for_the_interval
    # The interval means little yet. But a pair differs by about 1 at most, and three more may well have been missed.
    return max(for_the_interval, min((result.diverged + 3) / result.tournaments / precision, 2))


class Pairs:
    """Two candidates' results on the same tournaments, so far."""

    def __init__(self, names: tuple[str, str], first: Setup, second: Setup) -> None:
        self._names, self._setups = names, (first, second)
        self._means, self._diverged = Means(), 0

    @property
    def played(self) -> int:
        return self._means.tournaments

    def play_up_to(self, tournaments: int, workers: Workers, advance: Advance) -> Comparison:
        for first, second in play_candidates(workers, self._setups, range(self.played, tournaments), advance):
            self._means.add(np.array([first, second, first - second]))
            self._diverged += int(np.count_nonzero(first != second))
        (first_prize, *_), (second_prize, *_), (difference, se, low, high) = self._means.frame().to_numpy().tolist()
        return Comparison(
            *self._names, first_prize, second_prize, difference, se, low, high, self.played, self._diverged
        )
