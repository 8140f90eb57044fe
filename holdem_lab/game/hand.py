"""The start of a hand and of each street: the button, antes, blinds and the board."""

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, UNKNOWN_CARD
from holdem_lab.game.betting import next_to_act, pay
from holdem_lab.game.table import (
    BIG_BLIND,
    BUTTON,
    EARLY,
    NOBODY,
    PREFLOP,
    SMALL_BLIND,
    Table,
    next_with_chips,
    players_with_chips,
)
from holdem_lab.support.compiling.kernel import compiled, inlined


@compiled
def next_button(table: Table) -> int:
    """Heads-up it is the big blind that moves on, so that nobody pays it twice running."""
    if players_with_chips(table) == 2:
        return next_with_chips(table, next_with_chips(table, table["big_blind_seat"]))
    return next_with_chips(table, table["button"])


@compiled
def clear_table(table: Table, button: int) -> None:
    """Deals in everyone who has chips, and gives them their positions."""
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
        player["bet"] = player["decisions"] = player["price_when_acted"] = 0
        player["checked"] = False
    table["price"] = table["raises"] = 0
    table["min_raise"] = table["min_bet"]


@compiled
def post_ante(table: Table, seat: int, ante: int, is_dead: bool) -> None:
    """A dead ante goes to the main pot. Any other is matched like a bet, so a short one wins only its share."""
    player = table["players"][seat]
    player["ante"] = chips = min(ante, player["stack"])
    player["stack"] -= chips
    table["pot"] += chips
    if is_dead:
        table["dead_money"] += chips
    else:
        player["paid"] += chips


@compiled
def post_blinds(table: Table) -> None:
    """Behind a short big blind the price is still the full big blind."""
    small, big = table["small_blind_seat"], table["big_blind_seat"]
    pay(table, small, min(table["small_blind"], table["players"][small]["stack"]))
    pay(table, big, min(table["big_blind"], table["players"][big]["stack"]))
    table["price"] = table["big_blind"]


@compiled
def post_forced_bets(table: Table, big_blind_ante: bool) -> None:
    """Antes come before the blinds, except a big-blind ante, which comes from what the blind leaves."""
    if big_blind_ante:
        post_blinds(table)
        post_ante(table, table["big_blind_seat"], table["ante"], big_blind_ante)
    else:
        for seat in range(table["seats"]):
            post_ante(table, seat, table["ante"], big_blind_ante)
        post_blinds(table)
    table["to_act"] = next_to_act(table, table["big_blind_seat"])


@inlined
def show_board_card(table: Table, index: int, card: int) -> None:
    table["board_cards"][index] = card
    table["board"] |= CARD_MASKS[card]


@compiled
def open_next_street(table: Table) -> None:
    table["street"] += 1
    _clear_bets(table)
    table["to_act"] = next_to_act(table, table["button"])
