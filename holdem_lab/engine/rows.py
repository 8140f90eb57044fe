"""The rows that the engine records. Their fields become the columns of a run's four frames."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE

LOG_LEVELS = ("standings", "hands", "actions")
LOG_STANDINGS, LOG_HANDS, LOG_ACTIONS = range(len(LOG_LEVELS))
UNKNOWN_HOLDING = -1
LUCK_TERMS = 10

STANDING = np.dtype(
    [
        ("tournament", np.int32),
        ("seat", np.int8),
        ("bot", np.int32),
        ("place", np.int8),
        ("score", np.float64),  # a frame calls it by the `Score`'s column
        ("win", np.float64),
        ("hands_played", np.int32),
        ("capped", np.bool_),
        ("win_luck", np.float64, LUCK_TERMS),
        ("score_luck", np.float64, LUCK_TERMS),
    ],
    align=True,
)
HAND = np.dtype(
    [
        ("tournament", np.int32),
        ("hand", np.int32),
        ("level", np.int32),
        ("small_blind", np.int32),
        ("big_blind", np.int32),
        ("ante", np.int32),
        ("dead_antes", np.bool_),
        ("button", np.int8),
        ("players", np.int8),
        ("board", np.int8, BOARD_SIZE),
        ("pot", np.int32),
        ("showdown", np.bool_),
    ]
)
# A count that can pass 1 in a hand has no bound in a raising war, so it gets the wider type.
COUNTS = (
    ("preflop_chances", np.int8),
    ("vpip", np.int8),
    ("pfr", np.int8),
    ("three_bet", np.int8),
    ("three_bet_chances", np.int8),
    ("steal", np.int8),
    ("steal_chances", np.int8),
    ("cbet", np.int8),
    ("cbet_chances", np.int8),
    ("bluffs", np.int8),
    ("bluff_chances", np.int8),
    ("saw_flop", np.int8),
    ("showdown", np.int8),
    ("showdown_won", np.int8),
    ("postflop_folds", np.int8),
    ("postflop_calls", np.int32),
    ("postflop_raises", np.int32),
    ("bets_faced", np.int32),
    ("check_raise", np.int32),
    ("check_raise_chances", np.int32),
)
PLAYER_HAND = np.dtype(
    [
        ("tournament", np.int32),
        ("hand", np.int32),
        ("seat", np.int8),
        ("bot", np.int32),
        ("position", np.int8),
        ("cards", np.int16),
        ("stack_before", np.int32),
        ("stack_after", np.int32),
        ("ante", np.int32),
        ("won", np.int32),
        ("level", np.int32),
        ("big_blind", np.int32),
        ("players", np.int8),
        *COUNTS,
        ("luck", np.float32),  # in chips; only a match that measures luck has the column
    ]
)
ACTION = np.dtype(
    [
        ("tournament", np.int32),
        ("hand", np.int32),
        ("step", np.int32),
        ("street", np.int8),
        ("seat", np.int8),
        ("bot", np.int32),
        ("action", np.int8),
        ("amount", np.int32),
        ("to_call", np.int32),
        ("pot", np.int32),
        ("equity", np.float32),
        ("price", np.float32),
        ("reason", np.int8),
    ]
)


class Rows(NamedTuple):
    standings: NDArray[np.void]
    hands: NDArray[np.void]
    player_hands: NDArray[np.void]
    actions: NDArray[np.void]

    def up_to(self, written: np.void) -> "Rows":
        """As far as a record of ROW_COUNTS says that they are filled."""
        return Rows(*(rows[:count] for rows, count in zip(self, written.item(), strict=True)))


ROW_TYPES = (STANDING, HAND, PLAYER_HAND, ACTION)
# How many rows of each kind have been written.
ROW_COUNTS = np.dtype([(name, np.int64) for name in Rows._fields], align=True)
