"""How far the profiles' short-stack play heads-up is from the push/fold equilibrium."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from holdem_lab.bots.heuristic.profile import PERSONALITIES, Profile, profile
from holdem_lab.bots.lineup import policy_of, split_changes
from holdem_lab.bots.python.adviser import decision_in
from holdem_lab.bots.seated import new_thinking, seated
from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_COUNT, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.game.betting import FOLD, apply_choice, max_raise_to, may_raise
from holdem_lab.game.hand import seat_players, start_hand
from holdem_lab.game.table import NOBODY, STAKES
from holdem_lab.odds.preflop_table import hand_index, preflop_table
from holdem_lab.odds.push_fold import push_fold, range_losses, share_played
from holdem_lab.reading.charts import make_charts
from holdem_lab.reading.spot import SPOT, note_tell
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.compiling.streams import root_stream
from holdem_lab.support.errors import InputError, is_listed
from holdem_lab.support.files import PathLike

Bot = Profile | PathLike

_BIG_BLIND = 10_000
_CALLS_ASKED = 16  # times for each holding, since a call depends on rollouts


def push_fold_losses(depth: float, ante: float = 0.0, bots: Bot | Iterable[Bot] = PERSONALITIES) -> pd.DataFrame:
    """What each profile's own heads-up pushing and calling ranges lose against a best response, in big blinds a hand.

    A row for each profile: `pushed` and `called` (shares of all holdings), `push_loss` and `call_loss` (in the small
    and the big blind, beyond what the equilibrium wins or loses there) and `loss`, the mean of the two.
    """
    equilibrium = push_fold(depth, ante)
    listed: Iterable[Any] = bots if is_listed(bots) and not isinstance(bots, Profile) else [bots]
    profiles = [profile(base, **changes) for base, changes in map(split_changes, listed)]
    if not profiles:
        raise InputError("bots: is empty; name at least one profile")
    rows = []
    for player in profiles:
        ranges = heads_up_ranges(player, equilibrium.depth, equilibrium.ante)
        losses = range_losses(ranges["push"], ranges["call"], equilibrium)
        rows.append((share_played(ranges["push"]), share_played(ranges["call"]), *losses, sum(losses) / 2))
    names = pd.Index([player.name for player in profiles], name="bot")
    return pd.DataFrame(rows, index=names, columns=["pushed", "called", "push_loss", "call_loss", "loss"])


def heads_up_ranges(profile: Profile, depth: float, ante: float) -> pd.DataFrame:
    """By starting hand, how often the profile pushes from the small blind, and calls a push in the big blind.

    `depth` is each stack before posting, and `ante` is each player's, in big blinds. Above its `push_fold_depth` a
    profile would make small raises instead; these are the hands that it would push if it had to push or fold.
    """
    spot, thinking = np.zeros(1, dtype=SPOT), new_thinking(make_charts(preflop_table()))
    pusher, table = seated([policy_of(profile)]), spot[0]["table"]
    pusher["profile"]["push_fold_depth"] = np.inf  # more than a Profile allows
    stakes = _BIG_BLIND // 2, _BIG_BLIND, round(ante * _BIG_BLIND), _BIG_BLIND, False
    seat_players(table, np.full(2, round(depth * _BIG_BLIND)))
    start_hand(table, np.array([stakes], dtype=STAKES)[0], 0, None)

    def played_by_hand(times: int) -> np.ndarray:
        if table["to_act"] == NOBODY:  # the blinds and antes have put the player all-in
            return np.ones(len(STARTING_HANDS))
        holdings = np.arange(times * HOLDING_COUNT) % HOLDING_COUNT
        played = [
            call_in_turn(decision_in, spot, thinking, pusher, None, holding, root_stream(number))[0] != FOLD
            for number, holding in enumerate(holdings.tolist())
        ]
        return np.bincount(STARTING_HAND_OF[holdings], played) / (times * COMBINATIONS)

    push = played_by_hand(1)
    if table["to_act"] != NOBODY and may_raise(table, 0):
        note_tell(spot[0], max_raise_to(table, 0))
        apply_choice(table, max_raise_to(table, 0))
    else:
        table["to_act"] = NOBODY
    return pd.DataFrame({"push": push, "call": played_by_hand(_CALLS_ASKED)}, index=hand_index())
