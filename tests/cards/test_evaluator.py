from itertools import combinations

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.deck import CARD_MASKS, card_text
from holdem_lab.cards.hand_value import CATEGORIES, category_numbers
from tests import naive


@pytest.mark.slow
def test_all_seven_card_hands_give_the_known_counts():
    fives = np.array(list(combinations(range(52), 5)), dtype=np.int8)
    masks = CARD_MASKS[fives].sum(axis=1)
    counts = {}
    for lowest, second in combinations(range(47), 2):
        above = masks[np.searchsorted(fives[:, 0], np.int8(second + 1)) :]
        values, repeats = np.unique(hl.evaluate(above | CARD_MASKS[lowest] | CARD_MASKS[second]), return_counts=True)
        for value, repeat in zip(values.tolist(), repeats.tolist(), strict=True):
            counts[value] = counts.get(value, 0) + repeat
    by_category = np.bincount(category_numbers(np.array(list(counts))), weights=list(counts.values()))
    assert sum(counts.values()) == 133_784_560
    assert len(counts) == 4_824
    assert counts[max(counts)] == 4_324
    assert dict(zip(CATEGORIES, by_category, strict=True)) == {
        "straight flush": 41_584,
        "quads": 224_848,
        "full house": 3_473_184,
        "flush": 4_047_644,
        "straight": 6_180_020,
        "trips": 6_461_620,
        "two pair": 31_433_400,
        "pair": 58_627_800,
        "high card": 23_294_460,
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "deck",
    [range(52), range(32, 52), [c for c in range(52) if c % 4 < 2], [*range(20), *range(48, 52)]],
    ids=["whole deck", "five ranks", "two suits", "wheel cards"],
)
def test_hands_of_five_to_seven_cards_are_ordered_as_a_naive_evaluator_orders_them(deck):
    rng = np.random.default_rng(1)
    ours, theirs = [], []
    for size in (5, 6, 7):
        hands = np.array([rng.choice(deck, size, replace=False) for _ in range(1500)])
        ours += hl.evaluate(hands).tolist()
        theirs += [naive.hand_value(hand) for hand in hands.tolist()]
    our_order = {value: place for place, value in enumerate(sorted(set(ours)))}
    their_order = {value: place for place, value in enumerate(sorted(set(theirs)))}
    assert [our_order[value] for value in ours] == [their_order[value] for value in theirs]
    assert category_numbers(np.array(ours)).tolist() == [value[0] for value in theirs]


def test_text_and_arrays_give_the_same_value():
    cards = [51, 13, 0, 5, 10, 47, 28]
    assert hl.evaluate(card_text(cards)) == hl.evaluate(np.array([cards]))[0]
    assert hl.evaluate(card_text(cards)).category == "straight"


@pytest.mark.parametrize(
    "text", ["as ks qs js 10s", "A♠, K♠, Q♠, J♠, T♠", "ASKSQSJSTS", ["As", "Ks", "Qs", "Js", "Ts"]]
)
def test_cards_read_the_same_as_people_type_them(text):
    assert hl.evaluate(text) == hl.evaluate("AsKsQsJsTs")


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("AsAsKdQc2h", "As appears twice"),
        ("AsKd", "not 2"),
        ("AsKdQcJh1x", "'1x'"),
        (None, "must be text"),
        (np.array([[0, 1, 2, 3, 52]]), "from 0 to 51"),
        (np.array([[0, 1, 2, 3, 4], [0, 1, 2, 3, 3]]), "hand 1"),
        (np.array([[0.5, 1, 2, 3, 4]]), "integers"),
        (np.array([0b11111 << 12]), "no card"),
    ],
)
def test_bad_hands_are_refused_with_the_cause(cards, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.evaluate(cards)
