"""A bot as compiled code sees it, and the one place that sends a decision to the code of its kind."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.baselines import baseline_choice
from holdem_lab.bots.heuristic.decide import PROFILE, profile_decision
from holdem_lab.bots.heuristic.policy import seat_profile
from holdem_lab.bots.heuristic.profile import Profile
from holdem_lab.bots.policy import PLAYS_A_BASELINE, Policy, bot_names
from holdem_lab.bots.reasons import BASELINE, Decision
from holdem_lab.reading.ranges import Mind
from holdem_lab.reading.reader import READER, READING_PARAMETERS
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import Record, compiled

SEATED = np.dtype(
    [
        ("decides", np.int64),  # see `policy`
        ("name", np.int64),  # its index among the names
        ("reader", READER),
        ("profile", PROFILE),
        ("baseline", np.int64),
    ],
    align=True,
)


def seated(policies: Sequence[Policy]) -> NDArray[np.void]:
    """A record for each bot. One that has no reading of its own gets the default profile's."""
    records = np.zeros(len(policies), dtype=SEATED)
    names, readers = bot_names(policies), []
    seat_profile(records, Profile())
    for record, policy in zip(records, policies, strict=True):
        policy.seat(record)
        readers.append([record["reader"][name] for name in READING_PARAMETERS])
        record["reader"]["number"], record["name"] = readers.index(readers[-1]), names.index(policy.name)
    return records


@compiled
def decide(spot: Spot, mind: Mind, bot: Record, holding: int, key: int) -> Decision:
    """Its inputs are the public spot, the bot's own cards and a random stream, so nothing hidden is within reach."""
    if bot["decides"] == PLAYS_A_BASELINE:
        return baseline_choice(spot["table"], bot["baseline"], key), math.nan, BASELINE
    return profile_decision(spot, mind, bot, holding, key)
