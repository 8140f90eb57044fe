"""The arithmetic of a decision: depths, prices and bet sizes."""

from holdem_lab.bots.strategy import Strategy
from holdem_lab.game.betting import at_stake, max_raise_to, min_raise_to, to_call
from holdem_lab.game.pots import winnable
from holdem_lab.game.table import Table
from holdem_lab.support.compiling.kernel import compiled, inlined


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
    risked = min(table["price"], at_stake(table, seat)) - player["bet"]
    return risked / (winnable(table, player["paid"] + risked) + risked)


@inlined
def betting_to_come(table: Table, seat: int) -> float:
    """From 0 when a call would be all-in, to 1 when at least a pot-sized bet would remain."""
    behind = max(at_stake(table, seat) - table["price"], 0)
    return min(behind / (table["pot"] + to_call(table, seat)), 1.0)


@inlined
def edge_of(equity: float, opponents: int) -> float:
    """0 for a fair share of the pot, 1 for a certain win."""
    return (equity * (opponents + 1) - 1) / opponents


@compiled
def legal_size(table: Table, strategy: Strategy, wanted: float) -> int:
    """The legal raise nearest to `wanted`, or all-in if that would commit the player anyway."""
    seat = table["to_act"]
    amount = max(int(wanted + 0.5), min_raise_to(table, seat))
    return max_raise_to(table, seat) if amount >= strategy["commitment"] * at_stake(table, seat) else amount


@compiled
def pot_sized(table: Table, strategy: Strategy) -> int:
    """The profile's usual bet or raise."""
    fraction = strategy["raise_size"] if table["price"] else strategy["bet_size"]
    return legal_size(table, strategy, table["price"] + fraction * (table["pot"] + to_call(table, table["to_act"])))
