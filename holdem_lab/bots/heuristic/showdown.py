"""Looks ahead to the showdown: who will have paid what, and which hands will be there."""

from holdem_lab.game.betting import max_raise_to, to_call
from holdem_lab.game.table import Table
from holdem_lab.reading.ranges import Mind, equity_of, equity_when_called
from holdem_lab.reading.reader import Reader
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import compiled, hot_loop, inlined


@inlined
def _paid_in_the_end(table: Table, seat: int, callers: int, bet: int) -> int:
    """What a seat has paid once the `callers` (a mask) have all matched `bet`, as far as they can."""
    player = table["players"][seat]
    return player["paid"] + (callers >> seat & 1) * max(min(bet, max_raise_to(table, seat)) - player["bet"], 0)


@compiled
def _pot_up_to(table: Table, level: int, callers: int, bet: int) -> int:
    chips = table["dead_money"]
    for seat in range(table["seats"]):
        chips += min(_paid_in_the_end(table, seat, callers, bet), level)
    return chips


@hot_loop
def showdown_odds(
    spot: Spot, mind: Mind, reader: Reader, opponents: int, bet: int, holding: int, key: int
) -> tuple[float, float]:
    """The price of staying in for `bet` if all these `opponents` do, and what side pots add to the equity against them.

    A side pot is easier to win, since those who are all-in for less have no part in it.
    """
    table = spot["table"]
    me, deepest = table["to_act"], 0
    for seat in range(table["seats"]):
        deepest = max(deepest, max_raise_to(table, seat) * (opponents >> seat & 1))
    bet, callers = min(bet, deepest), opponents | 1 << me
    paid = _paid_in_the_end(table, me, callers, bet)
    pot = _pot_up_to(table, paid, callers, bet)

    rivals, gain = opponents, 0.0
    while True:
        level, deeper = paid, 0
        for seat in range(table["seats"]):
            if rivals >> seat & 1:
                level = min(level, _paid_in_the_end(table, seat, callers, bet))
        for seat in range(table["seats"]):
            deeper |= (_paid_in_the_end(table, seat, callers, bet) > level) << seat & rivals
        if level == paid or deeper == 0:
            return (paid - table["players"][me]["paid"]) / pot, gain / pot
        in_the_side_pot = equity_of(spot, mind, reader, deeper, holding, key)
        easier = in_the_side_pot - equity_of(spot, mind, reader, rivals, holding, key)
        gain += max(easier, 0.0) * (pot - _pot_up_to(table, level, callers, bet))
        rivals = deeper


@hot_loop
def least_equity_when_called(spot: Spot, mind: Mind, reader: Reader, bet: int, holding: int, key: int) -> float:
    """Of a river bet or raise to `bet`, against the opponent whose calls do best. One who cannot call has no say."""
    table = spot["table"]
    me, least = table["to_act"], 1.0
    for seat in range(table["seats"]):
        added = min(bet, max_raise_to(table, seat)) - table["top_bet"]
        if seat != me and table["players"][seat]["live"] and added > 0:
            size = added / (table["pot"] + to_call(table, me))
            least = min(least, equity_when_called(spot, mind, reader, seat, size, holding, key))
    return least
