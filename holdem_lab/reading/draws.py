"""Flush and straight draws that use a hole card."""

from holdem_lab.cards.deck import ALL_RANKS, SUIT_BITS
from holdem_lab.cards.evaluator import CLASS_SHIFT, evaluate_suits, with_cards, with_low_ace
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import compiled, inlined
from holdem_lab.support.compiling.lanes import Lanes, lane_max, splat

_STRAIGHT_STARTS = (1 << 10) - 1  # from the wheel to broadway


@inlined
def ranks_in(mask: int) -> int:
    return (mask | mask >> SUIT_BITS | mask >> 2 * SUIT_BITS | mask >> 3 * SUIT_BITS) & ALL_RANKS


@inlined
def straight_outs(ranks: Lanes, board_ranks: Lanes) -> Lanes:
    """The missing ranks that would each make a straight which the board alone would not."""
    held, on_board = with_low_ace(ranks), with_low_ace(board_ranks)
    outs = splat(0)
    for gap in range(5):
        nearly, board_nearly = splat(_STRAIGHT_STARTS), splat(_STRAIGHT_STARTS)
        for place in range(5):
            if place != gap:
                nearly &= held >> place
                board_nearly &= on_board >> place
        outs |= (nearly & ~board_nearly) << gap
    return (outs >> 1 | (outs & 1) << 12) & ~ranks


@compiled
def has_draw(hole: int, board: int) -> bool:
    """On the flop or turn, whether one more card can make a flush or straight that uses a hole card."""
    if count_bits(board) == 5:
        return False
    for shift in range(0, 4 * SUIT_BITS, SUIT_BITS):
        suit = ALL_RANKS << shift
        if hole & suit and count_bits((hole | board) & suit) == 4:
            return True
    return lane_max(straight_outs(splat(ranks_in(hole | board)), splat(ranks_in(board)))) != 0


@compiled
def has_made_hand(hole: int, board: int, board_makes_a_hand: bool) -> bool:
    """A better class of hand than the board alone makes. Runs of 0.2 and 0.3 count the board's own pairs too."""
    return _class_of(hole | board) > (0 if board_makes_a_hand else _class_of(board))


@compiled
def has_nothing(hole: int, board: int, board_makes_a_hand: bool) -> bool:
    return not has_made_hand(hole, board, board_makes_a_hand) and not has_draw(hole, board)


@compiled
def _class_of(cards: int) -> int:
    """0 for a high card, 1 for a pair, and so on, for three to seven cards."""
    empty = splat(0)
    high, _ = evaluate_suits(with_cards((empty, empty, empty, empty), cards), 5)  # the count only picks the kickers
    made = lane_max(high)
    return (made >> CLASS_SHIFT) + (made != 0)
