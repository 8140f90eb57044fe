"""The learner, round by round."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from holdem_lab.bots.learned.net import Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.policy import Policy
from holdem_lab.reading.feature_names import HABITS_START
from holdem_lab.reading.features import habits_of_strangers
from holdem_lab.studies.arena import Means, on_its_own_seed
from holdem_lab.studies.learning.fitting import BATCH, Fitter, error_in_chances, error_in_values, with_chances
from holdem_lab.studies.learning.games import Game
from holdem_lab.studies.learning.lessons import Lessons, joined, play_lessons
from holdem_lab.studies.skill import skill_for
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance

_BATCH_TOURNAMENTS = 20
_PASSES = 5  # how often each decision is learnt from, on average
_FIRST_RATE, _LAST_RATE = 2e-3, 2e-4
_FEWEST_STEPS = 20
_IMITATING_RATES, _FIRST_LOG_ODDS = (
    (3e-3, 1.5e-3, 4e-4),
    10,
)  # a pass at each rate; log-odds start as opinions times this
_SHARPENING = 1.5  # the average keeps a trace of every passing blunder, which larger log-odds thin out
_MOST_REMEMBERED = 3_000_000  # decisions, of about 250 bytes each
# A game's skill follows its latest prizes, and counts the earlier ones as at most this many tournaments.
_SKILL_MEMORY = 300


@dataclass(frozen=True)
class Plan:
    rounds: int
    tournaments: int  # in each round
    holdout: int
    temperature: float


def plan_for(budget: int, temperature: float) -> Plan:
    """More budget buys both more rounds and longer ones. Self-play needs many, to go round its circles often."""
    rounds = max(round(math.sqrt(budget / (12 if temperature else 50))), 2)
    return Plan(rounds, budget // rounds, min(budget // 4, 10_000), temperature)


@dataclass
class Progress:
    """All that the next round starts from."""

    fitter: Fitter
    net: Net | None
    prizes: list[float]  # the learner's recent share in each game
    history: list[dict[str, float]] = field(default_factory=list)
    lessons: dict[int, Lessons] = field(default_factory=dict)  # by round


def first_progress(games: Sequence[Game], start: Policy) -> Progress:
    fitter = Fitter.starting_from(start.weights(), np.random.default_rng([games[0].setup.seed]))
    return Progress(fitter, None, [1 / game.setup.seats for game in games])


def play_round(
    progress: Progress, games: Sequence[Game], start: Policy, plan: Plan, workers: Workers, advance: Advance
) -> None:
    number = len(progress.history)
    generator = np.random.default_rng([games[0].setup.seed, number + 1])
    learner = start if progress.net is None else Learned(start.name, progress.net, plan.temperature)
    batches = _batches(games, range(number * plan.tournaments, (number + 1) * plan.tournaments), generator)
    skills = {index: skill_for(progress.prizes[index], games[index].setup.rules) for index in dict(batches)}
    tasks = [
        (on_its_own_seed(games[index].drawn(learner, generator)), numbers, skills[index]) for index, numbers in batches
    ]

    parts, against_field = [], Means()
    for (index, numbers), (lessons, prizes) in zip(batches, workers.map(play_lessons, tasks), strict=True):
        parts.append(lessons)
        if not games[index].is_self_play:
            against_field.add(np.array([prizes]))
            progress.prizes[index] += (prizes.mean() - progress.prizes[index]) * len(prizes) / _SKILL_MEMORY
        advance(len(numbers))
    fresh = joined(parts)
    _learn_from(fresh, progress, plan, generator)
    prize, se = against_field.frame().iloc[0, :2] if against_field.tournaments else (math.nan, math.nan)
    row = {"tournaments": (number + 1) * plan.tournaments, "decisions": len(fresh.values), "prize": prize, "se": se}
    progress.history.append(row)


def _learn_from(fresh: Lessons, progress: Progress, plan: Plan, generator: np.random.Generator) -> None:
    """Self-play goes round in circles, as each way of playing invites its counter, and only its average settles.

    So a bot that mixes answers all its earlier selves, the later counting more, and in the end becomes their average.
    """
    number, lessons, mixes = len(progress.history), progress.lessons, plan.temperature > 0
    lessons[number] = with_chances(fresh, progress.net, plan.temperature) if mixes and progress.net else fresh
    oldest = min(number, 1) if mixes else number - max(number // 3, 2)  # the first round was another bot's
    while min(lessons) < oldest or (len(lessons) > 1 and _size(progress) > _MOST_REMEMBERED):
        del lessons[min(lessons)]
    remembered = list(lessons.values()), [each + 1 if mixes else 1 for each in lessons]
    rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + math.cos(math.pi * number / (plan.rounds - 1))) / 2
    steps = max(_PASSES * len(fresh.values) // BATCH, _FEWEST_STEPS)
    progress.net = progress.fitter.fit(*remembered, error_in_values, steps, rate, generator)
    if mixes and number == plan.rounds - 1:
        *hidden, last = progress.net.layers
        imitator, steps = Fitter.starting_from([*hidden, last * _FIRST_LOG_ODDS], generator), _size(progress) // BATCH
        for rate in _IMITATING_RATES:
            *hidden, last = imitator.fit(
                *remembered, error_in_chances, max(steps, _FEWEST_STEPS), rate, generator
            ).layers
        sharpened = last * np.float32(plan.temperature) * np.float32(_SHARPENING)
        progress.net = _treating_all_as_strangers(Net((*hidden, sharpened)))


def _treating_all_as_strangers(net: Net) -> Net:
    """Habits can be put on: a counter learns to look like a weak player, and then punishes the play meant for one."""
    first, *others = net.layers
    blind = first.copy()
    blind[0] += (habits_of_strangers()[:, None] * first[1 + HABITS_START :]).sum(axis=0)
    blind[1 + HABITS_START :] = 0
    return Net((blind, *others))


def _size(progress: Progress) -> int:
    return sum(len(each.values) for each in progress.lessons.values())


def _batches(games: Sequence[Game], numbers: range, generator: np.random.Generator) -> list[tuple[int, range]]:
    """Each batch's game, as near to their shares as whole batches allow."""
    cut = [numbers[start : start + _BATCH_TOURNAMENTS] for start in range(0, len(numbers), _BATCH_TOURNAMENTS)]
    ends, marks = np.cumsum([game.share for game in games]), (np.arange(len(cut)) + generator.random()) / len(cut)
    return list(zip(ends.searchsorted(marks * ends[-1], side="right").tolist(), cut, strict=True))
