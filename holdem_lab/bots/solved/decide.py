"""Looks a decision up in a solved bot's book. It takes no rollouts, and every processor plays alike."""

import math

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.reasons import SOLVED, Decision
from holdem_lab.bots.solved.hand_classes import class_after_flop
from holdem_lab.bots.solved.index import NO_SPOT, Words, find_spot
from holdem_lab.bots.solved.pressure import PRESSURE, weigh_the_payouts
from holdem_lab.bots.solved.spots import LEVELS, describe_spot, items_on_offer
from holdem_lab.cards.holdings import STARTING_HAND_OF
from holdem_lab.game.betting import to_call
from holdem_lab.game.menu import CALL_ITEM, FOLD_ITEM, MENU_SIZE, fill_menu
from holdem_lab.game.prices import price_of_calling
from holdem_lab.game.table import PREFLOP, Table
from holdem_lab.reading.board_strength import score_board
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import Record, inlined, shared
from holdem_lab.support.compiling.lanes import FULL
from holdem_lab.support.compiling.streams import random_below

CHANCE_BITS, CERTAIN = 4, 15  # a row of a book has so many bits for each item's chance, and they add up to this

BOOK = np.dtype([("index", np.int64), ("rows", np.int64)])  # where each starts among the words of all the books
SOLVED_SCRATCH = np.dtype([("pressure", PRESSURE), ("facts", np.int64, LEVELS)], align=True)


@inlined
def look_up(spot: Spot, scratch: Record, menu: NDArray[np.int64], index: Words) -> tuple[int, int, int]:
    """Fills the menu, and gives what `find_spot` does."""
    table = spot["table"]
    fill_menu(table, menu)
    weigh_the_payouts(scratch["pressure"], table)
    describe_spot(table, spot["line"], scratch["pressure"], items_on_offer(table, menu), scratch["facts"])
    return find_spot(index, scratch["facts"])


@inlined
def row_for(table: Table, mind: Record, rows: Words, known: int, first_row: int, holding: int) -> int:
    """The chances with a holding, in the spot that `look_up` found."""
    hand, strength = int(STARTING_HAND_OF[holding]), mind["charts"]["strength"][table["live"] - 1, holding]
    if table["street"] > PREFLOP:
        scores = mind["scores"][table["street"]]
        if scores["board"] != table["board"]:
            score_board(scores, table["board"])
        hand, strength = class_after_flop(scores, table["street"], holding), scores["strength"][holding]
    if known == NO_SPOT:
        return CERTAIN << CHANCE_BITS * _item_when_lost(table, strength / FULL)
    return np.int64(rows[first_row + hand])  # type: ignore[return-value]


@shared
def solved_decision(spot: Spot, thinking: Record, book: Record, words: Words, holding: int, key: int) -> Decision:
    menu = thinking["menu"]
    known, first_row, _ = look_up(spot, thinking["solved"], menu, words[book["index"] : book["rows"]])
    row = row_for(spot["table"], thinking["mind"], words, known, book["rows"] + first_row, holding)
    drawn, chosen = random_below(key, 0, CERTAIN), 0
    for item in range(MENU_SIZE):
        chance = row >> CHANCE_BITS * item & CERTAIN
        thinking["net"]["chances"][item], drawn = chance / CERTAIN, drawn - chance
        chosen += drawn >= 0
    return menu[chosen], math.nan, SOLVED


@inlined
def _item_when_lost(table: Table, strength: float) -> int:
    """It checks, or calls if the share of holdings that its hand beats is at least twice the price."""
    price = price_of_calling(table, table["to_act"]) if to_call(table, table["to_act"]) else 0.0
    return CALL_ITEM if strength >= min(2 * price, 0.95) else FOLD_ITEM
