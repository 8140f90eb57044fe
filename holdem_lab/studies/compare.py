"""`compare`: which of two bots is better, and `Comparison`, which says so in figures and words."""

import math
from contextlib import suppress
from dataclasses import InitVar, asdict, dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Self

import pandas as pd

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot, Bots, Policy
from holdem_lab.engine.score import PRIZE_SHARE, Score
from holdem_lab.engine.setup import Setup, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers, Goal
from holdem_lab.studies.arena import (
    capped_caveat,
    game_of,
    note_capped,
    note_missed_precision,
    score_formats,
    seating,
    study_setup,
)
from holdem_lab.studies.guest_faults import MayHaveFaults
from holdem_lab.studies.keeping.repeating import Experiment
from holdem_lab.studies.keeping.study import begin, study
from holdem_lab.studies.pairs import Pairs
from holdem_lab.studies.stopping import (
    AT_THE_LIMIT,
    BETTER,
    DETECTABLE,
    MIN_DIVERGED,
    WITHIN_MARGIN,
    Until,
    always_valid,
    checked_until,
    looks,
    roughly,
)
from holdem_lab.support.display import Display, Section
from holdem_lab.support.errors import InputError, real_number, yes_or_no
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar
from holdem_lab.support.text import counted

if TYPE_CHECKING:
    from holdem_lab.runs.replay import ReplayPair

_USUAL_TOURNAMENTS = 10_000
_MOST_FOR_A_GOAL = 10_000_000
_FIRST_ROUND = 1_000
_MOST_PARTINGS = 12  # rows of that table, for people


@dataclass(frozen=True, repr=False)
class Comparison(MayHaveFaults):
    """Two bots' results on the same cards, in its `unit`: shares of the prizes, or in a match bb/100.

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
    _pairs: ClassVar[Pairs]
    _margin: ClassVar[float | None] = None

    def __post_init__(self, score: Score) -> None:
        if score != PRIZE_SHARE:
            object.__setattr__(self, "_score", score)

    def _with(self, pairs: Pairs, margin: float | None = None) -> Self:
        vars(self).update(_pairs=pairs, _margin=margin)
        return self

    @property
    def unit(self) -> str:
        """That of its figures: "prize share", or in a match "bb/100"."""
        return self._score.measure

    @property
    def pairs(self) -> pd.DataFrame:
        """A row for each `tournament`: the result of the `first` and of the `second`, and their `difference`."""
        self._pairs.fill(self.tournaments)
        return self._pairs.frame()

    def replay(self, tournament: int) -> "ReplayPair":
        """Both plays of one pair, from the first choice where they part. The bot is called "candidate" in each."""
        return self._pairs.replay(tournament, self.tournaments)

    def partings(self, *, jobs: int | None = None, progress: bool = True) -> pd.DataFrame:
        """Where the pairs that diverged first parted, the largest effects first. It plays those pairs again, once.

        A row has the `street`, the action that the bots were `facing`, the choice of the `first` and of the `second`,
        how many `pairs` parted so, and what they `adds` to `difference` (with `se`, `low`, `high`). `example` is the
        tournament of the one that added most, for `replay`.
        """
        self._pairs.fill(self.tournaments)
        return self._pairs.partings(jobs, progress)

    @property
    def stopped(self) -> str | None:
        """Why `until="settled"` stopped: "better", "within margin" or "limit". None without it."""
        return None if self._margin is None else Until(self._margin).outcome(self.low, self.high) or AT_THE_LIMIT

    @property
    def settled(self) -> bool:
        """Whether one bot is better: the interval is clear of zero, on enough pairs that differ."""
        if self.stopped:  # that interval allows for how few they are
            return self.stopped == BETTER
        return self.diverged >= MIN_DIVERGED and (self.low > 0 or self.high < 0)

    @property
    def tournaments_needed(self) -> int | None:
        """How many tournaments each would settle a difference of this size four times in five. None if it is zero."""
        if self.difference == 0 or math.isnan(self.se):
            return None
        for_the_interval = (DETECTABLE * self.se / self.difference) ** 2
        return math.ceil(self.tournaments * max(for_the_interval, MIN_DIVERGED / self.diverged))

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        return self._finding() + self._caveat()

    def _caveat(self) -> str:
        return capped_caveat(self.capped, 2 * self.tournaments) + self._fault_caveat()

    def _finding(self) -> str:
        gap, unit, games = self._score.gap, self._score.gap_unit, f"{self._score.game}s"
        figures = (
            f"{self.first} minus {self.second} is {gap(self.difference, '+')} {unit} "
            f"(95% interval {gap(self.low, '+')} to {gap(self.high, '+')})."
        )
        if self.settled:
            better, worse = (self.first, self.second) if self.difference > 0 else (self.second, self.first)
            least, most = sorted([abs(self.low), abs(self.high)])
            return (
                f"{better} is better than {worse} by {gap(abs(self.difference))} {unit} "
                f"(95% interval {gap(least)} to {gap(most)})."
            ) + f" That was settled after {counted(self.tournaments, 'pair')}." * bool(self.stopped)
        if self._margin is not None:
            margin = f"{self._score.scale * self._margin:g} {self._score.unit}"
            if self.stopped == WITHIN_MARGIN:
                return f"Within the margin of {margin} after {counted(self.tournaments, 'pair')}: {figures}"
            return f"Not settled, nor within {margin}, at the limit of {counted(self.tournaments, 'pair')}: {figures}"
        if self.diverged == 0:
            return f"{self.first} and {self.second} had the same result in all {self.tournaments:,} {games}."
        if self.diverged < MIN_DIVERGED:
            return (
                f"Too few to call: {self.first} and {self.second} had different results in only {self.diverged} of "
                f"{self.tournaments:,} {games}. Play more."
            )
        needed = self.tournaments_needed
        wait = f" A difference of this size would take about {roughly(needed):,} {games} to settle." if needed else ""
        return f"Too close to call: {figures}{wait}"

    def to_frame(self) -> pd.DataFrame:
        """All of the figures as one row."""
        figures = asdict(self) | {"settled": self.settled, "tournaments_needed": self.tournaments_needed}
        capped = figures.pop("capped")  # last, so that the columns of earlier releases keep their places
        stopped = {"stopped": self.stopped} if self.stopped else {}
        return pd.DataFrame([figures | {"capped": capped} | stopped]).rename(columns=self._named)

    def _named(self, column: str) -> str:
        return column.replace("prize", self._score.column)

    def _section(self, key: str, title: str, for_people: bool) -> Section:
        frame, formats = self.to_frame(), score_formats(self._score)
        if for_people:
            frame = frame.loc[:, :"diverged"]  # the verdict has the rest
        formats = {self._named(column): form for column, form in formats.items()}
        return Section(key, title, frame, formats | dict.fromkeys(("low", "high"), formats["difference"]))

    def _partings_section(self, for_people: bool) -> Section:
        table, form = self.partings(), score_formats(self._score)["difference"]
        title = f"Where {self.first} (first) and {self.second} (second) part, and what that adds to the difference"
        if for_people:
            title += f": the largest {_MOST_PARTINGS} of {len(table)}" * (len(table) > _MOST_PARTINGS)
            table = table.drop(columns="se").head(_MOST_PARTINGS)
        return Section("partings", title, table, dict.fromkeys(("adds", "low", "high"), form) | {"example": "d"})

    def _display(self, for_people: bool) -> Display:
        """CSV has room for the first table only, so the partings come first if they are asked for."""
        sections = [self._partings_section(for_people)] if self.experiment.arguments.get("partings") else []
        sections.append(self._section("comparison", f"{self._score.title} on the same cards", for_people))
        return Display(sections, {"verdict": self.verdict, "unit": self.unit, "stopped": self.stopped}, self.verdict)

    def __repr__(self) -> str:
        first, second = (self._score.text(each, 2) for each in (self.first_prize, self.second_prize))
        return (
            f"{self.verdict}\n{'Winnings' if self._score.is_match else 'Prize shares'} {first} and {second} over "
            f"{self.tournaments:,} {self._score.game}s each; {self.diverged:,} of the pairs diverged."
        )


@study
def compare(
    first: Bot,
    second: Bot,
    *,
    field: Bots | None = None,
    tournaments: int | None = None,
    precision: float | None = None,
    until: str | None = None,
    margin: float | None = None,
    partings: bool = False,
    seed: int = 0,
    rules: Rules | None = None,
    luck: bool = True,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Plays two bots in turn on the same cards against the same field, with seats rotated and luck taken out.

    - `field`: the other bots at the table; by default the five personalities.
    - `tournaments`: how many each bot plays; 10,000 by default. With `precision` or `until` it is the most that will be
      played, by default 10,000,000.
    - `precision`: play on until the 95% interval reaches at most this far each way (0.002 is 0.2 points).
    - `until`: "settled" plays on until one bot is better, or the two are within `margin` of each other: by default
      0.005, or in a match 1 bb/100. The interval is wider than a fixed test's, and holds wherever play stops.
    - `partings`: work out the result's `partings()` at once, so that they are printed and stored with it.
    - `out`: a folder for the work and its result, which `load` opens. The same call resumes it, or plays on for more.

    >>> compare("ada", "ada", tournaments=50).difference
    0.0
    """
    one, other = policy_of(first), policy_of(second)
    setup = study_setup(one, field, rules, seed, luck)
    names = (one.name, other.name) if one.name != other.name else (f"the first {one.name}", f"the second {one.name}")
    pairs, stopping = Pairs(names, setup, seating(setup, other)), checked_until(until, margin, setup.score)
    if precision is not None:
        if stopping:
            raise InputError("precision and until: each says when to stop; leave one of them out")
        precision = real_number("precision", precision, 1e-6, math.inf if setup.score.is_match else 1)
    usual = _USUAL_TOURNAMENTS if precision is None and not stopping else _MOST_FOR_A_GOAL
    most = checked_tournaments(usual if tournaments is None else tournaments)
    goal = {"tournaments": most, "precision": precision, "until": until, "margin": stopping and stopping.margin}
    partings = yes_or_no("partings", partings)
    begin("compare", out, first=one, second=other, **game_of(setup), luck=setup.luck, **goal, partings=partings)

    rounds = looks(most) if stopping else Goal(most, precision).rounds(_FIRST_ROUND, partial(_shortfall, pairs))
    with BotWorkers(jobs, [*setup.bots, other], resumable=out is not None) as workers:
        for numbers in rounds:
            with progress_bar("Comparing", 2 * len(numbers), progress) as advance:
                pairs.play_up_to(numbers.stop, workers, advance)
            result = _comparison(pairs, stopping)
            if result.stopped in (BETTER, WITHIN_MARGIN) or (precision and _are_one_bot(one, other)):
                break
    note_capped(setup.rules, result.capped, 2 * result.tournaments)
    note_missed_precision(precision, result.high - result.difference, result.tournaments)
    if partings:
        pairs.partings(jobs, progress)
    return result


def _are_one_bot(one: Policy, other: Policy) -> bool:
    """Then more play would show nothing."""
    with suppress(Exception):  # a user's ==, such as that of a dataclass which holds an array
        return one.named(other.name) == other
    return False


def _comparison(pairs: Pairs, until: Until | None = None) -> Comparison:
    means, score = pairs.means, pairs.setups[0].score
    frame = always_valid(means, score) if until else means.frame()
    (one, *_), (other, *_), (difference, se, low, high) = frame.to_numpy().tolist()
    figures = one, other, difference, se, low, high, means.tournaments, pairs.diverged
    return Comparison(*pairs.names, *figures, score, capped=means.capped)._with(pairs, until and until.margin)


def _shortfall(pairs: Pairs, precision: float) -> float:
    """How many times as many tournaments the precision takes."""
    difference, _, _, high = pairs.means.frame().to_numpy()[-1].tolist()
    for_the_interval = ((high - difference) / precision) ** 2
    if pairs.diverged >= MIN_DIVERGED:
        return for_the_interval
    # The interval means little yet. But a pair can differ only so much, and three more may well have been missed.
    at_most = (pairs.diverged + 3) * pairs.setups[0].score.widest_gap / pairs.means.tournaments
    return max(for_the_interval, min(at_most / precision, 2))


def compared(
    names: tuple[str, str], first: Setup, second: Setup, tournaments: int, workers: Workers, advance: Advance
) -> Comparison:
    """A comparison within another study."""
    pairs = Pairs(names, first, second)
    pairs.play_up_to(tournaments, workers, advance)
    return _comparison(pairs)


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
    setups = seating(setup, made), setup
    result = stored or compared(names, *setups, tournaments, workers, advance)
    pairs = Pairs(names, *setups) if stored else result._pairs
    result = replace(result, first=names[0], second=names[1], _scored_by=setup.score)
    note_capped(setup.rules, result.capped, 2 * result.tournaments)
    bots = {"first": made, "second": setup.bots[-1].named(original_name)}
    asked = bots | game_of(setup) | {"luck": setup.luck, "tournaments": result.tournaments}
    object.__setattr__(result, "experiment", Experiment("compare", asked))
    return result._with(pairs)
