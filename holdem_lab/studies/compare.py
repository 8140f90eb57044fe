"""`compare`: which of two bots is better, and `Comparison`, which says so in figures and words."""

import math
from dataclasses import InitVar, asdict, dataclass, field, replace
from typing import ClassVar

import numpy as np
import pandas as pd

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot, Bots, Policy
from holdem_lab.engine.score import PRIZE_SHARE, Score
from holdem_lab.engine.setup import Setup, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers, Goal
from holdem_lab.studies.arena import (
    ROUNDING,
    Means,
    capped_caveat,
    note_capped,
    note_missed_precision,
    play_candidates,
    score_formats,
    seating,
    study_setup,
)
from holdem_lab.studies.guest_faults import MayHaveFaults, counts_faults
from holdem_lab.support.display import Display, Section
from holdem_lab.support.errors import real_number
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar

# Standard errors in a difference that a 95% interval finds four times out of five.
_DETECTABLE = 1.96 + 0.84
# With fewer pairs that differ, the standard error is itself too uncertain to call a winner by.
MIN_DIVERGED = 10
_USUAL_TOURNAMENTS = 10_000
_MOST_FOR_PRECISION = 10_000_000
_FIRST_ROUND = 1_000


@dataclass(frozen=True, repr=False)
class Comparison(MayHaveFaults):
    """Two bots' shares of the prizes on the same cards.

    `difference` is the first's less the second's, with its standard error `se` and a 95% interval from `low` to
    `high`. Each bot played `tournaments` tournaments, and in `diverged` of those pairs their results were not the same.
    Of the tournaments of both, `capped` were stopped by `max_hands`.
    """

    first: str
    second: str
    first_prize: float
    second_prize: float
    difference: float
    se: float
    low: float
    high: float
    tournaments: int
    diverged: int
    capped: int = field(default=0, kw_only=True)
    # The score follows from the rules, so it is no field: it is neither stored nor a column.
    _scored_by: InitVar[Score] = PRIZE_SHARE
    _score: ClassVar[Score] = PRIZE_SHARE

    def __post_init__(self, score: Score) -> None:
        if score != PRIZE_SHARE:
            object.__setattr__(self, "_score", score)

    @property
    def settled(self) -> bool:
        """Whether the interval is clear of zero, on enough pairs that differ."""
        return self.diverged >= MIN_DIVERGED and (self.low > 0 or self.high < 0)

    @property
    def tournaments_needed(self) -> int | None:
        """How many tournaments each would settle a difference of this size four times in five. None if it is zero."""
        if self.difference == 0 or math.isnan(self.se):
            return None
        for_the_interval = (_DETECTABLE * self.se / self.difference) ** 2
        return math.ceil(self.tournaments * max(for_the_interval, MIN_DIVERGED / self.diverged))

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        return self._finding() + self._caveat()

    def _caveat(self) -> str:
        return capped_caveat(self.capped, 2 * self.tournaments) + self._fault_caveat()

    def _finding(self) -> str:
        gap, unit = self._score.gap, f"{self._score.unit} of {self._score.measure}"
        if self.diverged == 0:
            return f"{self.first} and {self.second} had the same result in all {self.tournaments:,} tournaments."
        if self.diverged < MIN_DIVERGED:
            return (
                f"Too few to call: {self.first} and {self.second} had different results in only {self.diverged} of "
                f"{self.tournaments:,} tournaments. Play more."
            )
        if self.settled:
            better, worse = (self.first, self.second) if self.difference > 0 else (self.second, self.first)
            least, most = sorted([abs(self.low), abs(self.high)])
            return (
                f"{better} is better than {worse} by {gap(abs(self.difference))} {unit} "
                f"(95% interval {gap(least)} to {gap(most)})."
            )
        needed = self.tournaments_needed
        return (
            f"Too close to call: {self.first} minus {self.second} is {gap(self.difference, '+')} {unit} "
            f"(95% interval {gap(self.low, '+')} to {gap(self.high, '+')})."
            + (
                f" A difference of this size would take about {_rounded(needed):,} tournaments to settle."
                if needed
                else ""
            )
        )

    def to_frame(self) -> pd.DataFrame:
        """All of the figures as one row."""
        figures = asdict(self) | {"settled": self.settled, "tournaments_needed": self.tournaments_needed}
        capped = figures.pop("capped")  # last, so that the columns of earlier releases keep their places
        return pd.DataFrame([figures | {"capped": capped}])

    def _section(self, key: str, title: str, for_people: bool) -> Section:
        frame, formats = self.to_frame(), score_formats(self._score)
        if for_people:
            frame = frame.drop(columns=["capped", "settled", "tournaments_needed"])  # the verdict has these
        return Section(key, title, frame, formats | dict.fromkeys(("low", "high"), formats["difference"]))

    def _display(self, for_people: bool) -> Display:
        section = self._section("comparison", f"Shares of {self._score.whole} on the same cards", for_people)
        return Display([section], {"verdict": self.verdict}, self.verdict)

    def __repr__(self) -> str:
        first, second = (self._score.text(each, 2) for each in (self.first_prize, self.second_prize))
        return (
            f"{self.verdict}\n{self._score.measure.capitalize()}s {first} and {second} over "
            f"{self.tournaments:,} tournaments each; {self.diverged:,} of the pairs diverged."
        )


def _rounded(count: int) -> int:
    """Up, to two figures: it is a rough guide."""
    step = 10 ** max(len(str(count)) - 2, 0)
    return -(-count // step) * step


@counts_faults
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
    one, other = policy_of(first), policy_of(second)
    setup = study_setup(one, field, rules, seed, luck)
    names = (one.name, other.name) if one.name != other.name else (f"the first {one.name}", f"the second {one.name}")
    pairs = Pairs(names, setup, seating(setup, other))
    if precision is not None:
        precision = real_number("precision", precision, 1e-6, 1)
    usual = _USUAL_TOURNAMENTS if precision is None else _MOST_FOR_PRECISION
    most = checked_tournaments(usual if tournaments is None else tournaments)

    goal = Goal(most, precision)
    with BotWorkers(jobs, [*setup.bots, other]) as workers:
        for numbers in goal.rounds(_FIRST_ROUND, pairs.shortfall):
            with progress_bar("Comparing", 2 * len(numbers), progress) as advance:
                result = pairs.play_up_to(numbers.stop, workers, advance)
            if one.named(other.name) == other:  # more play would show nothing
                break
    note_capped(setup.rules, result.capped, 2 * result.tournaments)
    note_missed_precision(precision, result.high - result.difference, result.tournaments)
    return result


class Pairs:
    """Two candidates' results on the same tournaments, so far."""

    def __init__(self, names: tuple[str, str], first: Setup, second: Setup) -> None:
        self._names, self._setups, self._score = names, (first, second), first.score
        self.means, self._diverged = Means(), 0

    def play_up_to(self, tournaments: int, workers: Workers, advance: Advance) -> Comparison:
        numbers = range(self.means.tournaments, tournaments)
        for (first, second), capped in play_candidates(workers, self._setups, numbers, advance):
            self.means.add(np.array([first, second, first - second]), capped)
            self._diverged += int(np.count_nonzero(abs(first - second) > ROUNDING))
        (one, *_), (other, *_), (difference, se, low, high) = self.means.frame().to_numpy().tolist()
        figures = one, other, difference, se, low, high, tournaments, self._diverged
        return Comparison(*self._names, *figures, self._score, capped=self.means.capped)

    def shortfall(self, precision: float) -> float:
        """How many times as many tournaments the precision takes."""
        difference, _, _, high = self.means.frame().to_numpy()[-1].tolist()
        for_the_interval = ((high - difference) / precision) ** 2
        if self._diverged >= MIN_DIVERGED:
            return for_the_interval
        # The interval means little yet. But a pair can differ only so much, and three more may well have been missed.
        at_most = (self._diverged + 3) * self._score.widest_gap / self.means.tournaments
        return max(for_the_interval, min(at_most / precision, 2))


def holdout_of(
    made: Policy,
    original_name: str,
    setup: Setup,
    tournaments: int,
    workers: Workers,
    advance: Advance,
    stored: Comparison | None = None,
) -> Comparison:
    """What a study made, against the candidate of `setup`. A `stored` result only takes today's names."""
    names = made.name, original_name if original_name != made.name else f"the original {original_name}"
    result = stored or Pairs(names, seating(setup, made), setup).play_up_to(tournaments, workers, advance)
    note_capped(setup.rules, result.capped, 2 * result.tournaments)
    return replace(result, first=names[0], second=names[1], _scored_by=setup.score)
