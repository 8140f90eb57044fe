"""Turns a batch of forked tournaments into what the net is fitted to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.engine.forks.branches import OWN
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.engine.score import LUCK_WEIGHTS
from holdem_lab.engine.setup import Setup
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.reading.features import FEATURE_COUNT
from holdem_lab.studies.arena import Results
from holdem_lab.studies.skill import chip_worth

FEATURE_STEPS = 2**14  # features are kept as whole numbers of these parts, in half the room
_STRAYING = 0.08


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
