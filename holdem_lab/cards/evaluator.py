"""The hand evaluator: sixteen hands at a time, with no tables and no branches.

A hand's value has two halves. The high half holds its class and the ranks that make it (the pair, the trips, the top of
the straight); the low half holds the kickers. Ranks are bits, so comparing values as numbers compares hands.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import ALL_RANKS
from holdem_lab.support.compiling.kernel import inlined, kernel, shared_loop
from holdem_lab.support.compiling.lanes import WIDTH, Flags, Lanes, larger, load_quarters, select, splat, store_joined

Suits = tuple[Lanes, Lanes, Lanes, Lanes]
Value = tuple[Lanes, Lanes]
Suit = tuple[Flags, Flags]  # whether it is one of the first two, and whether it is the second of its two

# A single pair needs no class of its own, since its rank already lifts it above a high card. That leaves eight
# classes, which fit in the three bits above the thirteen ranks.
CLASS_SHIFT = 13
TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = (number << CLASS_SHIFT for number in range(1, 8))
HALF_SHIFT = 16


@inlined
def _drop_lowest(ranks: Lanes) -> Lanes:
    return ranks & (ranks - 1)


@inlined
def _drop_lowest_unless_last(ranks: Lanes) -> Lanes:
    rest = _drop_lowest(ranks)
    return select(rest == 0, ranks, rest)


@inlined
def with_low_ace(ranks: Lanes) -> Lanes:
    """The ranks moved up one bit, with the ace also below the two."""
    return ranks << 1 | ranks >> 12


@inlined
def evaluate_suits(suits: Suits, card_count: int) -> Value:
    """The two halves of each hand's value, given that it has 5, 6 or 7 cards."""
    return _value(suits, card_count, _flush(suits, flush_suit(suits)))


@inlined
def evaluate_on(board: Suits, suit: Suit, holes: Suits) -> Value:
    """The same for two cards on a full `board`, whose `flush_suit` serves every player."""
    suits = board[0] | holes[0], board[1] | holes[1], board[2] | holes[2], board[3] | holes[3]
    return _value(suits, 7, _flush(suits, suit))


@inlined
def evaluate_ranks(suits: Suits, card_count: int) -> Value:
    """The same, as if there were no such thing as a flush."""
    nothing = splat(0)
    return _value(suits, card_count, (nothing == 0, nothing, nothing))


@inlined
def _value(suits: Suits, card_count: int, flush: tuple[Flags, Lanes, Lanes]) -> Value:
    high, kickers = _by_equal_ranks(suits, card_count)
    no_flush, suited, best_five = flush
    ranks = with_low_ace(select(no_flush, suits[0] | suits[1] | (suits[2] | suits[3]), suited))
    runs = ranks & ranks >> 1
    runs = runs & runs >> 2 & ranks >> 4
    straight = select(runs == 0, 0, select(no_flush, STRAIGHT, STRAIGHT_FLUSH) | (runs & ~(runs >> 1)))
    five_card_hand = larger(straight, select(no_flush, 0, FLUSH | best_five))
    # Seven cards that hold a straight or a flush are too few to hold a full house or quads as well.
    return larger(high, five_card_hand), select(five_card_hand == 0, kickers, 0)


@inlined
def _by_equal_ranks(suits: Suits, card_count: int) -> Value:
    """The value from pairs, trips and quads alone."""
    clubs, diamonds, hearts, spades = suits
    once = clubs | diamonds | (hearts | spades)
    twice = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades))
    thrice = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    quads = clubs & diamonds & (hearts & spades)

    best_two_pairs = _drop_lowest(twice)
    one_pair_at_most = best_two_pairs == 0
    pairs = select(_drop_lowest(best_two_pairs) == 0, twice, best_two_pairs) | select(one_pair_at_most, 0, TWO_PAIR)
    trips = _drop_lowest_unless_last(thrice) | select(one_pair_at_most, TRIPS, FULL_HOUSE)
    high = larger(larger(pairs, select(thrice == 0, 0, trips)), select(quads == 0, 0, QUADS | quads))

    kickers = select(high >> CLASS_SHIFT == FULL_HOUSE >> CLASS_SHIFT, twice, once) & ~high
    for _ in range(card_count - 5):
        kickers = _drop_lowest_unless_last(kickers)
    return high, kickers


@inlined
def flush_suit(suits: Suits) -> Suit:
    """The only suit that can make a flush, for a whole hand or for a board of five cards."""
    clubs, _, hearts, spades = suits
    # Beside a flush at most two cards are off suit, so two tests for "two or fewer" find the only candidate.
    in_first_two = _drop_lowest(_drop_lowest(hearts | spades)) == 0
    return in_first_two, _drop_lowest(_drop_lowest(select(in_first_two, clubs, hearts))) == 0


@inlined
def _flush(suits: Suits, suit: Suit) -> tuple[Flags, Lanes, Lanes]:
    """Which hands have no flush; and for those that have one, all of its ranks and the best five."""
    (clubs, diamonds, hearts, spades), (in_first_two, is_second) = suits, suit
    suited = select(is_second, select(in_first_two, diamonds, spades), select(in_first_two, clubs, hearts))
    less_one = _drop_lowest(suited)
    less_two = _drop_lowest(less_one)
    less_four = _drop_lowest(_drop_lowest(less_two))
    less_five = _drop_lowest(less_four)
    best_five = select(less_five == 0, suited, select(_drop_lowest(less_five) == 0, less_one, less_two))
    return less_four == 0, suited, best_five


@inlined
def with_cards(suits: Suits, mask: int) -> Suits:
    """The same cards added to all sixteen hands."""
    return (
        suits[0] | (mask & ALL_RANKS),
        suits[1] | (mask >> 16 & ALL_RANKS),
        suits[2] | (mask >> 32 & ALL_RANKS),
        suits[3] | (mask >> 48 & ALL_RANKS),
    )


@shared_loop
def evaluate_sevens(masks: NDArray[np.int64], shared: int, values: NDArray[np.uint32], count: int) -> None:
    """Writes the value of each of `count` masks, joined with `shared` to make seven cards.

    Both arrays must be contiguous, with room for `count` rounded up to a multiple of sixteen.
    """
    for start in range(0, count, WIDTH):
        high, low = evaluate_suits(with_cards(load_quarters(masks, start), shared), 7)
        store_joined(values, start, high, low)


@kernel
def evaluate_masks(masks: NDArray[np.int64], card_count: int, values: NDArray[np.uint32]) -> None:
    """Writes the values of hands of `card_count` cards each. The arrays' length is a multiple of sixteen."""
    if card_count == 7:
        evaluate_sevens(masks, np.int64(0), values, len(masks))  # type: ignore[arg-type]
        return
    for start in range(0, len(masks), WIDTH):
        high, low = evaluate_suits(load_quarters(masks, start), card_count)
        store_joined(values, start, high, low)
