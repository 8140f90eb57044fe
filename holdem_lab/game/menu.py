"""The short menu of choices that forks try, and that mended and learned bots choose from."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.game.betting import CALL, FOLD, at_stake, max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.game.table import Table
from holdem_lab.support.compiling.kernel import compiled, inlined

MENU = ("fold", "call", "min raise", "35% pot", "65% pot", "pot", "160% pot", "all-in")
MENU_SIZE = len(MENU)
FOLD_ITEM, CALL_ITEM, MIN_RAISE_ITEM, ALL_IN_ITEM = 0, 1, 2, MENU_SIZE - 1
_POTS = (0.0, 0.0, 0.0, 0.35, 0.65, 1.0, 1.6)  # what a raise adds, in pots after calling
_NEARLY_THE_SAME = 1.2  # a raise this many times the one below is no other choice
_NEARLY_ALL_IN = 0.6  # of the effective stack


@compiled
def fill_menu(table: Table, menu: NDArray[np.int64]) -> None:
    """A legal choice for each item. One that is not offered, or is nearly its neighbour, becomes that neighbour."""
    seat = table["to_act"]
    owed, can_raise, committing = to_call(table, seat), may_raise(table, seat), _NEARLY_ALL_IN * at_stake(table, seat)
    menu[FOLD_ITEM], menu[CALL_ITEM] = FOLD if owed else CALL, CALL
    menu[ALL_IN_ITEM] = max_raise_to(table, seat) if can_raise else CALL
    for item in range(MIN_RAISE_ITEM, ALL_IN_ITEM):
        amount = max(int(table["top_bet"] + _POTS[item] * (table["pot"] + owed) + 0.5), min_raise_to(table, seat))
        if not can_raise or amount >= committing:
            menu[item] = menu[ALL_IN_ITEM]
        else:
            menu[item] = amount if amount >= _NEARLY_THE_SAME * menu[item - 1] else menu[item - 1]


@inlined
def is_offered(menu: NDArray[np.int64], item: int) -> bool:
    """Of items that are the same choice, only one is: the call, the all-in, or else the smallest."""
    if item == CALL_ITEM:
        return True
    if item in (FOLD_ITEM, ALL_IN_ITEM):
        return menu[item] != CALL
    return menu[item] != menu[item - 1] and menu[item] != menu[ALL_IN_ITEM]
