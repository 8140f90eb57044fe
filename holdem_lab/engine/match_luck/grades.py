"""Grades a holding by how strong it looks to its owner. It takes a few look-ups, so that many boards can be tried."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import ALL_RANKS, BOARD_SIZE, CARD_MASKS, RANKS, SUIT_BITS
from holdem_lab.cards.evaluator import FULL_HOUSE
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_MASKS, RANK_PAIRS
from holdem_lab.reading.board_strength import FULL_DRAW, SCORES, score_board
from holdem_lab.reading.charts import Charts
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import One, Record, inlined, kernel
from holdem_lab.support.compiling.lanes import FULL
from holdem_lab.support.compiling.layout import lined_up_zeros
from holdem_lab.support.compiling.lock import call_in_turn

# Where one grade ends and the next begins, as the share of holdings that do not beat the hand.
_EDGES = (0.18, 0.33, 0.47, 0.58, 0.68, 0.68, 0.76, 0.83, 0.88, 0.92, 0.95, 0.97, 0.983, 0.99, 0.996)
_PREFLOP_EDGES = (0.12, 0.25, 0.37, 0.48, 0.58, 0.67, 0.75, 0.82, 0.87, 0.91, 0.94, 0.96, 0.975, 0.986, 0.995)
GRADES = len(_EDGES) + 1
_A_DRAW, _NEEDS_NO_DRAW = 5, 8  # the empty grade between the equal edges, and the first whose draws are ignored
_COARSER = 4  # bits of a strength that no edge needs; they hold the two flags
_HAS_DRAW, _BEATS_A_FLUSH = 1, 2
_GRADE_OF, _PREFLOP_GRADE_OF = (
    np.searchsorted(edges, (np.arange((FULL >> _COARSER) + 1) << _COARSER) / FULL).astype(np.uint8)
    for edges in (_EDGES, _PREFLOP_EDGES)
)
_FLUSH_SHARE = (0.0, 0.0, 0.0, 0.04, 0.35, 0.35)  # of all holdings, by the most cards of one suit on the board
_RANK_PAIR_OF = np.array([RANK_PAIRS.index((high // 4, low // 4)) for high, low in HOLDING_CARDS.tolist()], np.uint8)

# A board's *pattern* numbers its ranks, whatever their order and suits. That of no cards is 0.
_PATTERNS = 8_568
PATTERNS = np.dtype(
    [("with_rank", np.uint16, (_PATTERNS, len(RANKS))), ("strength", np.uint16, (_PATTERNS, len(RANK_PAIRS)))]
)


@cache
def board_patterns() -> One:
    ranks = range(len(RANKS))
    boards = [board for size in range(BOARD_SIZE + 1) for board in combinations_with_replacement(ranks, size)]
    numbers, patterns = {board: number for number, board in enumerate(boards)}, np.zeros(1, dtype=PATTERNS)
    short = [[numbers[tuple(sorted((*board, rank)))] for rank in ranks] for board in boards if len(board) < BOARD_SIZE]
    patterns["with_rank"][0, : len(short)] = short
    # The suits take turns, so no flush is possible.
    masks = CARD_MASKS.tolist()
    rainbows = [sum({masks[4 * rank + place % 4] for place, rank in enumerate(board)}) for board in boards]
    call_in_turn(_score_patterns, np.array(rainbows), lined_up_zeros(1, SCORES), patterns["strength"][0])
    return patterns


@kernel
def _score_patterns(boards: NDArray[np.int64], scratch: One, strengths: NDArray[np.uint16]) -> None:
    scores = scratch[0]
    for pattern in range(len(boards)):
        if count_bits(boards[pattern]) >= 3:
            score_board(scores, boards[pattern])
            for pair in range(strengths.shape[1]):
                flags = _HAS_DRAW * (scores["pair_draw"][pair] == FULL_DRAW)
                flags += _BEATS_A_FLUSH * (scores["pair_made"][pair] >= FULL_HOUSE)
                strengths[pattern, pair] = scores["pair_strength"][pair] >> _COARSER << _COARSER | flags


@inlined
def preflop_grade(charts: Charts, holding: int) -> int:
    return np.int64(_PREFLOP_GRADE_OF[charts["strength"][1, holding] >> _COARSER])  # type: ignore[return-value]


@inlined
def flush_share(board: int) -> float:
    """About the share of all holdings that make a flush."""
    most = 0
    for suit in range(4):
        most = max(most, count_bits(board >> SUIT_BITS * suit & ALL_RANKS))
    return _FLUSH_SHARE[most]


@inlined
def grade_on(patterns: Record, pattern: int, board: int, flushes: float, holding: int) -> int:
    """`pattern` is the board's, and `flushes` its `flush_share`."""
    by_ranks = np.int64(patterns["strength"][np.uint64(pattern), _RANK_PAIR_OF[holding]])
    strength = (by_ranks >> _COARSER) * (1.0 if by_ranks & _BEATS_A_FLUSH else 1 - flushes)
    has_draw, cards = by_ranks & _HAS_DRAW != 0, board | HOLDING_MASKS[holding]
    for index in range(2):
        card = np.int64(HOLDING_CARDS[holding, index])
        suited = count_bits(cards >> SUIT_BITS * (card & 3) & ALL_RANKS)
        has_draw |= (suited == 4) & (count_bits(board) < BOARD_SIZE)
        if suited >= 5:
            strength = max(strength, (FULL >> _COARSER) * (0.998 - flushes * (12 - (card >> 2)) / len(RANKS)))
    grade = np.int64(_GRADE_OF[np.uint64(np.int64(strength))])
    return _A_DRAW if has_draw & (grade < _NEEDS_NO_DRAW) else grade  # type: ignore[return-value]
