"""The learner, round by round.

In self-play it has a sparring partner: a second learner whose only aim is to beat it. Against exact copies alone it
would never see the lines that it does not play itself, and would keep every weakness that pays against the field.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from holdem_lab.bots.learned.net import Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.policy import Policy
from holdem_lab.reading.feature_names import HABITS_START
from holdem_lab.studies.arena import Means, on_its_own_seed
from holdem_lab.studies.learning.fitting import BATCH, Fitter
from holdem_lab.studies.learning.games import Game
from holdem_lab.studies.learning.lessons import Lessons, joined, play_lessons
from holdem_lab.studies.learning.plan import Plan
from holdem_lab.studies.skill import skill_for
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance

BOT, PARTNER = "bot", "partner"
_BATCH_TOURNAMENTS = 20
_PASSES = 5  # how often each decision is learnt from, on average
_FEWEST_STEPS = 20
_MOST_REMEMBERED = 3_000_000  # decisions, of about 250 bytes each
# A game's skill follows its latest prizes, and counts the earlier ones as at most this many tournaments.
_SKILL_MEMORY = 300
# Self-play goes round in circles. They close in, as the bot answers a long past and its partner a short one.
_RECENCY = 2  # in self-play a round counts as its number to this power
_FORESIGHT = 3  # and the last one this many times over, as the best guess at the next
_PARTNERS_MEMORY, _PARTNERS_RATE = 0.1, 8e-4  # the first is a share of the rounds


@dataclass
class Student:
    fitter: Fitter
    net: Net | None = None
    lessons: dict[int, Lessons] = field(default_factory=dict)  # by round

    def remember(self, number: int, fresh: Lessons, oldest: int) -> None:
        self.lessons[number] = fresh
        while min(self.lessons) < oldest or (len(self.lessons) > 1 and self._size() > _MOST_REMEMBERED):
            del self.lessons[min(self.lessons)]

    def study(self, rate: float, generator: np.random.Generator, emphases: Sequence[float] = ()) -> Net:
        lessons = list(self.lessons.values())
        steps = max(_PASSES * len(lessons[-1].values) // BATCH, _FEWEST_STEPS)
        return self.fitter.fit(lessons, emphases or [1] * len(lessons), steps, rate, generator)

    def _size(self) -> int:
        return sum(len(each.values) for each in self.lessons.values())


@dataclass
class Progress:
    """All that the next round starts from."""

    students: dict[str, Student]
    prizes: list[float]  # the recent share, in each game, of whoever learns from it
    settled: Net | None = None  # what the bot would end with
    history: list[dict[str, float]] = field(default_factory=list)


def first_progress(games: Sequence[Game], start: Policy, plan: Plan) -> Progress:
    generator, parts = np.random.default_rng([games[0].setup.seed]), (BOT, PARTNER) if plan.has_self_play else (BOT,)
    students = {part: Student(Fitter.starting_from(start.weights(), generator)) for part in parts}
    return Progress(students, [1 / game.setup.seats for game in games])


def play_round(
    progress: Progress, games: Sequence[Game], start: Policy, plan: Plan, workers: Workers, advance: Advance
) -> None:
    number, students = len(progress.history), progress.students
    generator = np.random.default_rng([games[0].setup.seed, number + 1])
    temperatures = {BOT: plan.temperature_in(number), PARTNER: plan.temperature / 3}
    bots = {
        part: Learned(start.name, each.net, temperatures[part]) if each.net else start
        for part, each in students.items()
    }
    batches = _batches(games, range(number * plan.tournaments, (number + 1) * plan.tournaments), generator)
    skills = {index: skill_for(progress.prizes[index], games[index].setup.rules) for index in dict(batches)}
    tasks = [
        (on_its_own_seed(games[index].drawn(bots[BOT], bots.get(PARTNER), generator)), numbers, skills[index])
        for index, numbers in batches
    ]

    parts: dict[str, list[Lessons]] = {part: [] for part in students}
    results = {part: Means() for part in students}
    for (index, numbers), (lessons, prizes) in zip(batches, workers.map(play_lessons, tasks), strict=True):
        part = PARTNER if games[index].is_partners else BOT
        parts[part].append(lessons)
        if part == PARTNER or not games[index].is_self_play:
            results[part].add(np.array([prizes]))
            progress.prizes[index] += (prizes.mean() - progress.prizes[index]) * len(prizes) / _SKILL_MEMORY
        advance(len(numbers))
    fresh = {part: joined(lessons) for part, lessons in parts.items()}
    _teach_the_bot(fresh[BOT], progress, plan, generator)
    row = {"tournaments": (number + 1) * plan.tournaments, "decisions": len(fresh[BOT].values), **_mean(results[BOT])}
    if partner := students.get(PARTNER):
        partner.remember(number, fresh[PARTNER], number - math.ceil(_PARTNERS_MEMORY * plan.rounds))
        partner.net, row[PARTNER] = partner.study(_PARTNERS_RATE, generator), _mean(results[PARTNER])["prize"]
    progress.history.append(row)


def _mean(means: Means) -> dict[str, float]:
    prize, se = means.frame().iloc[0, :2] if means.tournaments else (math.nan, math.nan)
    return {"prize": prize, "se": se}


def _teach_the_bot(fresh: Lessons, progress: Progress, plan: Plan, generator: np.random.Generator) -> None:
    number, bot = len(progress.history), progress.students[BOT]
    if plan.has_self_play:
        # Habits can be put on: a counter learns to look like a weak player, and then punishes the play meant for one.
        fresh.features[:, HABITS_START:] = 0
        bot.remember(number, fresh, number // 4)
        emphases = [(each + 1) ** _RECENCY * (_FORESIGHT if each == number else 1) for each in bot.lessons]
        bot.net = bot.study(plan.rate_in(number), generator, emphases)
        bot.net.layers[0][1 + HABITS_START :] = 0
    else:
        bot.remember(number, fresh, number - max(number // 3, 2))
        bot.net = bot.study(plan.rate_in(number), generator)
    progress.settled = _averaged(progress.settled, plan.averaged_before(number), bot.net)


def _averaged(mean: Net | None, count: int, net: Net) -> Net:
    """Adds a net to the mean of `count` earlier ones."""
    if mean is None or not count:
        return net
    return Net(tuple(old + (new - old) / (count + 1) for old, new in zip(mean.layers, net.layers, strict=True)))


def _batches(games: Sequence[Game], numbers: range, generator: np.random.Generator) -> list[tuple[int, range]]:
    """Each batch's game, as near to their shares as whole batches allow."""
    cut = [numbers[start : start + _BATCH_TOURNAMENTS] for start in range(0, len(numbers), _BATCH_TOURNAMENTS)]
    ends, marks = np.cumsum([game.share for game in games]), (np.arange(len(cut)) + generator.random()) / len(cut)
    return list(zip(ends.searchsorted(marks * ends[-1], side="right").tolist(), cut, strict=True))
