"""Keeps the public counts of how each seat has played."""

import numpy as np

from holdem_lab.game.betting import CALL, FOLD, at_stake, to_call
from holdem_lab.game.table import COUNTS, PREFLOP, Table
from holdem_lab.support.compiling.kernel import compiled

DEEP_BIG_BLINDS = 15
_NO_COUNTS = np.zeros(1, dtype=COUNTS)


@compiled
def clear_counts(table: Table, seat: int) -> None:
    table["counts"][seat] = _NO_COUNTS[0]


@compiled
def count_choice(table: Table, choice: int) -> None:
    """Call this before the choice is applied to the table."""
    seat = table["to_act"]
    player, counts = table["players"][seat], table["counts"][seat]
    is_facing = to_call(table, seat) > 0
    if table["street"] > PREFLOP:
        counts["chances_to_bet"] += not is_facing
        counts["bets"] += not is_facing and choice > CALL
        counts["bets_faced"] += is_facing
        counts["folds_to_bets"] += is_facing and choice == FOLD
        return
    if player["decisions"] == 0:
        counts["hands"] += 1
        counts["entered"] += choice > CALL or (choice == CALL and is_facing)
        counts["raised"] += choice > CALL
    counts["raises_faced"] += table["raises"] > 0
    counts["folds_to_raises"] += table["raises"] > 0 and choice == FOLD
    counts["deep_all_ins"] += choice > DEEP_BIG_BLINDS * table["big_blind"] and choice >= at_stake(table, seat)
