"""What a bot that learns by self-play is told of its opponents' habits: only how many hands the rival enters.

Habits can be put on: a counter learns to look like a weak player, and then punishes the play that is meant for one.
Tightness is the one that costs most to put on. The bot's copies also pass for players of any looseness, so it
goes after a weakness only as far as the field is known by that habit.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from holdem_lab.bots.learned.net import Layer, Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.reading.features import FEATURE_COUNT, FEATURES, HABITS_START, USUAL_RATES
from holdem_lab.studies.learning.lessons import FEATURE_STEPS, Lessons

SEEN = list(FEATURES).index("rival_enters")
UNSEEN = np.setdiff1d(np.arange(HABITS_START, FEATURE_COUNT), SEEN)
_OF_A_STRANGER = np.array([0.0] * HABITS_START + [*USUAL_RATES, *USUAL_RATES, 0.0])[UNSEEN]
_LOOSENESS = 0.1, 1.0  # hardly anyone enters fewer hands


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
