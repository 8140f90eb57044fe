"""Whose turn it is, what they may do, and doing it."""

from holdem_lab.game.table import NOBODY, PREFLOP, Table, left_of
from holdem_lab.support.compiling.kernel import compiled, inlined

# A choice is what a player asks for, as one number: one of these two, or else the amount to raise to.
FOLD, CALL = -1, 0

# An action is what a choice turns out to be: CALL checks when nothing is owed.
ACTIONS = ("fold", "check", "call", "bet", "raise")
FOLDED, CHECKED, CALLED, BET, RAISED = range(len(ACTIONS))


@inlined
def to_call(table: Table, seat: int) -> int:
    player = table["players"][seat]
    return min(table["top_bet"] - player["bet"], player["stack"])


@inlined
def max_raise_to(table: Table, seat: int) -> int:
    player = table["players"][seat]
    return player["bet"] + player["stack"]


@inlined
def min_raise_to(table: Table, seat: int) -> int:
    """A full raise, or all-in if that is less."""
    return min(table["top_bet"] + table["min_raise"], max_raise_to(table, seat))


@compiled
def deepest_opponent(table: Table, seat: int) -> int:
    """The most that any live opponent can have bet by the end of this street."""
    deepest = 0
    for other in range(table["seats"]):
        counts = (other != seat) & table["players"][other]["live"]
        deepest = max(deepest, max_raise_to(table, other) * counts)
    return deepest


@inlined
def at_stake(table: Table, seat: int) -> int:
    """The largest bet on this street that both the player and some opponent can afford."""
    return min(max_raise_to(table, seat), deepest_opponent(table, seat))


@inlined
def betting_is_open(table: Table, seat: int) -> bool:
    """A short all-in does not reopen the betting for a player who has already acted."""
    player = table["players"][seat]
    return player["decisions"] == 0 or table["top_bet"] - player["top_bet_when_acted"] >= table["min_raise"]


@compiled
def may_raise(table: Table, seat: int) -> bool:
    """The player needs chips beyond the call, and so does some opponent."""
    return betting_is_open(table, seat) and at_stake(table, seat) > table["top_bet"]


@inlined
def action_of(table: Table, seat: int, choice: int) -> int:
    if choice == FOLD:
        return FOLDED
    if choice == CALL:
        return CALLED if to_call(table, seat) else CHECKED
    return RAISED if table["top_bet"] or table["street"] == PREFLOP else BET  # even over antes alone


@inlined
def pay(table: Table, seat: int, chips: int) -> None:
    player = table["players"][seat]
    player["stack"] -= chips
    player["bet"] += chips
    player["paid"] += chips
    table["pot"] += chips


@compiled
def apply_choice(table: Table, choice: int) -> None:
    """Carries out a legal choice of the player to act, and passes the turn on."""
    seat = table["to_act"]
    player = table["players"][seat]
    if choice == FOLD:
        player["live"] = False
        table["live"] -= 1
    else:
        chips = to_call(table, seat) if choice == CALL else choice - player["bet"]
        pay(table, seat, chips)
        player["checked"] |= chips == 0
        player["entered"] |= chips > 0 and table["street"] == PREFLOP
    if choice > CALL:
        table["min_raise"] = max(table["min_raise"], choice - table["top_bet"])
        table["top_bet"] = choice
        table["raises"] += 1
        if table["street"] == PREFLOP:
            table["preflop_raiser"] = seat
    player["decisions"] += 1
    player["top_bet_when_acted"] = table["top_bet"]
    table["to_act"] = next_to_act(table, seat)


@compiled
def players_who_can_bet(table: Table) -> int:
    count = 0
    for seat in range(table["seats"]):
        player = table["players"][seat]
        count += player["live"] & (player["stack"] > 0)
    return count


@inlined
def anyone_is_all_in(table: Table) -> bool:
    return players_who_can_bet(table) < table["live"]


@compiled
def next_to_act(table: Table, seat: int) -> int:
    """The first player after `seat` who owes a decision, or NOBODY when the street's betting is over."""
    if table["live"] < 2:
        return NOBODY
    for _ in range(table["seats"]):
        seat = left_of(table, seat)
        player = table["players"][seat]
        if player["live"] & (player["stack"] > 0) & ((player["decisions"] == 0) | (player["bet"] < table["top_bet"])):
            # The last player with chips is asked only while someone has bet more than they have.
            asked = players_who_can_bet(table) > 1 or deepest_opponent(table, seat) > player["bet"]
            return seat if asked else NOBODY
    return NOBODY
