"""A bot as compiled code sees it, and the one place that sends a decision to the code of its kind."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.baselines import baseline_choice
from holdem_lab.bots.heuristic.bubble import bubble_factor
from holdem_lab.bots.heuristic.decide import PROFILE, profile_decision
from holdem_lab.bots.heuristic.policy import seat_profile
from holdem_lab.bots.heuristic.profile import Profile
from holdem_lab.bots.learned.decide import NET, NET_SCRATCH, net_decision
from holdem_lab.bots.mended.amend import amended
from holdem_lab.bots.policy import (
    PLAYS_A_BASELINE,
    PLAYS_A_BOOK,
    PLAYS_A_NET,
    PLAYS_A_PROFILE,
    Extras,
    Numbers,
    Policy,
    bot_names,
)
from holdem_lab.bots.reasons import BASELINE, Decision
from holdem_lab.bots.solved.decide import BOOK, SOLVED_SCRATCH, solved_decision
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.game.prizes import ICM_SCRATCH
from holdem_lab.reading.description import TERMS
from holdem_lab.reading.ranges import MIND
from holdem_lab.reading.reader import READER, reader_number
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined

SEATED = np.dtype(
    [
        ("decides", np.int64),  # see `policy`
        ("name", np.int64),  # its index among the names
        ("reader", READER),
        ("profile", PROFILE),
        ("baseline", np.int64),
        ("net", NET),
        ("book", BOOK),
        ("mends", np.int64, 2),  # where they start and stop among the extras
        ("knows_equity", np.bool_),  # the equity that it gives is its `usual_equity`
    ],
    align=True,
)
# Scratch space for deciding.
THINKING = np.dtype(
    [
        ("mind", MIND),
        ("menu", np.int64, MENU_SIZE),
        ("terms", np.float32, len(TERMS)),
        ("net", NET_SCRATCH),
        ("solved", SOLVED_SCRATCH),
        ("icm", ICM_SCRATCH),
    ],
    align=True,
)


def new_thinking(charts: One) -> One:
    thinking = np.zeros(1, dtype=THINKING)
    thinking["mind"]["charts"] = charts
    return thinking


def seated(policies: Sequence[Policy], extras: Extras | None = None) -> NDArray[np.void]:
    """A record for each bot. One that has no reading of its own gets the default profile's."""
    extras = extras or Extras()
    records = np.zeros(len(policies), dtype=SEATED)
    names = bot_names(policies)
    seat_profile(records, Profile())
    for record, policy in zip(records, policies, strict=True):
        policy.seat(record, extras)
        record["knows_equity"] = record["decides"] in (PLAYS_A_PROFILE, PLAYS_A_NET)
        record["reader"]["number"], record["name"] = reader_number(record["reader"]), names.index(policy.name)
    return records


@compiled
def decide(spot: Spot, thinking: Record, bot: Record, extras: Numbers, holding: int, key: int) -> Decision:
    """Its inputs are the public spot, the bot's own cards and a random stream, so nothing hidden is within reach."""
    if bot["decides"] == PLAYS_A_BASELINE:
        return baseline_choice(spot["table"], bot["baseline"], key), math.nan, BASELINE
    if extras is not None:
        if bot["decides"] == PLAYS_A_NET:
            return net_decision(spot, thinking, bot, extras[0], holding, key)
        if bot["decides"] == PLAYS_A_BOOK:
            return solved_decision(spot, thinking, bot["book"], extras[1], holding, key)
    own = profile_decision(spot, thinking["mind"], bot, holding, key, 1.0)
    if extras is not None:  # noqa: SIM102 (Numba drops the branch only in this form)
        if bot["profile"]["icm_weight"] > 0:
            factor = bubble_factor(spot["table"], bot["profile"], own[0], thinking["icm"])
            return own if factor == 1 else profile_decision(spot, thinking["mind"], bot, holding, key, factor)
    return own


@inlined
def with_mends(
    spot: Spot, thinking: Record, bot: Record, extras: Numbers, holding: int, key: int, own: Decision
) -> Decision:
    """The bot's `own` decision, from `decide` or from Python, after any mends."""
    if extras is not None:  # noqa: SIM102 (Numba drops the branch only in this form)
        if bot["mends"][1] > bot["mends"][0]:
            return amended(spot, thinking, bot, extras[0][bot["mends"][0] : bot["mends"][1]], holding, key, own)
    return own
