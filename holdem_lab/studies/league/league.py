"""`league`: plays every bot against the others, and against a fresh learner."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.bots.guests.policy import refuse_to_copy
from holdem_lab.bots.learned.net import Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.policy import Bots, Policy, derived_name
from holdem_lab.engine.setup import MAX_TOURNAMENTS, Setup
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import (
    Means,
    capped_caveat,
    mean_scores,
    note_capped,
    on_its_own_seed,
    play_candidates,
    study_setup,
)
from holdem_lab.studies.keeping.ledger import Batch, once
from holdem_lab.studies.keeping.study import begin, study
from holdem_lab.studies.league.beating import beats, cycles, unbeaten_mixture
from holdem_lab.studies.league.result import League
from holdem_lab.studies.learning.learn import LEAST_BUDGET, USUAL_BUDGET, learn
from holdem_lab.studies.matchups import Pairings
from holdem_lab.support.errors import InputError, whole_number, yes_or_no
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar


@study
def league(
    bots: Bots | None = None,
    *,
    kind: str = "heads-up",
    tournaments: int = 10_000,
    exploit: bool = False,
    budget: int | None = None,
    seed: int = 0,
    rules: Rules | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> League:
    """Ranks bots by their shares of the prizes in mixed company, and finds each one's worst opponent and any cycles.

    - `kind`: "heads-up", or "table" (six seats unless `rules` says), where a pairing is one bot against a table full
      of the other.
    - `tournaments`: how many stand behind each figure.
    - `exploit`: also `learn` a counter to each bot, from `budget` tournaments, and measure what it takes. That is
      minutes for each bot.
    - `out`: a folder for the work and its result, which `load` opens. The same call resumes it, or plays on for more.

    >>> league(["folder", "ada"], tournaments=30).table.index.tolist()
    ['ada', 'folder']
    """
    pairings = Pairings(bots, kind, rules, seed)
    count = whole_number("tournaments", tournaments, 2, MAX_TOURNAMENTS // 2)
    exploit = yes_or_no("exploit", exploit)
    if budget is not None and not exploit:
        raise InputError("budget: it is for the learners of exploit; ask for that too, or leave the budget out")
    if exploit:
        budget = whole_number("budget", USUAL_BUDGET if budget is None else budget, LEAST_BUDGET, MAX_TOURNAMENTS)
    begin("league", out, **pairings.arguments(), tournaments=count, exploit=exploit, budget=budget)
    learners = _learners(pairings, budget, jobs, progress) if budget else {}
    names, numbers, fresh = list(pairings.bots), range(count), range(count, 2 * count)
    column = pairings.score.column
    games = len(pairings.setups) + len(names) * (1 + (not pairings.is_heads_up)) + len(learners)
    with (
        BotWorkers(jobs, pairings.bots.values(), resumable=out is not None) as workers,
        progress_bar("Playing the league", games * count, progress) as advance,
    ):

        def measured(setups: Sequence[Setup], numbers: range) -> pd.DataFrame:
            played.append(mean_scores(workers, setups, numbers, advance))
            return played[-1].frame()

        cells, mixed = _pairings_played(pairings, numbers, workers, advance)
        matrix, played = pairings.matrix(cells), [cells]
        if not pairings.is_heads_up:
            mixed = measured([_in_company(pairings, name) for name in names], numbers)
        # The lowest of many results is partly bad luck, so it only chooses the opponent; other tournaments measure it.
        opponents = [matrix[column].loc[name].idxmin() for name in names]
        worst = measured(list(map(pairings.against, pairings.bots.values(), opponents)), fresh)
        taken = measured(list(map(pairings.against, learners.values(), names)), numbers) if exploit else None

    capped = sum(each.capped for each in played), sum(each.played for each in played)
    note_capped(pairings.rules, *capped)
    table = mixed.set_axis([column, *ERROR_COLUMNS], axis=1).assign(worst_opponent=opponents)
    table[estimate_columns("worst")] = worst
    if pairings.is_heads_up:
        table = table.join(unbeaten_mixture(matrix, column).reset_index(drop=True))
    if taken is not None:
        table[estimate_columns("learner")] = taken
        table[estimate_columns("exploitability")] = (taken - pairings.fair_share).assign(se=taken["se"])
    table.insert(0, "tournaments", count)
    table = pairings.labelled(table).set_axis(pd.CategoricalIndex(names, names, name="bot"))
    ranked = table.sort_values(column, ascending=False, kind="stable")
    return League(
        ranked,
        matrix.assign(beats=beats(matrix, column)),
        cycles(matrix, column),
        {name: each.bot for name, each in learners.items()},
        capped_caveat(*capped),
    )


def _learners(pairings: Pairings, budget: int, jobs: int | None, progress: bool) -> dict[str, Policy]:
    """A fresh learner for each bot, which never sees the cards of the league's own seed."""
    refuse_to_copy(pairings.bots.values())
    seed = on_its_own_seed(pairings.setups[0]).seed

    def layers(field: list[Policy]) -> Batch:
        learning = learn(field=field, rules=pairings.rules, budget=budget, seed=seed, jobs=jobs, progress=progress)
        return learning.bot.weights()

    learners: dict[str, Policy] = {}
    for name, bot in pairings.bots.items():
        field = [bot.named("opponent")]
        net = Net(tuple(once(("learner", field, budget), partial(layers, field))))
        learners[name] = Learned(derived_name(name, "counter"), net)
    return learners


def _pairings_played(
    pairings: Pairings, numbers: range, workers: Workers, advance: Advance
) -> tuple[Means, pd.DataFrame]:
    """The pairings' scores, and each bot's mean over them. They share cards, so that is taken deal by deal."""
    first, second = np.transpose([[list(pairings.bots).index(name) for name in pair] for pair in pairings.pairs])
    cells, means = Means(), Means()
    for scores, capped in play_candidates(workers, pairings.setups, numbers, advance):
        cells.add(scores, capped)
        totals = np.zeros((len(pairings.bots), scores.shape[1]))
        np.add.at(totals, first, scores)
        if pairings.is_heads_up:
            np.add.at(totals, second, pairings.score.total - scores)
        means.add(totals / (len(totals) - 1))
    return cells, means.frame()


def _in_company(pairings: Pairings, name: str) -> Setup:
    """One bot at tables drawn from all the others."""
    others = [each for each in pairings.bots.values() if each.name != name]
    field = {f"opponent {number}": each for number, each in enumerate(others, start=1)}
    return study_setup(pairings.bots[name], field, pairings.rules, pairings.seed)
