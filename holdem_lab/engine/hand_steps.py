"""The steps of one hand: the rules, plus the record of them. Tournaments and imported hands both go through these."""

from holdem_lab.bots.heuristic.pricing import price_of_calling
from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.rows import LOG_ACTIONS, LOG_HANDS, Rows
from holdem_lab.engine.state import State
from holdem_lab.engine.tally import tally_action
from holdem_lab.game.betting import action_of, apply_choice, to_call
from holdem_lab.game.hand import clear_table, open_next_street, show_board_card
from holdem_lab.game.pots import pay_pots, return_uncalled_bet
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, FLOP
from holdem_lab.reading.spot import note_tell
from holdem_lab.support.compiling.kernel import compiled, inlined


@compiled
def begin_hand(state: State, button: int) -> None:
    """Clears the table and the tallies. The forced bets come next."""
    spot = state["spot"]
    clear_table(spot["table"], button)
    state["step"], state["in_hand"], state["run_out"] = 0, True, False
    for seat in range(spot["table"]["seats"]):
        spot["tell_count"][seat] = 0
        state["tallies"][seat] = state["blank_tally"]


@inlined
def act(state: State, rows: Rows, choice: int, equity: float, reason: int) -> None:
    """Records and carries out a legal choice of the player to act."""
    table = state["spot"]["table"]
    seat = table["to_act"]
    action = action_of(table, seat, choice)
    if state["settings"]["log"] >= LOG_HANDS:
        tally_action(state["tallies"][seat], table, action, state["holding"][seat])
    if state["settings"]["log"] >= LOG_ACTIONS:
        row = rows.actions[state["written"]["actions"]]
        state["written"]["actions"] += 1
        row["tournament"], row["hand"], row["step"] = state["tournament"], state["hand"], state["step"]
        row["street"], row["seat"], row["bot"] = table["street"], seat, state["bot"][seat]
        row["to_call"], row["pot"] = to_call(table, seat), table["pot"]
        row["action"], row["equity"], row["reason"] = action, equity, reason
        row["price"] = price_of_calling(table, seat) if row["to_call"] else 0.0
        row["amount"] = choice if choice > 0 else table["players"][seat]["bet"] + row["to_call"] * (choice == 0)
    note_tell(state["spot"], choice)
    apply_choice(table, choice)
    state["step"] += 1


@compiled
def deal_next_street(state: State) -> None:
    """Shows the next of `coming_board`'s cards."""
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
def end_hand(state: State, rows: Rows) -> None:
    """Pays the pots by `values`, and records the hand."""
    table = state["spot"]["table"]
    return_uncalled_bet(table)
    pay_pots(table, state["values"])
    state["in_hand"] = False
    if state["settings"]["log"] >= LOG_HANDS:
        _record_hand(state, rows)


@inlined
def _record_hand(state: State, rows: Rows) -> None:
    table, written = state["spot"]["table"], state["written"]
    hand = rows.hands[written["hands"]]
    written["hands"] += 1
    hand["tournament"], hand["hand"], hand["level"] = state["tournament"], state["hand"], state["level"]
    hand["small_blind"], hand["big_blind"] = table["small_blind"], table["big_blind"]
    hand["ante"], hand["dead_antes"] = table["ante"], state["settings"]["big_blind_ante"]
    hand["button"], hand["players"] = table["button"], table["dealt_in"]
    hand["pot"], hand["showdown"] = table["pot"], table["live"] > 1
    for index in range(BOARD_SIZE):
        hand["board"][index] = table["board_cards"][index]
    for seat in range(table["seats"]):
        player, row = table["players"][seat], state["tallies"][seat]
        if player["stack_before"] > 0:
            row["tournament"], row["hand"], row["level"] = state["tournament"], state["hand"], state["level"]
            row["seat"], row["bot"], row["cards"] = seat, state["bot"][seat], state["holding"][seat]
            row["position"], row["ante"], row["won"] = player["position"], player["ante"], player["won"]
            row["stack_before"], row["stack_after"] = player["stack_before"], player["stack"]
            row["big_blind"], row["players"] = table["big_blind"], table["dealt_in"]
            row["showdown"] = player["live"] & hand["showdown"]
            row["showdown_won"] = row["showdown"] & (player["won"] > 0)
            rows.player_hands[written["player_hands"]] = row
            written["player_hands"] += 1
