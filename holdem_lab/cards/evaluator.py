"""The hand evaluator: sixteen hands at a time, with no tables and no branches.

A hand's value has two halves. The high half holds its class and the ranks that make it (the pair, the trips, the top of
the straight); the low half holds the kickers. Ranks are bits, so comparing values as numbers compares hands.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import ALL_RANKS
from holdem_lab.support.kernel import compiled, inlined, kernel
from holdem_lab.support.lanes import WIDTH, Lanes, larger, load_quarters, select, store_joined

Suits = tuple[Lanes, Lanes, Lanes, Lanes]
Value = tuple[Lanes, Lanes]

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
def flush_ranks(suits: Suits) -> Lanes:
    """The ranks of the suit with five cards or more, or 0. Beside a flush, at most two cards are of other suits."""
    clubs, diamonds, hearts, spades = suits
    in_first_two = _drop_lowest(_drop_lowest(hearts | spades)) == 0
    first, second = select(in_first_two, clubs, hearts), select(in_first_two, diamonds, spades)
    suited = select(_drop_lowest(_drop_lowest(first)) == 0, second, first)
    return select(_drop_lowest(_drop_lowest(_drop_lowest(_drop_lowest(suited)))) == 0, 0, suited)


@inlined
def value_of(suits: Suits, flush: Lanes, card_count: int) -> Value:
    """The two halves of each hand's value, given its `flush_ranks` and that it has 5, 6 or 7 cards."""
    clubs, diamonds, hearts, spades = suits
    once = clubs | diamonds | hearts | spades
    twice = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades))
    thrice = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    quads = clubs & diamonds & hearts & spades

    best_two_pairs = _drop_lowest(twice)
    one_pair_at_most = best_two_pairs == 0
    two_pairs_at_most = _drop_lowest(best_two_pairs) == 0
    no_trips, no_quads = thrice == 0, quads == 0
    not_full = no_trips | one_pair_at_most
    made = select(no_trips, select(two_pairs_at_most, twice, best_two_pairs), _drop_lowest_unless_last(thrice))
    made = select(no_quads, made, quads)
    kickers = select(not_full | ~no_quads, once, twice) ^ made
    best_kickers = kickers
    for _ in range(card_count - 5):
        best_kickers = _drop_lowest_unless_last(best_kickers)
    paired = select(no_trips, select(one_pair_at_most, 0, TWO_PAIR), select(not_full, TRIPS, FULL_HOUSE))
    high = select(no_quads, paired, QUADS) | made

    no_flush = flush == 0
    ranks = with_low_ace(select(no_flush, once, flush))
    runs = ranks & ranks >> 1
    runs = runs & runs >> 2 & ranks >> 4
    straight = select(runs == 0, 0, select(no_flush, STRAIGHT, STRAIGHT_FLUSH) | (runs & ~(runs >> 1)))

    six_or_more = _drop_lowest(_drop_lowest(_drop_lowest(_drop_lowest(_drop_lowest(flush)))))
    best_five = select(six_or_more == 0, flush, _drop_lowest(flush))
    best_five = select(_drop_lowest(six_or_more) == 0, best_five, _drop_lowest(best_five))
    five_card_hand = larger(straight, select(no_flush, 0, FLUSH | best_five))
    # Seven cards that hold a straight or a flush are too few to hold a full house or quads as well.
    return larger(high, five_card_hand), select(five_card_hand == 0, best_kickers, 0)


@inlined
def evaluate_suits(suits: Suits, card_count: int) -> Value:
    return value_of(suits, flush_ranks(suits), card_count)


@inlined
def with_cards(suits: Suits, mask: int) -> Suits:
    """The same cards added to all sixteen hands."""
    return (
        suits[0] | (mask & ALL_RANKS),
        suits[1] | (mask >> 16 & ALL_RANKS),
        suits[2] | (mask >> 32 & ALL_RANKS),
        suits[3] | (mask >> 48 & ALL_RANKS),
    )


@compiled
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
