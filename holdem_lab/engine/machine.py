"""The engine's loop. It runs until the batch ends or it needs something from Python, and resumes where it stopped."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.decide import decide
from holdem_lab.bots.strategy import FROM_PYTHON
from holdem_lab.engine.addresses import decision_key
from holdem_lab.engine.hand_steps import act, deal_next_street, end_hand, value_hands
from holdem_lab.engine.luck import note_board_luck, note_hole_luck
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.tournament import close_hand, start_hand, start_tournament
from holdem_lab.game.table import MAX_SEATS, NOBODY, RIVER
from holdem_lab.reading.ranges import forget_ranges
from holdem_lab.support.compiling.kernel import One, kernel

FINISHED, OUT_OF_STEPS, NEEDS_ROOM, NEEDS_ANSWER = range(4)


@kernel
def advance(
    states: One,
    minds: One,
    luck_scratch: One,
    all_charts: One,
    strategies: NDArray[np.void],
    levels: NDArray[np.void],
    standings: NDArray[np.void],
    hands: NDArray[np.void],
    player_hands: NDArray[np.void],
    actions: NDArray[np.void],
    steps: int,
) -> int:
    """Takes up to `steps` steps, and says why it stopped. The rows come one by one, as a tuple is slow to pass in."""
    state, mind, charts = states[0], minds[0], all_charts[0]
    rows = Rows(standings, hands, player_hands, actions)
    table, written, answer = state["spot"]["table"], state["written"], state["answer"]
    for _ in range(steps):
        if (
            written["actions"] == len(actions)
            or written["hands"] == len(hands)
            or written["player_hands"] + MAX_SEATS > len(player_hands)
        ):
            return NEEDS_ROOM
        if not state["in_hand"]:
            if state["tournament"] == state["settings"]["stop"]:
                return FINISHED
            if not state["in_tournament"]:
                start_tournament(state, strategies)
            start_hand(state, levels)
            forget_ranges(mind)
            if state["settings"]["luck"]:
                note_hole_luck(state, charts)
        elif table["to_act"] != NOBODY:
            seat = table["to_act"]
            strategy = strategies[state["entrant"][seat]]
            key = decision_key(state["hand_key"], seat, table["street"], table["players"][seat]["decisions"])
            if strategy["kind"] != FROM_PYTHON:
                choice, equity, reason = decide(state["spot"], mind, charts, strategy, state["holding"][seat], key)
            elif answer["given"]:
                choice, equity, reason, answer["given"] = answer["choice"], answer["equity"], answer["reason"], False
            else:
                state["decision_key"] = key
                return NEEDS_ANSWER
            act(state, rows, choice, equity, reason)
        elif table["live"] > 1 and table["street"] < RIVER:
            if state["settings"]["luck"]:
                note_board_luck(state, luck_scratch[0])
            deal_next_street(state)
        else:
            if table["live"] > 1:
                value_hands(state)
            end_hand(state, rows)
            close_hand(state, rows)
    return OUT_OF_STEPS
