"""How a profile plays after the flop."""

from holdem_lab.bots.heuristic.pricing import betting_to_come, edge_of, pot_sized, price_of_calling
from holdem_lab.bots.strategy import BLUFF, NO_BET, POT_ODDS, SEMI_BLUFF, SLOW_PLAY, VALUE, Strategy
from holdem_lab.game.betting import CALLS, FOLDS, anyone_is_all_in, may_raise, next_to_act, to_call
from holdem_lab.game.table import FLOP, RIVER, Table
from holdem_lab.reading.draws import has_draw
from holdem_lab.support.compiling.kernel import compiled, inlined


@compiled
def _bluffing(table: Table, strategy: Strategy, hole: int, is_weak: bool) -> tuple[float, int]:
    """The chance of betting a hand that is not worth a value bet, and the reason that it would have."""
    if anyone_is_all_in(table):  # an all-in player cannot be made to fold
        return 0.0, BLUFF
    if has_draw(hole, table["board"]):
        return strategy["semi_bluff"], SEMI_BLUFF
    return (strategy["bluff"] if is_weak and table["live"] - 1 <= strategy["bluff_opponents"] else 0.0), BLUFF


@inlined
def _value_edge(strategy: Strategy) -> float:
    return strategy["bet_edge"] * (1 - strategy["aggression"])


@inlined
def _raise_edge(strategy: Strategy) -> float:
    return _value_edge(strategy) + strategy["raise_edge"] * (1 - _value_edge(strategy))


@inlined
def bet_or_check(table: Table, strategy: Strategy, hole: int, equity: float, chance: float) -> tuple[int, int]:
    seat = table["to_act"]
    edge = edge_of(equity, table["live"] - 1)
    if edge >= _raise_edge(strategy) and chance < strategy["trap"] and next_to_act(table, seat) != seat:
        return CALLS, SLOW_PLAY
    has_initiative = table["street"] == FLOP and table["preflop_raiser"] == seat
    if edge >= _value_edge(strategy) - strategy["initiative"] * has_initiative:
        return pot_sized(table, strategy), VALUE
    bluffing, reason = _bluffing(table, strategy, hole, edge < 0)
    return (pot_sized(table, strategy), reason) if chance < bluffing else (CALLS, NO_BET)


@inlined
def answer_a_bet(table: Table, strategy: Strategy, hole: int, equity: float, chance: float) -> tuple[int, int]:
    seat = table["to_act"]
    to_come = betting_to_come(table, seat)
    needed = price_of_calling(table, seat) + strategy["call_margin"]
    needed += strategy["future_margin"] * to_come * (table["street"] < RIVER)
    needed += strategy["risk_margin"] * to_call(table, seat) / table["players"][seat]["stack"]
    if may_raise(table, seat):
        if edge_of(equity, table["live"] - 1) >= _raise_edge(strategy):
            return pot_sized(table, strategy), VALUE
        if table["raises"] == 1 and to_come == 1:
            bluffing, reason = _bluffing(table, strategy, hole, equity < needed)
            if chance < bluffing * strategy["bluff_raise"]:
                return pot_sized(table, strategy), reason
    return (CALLS if equity >= needed else FOLDS), POT_ODDS
