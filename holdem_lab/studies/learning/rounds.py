"""The learner, round by round."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from holdem_lab.bots.learned.net import Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.policy import Policy
from holdem_lab.runs.dispatch import cut, hand_out
from holdem_lab.studies.arena import Means, on_its_own_seed
from holdem_lab.studies.learning.descent import BATCH, Fitter, opinions_of
from holdem_lab.studies.learning.games import TrainingGame
from holdem_lab.studies.learning.lessons import (
    Lessons,
    any_looseness,
    as_among_strangers,
    disguise,
    facing,
    forget_the_unseen,
    joined,
    play_lessons,
)
from holdem_lab.studies.learning.plan import BATCH_TOURNAMENTS, Plan
from holdem_lab.studies.skill import skill_for
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance

_PASSES = 5  # how often each decision is learnt from, on average
_FEWEST_STEPS = 20
_MOST_REMEMBERED = 3_000_000  # decisions, of about 250 bytes each
# A game's skill follows its latest prizes, and counts the earlier ones as at most this many tournaments.
_SKILL_MEMORY = 300
# In self-play: the shares of the rounds that the lessons and the settled net reach back over, and that net's pull.
_RECENT, _SETTLING, _PULL = 0.08, 0.08, 0.65


@dataclass
class Progress:
    """All that the next round starts from."""

    fitter: Fitter
    prizes: list[float]  # the recent share in each game; in self-play always a fair one
    net: Net | None = None
    settled: Net | None = None  # what the bot would end with
    lessons: dict[int, Lessons] = field(default_factory=dict)  # by round
    history: list[dict[str, float]] = field(default_factory=list)  # as it is stored, with any score as "prize"


def first_progress(games: Sequence[TrainingGame], start: Policy, plan: Plan) -> Progress:
    weights = as_among_strangers(start.weights()) if plan.has_self_play else start.weights()
    fitter = Fitter.starting_from(weights, np.random.default_rng([games[0].setup.seed]))
    return Progress(fitter, [game.setup.score.fair_share(game.setup.seats) for game in games])


def play_round(
    progress: Progress, games: Sequence[TrainingGame], start: Policy, plan: Plan, workers: Workers, advance: Advance
) -> None:
    number = len(progress.history)
    generator = np.random.default_rng([games[0].setup.seed, number + 1])
    bot = Learned(start.name, progress.net, plan.temperature) if progress.net else None
    batches = _batches(games, range(number * plan.tournaments, (number + 1) * plan.tournaments), generator)
    skills = {index: skill_for(progress.prizes[index], games[index].setup.rules) for index in dict(batches)}
    guises = [any_looseness(generator) if games[index].is_self_play else None for index, _ in batches]
    tasks = []
    for (index, numbers), guise in zip(batches, guises, strict=True):
        player = start if bot is None else bot if guise is None else facing(bot, guise)
        tasks.append((on_its_own_seed(games[index].drawn(player, generator)), numbers, skills[index]))

    parts, results, played = [], Means(), hand_out(workers, play_lessons, tasks)
    for (index, numbers), guise, (lessons, (scores, capped)) in zip(batches, guises, played, strict=True):
        if plan.has_self_play:
            disguise(lessons, guise)
        parts.append(lessons)
        is_match = games[index].setup.rules.reset_stacks
        if not games[index].is_self_play and is_match == games[0].setup.rules.reset_stacks:  # a curve has one unit
            results.add(scores, capped)
        if not games[index].is_self_play and not is_match:
            progress.prizes[index] += (scores[0].mean() - progress.prizes[index]) * scores.size / _SKILL_MEMORY
        advance(len(numbers))
    fresh = joined(parts)
    if plan.has_self_play:
        _move_a_little(progress, fresh, plan, generator)
    else:
        progress.net = progress.settled = _fitted(progress, fresh, max(number // 3, 2), plan, generator)
    score, se = results.frame().iloc[0, :2] if results.tournaments else (math.nan, math.nan)
    so_far = (number + 1) * plan.tournaments
    progress.history.append({"tournaments": so_far, "decisions": len(fresh.values), "prize": score, "se": se})


def _move_a_little(progress: Progress, fresh: Lessons, plan: Plan, generator: np.random.Generator) -> None:
    """Each way of playing invites its counter, so self-play that took the best choices would go round in circles.

    The bot therefore stays warm, and is pulled towards a running mean of its own nets. A choice that is bad round after
    round becomes rare, while one that is only bad for now does not.
    """
    if progress.settled:
        fresh.values[:] += _PULL * opinions_of(progress.settled, fresh)
    progress.net = net = _fitted(progress, fresh, math.ceil(_RECENT * plan.rounds), plan, generator)
    forget_the_unseen(net)
    rounds = min(1 + len(progress.history) / 3, 1 + _SETTLING * plan.rounds)
    pairs = zip((progress.settled or net).layers, net.layers, strict=True)
    progress.settled = Net(tuple(old + (new - old) / rounds for old, new in pairs))


def _fitted(progress: Progress, fresh: Lessons, earlier: int, plan: Plan, generator: np.random.Generator) -> Net:
    """To the `fresh` lessons, and those of so many `earlier` rounds as there is room for."""
    number, kept = len(progress.history), progress.lessons
    kept[number] = fresh
    while min(kept) < number - earlier or (
        len(kept) > 1 and sum(len(each.values) for each in kept.values()) > _MOST_REMEMBERED
    ):
        del kept[min(kept)]
    steps = max(_PASSES * len(fresh.values) // BATCH, _FEWEST_STEPS)
    return progress.fitter.fit(list(kept.values()), steps, plan.rate_in(number), generator)


def _batches(games: Sequence[TrainingGame], numbers: range, generator: np.random.Generator) -> list[tuple[int, range]]:
    """Each batch's game, as near to their shares as whole batches allow."""
    parts = list(cut(numbers, BATCH_TOURNAMENTS))
    ends, marks = np.cumsum([game.share for game in games]), (np.arange(len(parts)) + generator.random()) / len(parts)
    return list(zip(ends.searchsorted(marks * ends[-1], side="right").tolist(), parts, strict=True))
