"""The 1,326 two-card holdings and the 169 starting hands that they fall into."""

from itertools import product

import numpy as np

from holdem_lab.cards.deck import CARD_MASKS, DECK_SIZE, RANKS, card_text

GRID_SIZE = len(RANKS)
_ACE_FIRST = range(GRID_SIZE - 1, -1, -1)


def _starting_hand(row_rank: int, column_rank: int) -> str:
    high, low = RANKS[max(row_rank, column_rank)], RANKS[min(row_rank, column_rank)]
    return high + low + ("" if high == low else "s" if row_rank > column_rank else "o")


# Row by row through the usual 13 × 13 grid: AA, AKs ... A2s, AKo, KK ... 22.
STARTING_HANDS = tuple(_starting_hand(row, column) for row in _ACE_FIRST for column in _ACE_FIRST)

# The 91 (high, low) pairs of ranks. Holdings of the same ranks lie side by side, in this order.
RANK_PAIRS = tuple((high, low) for high in _ACE_FIRST for low in range(high, -1, -1))

# Each holding's higher card, then its lower.
HOLDING_CARDS = np.array(
    [
        (4 * high + high_suit, 4 * low + low_suit)
        for high, low in RANK_PAIRS
        for high_suit, low_suit in product(range(4), repeat=2)
        if high > low or high_suit > low_suit
    ],
    dtype=np.int8,
)
HOLDING_COUNT = len(HOLDING_CARDS)
HOLDING_NAMES = tuple(card_text(cards) for cards in HOLDING_CARDS.tolist())
HOLDING_MASKS = CARD_MASKS[HOLDING_CARDS[:, 0]] | CARD_MASKS[HOLDING_CARDS[:, 1]]

# The holding that two cards make, in either order; -1 for a card with itself.
HOLDING_OF = np.full((DECK_SIZE, DECK_SIZE), -1, dtype=np.int16)
HOLDING_OF[HOLDING_CARDS[:, 0], HOLDING_CARDS[:, 1]] = np.arange(HOLDING_COUNT)
HOLDING_OF[HOLDING_CARDS[:, 1], HOLDING_CARDS[:, 0]] = np.arange(HOLDING_COUNT)


def _grid_cell(high: int, low: int) -> int:
    row, column = (high, low) if high % 4 == low % 4 else (low, high)
    return (GRID_SIZE - 1 - row // 4) * GRID_SIZE + GRID_SIZE - 1 - column // 4


# Each holding's index in STARTING_HANDS, and how many holdings each starting hand has (6, 4 or 12).
STARTING_HAND_OF = np.array([_grid_cell(*cards) for cards in HOLDING_CARDS.tolist()], dtype=np.int16)
COMBINATIONS = np.bincount(STARTING_HAND_OF)
