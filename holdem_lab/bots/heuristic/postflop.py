"""How a profile plays after the flop."""

from holdem_lab.bots.heuristic.pricing import betting_to_come, edge_of, margin_for_pending_calls, pot_sized
from holdem_lab.bots.reasons import BLUFF, NO_BET, POT_ODDS, SEMI_BLUFF, SLOW_PLAY, VALUE
from holdem_lab.game.betting import CALL, FOLD, anyone_is_all_in, may_raise, next_to_act, to_call
from holdem_lab.game.table import FLOP, RIVER, Table
from holdem_lab.reading.draws import has_draw
from holdem_lab.support.compiling.kernel import Record, compiled, inlined


@compiled
def _bluffing(table: Table, profile: Record, hole: int, is_weak: bool) -> tuple[float, int]:
    """The chance of betting a hand that is not worth a value bet, and the reason that it would have."""
    if anyone_is_all_in(table):  # an all-in player cannot be made to fold
        return 0.0, BLUFF
    if has_draw(hole, table["board"]):
        return profile["semi_bluff"], SEMI_BLUFF
    return (profile["bluff"] if is_weak and table["live"] - 1 <= profile["bluff_opponents"] else 0.0), BLUFF


@inlined
def _value_edge(profile: Record) -> float:
    return profile["bet_edge"] * (1 - profile["aggression"])


@inlined
def _raise_edge(profile: Record) -> float:
    return _value_edge(profile) + profile["raise_edge"] * (1 - _value_edge(profile))


@inlined
def play_the_board(
    table: Table, profile: Record, hole: int, equity: float, price: float, chance: float, for_value: bool
) -> tuple[int, int]:
    """The choice and its reason. Without `for_value`, the hand is played as one that is not worth a value bet."""
    if to_call(table, table["to_act"]):
        return _answer_a_bet(table, profile, hole, equity, price, chance, for_value)
    return _bet_or_check(table, profile, hole, equity, chance, for_value)


@inlined
def _bet_or_check(
    table: Table, profile: Record, hole: int, equity: float, chance: float, for_value: bool
) -> tuple[int, int]:
    seat = table["to_act"]
    edge = edge_of(equity, table["live"] - 1)
    if edge >= _raise_edge(profile) and chance < profile["trap"] and next_to_act(table, seat) != seat:
        return CALL, SLOW_PLAY
    has_initiative = table["street"] == FLOP and table["preflop_raiser"] == seat
    if for_value and edge >= _value_edge(profile) - profile["initiative"] * has_initiative:
        return pot_sized(table, profile), VALUE
    bluffing, reason = _bluffing(table, profile, hole, edge < 0)
    return (pot_sized(table, profile), reason) if chance < bluffing else (CALL, NO_BET)


@inlined
def _answer_a_bet(
    table: Table, profile: Record, hole: int, equity: float, price: float, chance: float, for_value: bool
) -> tuple[int, int]:
    seat = table["to_act"]
    to_come = betting_to_come(table, seat)
    needed = price + profile["call_margin"]
    needed += profile["future_margin"] * to_come * (table["street"] < RIVER)
    needed += profile["risk_margin"] * to_call(table, seat) / table["players"][seat]["stack"]
    needed += margin_for_pending_calls(table, profile)
    if may_raise(table, seat):
        if for_value and edge_of(equity, table["live"] - 1) >= _raise_edge(profile):
            return pot_sized(table, profile), VALUE
        if table["raises"] == 1 and to_come == 1:
            bluffing, reason = _bluffing(table, profile, hole, equity < needed)
            if chance < bluffing * profile["bluff_raise"]:
                return pot_sized(table, profile), reason
    return (CALL if equity >= needed else FOLD), POT_ODDS
