"""A decision in a player's terms, as a short list of numbers. Leaks and their mends are stated in these."""

import math

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.game.betting import CALL, FOLD, at_stake, to_call
from holdem_lab.game.prices import depth, price_of_calling
from holdem_lab.game.table import PREFLOP, Table, left_of
from holdem_lab.reading.draws import has_draw
from holdem_lab.reading.ranges import Mind, is_in_the_pot, read_equity
from holdem_lab.reading.reader import Reader
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import compiled, inlined, shared
from holdem_lab.support.compiling.lanes import FULL

TERMS = (
    "street",
    "facing",
    "took",
    "position",
    "in_position",
    "players",
    "opponents",
    "depth",
    "price",
    "rank",
    "equity",
    "draw",
)
STREET, FACING, TOOK, POSITION, IN_POSITION, PLAYERS, OPPONENTS, DEPTH, PRICE, RANK, EQUITY, DRAW = range(len(TERMS))

FACED = ("nothing", "limpers", "bet", "raise", "re-raise", "all-in")
NOTHING, LIMPERS, A_BET, A_RAISE, A_RE_RAISE, AN_ALL_IN = range(len(FACED))
TAKEN = ("fold", "call", "raise", "all-in")  # a check is a call, and a bet a raise
TOOK_FOLD, TOOK_CALL, TOOK_RAISE, TOOK_ALL_IN = range(len(TAKEN))

_RANKED_AGAINST = 2  # opponents: one ranking for every spot, so that "the best 10%" always means the same hands


@shared
def describe(spot: Spot, mind: Mind, holding: int, choice: int, terms: NDArray[np.float32]) -> None:
    """Fills all of `terms` but EQUITY, which may cost rollouts. RANK is the share of starting hands that are better."""
    table = spot["table"]
    seat = table["to_act"]
    terms[STREET], terms[FACING], terms[TOOK] = table["street"], facing(table), kind_taken(table, choice)
    terms[POSITION], terms[IN_POSITION] = table["players"][seat]["position"], is_in_position(table)
    terms[PLAYERS], terms[OPPONENTS], terms[DEPTH] = table["dealt_in"], table["live"] - 1, depth(table, seat)
    terms[PRICE] = price_of_calling(table, seat) if to_call(table, seat) else 0.0
    terms[RANK] = 1 - mind["charts"]["strength"][_RANKED_AGAINST, holding] / FULL
    terms[DRAW] = table["street"] > PREFLOP and has_draw(HOLDING_MASKS[holding], table["board"])


@inlined
def equity_after_flop(spot: Spot, mind: Mind, reader: Reader, holding: int, key: int, known: float) -> float:
    """0 before it. `known` is what the bot has already worked out with this reader, or NaN."""
    if spot["table"]["street"] == PREFLOP:
        return 0.0
    return read_equity(spot, mind, reader, holding, key) if math.isnan(known) else known


@compiled
def facing(table: Table) -> int:
    seat, is_preflop = table["to_act"], table["street"] == PREFLOP
    if to_call(table, seat) and at_stake(table, seat) <= table["top_bet"]:
        return AN_ALL_IN
    if table["raises"]:
        return min(A_BET + table["raises"] - (not is_preflop), A_RE_RAISE)
    for other in range(table["seats"] if is_preflop else 0):
        if other != seat and is_in_the_pot(table, other):
            return LIMPERS
    return NOTHING


@compiled
def is_in_position(table: Table) -> bool:
    """Whether the player is the last of the live ones to act after the flop."""
    seat = table["to_act"]
    while seat != table["button"]:
        seat = left_of(table, seat)
        if table["players"][seat]["live"]:
            return False
    return True


@inlined
def kind_taken(table: Table, choice: int) -> int:
    if choice <= CALL:
        return TOOK_FOLD if choice == FOLD else TOOK_CALL
    return TOOK_ALL_IN if choice >= at_stake(table, table["to_act"]) else TOOK_RAISE
