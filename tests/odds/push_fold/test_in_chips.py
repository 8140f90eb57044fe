import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import COMBINATIONS, STARTING_HAND_OF
from holdem_lab.odds.notation import parse_range
from holdem_lab.odds.push_fold.in_chips import range_losses, share_played

NEVER, ALWAYS = np.zeros(169), np.ones(169)


@pytest.mark.parametrize(("depth", "value"), [(5, 0.05620), (10, -0.04537), (15, -0.12723)])
def test_the_small_blind_has_the_published_value(depth, value):
    assert hl.push_fold(depth).value == pytest.approx(value, abs=0.000005)


def test_the_ranges_at_ten_big_blinds_have_the_published_widths():
    solved = hl.push_fold(10)
    assert (share_played(solved.push), share_played(solved.call)) == pytest.approx((0.58, 0.37), abs=0.005)
    for text, frequencies in ((solved.push_range, solved.push), (solved.call_range, solved.call)):
        assert parse_range(text) == pytest.approx(frequencies.to_numpy()[STARTING_HAND_OF], abs=0.0005)


@pytest.mark.parametrize(("depth", "ante"), [(1, 0), (1.5, 0.5), (3.3, 0), (10, 0.125), (50, 1), (1000, 0)])
def test_no_response_gains_on_the_equilibrium(depth, ante):
    solved = hl.push_fold(depth, ante)
    assert range_losses(solved.push[::-1], solved.call, solved) == pytest.approx((0, 0), abs=1e-6)


def test_never_playing_loses_the_blind_and_the_ante():
    value = hl.push_fold(10, 0.2).value
    assert range_losses(NEVER, NEVER, hl.push_fold(10, 0.2)) == pytest.approx((value + 0.7, 1.2 - value))


def test_always_playing_loses_what_the_table_against_a_random_hand_says():
    value, all_in = hl.push_fold(10, 0.2).value, 10 * (2 * hl.preflop_table().equity_1 - 1)
    big_blind, small_blind = (np.average(np.maximum(all_in, fold), weights=COMBINATIONS) for fold in (-1.2, -0.7))
    losses = range_losses(ALWAYS, ALWAYS, hl.push_fold(10, 0.2))
    assert losses == pytest.approx((value + big_blind, small_blind - value))


@pytest.mark.parametrize(
    ("depth", "ante", "cause"),
    [(0.5, 0, "depth"), (float("nan"), 0, "depth"), ("10", 0, "depth"), (10, -1, "ante"), (10, 25, "do not cover")],
)
def test_impossible_stakes_are_refused(depth, ante, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.push_fold(depth, ante)


def test_a_stack_that_just_covers_the_blind_and_the_ante_is_a_coin_toss():
    assert hl.push_fold(1.14, 0.14).value == pytest.approx(0, abs=1e-9)  # in floats, 1 + 0.14 is above 1.14


@pytest.mark.parametrize("push", [2 * ALWAYS, ALWAYS[1:], "AA", np.nan * ALWAYS])
def test_a_range_must_be_169_frequencies(push):
    with pytest.raises(hl.InputError, match=r"^push:"):
        range_losses(push, ALWAYS, hl.push_fold(10))
