"""`leaks`: where a bot gives its prizes away, and the bot with that mended."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from holdem_lab.analysis.scores import with_unit
from holdem_lab.bots.guests.policy import refuse_to_copy
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.mended.mend import Mend
from holdem_lab.bots.mended.policy import Mended, checked_file
from holdem_lab.bots.policy import Bot, Bots, derived_name
from holdem_lab.engine.forks.branches import OWN
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.engine.setup import MAX_TOURNAMENTS, Setup
from holdem_lab.game.menu import MENU
from holdem_lab.game.rules import Rules
from holdem_lab.reading.description import PRICE
from holdem_lab.runs.dispatch import BotWorkers, batches_of, hand_out
from holdem_lab.runs.on_demand import PlayedOnDemand
from holdem_lab.runs.run import Run
from holdem_lab.studies.arena import ROUNDING, Means, game_of, mean_scores, on_its_own_seed, score_formats, study_setup
from holdem_lab.studies.compare import Comparison, holdout_of
from holdem_lab.studies.guest_faults import MayHaveFaults
from holdem_lab.studies.keeping.ledger import Batch, recalled
from holdem_lab.studies.keeping.study import begin, names_a_file, study
from holdem_lab.studies.leaks.spots import Decisions, promising_spots
from holdem_lab.studies.leaks.words import better_words, spot_words, took_words
from holdem_lab.studies.skill import skill_for
from holdem_lab.studies.stopping import MIN_DIVERGED
from holdem_lab.support import memory
from holdem_lab.support.display import Display, Section
from holdem_lab.support.errors import InputError, whole_number, yes_or_no
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar
from holdem_lab.support.text import NO_TYPESETTING, counted

if TYPE_CHECKING:
    from holdem_lab.runs.replay import Replay
    from holdem_lab.studies.situations.situation import Situation

USUAL_TOURNAMENTS = 10_000
_FEWEST_TOURNAMENTS = 20
_PILOT_SHARE = 0.1  # more tournaments, with no forks, that tell what the bot's chips are worth
_BYTES_PER_TOURNAMENT = 20_000  # of decisions, with room to search them
_BYTES_PER_HAND = 600  # the same, in a match
_MOST_TOLD = 10
FALSE_ALARMS = 0.05  # the chance that any spot which is no leak is said to hold
_EXAMPLES_KEPT = 200
_AGAINST_BLUEPRINT = {
    "holds": "; it also holds against blueprint",
    "only exploits": "; it only exploits this field",
    "unclear": "; against blueprint it is unclear",
    "": "",
}


@dataclass(frozen=True, repr=False, eq=False)
class Leaks(MayHaveFaults):
    """What the leak finder found.

    - `table`: a row for each leak, ranked from 1: the `spot` and its `street`, what the bot `took` there and how many
      `times` a tournament, the `better` choice, and the `gain` in its share of the prizes (with `se`, `low`, `high`).
      `holds` says whether it stood up on fresh tournaments. `tournament`, `hand` and `step` mark an example.
      `blueprint` says whether a leak that holds also "holds" against a table of `blueprint`, "only exploits" the field,
      or is "unclear", and `blueprint_gain` and `blueprint_se` are its gain there.
    - `bot`: the bot with the leaks that hold mended. It goes wherever a bot does, and `bot.save(path)` saves it.
    - `holdout`: that bot against the original, on seeds that the finder never saw.

    In a match a tournament is a session, and gains are in bb/100.
    """

    table: pd.DataFrame
    bot: Mended
    holdout: Comparison
    _run: Run = field(repr=False)

    @property
    def unit(self) -> str:
        """That of its gains: "prize share", or in a match "bb/100"."""
        return self.holdout._score.measure

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        if not (count := int(self.table["holds"].sum())):
            game = self.holdout._score.game
            return f"No leak held up on fresh {game}s. More {game}s would find smaller ones." + self.holdout._caveat()
        verdicts, there = self.table["blueprint"], ""
        if verdicts.any():
            there = f", {(verdicts == 'holds').sum()} of them against blueprint too"
        return f"{counted(count, 'leak')} held up{there}. On unseen seeds: {self.holdout.verdict}"

    def replay(self, rank: int = 1) -> "Replay":
        """The example hand of a leak, which opens at the decision. The bot is called "candidate" there."""
        tournament, hand, step = self._example(rank)
        leak = self.table.loc[rank]
        remark = f"{'the leak' if leak.holds else 'the spot'}: weigh this against {leak.better}"
        return self._run.replay(tournament)._remarked({(hand, step): remark}).hand(hand, step)

    def situation(self, rank: int = 1) -> "Situation":
        """The decision in that hand, to ask for the bot's `strategy` or the `values` of its choices."""
        tournament, hand, step = self._example(rank)
        return self._run.situation(tournament, hand=hand, step=step)

    def _files(self, folder: Path) -> dict[str, str]:
        return {str(self.bot.FILE): self.bot.file_text(folder)}

    def _example(self, rank: object) -> list[int]:
        if self.table.empty:
            raise InputError("rank: no leak was found, so there is no example")
        place = self.table.loc[whole_number("rank", rank, 1, len(self.table)), ["tournament", "hand", "step"]]
        if place.isna().any():
            raise InputError(f"rank: spot {rank} never came up in the fresh tournaments")
        return place.tolist()

    def _sentences(self) -> list[str]:
        gap, unit, game = self.holdout._score.gap, self.holdout._score.unit, self.holdout._score.game
        return [
            f"{row.spot}: {row.took} {row.times:.2g} times a {game}; {row.better} gains {gap(row.gain)} "
            f"{unit} ({gap(row.low)} to {gap(row.high)}){_AGAINST_BLUEPRINT[row.blueprint]}"
            for row in self.table[self.table["holds"]].head(_MOST_TOLD).itertuples()
        ]

    def _display(self, for_people: bool) -> Display:
        table, score = self.table, self.holdout._score
        if for_people:
            if not table["holds"].any():  # so nothing was mended either
                return Display([], note=self.verdict)
            table = table.loc[table["holds"], ["took", "times", "better", "gain", "low", "high", "blueprint", "spot"]]
            table = table if table["blueprint"].any() else table.drop(columns="blueprint")
        formats = score_formats(score)
        formats |= {"times": ".2f", "low": formats["gain"], "high": formats["gain"]}
        measure = score.unit if score.is_match else f"share of {score.whole}"
        title = f"Leaks that held up: times a {score.game}, and the gain in {measure} (95% intervals)"
        holdout = self.holdout._section("holdout", "The mended bot, on seeds that the finder never saw", for_people)
        return Display([Section("leaks", title, table, formats), holdout], {"verdict": self.verdict}, self.verdict)

    def __repr__(self) -> str:
        return "\n".join([*(f"{rank}. {text}" for rank, text in enumerate(self._sentences(), 1)), self.verdict])

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(text)}</li>" for text in self._sentences())
        return f'<div class="{NO_TYPESETTING}"><ol>{items}</ol><p>{escape(self.verdict)}</p></div>'


@study
def leaks(
    bot: Bot,
    *,
    field: Bots | None = None,
    tournaments: int = USUAL_TOURNAMENTS,
    seed: int = 0,
    rules: Rules | None = None,
    blueprint: bool = True,
    name: str | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Leaks:
    """Finds the kinds of spot where always making another choice would win `bot` more against `field`, and mends them.

    Every decision in `tournaments` is played again with each choice of a short menu. Half of them choose the spots and
    half measure them; then the mended bot, called `name`, is compared with the original over as many again.
    `out` is a .toml file to save it in, or a folder for that, the work and the result, which the same call resumes.
    With `blueprint`, half as many again measure the leaks against a table of it.
    """
    original = policy_of(bot)
    name = derived_name(original.name, "mended", name)
    setup = study_setup(original, field, rules, seed)
    refuse_to_copy(setup.bots)
    count = whole_number("tournaments", tournaments, _FEWEST_TOURNAMENTS, MAX_TOURNAMENTS // 2)
    size = _BYTES_PER_HAND * setup.rules.max_hands if setup.rules.reset_stacks else _BYTES_PER_TOURNAMENT
    if lack := memory.shortage(count // 2 * size):
        raise InputError(f"tournaments: the decisions of {count:,} need {lack}; play fewer")
    file = checked_file(out) if names_a_file(out) else None
    search, blueprint = on_its_own_seed(setup), yes_or_no("blueprint", blueprint)
    asked = {"tournaments": count, "blueprint": blueprint, "name": name}
    begin("leaks", None if file else out, bot=original, **game_of(setup), **asked)
    with BotWorkers(jobs, setup.bots, resumable=out is not None and not file) as workers:
        with progress_bar(f"Forking {original.name}'s decisions", count, progress) as advance:
            skill = _skill(search, range(count, count + int(_PILOT_SHARE * count)), workers)
            decisions_in = partial(_forked, replace(search, luck=False), skill, workers, advance)
            choosing = [decisions for _, decisions in decisions_in(range(count // 2))]
            spots = list(promising_spots(Decisions(*map(np.concatenate, zip(*choosing, strict=True)))))
            table = measured(spots, decisions_in(range(count // 2, count), spots))
        table = table.sort_values(["holds", "gain"], ascending=False, kind="stable")
        held = table[table["holds"]]
        mends = [spots[index] for index in held.index]
        table = table.assign(blueprint="", blueprint_gain=np.nan, blueprint_se=np.nan).astype({"blueprint": "str"})
        if blueprint and mends:
            with progress_bar("Trying the leaks against blueprint", count // 2, progress) as advance:
                table.update(_against_blueprint(mends, held["gain"], search, count, workers, advance))
        mended = Mended.of(original, mends, name)
        with progress_bar("Proving the mends", 2 * count, progress) as advance:
            holdout = holdout_of(mended, original.name, setup, count, workers, advance)
    if file:
        mended.save(file)
    table = with_unit(table.set_axis(pd.RangeIndex(1, len(table) + 1, name="rank")), setup.score)
    return Leaks(table, mended, holdout, Run(PlayedOnDemand(replace(search, luck=False), range(count))))


def _against_blueprint(
    mends: Sequence[Mend], gains: pd.Series, search: Setup, count: int, workers: Workers, advance: Advance
) -> pd.DataFrame:
    """A leak only exploits the field if against `blueprint` it clearly gains less than half as much."""
    setup = replace(search, bots=(policy_of("blueprint"), search.bots[-1]))
    skill = _skill(setup, range(count, count + int(_PILOT_SHARE * count)), workers)
    decisions = _forked(replace(setup, luck=False), skill, workers, advance, range(count // 2), mends)
    there = measured(mends, decisions).set_axis(gains.index)
    verdicts = np.select([there["holds"], there["high"] < gains / 2], ["holds", "only exploits"], "unclear")
    return pd.DataFrame({"blueprint": verdicts, "blueprint_gain": there["gain"], "blueprint_se": there["se"]})


def _skill(setup: Setup, numbers: range, workers: Workers) -> float:
    if setup.rules.reset_stacks:  # a chip is worth the same to everyone, so there is nothing to measure
        return 1.0
    scores = mean_scores(workers, [setup], numbers)
    return skill_for(scores.totals[0] / scores.tournaments, setup.rules)


def _forked(
    setup: Setup, skill: float, workers: Workers, advance: Advance, numbers: range, spots: Sequence[Mend] = ()
) -> Iterator[tuple[range, Decisions]]:
    def play(batches: Iterable[range]) -> Iterator[Batch]:
        for batch, decisions in hand_out(
            workers, valued_decisions, ((setup, skill, batch, spots) for batch in batches)
        ):
            advance(len(batch))
            yield decisions

    batches = list(batches_of(numbers, [setup]))
    about = "forks", setup, skill, [spot.numbers().tolist() for spot in spots]
    return zip(batches, map(Decisions._make, recalled(about, batches, play, advance)), strict=True)


def valued_decisions(setup: Setup, skill: float, numbers: range, spots: Sequence[Mend] = ()) -> tuple[range, Decisions]:
    """One worker's task. With `spots`, only their better choices are valued, which is all that measures them."""
    rows: Any = TournamentForks(setup, numbers, skill, mends=spots).forked()
    places = np.column_stack([rows["tournament"], rows["hand"], rows["step"]])
    gains = rows["score"][:, :OWN] - rows["score"][:, OWN:]
    return numbers, Decisions(places, rows["terms"].copy(), gains.astype(np.float32))


# Measures spots on tournaments that had no part in choosing them.


def measured(spots: Sequence[Mend], batches: Iterable[tuple[range, Decisions]]) -> pd.DataFrame:
    """A row for each of `spots`, in their order."""
    gains, (times, free, differing) = Means(), np.zeros((3, len(spots)))
    examples: list[list[tuple[float, ...]]] = [[] for _ in spots]
    for numbers, decisions in batches:
        by_tournament = np.zeros((len(spots), len(numbers)))
        for index, spot in enumerate(spots):
            rows = spot.fits(decisions.terms)
            places, gain = decisions.places[rows], decisions.gains[rows, MENU.index(spot.better)]
            by_tournament[index] = np.bincount(places[:, 0] - numbers.start, gain, len(numbers))
            times[index] += len(gain)
            free[index] += np.count_nonzero(decisions.terms[rows, PRICE] == 0)
            if len(examples[index]) < _EXAMPLES_KEPT:
                examples[index] += zip(gain.tolist(), *places.T.tolist(), strict=True)
        gains.add(by_tournament)
        differing += np.count_nonzero(abs(by_tournament) > ROUNDING, axis=1)
    share_free = free / np.maximum(times, 1)
    words = {
        "spot": [spot_words(spot) for spot in spots],
        "street": [spot.street for spot in spots],
        "took": list(map(took_words, spots, share_free)),
        "better": list(map(better_words, spots, share_free)),
    }
    table = pd.DataFrame(words, dtype="str").assign(times=times / gains.tournaments)
    table = table.join(gains.frame().rename(columns={"value": "gain"}))
    table["holds"] = _holding_up(table["gain"] / table["se"], gains.tournaments) & (differing >= MIN_DIVERGED)
    places = pd.DataFrame(map(_typical, examples), columns=["tournament", "hand", "step"], dtype="Int64")
    return table.join(places)


def _holding_up(scores: pd.Series, tournaments: int) -> np.ndarray:
    """Holm's test, which allows for how many spots are tried."""
    from scipy.special import stdtr

    chances = stdtr(max(tournaments - 1, 1), -scores.fillna(0).to_numpy())
    order, holds = np.argsort(chances, kind="stable"), np.zeros(len(scores), dtype=bool)
    holds[order] = np.logical_and.accumulate(chances[order] * np.arange(len(scores), 0, -1) <= FALSE_ALARMS)
    return holds


def _typical(examples: list[tuple[float, ...]]) -> tuple[float | None, ...]:
    """The middle one of the hands in which the other choice gained."""
    gaining = sorted(each for each in examples if each[0] > 0) or examples
    return gaining[len(gaining) // 2][1:] if gaining else (None, None, None)
