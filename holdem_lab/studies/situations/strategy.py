"""Asks a bot what it would do with every holding."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.policy import Policy
from holdem_lab.bots.python.choices import CHOICE_KINDS, kinds_of
from holdem_lab.bots.python.history import History
from holdem_lab.cards.holdings import HOLDING_MASKS, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.engine.forks.branches import OWN
from holdem_lab.engine.forks.tables import SituationForks
from holdem_lab.engine.setup import Setup
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.studies.situations.scene import Scene
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.errors import whole_number

_USUAL_REPEATS, _USUAL_PYTHON_REPEATS, _MOST_REPEATS = 32, 8, 10_000
_ASKED_AT_A_TIME = 50_000


def usual_repeats(setup: Setup) -> int:
    return _USUAL_PYTHON_REPEATS if setup.runs_python else _USUAL_REPEATS


def answers(
    setup: Setup, states: One, history: History, holdings: NDArray[np.int64], repeats: int, first: int = 0
) -> NDArray[np.int64]:
    """The choices of the player to act, a row for each holding, on the random streams from `first` on."""
    asked, parts = np.repeat(holdings, repeats), []
    for start in range(0, len(asked), _ASKED_AT_A_TIME):
        part = asked[start : start + _ASKED_AT_A_TIME]
        # No other cards are dealt, so the answers cannot depend on any.
        deals = np.broadcast_to(part[:, None], (len(part), MAX_SEATS))
        numbers = range(first + start, first + start + len(part))
        parts.append(SituationForks(setup, numbers, states[0], history, deals, ()).forked()["choices"][:, OWN].copy())
    return np.concatenate(parts).reshape(len(holdings), repeats)


def strategy_frame(scene: Scene, bot: Policy, repeats: object, seed: object) -> pd.DataFrame:
    stage = scene.stage
    setup = scene.setup({stage.seat: bot}, seed)
    times = usual_repeats(setup) if repeats is None else whole_number("repeats", repeats, 1, _MOST_REPEATS)
    holdings = np.flatnonzero(HOLDING_MASKS & stage.table["board"] == 0)
    choices = answers(setup, stage.states, stage.history, holdings, times)

    def by_starting_hand(values: NDArray[np.generic]) -> NDArray[np.float64]:
        return np.bincount(STARTING_HAND_OF[holdings], values.sum(axis=1), len(STARTING_HANDS)).astype(float)

    counts = pd.DataFrame(
        {kind: by_starting_hand(kinds_of(choices) == number) for number, kind in enumerate(CHOICE_KINDS)},
        index=pd.Index(STARTING_HANDS, name="starting_hand"),
    )
    asked = counts.sum(axis=1)
    shares = counts.div(asked, axis=0).assign(amount=by_starting_hand(np.maximum(choices, 0)) / counts["raise"])
    shares = shares[asked > 0]
    shares.attrs = {"overall": (counts.sum() / asked.sum()).to_dict()}
    return shares
