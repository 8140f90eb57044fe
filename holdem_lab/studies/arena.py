"""Seats candidates against one field on the same cards, and measures their scores."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.columns import TIED, estimate_columns
from holdem_lab.analysis.estimates import mean_estimates
from holdem_lab.analysis.scores import score_in
from holdem_lab.bots.guests.policy import guests_among
from holdem_lab.bots.lineup import lineup, policy_of
from holdem_lab.bots.policy import Bot, Bots, Policy
from holdem_lab.engine.driver import play_in_turn
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.score import WINNINGS, Score
from holdem_lab.engine.setup import Setup, checked_setup, checked_tournaments
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.runs.dispatch import BotWorkers, batches_of, hand_out
from holdem_lab.studies.keeping.ledger import Batch, recalled
from holdem_lab.support.compiling.streams import root_stream
from holdem_lab.support.display import Display, Section
from holdem_lab.support.errors import MAX_SEED, InputError
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance
from holdem_lab.support.text import counted

CANDIDATE = "candidate"
ROUNDING = 1e-12  # two scores that are no further apart are the same, added up in another order
MOST_HEARD = 2_000  # a guest that plays more tournaments is quick enough to ask again
_LARGEST_GROUP = 32


def study_setup(candidate: Policy, field: object, rules: object, seed: object, luck: object = True) -> Setup:
    """The game of a study. The candidate sits in seat `tournament % seats`, and the field is drawn for the rest."""
    others = lineup(field, "field")
    rules = seated_rules(rules, len(others) + 1, "field: with the candidate,")
    if any(each.name == CANDIDATE for each in others):
        raise InputError(f'field: the name "{CANDIDATE}" is kept for the bot under test; give that bot another')
    return checked_setup((*others, candidate.named(CANDIDATE)), rules=rules, seed=seed, luck=luck, pin_last=True)


def seating(setup: Setup, candidate: Policy) -> Setup:
    """The same game with another candidate."""
    return replace(setup, bots=(*setup.bots[:-1], candidate.named(CANDIDATE)))


def game_of(setup: Setup) -> dict[str, Any]:
    """As the arguments of a study, for `begin`."""
    return {"field": setup.bots[:-1], "rules": setup.rules, "seed": setup.seed}


def on_its_own_seed(setup: Setup) -> Setup:
    """For a search, so that the caller's seed is unseen: in the holdout, and in any later comparison."""
    return replace(setup, seed=root_stream(setup.seed) & MAX_SEED)


class Results(NamedTuple):
    """A row for each candidate, and a column for each tournament."""

    scores: NDArray[np.float64]  # less luck, if that was measured
    capped: NDArray[np.bool_]  # it was still playing in the last hand that `max_hands` allows


def candidate_results(setups: Sequence[Setup], numbers: range, listens: bool) -> Batch:
    """One worker's task: the arrays of `play_and_listen`."""
    journal, scores, capped, choices = Journal(), [], [], []
    heard = range(numbers.start, min(numbers.stop, MOST_HEARD) if listens else 0)
    for setup, rows in zip(setups, play_in_turn(setups, numbers, journal if heard else None), strict=True):
        scores.append(setup.score.of(rows.standings, setup.luck))
        capped.append(rows.standings["capped"])
        texts = [json.dumps([each for each in journal.choices if each.tournament == n], default=float) for n in heard]
        choices.append(texts + [""] * (len(numbers) - len(heard)))
        journal.choices.clear()
    return np.array(scores), np.array(capped), np.array(choices, dtype=bytes)


def play_candidates(workers: Workers, setups: Sequence[Setup], numbers: range, advance: Advance) -> Iterator[Results]:
    """Batch by batch, the results of every candidate in the same tournaments. A study's folder keeps them."""
    return (Results(*batch[:2]) for batch in _batches(workers, setups, numbers, advance, listens=False))


def play_and_listen(workers: Workers, setups: Sequence[Setup], numbers: range, advance: Advance) -> Iterable[Batch]:
    """The same with a third array: as JSON, the choices of guests in the first `MOST_HEARD` tournaments.

    It is blank unless the only guests are candidates, as a tournament stops before the field has made all its choices.
    """
    listens = not guests_among(setups[0].bots[:-1]) and bool(guests_among(each.bots[-1] for each in setups))
    return _batches(workers, setups, numbers, advance, listens)


def _batches(
    workers: Workers, setups: Sequence[Setup], numbers: range, advance: Advance, listens: bool
) -> Iterable[Batch]:
    def play(batches: Iterable[range]) -> Iterator[Batch]:
        tasks = (
            (group, batch, listens)
            for batch in batches
            for group in _groups(setups, workers.count() * len(batch) / len(numbers))
        )
        parts = []
        for part in hand_out(workers, candidate_results, tasks):
            advance(part[0].size)
            parts.append(part)
            if sum(len(each[0]) for each in parts) == len(setups):
                yield list(map(np.concatenate, zip(*parts, strict=True)))
                parts = []

    about = "scores", listens, setups
    return recalled(about, batches_of(numbers, setups), play, lambda count: advance(count * len(setups)), cuts=True)


def _groups(setups: Sequence[Setup], workers: float) -> list[Sequence[Setup]]:
    """Candidates in one task share their rollouts, so the groups are only small enough to keep `workers` busy.

    Python bots spend their time elsewhere, and a group of them would be a long task.
    """
    most = 1 if any(setup.runs_python for setup in setups) else _LARGEST_GROUP
    size = math.ceil(len(setups) / math.ceil(max(workers, len(setups) / most)))
    return [setups[start : start + size] for start in range(0, len(setups), size)]


def column_for(parameter: str, score: Score) -> str:
    """A parameter's name, kept apart from those of the results beside it."""
    taken = ("tournaments", "generation", score.column, WINNINGS.column, "se", "low", "high", TIED)
    return f"parameter_{parameter}" if parameter in taken or parameter.startswith("difference") else parameter


def score_formats(score: Score) -> dict[str, str]:
    """For a `Section`: how to print the columns that hold a score, and those that hold a gain."""
    spec = ".2%" if score.sign == "%" else ".2f"
    levels = score.column, "first_prize", "second_prize", "fair_share", "se", "low", "high", "difference_se"
    return dict.fromkeys((*estimate_columns("difference"), "gain"), f"+{spec}") | dict.fromkeys(levels, spec)


def scores_display(frame: pd.DataFrame, for_people: bool) -> Display:
    """Of a study whose result is a plain frame."""
    score = score_in(frame)
    formats = dict.fromkeys(frame.select_dtypes("float"), "g") | score_formats(score)
    section = Section("results", f"{score.title}, luck taken out (95% intervals)", frame, formats)
    return Display([section])


@dataclass
class Means:
    """Running means of several series with one value for each tournament, in constant memory."""

    tournaments: int = 0
    totals: Any = 0.0
    squares: Any = 0.0
    played: int = 0  # the tournaments behind them, counted for each candidate
    capped: int = 0  # those that reached `max_hands`

    def add(self, values: NDArray[np.float64], capped: NDArray[np.bool_] | None = None) -> None:
        if capped is not None:
            self.played += capped.size
            self.capped += int(np.count_nonzero(capped))
        self.tournaments += values.shape[1]
        self.totals = self.totals + values.sum(axis=1)
        self.squares = self.squares + (values**2).sum(axis=1)

    def frame(self) -> pd.DataFrame:
        """A row for each series: value, se, low and high. One that is nothing but rounding is zero."""
        is_rounding = self.squares < self.tournaments * ROUNDING**2
        return mean_estimates(self.tournaments, *np.where(is_rounding, 0.0, [self.totals, self.squares]))


def note_capped(rules: Rules, capped: int, played: int) -> None:
    """Every study calls this once, on the tournaments behind its result."""
    if capped:
        notify(
            f"max_hands stopped {capped:,} of {played:,} tournaments after {counted(rules.max_hands, 'hand')}, so "
            "places went by chips. There a lead of one chip is worth a win, so the result favours a bot that is often "
            "a little ahead, even one that loses chips. Raise max_hands, or let the blinds rise sooner."
        )


def capped_caveat(capped: int, played: int) -> str:
    """Ends a verdict."""
    caveat = f" But max_hands stopped {capped:,} of the {played:,} tournaments played, and any lead in chips won those."
    return caveat if capped else ""


def note_missed_precision(precision: float | None, reach: float, tournaments: int) -> None:
    """`reach` is how far the 95% interval goes each way."""
    if precision is not None and not reach <= precision:
        notify(
            f"The limit on tournaments, {tournaments:,}, came before a precision of {precision:g}. "
            "tournaments= (--tournaments) sets another limit."
        )


def mean_scores(
    workers: Workers, setups: Sequence[Setup], numbers: range, advance: Advance = lambda amount: None
) -> Means:
    """Of each setup's candidate."""
    means = Means()
    for results in play_candidates(workers, setups, numbers, advance):
        means.add(*results)
    return means


def objective(
    bot: Bot,
    *,
    field: Bots | None = None,
    tournaments: int = 10_000,
    seed: int = 0,
    rules: Rules | None = None,
    jobs: int | None = None,
) -> float:
    """The bot's luck-adjusted share of the prizes against `field`. Higher is better.

    This is what `tune` maximises, for driving from scipy or Optuna. The same arguments give the same number, so an
    optimiser will fit the seed's noise: check what it finds with `compare` on another seed.
    """
    setup, numbers = study_setup(policy_of(bot), field, rules, seed), range(checked_tournaments(tournaments))
    with BotWorkers(jobs, setup.bots) as workers:
        means = mean_scores(workers, [setup], numbers)
    note_capped(setup.rules, means.capped, means.played)
    return float(means.totals[0] / means.tournaments)
