"""The public state of a table. Hole cards and the undealt board are kept elsewhere, so no bot can reach them."""

import numpy as np

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.support.compiling.kernel import Record, compiled, inlined

MIN_SEATS, MAX_SEATS = 2, MAX_PLAYERS
MAX_CHIPS = 2_000_000_000
NOBODY = -1

STREETS = ("preflop", "flop", "turn", "river")
PREFLOP, FLOP, TURN, RIVER = range(len(STREETS))
BOARD_CARDS_BY_STREET = (0, 3, 4, 5)

POSITIONS = ("EP", "LJ", "HJ", "CO", "BTN", "SB", "BB")
EARLY, LOJACK, HIJACK, CUTOFF, BUTTON, SMALL_BLIND, BIG_BLIND = range(len(POSITIONS))

PLAYER = np.dtype(
    [
        ("stack", np.int64),
        ("stack_before", np.int64),  # before this hand's antes and blinds; 0 for a seat that is not dealt in
        ("ante", np.int64),
        ("bet", np.int64),  # on this street
        ("paid", np.int64),  # in this hand, less any dead ante: what the player can win from each other player
        ("won", np.int64),
        ("top_bet_when_acted", np.int64),
        ("decisions", np.int64),  # on this street
        ("position", np.int64),
        ("live", np.bool_),  # dealt in and not folded
        ("entered", np.bool_),  # called or raised before the flop
        ("checked", np.bool_),  # on this street
    ],
    align=True,
)
# How a seat has played in this tournament, as anyone at the table could have counted it.
COUNTS = np.dtype(
    [
        ("hands", np.int32),  # with a decision before the flop
        ("entered", np.int32),
        ("raised", np.int32),
        ("deep_all_ins", np.int32),
        ("raises_faced", np.int32),
        ("folds_to_raises", np.int32),
        ("chances_to_bet", np.int32),  # from here on, after the flop
        ("bets", np.int32),
        ("bets_faced", np.int32),
        ("folds_to_bets", np.int32),
    ],
    align=True,
)
TABLE = np.dtype(
    [
        ("players", PLAYER, MAX_SEATS),
        ("seats", np.int64),
        ("dealt_in", np.int64),
        ("live", np.int64),
        ("button", np.int64),
        ("small_blind_seat", np.int64),
        ("big_blind_seat", np.int64),
        ("small_blind", np.int64),
        ("big_blind", np.int64),
        ("ante", np.int64),
        ("min_bet", np.int64),
        ("dead_antes", np.bool_),  # they go to the main pot, and are not matched like a bet
        ("street", np.int64),
        ("board", np.int64),  # a mask
        ("board_cards", np.int64, BOARD_SIZE),  # in the order dealt, then -1
        ("pot", np.int64),  # this street's bets included
        ("dead_money", np.int64),
        ("top_bet", np.int64),  # the bet to match on this street
        ("min_raise", np.int64),
        ("raises", np.int64),  # bets and raises on this street; the blinds do not count
        ("preflop_raiser", np.int64),
        ("to_act", np.int64),
        ("prizes", np.float64, MAX_SEATS),  # each place's share
        ("counts", COUNTS, MAX_SEATS),
    ],
    align=True,
)
Table = Record
STAKES = np.dtype([(name, np.int64) for name in ("small_blind", "big_blind", "ante", "min_bet", "dead_antes")])


@inlined
def left_of(table: Table, seat: int) -> int:
    return seat + 1 if seat + 1 < table["seats"] else 0


@compiled
def next_with_chips(table: Table, seat: int) -> int:
    seat = left_of(table, seat)
    while table["players"][seat]["stack"] == 0:
        seat = left_of(table, seat)
    return seat


@compiled
def players_with_chips(table: Table) -> int:
    count = 0
    for seat in range(table["seats"]):
        count += table["players"][seat]["stack"] > 0
    return count
