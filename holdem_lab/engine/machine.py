"""One move of a table whose cards are dealt and whose choices come from bots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.policy import ASKS_PYTHON, Numbers
from holdem_lab.bots.seated import THINKING, decide, with_mends
from holdem_lab.engine.addresses import decision_key
from holdem_lab.engine.luck import LUCK_SCRATCH, note_board_luck, note_hole_luck
from holdem_lab.engine.rows import LOG_HANDS, Rows
from holdem_lab.engine.score import luck_so_far
from holdem_lab.engine.state import State, is_wanted
from holdem_lab.engine.step import cards_are_due, give_answer, step, value_hands
from holdem_lab.engine.tournament import close_hand, deal_next_hand
from holdem_lab.engine.transcript import Transcript, pose_question
from holdem_lab.game.table import MAX_SEATS, NOBODY
from holdem_lab.reading.ranges import forget_ranges
from holdem_lab.support.compiling.kernel import Record, inlined
from holdem_lab.support.compiling.layout import lined_up

# A table's status. From NEEDS_ROOM to NEEDS_ANSWER, it needs Python before any other table plays on. It stops at a
# NEW_TOURNAMENT only if that is watched, and so needs a new transcript. It is WAITING for an answer from the desk.
READY, NEEDS_ROOM, NEW_TOURNAMENT, NEEDS_ANSWER, WAITING, OVER, PAUSED = range(7)

SCRATCH = lined_up([("thinking", THINKING), ("luck", LUCK_SCRATCH)])


class CompiledSetup(NamedTuple):
    """What compiled code needs of a `Setup`. All tables share it."""

    bots: NDArray[np.void]
    extras: Numbers
    levels: NDArray[np.void]
    may_measure_luck: bool | None  # with None, the code for it is not even compiled


@inlined
def play_on(state: State, scratch: Record, setup: CompiledSetup, rows: Rows, transcript: Transcript) -> int:
    """Deals the next hand, or takes one step of this one. It is PAUSED once a studied seat has chosen."""
    table, mind = state["spot"]["table"], scratch["thinking"]["mind"]
    if not state["in_hand"]:
        deal_next_hand(state, setup.levels)
        forget_ranges(mind)
        _note_luck(state, scratch, setup.may_measure_luck, False)
        return READY
    if table["to_act"] != NOBODY:
        if not state["answer"]["final"]:
            if not _ask_the_bot(state, scratch["thinking"], setup):
                return NEEDS_ANSWER
            if state["studied"] >> table["to_act"] & 1:
                return PAUSED
    elif cards_are_due(table):
        _note_luck(state, scratch, setup.may_measure_luck, True)
    elif table["live"] > 1:
        value_hands(state)
    step(state, rows, transcript)
    if not state["in_hand"]:
        close_hand(state)
        _record_any_luck(state, rows, setup.may_measure_luck)
    return READY


@inlined
def _record_any_luck(state: State, rows: Rows, may_measure: bool | None) -> None:
    if may_measure is not None:  # noqa: SIM102 (Numba drops the branch only in this form)
        if state["settings"]["reset_stacks"] and state["settings"]["luck"] and state["settings"]["log"] >= LOG_HANDS:
            _record_the_hands_luck(state, rows)


@inlined
def _record_the_hands_luck(state: State, rows: Rows) -> None:
    """In a match every seat is dealt in, so the last rows are this hand's, by seat."""
    seats = state["spot"]["table"]["seats"]
    for seat in range(seats):
        row, luck = rows.player_hands[state["written"]["player_hands"] - seats + seat], luck_so_far(state, seat)
        row["luck"] = (luck - state["luck_recorded"][seat]) * state["settings"]["chips_per_point"]
        state["luck_recorded"][seat] = luck


@inlined
def _note_luck(state: State, scratch: Record, may_measure: bool | None, of_the_board: bool) -> None:
    if may_measure is not None:
        if state["settings"]["luck"] and of_the_board:
            note_board_luck(state, scratch["luck"])
        elif state["settings"]["luck"]:
            note_hole_luck(state, scratch["thinking"]["mind"]["charts"])


@inlined
def key_of_decision(state: State) -> int:
    table = state["spot"]["table"]
    seat = table["to_act"]
    return decision_key(state["hand_key"], seat, table["street"], table["players"][seat]["decisions"])


@inlined
def _ask_the_bot(state: State, thinking: Record, setup: CompiledSetup) -> bool:
    """False means that Python must answer first."""
    spot, answer, seat = state["spot"], state["answer"], state["spot"]["table"]["to_act"]
    bot, holding, key = setup.bots[state["bot"][seat]], state["holding"][seat], key_of_decision(state)
    if bot["decides"] != ASKS_PYTHON:
        own = decide(spot, thinking, bot, setup.extras, holding, key)
    elif answer["given"]:
        own = answer["choice"], answer["equity"], answer["reason"]
    else:
        pose_question(state, key)
        return False
    choice, equity, reason = with_mends(spot, thinking, bot, setup.extras, holding, key, own)
    give_answer(state, choice, equity, reason)
    return True


@inlined
def needs_room(state: State, rows: Rows, transcript: Transcript) -> bool:
    written = state["written"]
    return (
        (written["actions"] == len(rows.actions))
        | (written["hands"] == len(rows.hands))
        | (written["player_hands"] + MAX_SEATS > len(rows.player_hands))
        | (state["seen_hands"] == len(transcript.hands))
        | (state["seen_actions"] == len(transcript.actions))
    )


@inlined
def record_standings(state: State, rows: Rows) -> None:
    """Of the seats that are wanted. The next tournament is then due."""
    for seat in range(state["spot"]["table"]["seats"]):
        if is_wanted(state, seat):
            rows.standings[state["written"]["standings"]] = state["standings"][seat]
            state["written"]["standings"] += 1
    state["tournament"] += 1
