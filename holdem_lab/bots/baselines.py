"""Four bots that never look at their cards."""

from holdem_lab.game.betting import CALLS, FOLDS, max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.game.table import Table
from holdem_lab.support.compiling.kernel import compiled
from holdem_lab.support.compiling.streams import random_below

BASELINES = ("caller", "folder", "maniac", "random")
CALLER, FOLDER, MANIAC, RANDOM = range(len(BASELINES))


@compiled
def baseline_choice(table: Table, baseline: int, key: int) -> int:
    seat = table["to_act"]
    if baseline == CALLER:
        return CALLS
    if baseline == FOLDER:
        return FOLDS if to_call(table, seat) else CALLS
    can_raise, least, most = may_raise(table, seat), min_raise_to(table, seat), max_raise_to(table, seat)
    if baseline == MANIAC:
        return most if can_raise else CALLS
    kinds = (FOLDS, CALLS, least + random_below(key, 1, most - least + 1))
    return kinds[random_below(key, 0, 3 if can_raise else 2)]
