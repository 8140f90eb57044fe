"""Uncalled bets, side pots, and paying the winners. A set of seats is a mask with one bit for each."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.game.table import MAX_CHIPS, Table, left_of
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import compiled

BELOW_ALL_POTS = -1


@compiled
def return_uncalled_bet(table: Table) -> None:
    top_seat = top = second = 0
    for seat in range(table["seats"]):
        paid = table["players"][seat]["paid"]
        second = max(second, min(top, paid))
        top_seat = seat if paid > top else top_seat
        top = max(top, paid)
    player = table["players"][top_seat]
    player["paid"] = second
    player["stack"] += top - second
    table["pot"] -= top - second


@compiled
def winnable(table: Table, paid: int) -> int:
    """The chips now in the pot that a player who has paid this much can win."""
    chips = table["dead_money"]
    for seat in range(table["seats"]):
        chips += min(table["players"][seat]["paid"], paid)
    return chips


@compiled
def pot_above(table: Table, level: int) -> tuple[int, int, int]:
    """The next pot up: the level of payment that it reaches, its chips, and the seats that can win it.

    Start from BELOW_ALL_POTS for the main pot, and stop when there are no seats.
    """
    next_level, highest, seats = MAX_CHIPS, 0, 0
    for seat in range(table["seats"]):
        player = table["players"][seat]
        if player["live"] and player["paid"] > level:
            next_level, highest = min(next_level, player["paid"]), max(highest, player["paid"])
            seats |= 1 << seat
    up_to_here = table["pot"] if next_level == highest else winnable(table, next_level)
    return next_level, up_to_here - (0 if level == BELOW_ALL_POTS else winnable(table, level)), seats


@compiled
def best_of(table: Table, seats: int, values: NDArray[np.uint32]) -> int:
    best, winners = -1, 0
    for seat in range(table["seats"]):
        if seats >> seat & 1 and values[seat] >= best:
            winners = (winners if values[seat] == best else 0) | 1 << seat
            best = values[seat]
    return winners


@compiled
def pay_pots(table: Table, values: NDArray[np.uint32]) -> None:
    """Splits each pot by itself among the best `values`. Odd chips go one each, starting left of the button."""
    level, chips, seats = pot_above(table, BELOW_ALL_POTS)
    while seats:
        winners = best_of(table, seats, values)
        share, odd_chips = divmod(chips, count_bits(winners))
        seat = table["button"]
        for _ in range(table["seats"]):
            seat = left_of(table, seat)
            if winners >> seat & 1:
                player, prize = table["players"][seat], share + (odd_chips > 0)
                player["won"] += prize
                player["stack"] += prize
                odd_chips -= 1
        level, chips, seats = pot_above(table, level)
