"""A bot as compiled code sees it, and what it answers with."""

import numpy as np

from holdem_lab.bots.heuristic.profile import PARAMETERS, Profile
from holdem_lab.support.compiling.kernel import Record

# A strategy's kind is one of these, or else its index in BASELINES.
PLAYS_A_PROFILE, FROM_PYTHON = -1, -2

STRATEGY = np.dtype(
    [
        ("kind", np.int64),
        ("bot", np.int64),  # the index of its name
        ("reader", np.int64),  # equal for strategies that read ranges alike, so that they can share the work
        *((name, np.int64 if Profile.model_fields[name].annotation is int else np.float64) for name in PARAMETERS),
    ],
    align=True,
)
Strategy = Record

REASONS = ("value", "bluff", "semi-bluff", "pot odds", "push/fold", "slow-play", "starting hand", "no bet", "baseline")
VALUE, BLUFF, SEMI_BLUFF, POT_ODDS, PUSH_FOLD, SLOW_PLAY, STARTING_HAND, NO_BET, BASELINE = range(len(REASONS))
NO_REASON = -1

# The choice (see game.betting), the equity behind it, and the reason.
Decision = tuple[int, float, int]
