"""The one `step`: a hand moves on by the rules, and is recorded. Its caller supplies the cards and the choices."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.rows import LOG_ACTIONS, LOG_HANDS, Rows
from holdem_lab.engine.state import State
from holdem_lab.engine.tally import tally_action
from holdem_lab.engine.transcript import Transcript, see_action, see_hand
from holdem_lab.game.betting import CALL, action_of, apply_choice, to_call
from holdem_lab.game.counts import count_choice
from holdem_lab.game.hand import open_next_street, show_board_card, start_hand
from holdem_lab.game.pots import pay_pots, return_uncalled_bet
from holdem_lab.game.prices import price_of_calling
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, FLOP, NOBODY, RIVER, Table
from holdem_lab.reading.spot import note_tell
from holdem_lab.support.compiling.kernel import Record, compiled, inlined, shared


@compiled
def begin_hand(state: State, stakes: Record, button: int, antes: NDArray[np.int64] | None) -> None:
    spot = state["spot"]
    start_hand(spot["table"], stakes, button, antes)
    state["step"], state["in_hand"], state["run_out"] = 0, True, False
    for seat in range(spot["table"]["seats"]):
        spot["tell_count"][seat] = 0
        state["tallies"][seat] = state["blank_tally"]


@inlined
def give_answer(state: State, choice: int, equity: float, reason: int) -> None:
    """Forces a legal choice on whoever is to act, with the grounds to record."""
    answer = state["answer"]
    answer["choice"], answer["equity"], answer["reason"], answer["final"] = choice, equity, reason, True


@inlined
def cards_are_due(table: Table) -> bool:
    return table["to_act"] == NOBODY and table["live"] > 1 and table["street"] < RIVER


@shared
def step(state: State, rows: Rows, transcript: Transcript) -> None:
    """Carries out the answer given, or shows the next of `coming_board`, or ends the hand by `values`."""
    table = state["spot"]["table"]
    if table["to_act"] != NOBODY:
        _act(state, rows, transcript)
    elif cards_are_due(table):
        _deal_next_street(state)
    else:
        end_hand(state, rows, transcript)


@inlined
def _act(state: State, rows: Rows, transcript: Transcript) -> None:
    table, answer = state["spot"]["table"], state["answer"]
    seat, choice = table["to_act"], answer["choice"]
    answer["given"] = answer["final"] = False
    action, owed = action_of(table, seat, choice), to_call(table, seat)
    amount = choice if choice > CALL else table["players"][seat]["bet"] + owed * (choice == CALL)
    if state["settings"]["log"] >= LOG_HANDS:
        tally_action(
            state["tallies"][seat], table, action, state["holding"][seat], state["settings"]["board_makes_a_hand"]
        )
    if state["settings"]["log"] >= LOG_ACTIONS:
        row = rows.actions[state["written"]["actions"]]
        state["written"]["actions"] += 1
        row["tournament"], row["hand"], row["step"] = state["tournament"], state["hand"], state["step"]
        row["street"], row["seat"], row["bot"] = table["street"], seat, state["name"][seat]
        row["action"], row["amount"], row["to_call"], row["pot"] = action, amount, owed, table["pot"]
        row["equity"], row["reason"] = answer["equity"], answer["reason"]
        row["price"] = price_of_calling(table, seat) if owed else 0.0
    if state["settings"]["is_watched"]:
        see_action(state, transcript, action, amount)
    note_tell(state["spot"], choice)
    count_choice(table, choice)
    apply_choice(table, choice)
    state["step"] += 1


@compiled
def _deal_next_street(state: State) -> None:
    table = state["spot"]["table"]
    return_uncalled_bet(table)
    for index in range(BOARD_CARDS_BY_STREET[table["street"]], BOARD_CARDS_BY_STREET[table["street"] + 1]):
        show_board_card(table, index, state["coming_board"][index])
    open_next_street(table)
    if table["street"] == FLOP:
        for seat in range(table["seats"]):
            state["tallies"][seat]["saw_flop"] = table["players"][seat]["live"]


@compiled
def value_hands(state: State) -> None:
    """Fills `values` for a showdown. It means nothing for a seat that is not live, or whose cards are unknown."""
    table = state["spot"]["table"]
    for seat in range(table["seats"]):
        state["hole_masks"][seat] = HOLDING_MASKS[state["holding"][seat]]
    evaluate_sevens(state["hole_masks"], table["board"], state["values"], table["seats"])


@inlined
def end_hand(state: State, rows: Rows, transcript: Transcript) -> None:
    """Pays the pots by `values`, and records the hand."""
    table = state["spot"]["table"]
    return_uncalled_bet(table)
    pay_pots(table, state["values"])
    state["in_hand"] = False
    if state["settings"]["log"] >= LOG_HANDS:
        record_hand(state, rows)
    if state["settings"]["is_watched"]:
        see_hand(state, transcript)


@inlined
def record_hand(state: State, rows: Rows) -> None:
    table, written = state["spot"]["table"], state["written"]
    hand = rows.hands[written["hands"]]
    written["hands"] += 1
    hand["tournament"], hand["hand"], hand["level"] = state["tournament"], state["hand"], state["level"]
    hand["small_blind"], hand["big_blind"] = table["small_blind"], table["big_blind"]
    hand["ante"], hand["dead_antes"] = table["ante"], table["dead_antes"]
    hand["button"], hand["players"] = table["button"], table["dealt_in"]
    hand["pot"], hand["showdown"] = table["pot"], table["live"] > 1
    for index in range(BOARD_SIZE):
        hand["board"][index] = table["board_cards"][index]
    for seat in range(table["seats"]):
        player, row = table["players"][seat], state["tallies"][seat]
        if player["stack_before"] > 0:
            row["tournament"], row["hand"], row["level"] = state["tournament"], state["hand"], state["level"]
            row["seat"], row["bot"], row["cards"] = seat, state["name"][seat], state["holding"][seat]
            row["position"], row["ante"], row["won"] = player["position"], player["ante"], player["won"]
            row["stack_before"], row["stack_after"] = player["stack_before"], player["stack"]
            row["big_blind"], row["players"] = table["big_blind"], table["dealt_in"]
            row["showdown"] = player["live"] & hand["showdown"]
            row["showdown_won"] = row["showdown"] & (player["won"] > 0)
            rows.player_hands[written["player_hands"]] = row
            written["player_hands"] += 1
