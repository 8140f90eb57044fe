"""How deep a player is, and what a call costs."""

from holdem_lab.game.betting import at_stake
from holdem_lab.game.pots import winnable
from holdem_lab.game.table import Table
from holdem_lab.support.compiling.kernel import compiled


@compiled
def depth(table: Table, seat: int) -> float:
    """In big blinds, the player's stack before posting, or the largest live opponent's if that is smaller."""
    largest = 0
    for other_seat in range(table["seats"]):
        other = table["players"][other_seat]
        largest = max(largest, other["stack_before"] * (other["live"] & (other_seat != seat)))
    return min(table["players"][seat]["stack_before"], largest) / table["big_blind"]


@compiled
def price_of_calling(table: Table, seat: int) -> float:
    """The equity at which a call breaks even, counting only chips that can be won or lost."""
    player = table["players"][seat]
    risked = min(table["top_bet"], at_stake(table, seat)) - player["bet"]
    return risked / (winnable(table, player["paid"] + risked) + risked)
