"""Scores all 1,326 holdings on a board, by made strength and by draws.

Apart from flushes, a holding's value depends on its two ranks alone. So the 91 pairs of ranks are evaluated and
ordered, and flushes and flush draws are laid over the result. That is several times cheaper than sorting 1,326 values.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import ALL_RANKS, DECK_SIZE, RANKS, SUIT_BITS
from holdem_lab.cards.evaluator import FULL_HOUSE, evaluate_ranks, with_cards
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_COUNT, RANK_PAIRS
from holdem_lab.reading.charts import HOLDING_ROOM
from holdem_lab.reading.draws import ranks_in, straight_outs
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, hot_loop, inlined, shared_loop
from holdem_lab.support.compiling.lanes import FULL, WIDTH, larger, load, select, smaller, splat, store
from holdem_lab.support.compiling.layout import lined_up

_PAIR_COUNT = len(RANK_PAIRS)
_PAIR_ROOM = (_PAIR_COUNT // WIDTH + 1) * WIDTH
_ONE_OF_EACH_SUIT = sum(1 << SUIT_BITS * suit for suit in range(4))
FULL_DRAW = 8  # outs; a gutshot has half as many, and more than eight count as eight

SCORES = lined_up(
    [
        # The share of holdings that do not beat this one, out of FULL. 0 marks one that the board makes impossible.
        ("strength", np.uint16, HOLDING_ROOM),
        ("draw", np.uint16, HOLDING_ROOM),
        ("pair_made", np.uint16, _PAIR_ROOM),
        ("pair_kickers", np.uint16, _PAIR_ROOM),
        ("pair_holdings", np.uint16, _PAIR_ROOM),
        ("pair_beaten_by", np.uint16, _PAIR_ROOM),
        ("pair_strength", np.uint16, _PAIR_ROOM),
        ("pair_draw", np.uint16, _PAIR_ROOM),
        ("board", np.int64),
    ]
)
Scores = Record


def _padded(values: NDArray[np.integer], room: int) -> NDArray[np.uint16]:
    return np.pad(values, [(0, 0)] * (values.ndim - 1) + [(0, room - values.shape[-1])]).astype(np.uint16, order="C")


_HIGH_RANK, _LOW_RANK = _padded(1 << np.array(RANK_PAIRS).T, _PAIR_ROOM)
_FIRST_HOLDING = np.cumsum([0] + [6 if high == low else 16 for high, low in RANK_PAIRS])
# By suit and holding: whether each card is of that suit, then the ranks held in it, their number and the highest.
_IN_SUIT = np.arange(4)[:, None, None] == HOLDING_CARDS % 4
_SUITED_RANKS = _padded((_IN_SUIT << (HOLDING_CARDS // 4).astype(np.int64)).sum(axis=2), HOLDING_ROOM)
_SUITED_COUNT = _padded(_IN_SUIT.sum(axis=2), HOLDING_ROOM)
_SUITED_TOP = _padded((_IN_SUIT * (HOLDING_CARDS // 4)).max(axis=2), HOLDING_ROOM)


@shared_loop
def score_board(scores: Scores, board: int) -> None:
    scores["board"] = board
    unseen = DECK_SIZE - count_bits(board)
    holdings = unseen * (unseen - 1) // 2
    flushes = 0
    for suit in range(4):
        flushes += _flush_holdings(count_bits(_suit_of(board, suit)), unseen)
    _evaluate_rank_pairs(scores, board)
    full_houses = _order_rank_pairs(scores, holdings, flushes)
    for suit in range(4):
        _lay_suit_over(scores, board, suit, FULL - FULL * full_houses // holdings, FULL * flushes // holdings)


@inlined
def _suit_of(board: int, suit: int) -> int:
    return board >> SUIT_BITS * suit & ALL_RANKS


@inlined
def _flush_holdings(on_board: int, unseen: int) -> int:
    left = len(RANKS) - on_board
    return (left * (left - 1) // 2 if on_board >= 3 else 0) + (left * (unseen - left) if on_board >= 4 else 0)


@hot_loop
def _evaluate_rank_pairs(scores: Scores, board: int) -> None:
    empty, board_ranks = splat(0), ranks_in(board)
    for start in range(0, _PAIR_ROOM, WIDTH):
        high, low = load(_HIGH_RANK, start), load(_LOW_RANK, start)
        clubs, diamonds, hearts, spades = with_cards((empty, empty, empty, empty), board)
        for rank in (high, low):
            # Each card takes the first suit in which its rank is free. Flushes are left out, so suits do not matter.
            spades |= rank & clubs & diamonds & hearts
            hearts |= rank & clubs & diamonds
            diamonds |= rank & clubs
            clubs |= rank
        made, kickers = evaluate_ranks((clubs, diamonds, hearts, spades), count_bits(board) + 2)
        store(scores["pair_made"], start, made)
        store(scores["pair_kickers"], start, kickers)
        store(scores["pair_beaten_by"], start, 0)
        outs = straight_outs(high | low | board_ranks, splat(board_ranks))
        draw = select(outs == 0, 0, select(outs & (outs - 1) == 0, FULL_DRAW // 2, FULL_DRAW))
        store(scores["pair_draw"], start, draw if count_bits(board) < 5 else empty)
    for pair in range(_PAIR_COUNT):
        high_left = 4 - count_bits(board & int(_HIGH_RANK[pair]) * _ONE_OF_EACH_SUIT)
        low_left = 4 - count_bits(board & int(_LOW_RANK[pair]) * _ONE_OF_EACH_SUIT)
        is_pair = _HIGH_RANK[pair] == _LOW_RANK[pair]
        scores["pair_holdings"][pair] = high_left * (high_left - 1) >> 1 if is_pair else high_left * low_left


@hot_loop
def _order_rank_pairs(scores: Scores, holdings: int, flushes: int) -> int:
    """Gives each holding its strength by ranks. Returns how many make a full house or better."""
    made, kickers, counts = scores["pair_made"], scores["pair_kickers"], scores["pair_holdings"]
    beaten_by = scores["pair_beaten_by"]
    for other in range(_PAIR_COUNT):
        their_made, their_kickers, count = splat(made[other]), splat(kickers[other]) & ALL_RANKS, splat(counts[other])
        for start in range(0, _PAIR_ROOM, WIDTH):
            # Better kickers count as one step up, which decides only between equal made hands.
            step = select(their_kickers > load(kickers, start) & ALL_RANKS, 1, 0)
            store(beaten_by, start, load(beaten_by, start) + select(their_made + step <= load(made, start), 0, count))
    full_houses, per_holding, without_flushes = 0, FULL / holdings, 1 - flushes / holdings
    for pair in range(_PAIR_ROOM):
        beats_a_flush = made[pair] >= FULL_HOUSE
        full_houses += counts[pair] * beats_a_flush
        strength = (FULL - beaten_by[pair] * per_holding) * (1.0 if beats_a_flush else without_flushes)
        scores["pair_strength"][pair] = np.int32(max(strength, 1.0))
    for pair in range(_PAIR_COUNT):
        # A pocket pair has six holdings, not sixteen: the next store overwrites the surplus.
        store(scores["strength"], _FIRST_HOLDING[pair], scores["pair_strength"][pair])
        store(scores["draw"], _FIRST_HOLDING[pair], scores["pair_draw"][pair])
    store(scores["strength"], HOLDING_COUNT, 0)
    return full_houses


@hot_loop
def _lay_suit_over(scores: Scores, board: int, suit: int, best_flush: int, flush_share: int) -> None:
    """Adds this suit's flushes and flush draws, and strikes out holdings that hold one of its board cards."""
    on_board = _suit_of(board, suit)
    needed = 5 - count_bits(on_board)
    can_draw = count_bits(board) < 5
    step = flush_share // len(RANKS)
    for start in range(0, HOLDING_COUNT if on_board else 0, WIDTH):
        strength = load(scores["strength"], start)
        if needed <= 2 + can_draw:
            held = load(_SUITED_COUNT[suit], start)
            flush = best_flush - (len(RANKS) - 1 - load(_SUITED_TOP[suit], start)) * step
            has_flush = (held >= max(needed, 1)) & (strength != 0)
            strength = select(has_flush, larger(strength, flush), strength)
            draws = (held == needed - 1) & (smaller(held, can_draw + 0) != 0)
            store(scores["draw"], start, select(draws, FULL_DRAW, load(scores["draw"], start)))
        store(scores["strength"], start, select(load(_SUITED_RANKS[suit], start) & on_board == 0, strength, 0))
