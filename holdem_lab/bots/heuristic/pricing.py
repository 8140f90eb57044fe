"""The arithmetic of a decision: edges, the betting to come and bet sizes."""

from holdem_lab.game.betting import CALL, at_stake, max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.game.table import PREFLOP, Table
from holdem_lab.reading.ranges import is_in_the_pot
from holdem_lab.support.compiling.kernel import Record, compiled, inlined


@inlined
def betting_to_come(table: Table, seat: int) -> float:
    """From 0 when a call would be all-in, to 1 when at least a pot-sized bet would remain."""
    behind = max(at_stake(table, seat) - table["top_bet"], 0)
    return min(behind / (table["pot"] + to_call(table, seat)), 1.0)


@inlined
def margin_for_pending_calls(table: Table, profile: Record) -> float:
    """Those in the pot who have yet to call will do so with their better hands, or raise."""
    pending = 0
    for seat in range(table["seats"] if profile["pending_margin"] > 0 else 0):
        pending += seat != table["to_act"] and is_in_the_pot(table, seat) and to_call(table, seat) > 0
    return profile["pending_margin"] * pending


@inlined
def edge_of(equity: float, opponents: int) -> float:
    """0 for a fair share of the pot, 1 for a certain win."""
    return (equity * (opponents + 1) - 1) / opponents


@inlined
def a_call_commits(table: Table, profile: Record) -> bool:
    """Whether a call before the flop would leave too little to fold later, so that the choice is all-in or fold."""
    seat, share = table["to_act"], profile["call_commitment"]
    if share == 1 or table["street"] > PREFLOP:
        return False
    return table["top_bet"] >= share * at_stake(table, seat) and may_raise(table, seat)


@inlined
def all_in(table: Table) -> int:
    """A call, when no raise is offered."""
    seat = table["to_act"]
    return max_raise_to(table, seat) if may_raise(table, seat) else CALL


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
