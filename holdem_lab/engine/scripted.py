"""Plays written-down hands through the same rules as a tournament, and says which rule a hand breaks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.history import History
from holdem_lab.bots.reasons import NO_REASON
from holdem_lab.engine.rows import LOG_ACTIONS, LOG_STANDINGS, ROW_TYPES, UNKNOWN_HOLDING, Rows
from holdem_lab.engine.state import STATE, State
from holdem_lab.engine.step import begin_hand, end_hand, give_answer, step, value_hands
from holdem_lab.engine.transcript import Transcript
from holdem_lab.game.betting import (
    CALL,
    betting_is_open,
    deepest_opponent,
    max_raise_to,
    min_raise_to,
    players_who_can_bet,
)
from holdem_lab.game.hand import post_written_blinds, seat_players
from holdem_lab.game.pots import BELOW_ALL_POTS, best_of, pot_above
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MAX_SEATS, NOBODY, RIVER, STAKES, Table
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, compiled, inlined, kernel

CHOOSES, DEALS_CARD, SHOWS, MUCKS = range(4)
MOVE = np.dtype(
    [
        ("kind", np.int64),
        ("seat", np.int64),
        ("value", np.int64),  # the choice, or the board card
        ("source", np.int64),  # which of the hand's written actions it comes from
    ]
)
# Where a script starts. In the NEXT_HAND the public counts carry over; in the SAME_HAND only its moves are read.
NEW_TABLE, NEXT_HAND, SAME_HAND = range(3)
SCRIPT = np.dtype(
    [
        *((name, np.int64) for name in ("tournament", "hand", "level", "seats", "button", "moves", "start")),
        ("lists_antes", np.int64),  # and the next three fields count; or else all forced bets follow from the stakes
        ("big_blind_first", np.int64),  # it sits left of the button, and there is no small blind
        ("posts", np.int64, MAX_SEATS),
        ("straddles", np.int64, MAX_SEATS),
        ("stops", np.int64),  # after its moves, with the hand still in play
        ("stakes", STAKES),
        *((name, np.int64, MAX_SEATS) for name in ("stacks", "antes", "holdings", "bots")),  # a stack of 0 is no player
    ]
)
(
    LEGAL,
    OUT_OF_TURN,
    CARDS_ARE_DUE,
    BETTING_IS_OVER,
    HAND_IS_OVER,
    BEYOND_THE_STACK,
    NOT_A_RAISE,
    NOT_REOPENED,
    BELOW_THE_MINIMUM,
    SHOWN_TOO_SOON,
    UNFINISHED,
    WINNER_UNKNOWN,
) = range(12)
# The first rule that a hand broke, and the state of the betting then. `source` is -1 at the end of the hand.
VERDICT = np.dtype([(name, np.int64) for name in ("fault", "source", "to_act", "top_bet", "least", "most")])
CAUSES = {
    OUT_OF_TURN: "it is {actor}'s turn",
    CARDS_ARE_DUE: "this street's betting is over, and board cards are due",
    BETTING_IS_OVER: "nobody can bet any more",
    HAND_IS_OVER: "the hand is over, but for showing cards",
    BEYOND_THE_STACK: "{actor} can bet at most {most}",
    NOT_A_RAISE: "a raise must be to more than the bet of {top_bet}",
    NOT_REOPENED: "{actor} has acted and faces less than a full raise, so may only call or fold",
    BELOW_THE_MINIMUM: "the smallest bet or raise is to {least}",
    SHOWN_TOO_SOON: "cards are shown or mucked only when the betting is over",
    UNFINISHED: "the hand is unfinished: {awaited}",
    WINNER_UNKNOWN: "the hand is unfinished: the winner depends on cards that are neither shown nor mucked",
}

# Hands are mucked in the order 1, 2, ..., so the last to be given up wins a pot that nobody claims.
_NEVER_SHOWN = MAX_SEATS + 1  # beats those, and loses to the worst real hand


class PlayedScripts(NamedTuple):
    verdicts: NDArray[np.void]
    mucked: NDArray[np.int64]  # by hand and seat
    rows: Rows  # of the legal hands, if they were logged


class ScriptedTable:
    """A table that is set up to play scripts. Given the players' `names`, it keeps their `history`."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.states, self.history = np.zeros(1, dtype=STATE), History(tuple(names))
        self.states["settings"]["is_watched"] = bool(names)

    def logs(self, hands: int = 0, moves: int = 0) -> tuple[Rows, Transcript]:
        """With room to log so many."""
        sizes = 0, hands, MAX_SEATS * hands, moves
        rows = Rows(*(np.zeros(size, dtype=kind) for size, kind in zip(sizes, ROW_TYPES, strict=True)))
        return rows, Transcript(self.history.hands, self.history.actions)

    def play(self, scripts: NDArray[np.void], moves: NDArray[np.void], is_logged: bool = False) -> PlayedScripts:
        state, hands = self.states[0], len(scripts)
        state["settings"]["log"], state["written"] = LOG_ACTIONS if is_logged else LOG_STANDINGS, 0
        if self.history.names:
            self.history.make_room(state["seen_hands"] + hands, state["seen_actions"] + len(moves))
        rows, transcript = self.logs(hands, len(moves)) if is_logged else self.logs()
        mucked, verdicts = np.zeros((hands, MAX_SEATS), dtype=np.int64), np.zeros(hands, dtype=VERDICT)
        play_scripts(self.states, scripts, moves, mucked, verdicts, rows, transcript)
        return PlayedScripts(verdicts, mucked, rows.up_to(state["written"]))


@kernel
def play_scripts(
    states: NDArray[np.void],
    scripts: NDArray[np.void],
    moves: NDArray[np.void],
    mucked: NDArray[np.int64],
    verdicts: NDArray[np.void],
    rows: Rows,
    transcript: Transcript,
) -> None:
    """An illegal hand leaves no rows. `mucked` comes as zeros, by hand and seat."""
    state, first = states[0], 0
    table = state["spot"]["table"]
    for number in range(len(scripts)):
        script, verdict, actions_before = scripts[number], verdicts[number], state["written"]["actions"]
        if script["start"] != SAME_HAND:
            begin_script(state, script)
        own_moves = moves[first : first + script["moves"]]
        verdict["fault"], verdict["source"] = play_moves(state, rows, transcript, own_moves, mucked[number], script)
        first += script["moves"]
        if verdict["fault"] != LEGAL:
            state["written"]["actions"] = actions_before
            verdict["to_act"], verdict["top_bet"], seat = table["to_act"], table["top_bet"], max(table["to_act"], 0)
            verdict["least"], verdict["most"] = min_raise_to(table, seat), max_raise_to(table, seat)
        elif not script["stops"]:
            end_hand(state, rows, transcript)


@compiled
def begin_script(state: State, script: Record) -> None:
    table = state["spot"]["table"]
    state["tournament"], state["hand"], state["level"] = script["tournament"], script["hand"], script["level"]
    if script["start"] == NEW_TABLE:
        seat_players(table, script["stacks"][: script["seats"]])
    for seat in range(table["seats"]):
        table["players"][seat]["stack"] = script["stacks"][seat]
        state["holding"][seat], state["name"][seat] = script["holdings"][seat], script["bots"][seat]
    if script["lists_antes"]:
        begin_hand(state, script["stakes"], script["button"], script["antes"])
        post_written_blinds(table, script["big_blind_first"] != 0, script["posts"], script["straddles"])
    else:
        begin_hand(state, script["stakes"], script["button"], None)


@inlined
def play_moves(
    state: State, rows: Rows, transcript: Transcript, moves: NDArray[np.void], mucked: NDArray[np.int64], script: Record
) -> tuple[int, int]:
    table = state["spot"]["table"]
    cards, mucks = BOARD_CARDS_BY_STREET[table["street"]], 0
    has_showdown = False
    for move in moves:
        fault = _fault_in(table, move)
        if fault != LEGAL:
            return fault, move["source"]
        if move["kind"] == DEALS_CARD:
            state["coming_board"][cards] = move["value"]
            cards += 1
            if cards == BOARD_CARDS_BY_STREET[table["street"] + 1]:
                step(state, rows, transcript)
        elif move["kind"] != CHOOSES:
            if table["live"] > 1 and table["players"][move["seat"]]["live"] and not mucked[move["seat"]]:
                has_showdown = True
                mucks += move["kind"] == MUCKS
                mucked[move["seat"]] = mucks * (move["kind"] == MUCKS)
        elif table["to_act"] != NOBODY:
            is_answerable = deepest_opponent(table, move["seat"]) > table["top_bet"]
            give_answer(state, move["value"] if is_answerable else min(move["value"], CALL), np.nan, NO_REASON)
            step(state, rows, transcript)
    if script["stops"]:
        return LEGAL, -1
    if not _betting_is_over(table) or (table["street"] < RIVER and table["live"] - mucks > 1):
        return UNFINISHED, -1
    return (LEGAL if _value_claims(state, mucked, has_showdown) else WINNER_UNKNOWN), -1


@inlined
def _betting_is_over(table: Table) -> bool:
    return table["to_act"] == NOBODY and (table["street"] == RIVER or players_who_can_bet(table) < 2)


@compiled
def _fault_in(table: Table, move: Record) -> int:
    seat, choice = move["seat"], move["value"]
    if move["kind"] in (SHOWS, MUCKS):
        return LEGAL if _betting_is_over(table) or not table["players"][seat]["live"] else SHOWN_TOO_SOON
    if table["to_act"] == NOBODY:
        if move["kind"] == CHOOSES and _is_idle_check(table, seat, choice):
            return LEGAL
        if table["live"] < 2 or table["street"] == RIVER:
            return HAND_IS_OVER
        if move["kind"] == DEALS_CARD:
            return LEGAL
        return BETTING_IS_OVER if _betting_is_over(table) else CARDS_ARE_DUE
    if move["kind"] == DEALS_CARD or seat != table["to_act"]:
        return OUT_OF_TURN
    return LEGAL if choice <= CALL else _fault_in_raise(table, seat, choice)


@inlined
def _is_idle_check(table: Table, seat: int, choice: int) -> bool:
    """Some programs let the last player with chips check when nobody can bet against them. It changes nothing."""
    player = table["players"][seat]
    is_unasked = player["live"] and player["stack"] > 0 and player["decisions"] == 0
    return choice == CALL and is_unasked and table["live"] > 1 and _betting_is_over(table)


@inlined
def _fault_in_raise(table: Table, seat: int, amount: int) -> int:
    deepest = deepest_opponent(table, seat)
    if amount > max_raise_to(table, seat):
        return BEYOND_THE_STACK
    if deepest <= table["top_bet"] and amount > deepest:
        return LEGAL  # nobody can answer it, so it is read as a call
    if amount <= table["top_bet"]:
        return NOT_A_RAISE
    if not betting_is_open(table, seat):
        return NOT_REOPENED
    return BELOW_THE_MINIMUM if amount < min_raise_to(table, seat) else LEGAL


@compiled
def _value_claims(state: State, mucked: NDArray[np.int64], has_showdown: bool) -> bool:
    """Fills `values`. False means that some pot's winner depends on cards that the script does not give."""
    table, values = state["spot"]["table"], state["values"]
    value_hands(state)
    unknown = 0
    for seat in range(table["seats"]):
        if mucked[seat]:
            values[seat] = mucked[seat]
        elif state["holding"][seat] == UNKNOWN_HOLDING or table["street"] < RIVER:
            values[seat] = _NEVER_SHOWN
            unknown |= table["players"][seat]["live"] << seat
    if unknown and table["live"] > 1 and not has_showdown:
        return False
    level, _, seats = pot_above(table, BELOW_ALL_POTS)
    while seats and count_bits(best_of(table, seats, values) & unknown) < 2:
        level, _, seats = pot_above(table, level)
    return seats == 0
