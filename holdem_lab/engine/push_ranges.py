"""A profile's heads-up pushing and calling ranges, found by asking it about every holding."""

import numpy as np
import pandas as pd

from holdem_lab.bots.heuristic.profile import Profile
from holdem_lab.bots.lineup import entrant, strategy_records
from holdem_lab.bots.questions import decision_in
from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_COUNT, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.game.betting import FOLDS, apply_choice, max_raise_to, may_raise
from holdem_lab.game.hand import clear_table, post_forced_bets
from holdem_lab.game.table import NOBODY
from holdem_lab.odds.preflop_table import hand_index, preflop_table
from holdem_lab.reading.charts import make_charts
from holdem_lab.reading.ranges import MIND
from holdem_lab.reading.spot import SPOT, note_tell
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.compiling.streams import root_stream

_BIG_BLIND = 10_000
_CALLS_ASKED = 16  # times for each holding, since a call depends on rollouts


def heads_up_ranges(profile: Profile, depth: float, ante: float) -> pd.DataFrame:
    """By starting hand, how often the profile pushes from the small blind, and calls a push in the big blind.

    `depth` is each stack before posting, and `ante` is each player's, in big blinds. Above its `push_fold_depth` a
    profile would make small raises instead; these are the hands that it would push if it had to push or fold.
    """
    spot, mind, charts = np.zeros(1, dtype=SPOT), np.zeros(1, dtype=MIND), make_charts(preflop_table())
    pusher = strategy_records((entrant(profile),))
    pusher["push_fold_depth"] = np.inf  # more than a Profile allows
    table = spot[0]["table"]
    table["seats"], table["small_blind"], table["ante"] = 2, _BIG_BLIND // 2, round(ante * _BIG_BLIND)
    table["big_blind"] = table["min_bet"] = _BIG_BLIND
    table["players"]["stack"][:2] = round(depth * _BIG_BLIND)
    clear_table(table, 0)
    post_forced_bets(table, False)

    def share_played(times: int) -> np.ndarray:
        if table["to_act"] == NOBODY:  # the blinds and antes have put the player all-in
            return np.ones(len(STARTING_HANDS))
        holdings = np.arange(times * HOLDING_COUNT) % HOLDING_COUNT
        played = [
            call_in_turn(decision_in, spot, mind, charts, pusher, holding, root_stream(number))[0] != FOLDS
            for number, holding in enumerate(holdings.tolist())
        ]
        return np.bincount(STARTING_HAND_OF[holdings], played) / (times * COMBINATIONS)

    push = share_played(1)
    if table["to_act"] != NOBODY and may_raise(table, 0):
        note_tell(spot[0], max_raise_to(table, 0))
        apply_choice(table, max_raise_to(table, 0))
    else:
        table["to_act"] = NOBODY
    return pd.DataFrame({"push": push, "call": share_played(_CALLS_ASKED)}, index=hand_index())
