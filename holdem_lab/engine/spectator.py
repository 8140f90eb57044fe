"""Copies what is public from the engine's rows, for Python bots to read."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.engine.rows import LOG_ACTIONS, LOG_HANDS, UNKNOWN_HOLDING
from holdem_lab.game.betting import max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.support.compiling.kernel import Record, compiled, kernel

# How many of the engine's rows have been read, and how many copies made of those of the tournament in play.
BOOKMARK = np.dtype(
    [(name, np.int64) for name in ("log", "hands", "player_hands", "actions", "seen_hands", "seen_actions")]
)
NO_ROOM = -1

# The seat to act, the chips to call, whether a raise is legal, and the least and the most to raise to; then that seat's
# holding and stream, and how many hands and actions have been seen.
Glance = tuple[int, int, bool, int, int, int, int, int, int]


@kernel
def catch_up(
    states: NDArray[np.void],
    bookmarks: NDArray[np.void],
    hands: NDArray[np.void],
    player_hands: NDArray[np.void],
    actions: NDArray[np.void],
    seen_hands: NDArray[np.void],
    seen_actions: NDArray[np.void],
) -> Glance:
    """The seat is NO_ROOM if the last two arrays must grow first.

    The engine logs every action for this to read, so it takes back the rows that are beyond the run's own `log`.
    """
    state, mark = states[0], bookmarks[0]
    written, table = state["written"], state["spot"]["table"]
    most_hands = mark["seen_hands"] + written["hands"] - mark["hands"]
    most_actions = mark["seen_actions"] + written["actions"] - mark["actions"]
    if most_hands > len(seen_hands) or most_actions > len(seen_actions):
        return NO_ROOM, 0, False, 0, 0, 0, 0, most_hands, most_actions

    for action in actions[mark["actions"] : written["actions"]]:
        if action["tournament"] == state["tournament"]:
            _see_action(seen_actions[mark["seen_actions"]], action)
            mark["seen_actions"] += 1
    first = mark["player_hands"]
    for hand in hands[mark["hands"] : written["hands"]]:
        if hand["tournament"] == state["tournament"]:
            _see_hand(seen_hands[mark["seen_hands"]], hand, player_hands[first : first + hand["players"]])
            mark["seen_hands"] += 1
        first += hand["players"]
    if mark["log"] < LOG_ACTIONS:
        written["actions"] = 0
    if mark["log"] < LOG_HANDS:
        written["hands"] = written["player_hands"] = 0
    mark["hands"], mark["player_hands"], mark["actions"] = written["hands"], written["player_hands"], written["actions"]

    seat = table["to_act"]
    legal = seat, to_call(table, seat), may_raise(table, seat), min_raise_to(table, seat), max_raise_to(table, seat)
    return legal + (state["holding"][seat], state["decision_key"], mark["seen_hands"], mark["seen_actions"])  # noqa: RUF005


@compiled
def _see_action(seen: Record, action: Record) -> None:
    seen["hand"], seen["street"], seen["seat"] = action["hand"], action["street"], action["seat"]
    seen["action"], seen["amount"] = action["action"], action["amount"]
    seen["to_call"], seen["pot"] = action["to_call"], action["pot"]


@compiled
def _see_hand(seen: Record, hand: Record, players: NDArray[np.void]) -> None:
    seen["small_blind"], seen["big_blind"], seen["ante"] = hand["small_blind"], hand["big_blind"], hand["ante"]
    seen["button"], seen["pot"] = hand["button"], hand["pot"]
    for index in range(BOARD_SIZE):
        seen["board"][index] = hand["board"][index]
    for seat in range(MAX_SEATS):
        seen["shown"][seat] = UNKNOWN_HOLDING
    for player in players:
        seat = player["seat"]
        seen["stacks_before"][seat], seen["stacks_after"][seat] = player["stack_before"], player["stack_after"]
        seen["won"][seat] = player["won"]
        if player["showdown"]:
            seen["shown"][seat] = player["cards"]
