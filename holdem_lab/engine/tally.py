"""Counts what the style statistics are made of, as each action happens."""

from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.betting import BET, CALLED, FOLDED, RAISED, may_raise, to_call
from holdem_lab.game.table import CUTOFF, FLOP, PREFLOP, SMALL_BLIND, Table
from holdem_lab.reading.draws import has_nothing
from holdem_lab.support.compiling.kernel import Record, compiled, inlined


@compiled
def tally_action(tally: Record, table: Table, action: int, holding: int, board_makes_a_hand: bool) -> None:
    """Call this before the action is applied to the table."""
    seat = table["to_act"]
    if table["street"] == PREFLOP:
        _tally_preflop(tally, table, action)
    elif to_call(table, seat):
        tally["bets_faced"] += 1
        tally["postflop_folds"] += action == FOLDED
        tally["postflop_calls"] += action == CALLED
        tally["postflop_raises"] += action == RAISED
        if table["players"][seat]["checked"] and may_raise(table, seat):
            tally["check_raise_chances"] += 1
            tally["check_raise"] += action == RAISED
    else:
        tally["postflop_raises"] += action == BET
        if table["street"] == FLOP and table["preflop_raiser"] == seat:
            tally["cbet_chances"], tally["cbet"] = 1, action == BET
        if holding != UNKNOWN_HOLDING and has_nothing(HOLDING_MASKS[holding], table["board"], board_makes_a_hand):
            tally["bluff_chances"] += 1
            tally["bluffs"] += action == BET


@inlined
def _tally_preflop(tally: Record, table: Table, action: int) -> None:
    seat = table["to_act"]
    tally["preflop_chances"] = 1
    tally["vpip"] |= action >= CALLED
    tally["pfr"] |= action == RAISED
    if table["raises"] == 1 and may_raise(table, seat):
        tally["three_bet_chances"], tally["three_bet"] = 1, action == RAISED
    if CUTOFF <= table["players"][seat]["position"] <= SMALL_BLIND:
        anyone_entered = False
        for other in range(table["seats"]):
            anyone_entered |= table["players"][other]["entered"]
        if not anyone_entered:
            tally["steal_chances"], tally["steal"] = 1, action == RAISED
