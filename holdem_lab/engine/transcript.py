"""Writes down what a spectator sees of a tournament, for the seats that Python drives."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.engine.state import State
from holdem_lab.game.betting import max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.support.compiling.kernel import compiled, inlined


class Transcript(NamedTuple):
    hands: NDArray[np.void]
    actions: NDArray[np.void]


@inlined
def see_action(state: State, transcript: Transcript, action: int, amount: int) -> None:
    table, seen = state["spot"]["table"], transcript.actions[state["seen_actions"]]
    state["seen_actions"] += 1
    seen["hand"], seen["street"], seen["seat"] = state["seen_hands"], table["street"], table["to_act"]
    seen["action"], seen["amount"] = action, amount
    seen["to_call"], seen["pot"] = to_call(table, table["to_act"]), table["pot"]


@inlined
def see_hand(state: State, transcript: Transcript) -> None:
    table, seen = state["spot"]["table"], transcript.hands[state["seen_hands"]]
    state["seen_hands"] += 1
    seen["small_blind"], seen["big_blind"], seen["ante"] = table["small_blind"], table["big_blind"], table["ante"]
    seen["button"], seen["pot"] = table["button"], table["pot"]
    for index in range(BOARD_SIZE):
        seen["board"][index] = table["board_cards"][index]
    for seat in range(table["seats"]):
        player = table["players"][seat]
        seen["stacks_before"][seat], seen["stacks_after"][seat] = player["stack_before"], player["stack"]
        seen["won"][seat] = player["won"]
        seen["shown"][seat] = state["holding"][seat] if player["live"] and table["live"] > 1 else UNKNOWN_HOLDING


@compiled
def pose_question(state: State, key: int) -> None:
    table, question = state["spot"]["table"], state["question"]
    question["seat"] = seat = table["to_act"]
    question["to_call"], question["can_raise"] = to_call(table, seat), may_raise(table, seat)
    question["min_raise_to"], question["max_raise_to"] = min_raise_to(table, seat), max_raise_to(table, seat)
    question["holding"], question["key"] = state["holding"][seat], key
    question["hand"], question["seen_actions"] = state["seen_hands"], state["seen_actions"]
