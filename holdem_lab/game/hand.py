"""The one way to set up a table, a hand and a street: the seats, the button, antes, blinds and the board."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, UNKNOWN_CARD
from holdem_lab.game.betting import next_to_act, pay
from holdem_lab.game.counts import clear_counts
from holdem_lab.game.table import (
    BIG_BLIND,
    BUTTON,
    EARLY,
    NOBODY,
    PREFLOP,
    SMALL_BLIND,
    Table,
    left_of,
    next_with_chips,
    players_with_chips,
)
from holdem_lab.support.compiling.kernel import Record, compiled, inlined


@compiled
def next_button(table: Table) -> int:
    """Heads-up it is the big blind that moves on, so that nobody pays it twice running."""
    if players_with_chips(table) == 2:
        return next_with_chips(table, next_with_chips(table, table["big_blind_seat"]))
    return next_with_chips(table, table["button"])


@compiled
def seat_players(table: Table, stacks: NDArray[np.int64]) -> None:
    """A new table, where nobody has played yet. A stack of 0 is an empty seat."""
    table["seats"] = len(stacks)
    for seat in range(len(stacks)):
        table["players"][seat]["stack"] = stacks[seat]
        clear_counts(table, seat)


@compiled
def start_hand(table: Table, stakes: Record, button: int, antes: NDArray[np.int64] | None) -> None:
    """Deals in everyone who has chips, and takes the forced bets.

    Antes come before the blinds, except a big-blind ante, which comes from what the blind leaves. A written hand lists
    each seat's own `antes`, and leaves its blinds to `post_written_blinds`.
    """
    table["small_blind"], table["big_blind"], table["ante"] = stakes["small_blind"], stakes["big_blind"], stakes["ante"]
    table["min_bet"], table["dead_antes"] = stakes["min_bet"], stakes["dead_antes"] != 0
    _deal_in(table, button)
    for seat in range(table["seats"]):
        _post_ante(table, seat, table["ante"] * (not table["dead_antes"]) if antes is None else antes[seat])
    if antes is None:
        _post_blinds(table)
        if table["dead_antes"]:
            _post_ante(table, table["big_blind_seat"], table["ante"])
        table["to_act"] = next_to_act(table, table["big_blind_seat"])


@compiled
def post_written_blinds(
    table: Table, big_blind_first: bool, posts: NDArray[np.int64], straddles: NDArray[np.int64]
) -> None:
    """As real tables have them: perhaps no small blind or no blinds at all, and other live bets, listed by seat.

    The largest straddle acts last before the flop. A newcomer's post leaves the order as it is.
    """
    has_blinds = table["big_blind"] > 0
    if table["dealt_in"] > 2 and (big_blind_first or not has_blinds):
        _seat_without_small_blind(table, has_blinds)
    _post_blinds(table)
    last = seat = table["big_blind_seat"] if has_blinds else table["button"]
    for _ in range(table["seats"]):
        seat = left_of(table, seat)
        player = table["players"][seat]
        pay(table, seat, min(posts[seat] + straddles[seat], player["stack"]))
        if straddles[seat] and player["bet"] >= table["top_bet"]:
            last = seat
        table["top_bet"] = max(table["top_bet"], player["bet"])
    if not has_blinds:
        table["big_blind"] = table["min_bet"]  # bots measure stacks and bets by it
    table["to_act"] = next_to_act(table, last)


@inlined
def _seat_without_small_blind(table: Table, has_big_blind: bool) -> None:
    """The button stands in for a blind that is missing, as it does for the small blind heads-up."""
    first, button = table["small_blind_seat"], table["button"]
    table["small_blind_seat"], table["big_blind_seat"] = button, first if has_big_blind else button
    seat = button
    for before_button in range(table["dealt_in"] - 1, -1, -1):
        seat = left_of(table, seat)
        while not table["players"][seat]["live"]:
            seat = left_of(table, seat)
        table["players"][seat]["position"] = max(BUTTON - before_button, EARLY)
    if has_big_blind:
        table["players"][first]["position"] = BIG_BLIND


@inlined
def _deal_in(table: Table, button: int) -> None:
    for seat in range(table["seats"]):
        player = table["players"][seat]
        player["stack_before"], player["live"], player["entered"] = player["stack"], player["stack"] > 0, False
        player["ante"] = player["paid"] = player["won"] = 0
    for index in range(BOARD_SIZE):
        table["board_cards"][index] = UNKNOWN_CARD
    table["street"], table["preflop_raiser"] = PREFLOP, NOBODY
    table["board"] = table["pot"] = table["dead_money"] = 0
    table["live"] = table["dealt_in"] = players_with_chips(table)
    _clear_bets(table)

    table["button"] = button
    table["small_blind_seat"] = button if table["dealt_in"] == 2 else next_with_chips(table, button)
    table["big_blind_seat"] = seat = next_with_chips(table, table["small_blind_seat"])
    table["players"][table["small_blind_seat"]]["position"] = SMALL_BLIND
    table["players"][seat]["position"] = BIG_BLIND
    for before_button in range(max(table["dealt_in"] - 3, 0), -1, -1):
        seat = next_with_chips(table, seat)
        table["players"][seat]["position"] = max(BUTTON - before_button, EARLY)


@compiled
def _clear_bets(table: Table) -> None:
    for seat in range(table["seats"]):
        player = table["players"][seat]
        player["bet"] = player["decisions"] = player["top_bet_when_acted"] = 0
        player["checked"] = False
    table["top_bet"] = table["raises"] = 0
    table["min_raise"] = table["min_bet"]


@compiled
def _post_ante(table: Table, seat: int, ante: int) -> None:
    """A dead ante goes to the main pot. Any other is matched like a bet, so a short one wins only its share."""
    player = table["players"][seat]
    player["ante"] = chips = min(ante, player["stack"])
    player["stack"] -= chips
    table["pot"] += chips
    if table["dead_antes"]:
        table["dead_money"] += chips
    else:
        player["paid"] += chips


@inlined
def _post_blinds(table: Table) -> None:
    """Behind a short big blind the bet to match is still the full big blind."""
    small, big = table["small_blind_seat"], table["big_blind_seat"]
    pay(table, small, min(table["small_blind"], table["players"][small]["stack"]))
    pay(table, big, min(table["big_blind"], table["players"][big]["stack"]))
    table["top_bet"] = table["big_blind"]


@inlined
def show_board_card(table: Table, index: int, card: int) -> None:
    table["board_cards"][index] = card
    table["board"] |= CARD_MASKS[card]


@compiled
def open_next_street(table: Table) -> None:
    table["street"] += 1
    _clear_bets(table)
    table["to_act"] = next_to_act(table, table["button"])
