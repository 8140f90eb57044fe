from itertools import combinations, product

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.deck import CARD_MASKS, FULL_DECK, cards_in, mask_of, parse_cards
from holdem_lab.cards.holdings import HOLDING_MASKS, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.odds.dealing import DEALS
from holdem_lab.odds.rollouts import rollout_equity
from holdem_lab.support.compiling.kernel import kernel
from holdem_lab.support.compiling.streams import root_stream


@kernel
def repeat_rollouts(deals, bags, hole, board, rollouts, estimates):
    for seed in range(len(estimates)):
        estimates[seed] = rollout_equity(deals, bags, hole, board, rollouts, root_stream(seed))


def weights_of(hands):
    return np.array([hands.get(STARTING_HANDS[hand], 0) for hand in STARTING_HAND_OF])


def sampled(hole, board, ranges, rollouts=300, repeats=3000):
    deals, bags = np.zeros(1, dtype=DEALS)[0], np.zeros((len(ranges), 12_000), dtype=np.uint16)
    deals["players"] = len(ranges)
    for player, weights in enumerate(ranges):
        bag = np.repeat(np.arange(1326), weights)
        bags[player, : len(bag)], deals["bag_start"][player], deals["bag_size"][player] = bag, 12_000 * player, len(bag)
    estimates = np.empty(repeats)
    repeat_rollouts(deals, bags.ravel(), mask_of(parse_cards(hole)), mask_of(parse_cards(board)), rollouts, estimates)
    return estimates, deals


def enumerated(hole, board, ranges):
    hole, board = mask_of(parse_cards(hole)), mask_of(parse_cards(board))
    left = CARD_MASKS[cards_in(FULL_DECK ^ hole ^ board)]
    boards = board | left[np.array(list(combinations(range(len(left)), 5 - board.bit_count())), dtype=int)].sum(axis=1)
    won = total = 0
    for holdings in product(*map(np.flatnonzero, ranges)):
        masks = [hole, *HOLDING_MASKS[list(holdings)].tolist()]
        if (sum(masks) + board).bit_count() == 2 * len(masks) + board.bit_count():  # a clash would carry
            values = np.array([hl.evaluate(boards[boards & sum(masks) == 0] | mask) for mask in masks])
            best = values == values.max(axis=0)
            weight = np.prod([weights[held] for weights, held in zip(ranges, holdings, strict=True)])
            won, total = won + weight * (best[0] / best.sum(axis=0)).mean(), total + weight
    return won / total


def assert_within_error(estimates, expected):
    assert abs(estimates.mean() - expected) <= 4 * estimates.std() / len(estimates) ** 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hole", "board", "ranges"),
    [
        ("KsKh", "2c7d9hJs3c", [{"AA": 1, "QQ": 4}]),
        ("AhKh", "2h7h9c", [{"QQ": 3, "AKs": 1, "97s": 7}]),
        ("AhKd", "", [{"AKs": 1, "JTs": 2}]),
        ("AhQd", "Qs7h2c", [{"AA": 1, "KK": 2, "AKs": 5}, {"AKo": 1, "AQs": 6, "KQs": 2}]),
        ("AsKd", "QhJd3c3s", [{"AKo": 2, "AA": 1}, {"AKs": 3, "KK": 1}, {"AKs": 1, "T9s": 1}]),
        ("2c2d", "5c6d7h8s", [{"99": 1, "33": 3}, {"33": 1, "A9s": 1}]),
    ],
    ids=["weighted river", "weighted flop", "preflop ties", "overlapping", "three that clash", "the board plays"],
)
def test_rollouts_are_unbiased_against_enumeration(hole, board, ranges):
    ranges = [weights_of(hands) for hands in ranges]
    assert_within_error(sampled(hole, board, ranges)[0], enumerated(hole, board, ranges))


@pytest.mark.parametrize("rollouts", [1, 17, 300, 321, 1000])
def test_any_number_of_rollouts_gives_the_published_equity(rollouts):
    estimates, _ = sampled("AhKd", "Qs7h2c", [np.ones(1326, dtype=int)], rollouts)
    assert_within_error(estimates, 0.5565)
    assert np.allclose(estimates * 2 * rollouts, np.round(estimates * 2 * rollouts))  # whole or half pots


def test_every_rollout_is_a_fresh_deal():
    estimates, _ = sampled("KsKh", "2c7d9hJs3c", [weights_of({"AA": 1, "QQ": 4})], repeats=20_000)
    binomial = 0.8 * 0.2 / 300
    assert abs(estimates.var() - binomial) < 4 * binomial * (2 / len(estimates)) ** 0.5


def test_nine_random_opponents_give_the_published_equity():
    assert_within_error(sampled("AsAh", "", [np.ones(1326, dtype=int)] * 9, repeats=600)[0], 0.3109)


def test_a_pot_that_ten_players_tie_for_is_split_ten_ways():
    estimates, _ = sampled("2c3d", "AsKsQsJsTs", [np.ones(1326, dtype=int)] * 9, repeats=3)
    assert estimates.tolist() == [0.1] * 3


def test_ranges_that_cannot_be_dealt_together_still_give_legal_deals():
    estimates, deals = sampled("AsAh", "", [weights_of({"AA": 1})] * 3, repeats=2)
    cards = np.bitwise_or.reduce([*deals["holes"][:3, :300], deals["board"][:300]]) | mask_of(parse_cards("AsAh"))
    assert (np.bitwise_count(cards) == 13).all()
    assert ((estimates > 0) & (estimates < 1)).all()
