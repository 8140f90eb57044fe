"""Turns a batch of forked tournaments into what the net is fitted to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem_lab.bots.learned.net import Layer, Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.engine.forks.branches import OWN
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.engine.score import LUCK_WEIGHTS
from holdem_lab.engine.setup import Setup
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.reading.features import FEATURE_COUNT, FEATURES, HABITS_START, USUAL_RATES
from holdem_lab.studies.arena import Results
from holdem_lab.studies.skill import chip_worth

FEATURE_STEPS = 2**14  # features are kept as whole numbers of these parts, in half the room
_STRAYING = 0.08
SEEN = list(FEATURES).index("rival_enters")
UNSEEN = np.setdiff1d(np.arange(HABITS_START, FEATURE_COUNT), SEEN)
_OF_A_STRANGER = np.array([0.0] * HABITS_START + [*USUAL_RATES, *USUAL_RATES, 0.0])[UNSEEN]
_LOOSENESS = 0.1, 1.0  # hardly anyone enters fewer hands


class Lessons(NamedTuple):
    """A row for each decision. `values` and `weights` have a column for each item of the menu."""

    features: NDArray[np.int16]
    values: NDArray[np.float32]  # in chips, over the decision's scale; only their differences mean anything
    weights: NDArray[np.float32]  # 0 for an item that was not on offer


_NONE = Lessons(np.zeros((0, FEATURE_COUNT), np.int16), *np.zeros((2, 0, MENU_SIZE), np.float32))


def joined(parts: Sequence[Lessons]) -> Lessons:
    return Lessons(*map(np.concatenate, zip(_NONE, *parts, strict=True)))


def play_lessons(setup: Setup, numbers: range, skill: float) -> tuple[Lessons, Results]:
    """One worker's task. It also gives the learner's results, as one candidate's."""
    forks = TournamentForks(setup, numbers, skill, _STRAYING)
    rows: Any = forks.forked()
    scale, standings = rows["scale"][:, None], forks.rows().standings
    values = (rows["score"][:, :OWN] - rows["score"][:, OWN:]) / chip_worth(setup.rules) / scale
    # The more a choice risks, the noisier its value. A weight that the cards cannot change biases nothing.
    weights = rows["offered"] / (1 + rows["risked"] / scale)
    features = np.rint(rows["features"] * FEATURE_STEPS).astype(np.int16)
    # Not `score.of`, which rounds otherwise: stored learning must carry on as it began.
    scores = setup.score.of(standings, less_luck=False) - (setup.score.luck_terms(standings) * LUCK_WEIGHTS).sum(axis=1)
    results = Results(scores[None], standings["capped"][None])
    return Lessons(features, values.astype(np.float32), weights.astype(np.float32)), results


# What a bot that learns by self-play is told of its opponents' habits: only how many hands the rival enters.
# Habits can be put on: a counter learns to look like a weak player, and then punishes the play that is meant for one.
# Tightness is the one that costs most to put on. The bot's copies also pass for players of any looseness, so it
# goes after a weakness only as far as the field is known by that habit.


def any_looseness(generator: np.random.Generator) -> float:
    return float(generator.uniform(*_LOOSENESS))


def facing(bot: Learned, looseness: float) -> Learned:
    """The bot as it plays against a rival who enters that share of hands, whoever the rival is."""
    return replace(bot, net=Net(_with_fixed(bot.net.layers, [SEEN], [looseness])))


def as_among_strangers(layers: Sequence[Layer]) -> tuple[Layer, ...]:
    """For a net that is handed over: it takes the habits that it will no longer see for the usual ones."""
    return _with_fixed(layers, UNSEEN, _OF_A_STRANGER) if layers else ()


def _with_fixed(layers: Sequence[Layer], features: ArrayLike, values: ArrayLike) -> tuple[Layer, ...]:
    first, rows = layers[0].copy(), 1 + np.asarray(features)
    first[0] += (np.asarray(values)[:, None] * first[rows]).sum(axis=0)
    first[rows] = 0
    return first, *layers[1:]


def disguise(lessons: Lessons, looseness: float | None) -> None:
    """`looseness` is what the rivals passed for, in a game of self-play."""
    lessons.features[:, UNSEEN] = 0
    if looseness is not None:
        lessons.features[:, SEEN] = round(looseness * FEATURE_STEPS)


def forget_the_unseen(net: Net) -> None:
    net.layers[0][1 + UNSEEN] = 0
