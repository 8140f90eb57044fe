"""The classes into which a solved bot puts its own cards: the starting hand, and after the flop strength and draw.

Every saved table depends on these, so they never change within a format version.
"""

import numpy as np

from holdem_lab.cards.deck import ALL_RANKS, SUIT_BITS
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_MASKS, RANK_PAIRS, STARTING_HANDS
from holdem_lab.game.table import FLOP, RIVER
from holdem_lab.reading.board_strength import FULL_DRAW, Scores
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import inlined
from holdem_lab.support.compiling.lanes import FULL

NO_DRAW, WEAK_DRAW, STRONG_DRAW, DOUBLE_DRAW, ON_THE_RIVER = range(5)
# Where one class of strength ends and the next begins, as the share of holdings that do not beat the hand.
_EDGES = (
    (0.15, 0.28, 0.38, 0.46, 0.53, 0.6, 0.66, 0.72, 0.78, 0.83, 0.87, 0.9, 0.925, 0.945, 0.96, 0.972, 0.984, 0.994),
    (0.15, 0.3, 0.42, 0.53, 0.64, 0.75, 0.85, 0.92, 0.965),
    (0.18, 0.35, 0.5, 0.64, 0.78, 0.9, 0.965),
    (0.4, 0.7),
    (
        *(0.1, 0.2, 0.3, 0.38, 0.46, 0.53, 0.6, 0.66, 0.72, 0.77, 0.81),
        *(0.85, 0.88, 0.905, 0.925, 0.943, 0.958, 0.97, 0.98, 0.988, 0.994, 0.998),
    ),
)
_COARSER = 6  # bits of a strength that no edge needs
_SIZES = [len(edges) + 1 for edges in _EDGES]
_FIRST_CLASS = [*np.cumsum([0, *_SIZES[:DOUBLE_DRAW]]), 0]
_CLASS_OF = np.array(
    [
        first + np.searchsorted(edges, (np.arange((FULL >> _COARSER) + 1) << _COARSER) / FULL)
        for first, edges in zip(_FIRST_CLASS, _EDGES, strict=True)
    ],
    dtype=np.uint8,
)
_RANK_PAIR_OF = np.array([RANK_PAIRS.index((high // 4, low // 4)) for high, low in HOLDING_CARDS.tolist()], np.uint8)

# How many classes there are, by street.
CLASS_COUNTS = np.array([len(STARTING_HANDS), *[sum(_SIZES[:ON_THE_RIVER])] * 2, _SIZES[ON_THE_RIVER]])


@inlined
def class_after_flop(scores: Scores, street: int, holding: int) -> int:
    """`scores` are those of the street's board."""
    draw = ON_THE_RIVER if street == RIVER else _draw(scores, street, holding)
    return int(_CLASS_OF[draw, scores["strength"][holding] >> _COARSER])


@inlined
def _draw(scores: Scores, street: int, holding: int) -> int:
    """A gutshot is weak, and so on the flop are two suited cards with a third on the board."""
    hole, straight = HOLDING_MASKS[holding], scores["pair_draw"][_RANK_PAIR_OF[holding]]
    needs_one = needs_two = False
    for suit in range(4):
        cards = ALL_RANKS << SUIT_BITS * suit
        held, on_board = count_bits(hole & cards), count_bits(scores["board"] & cards)
        needs_one |= (held > 0) & (held + on_board == 4)
        needs_two |= (held == 2) & (on_board == 1) & (street == FLOP)
    if needs_one:
        return DOUBLE_DRAW if straight else STRONG_DRAW
    return STRONG_DRAW if straight == FULL_DRAW else WEAK_DRAW if straight > 0 or needs_two else NO_DRAW
