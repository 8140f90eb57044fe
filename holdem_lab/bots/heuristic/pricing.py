"""The arithmetic of a decision: edges, the betting to come and bet sizes."""

from holdem_lab.game.betting import at_stake, max_raise_to, min_raise_to, to_call
from holdem_lab.game.table import Table
from holdem_lab.support.compiling.kernel import Record, compiled, inlined


@inlined
def betting_to_come(table: Table, seat: int) -> float:
    """From 0 when a call would be all-in, to 1 when at least a pot-sized bet would remain."""
    behind = max(at_stake(table, seat) - table["top_bet"], 0)
    return min(behind / (table["pot"] + to_call(table, seat)), 1.0)


@inlined
def edge_of(equity: float, opponents: int) -> float:
    """0 for a fair share of the pot, 1 for a certain win."""
    return (equity * (opponents + 1) - 1) / opponents


@compiled
def legal_size(table: Table, profile: Record, wanted: float) -> int:
    """The legal raise nearest to `wanted`, or all-in if that would commit the player anyway."""
    seat = table["to_act"]
    amount = max(int(wanted + 0.5), min_raise_to(table, seat))
    return max_raise_to(table, seat) if amount >= profile["commitment"] * at_stake(table, seat) else amount


@compiled
def pot_sized(table: Table, profile: Record) -> int:
    """The profile's usual bet or raise."""
    fraction = profile["raise_size"] if table["top_bet"] else profile["bet_size"]
    return legal_size(table, profile, table["top_bet"] + fraction * (table["pot"] + to_call(table, table["to_act"])))
