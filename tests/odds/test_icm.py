from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl


def test_shares_match_a_sum_over_every_finishing_order():
    stacks, payouts = np.array([700, 50, 1200, 1200, 3100, 1]), np.array([40, 25, 20, 15, 0, 0])
    expected = np.zeros(6)
    for order in map(list, permutations(range(6))):
        chips_left = stacks[order][::-1].cumsum()[::-1]
        expected[order] += np.prod(stacks[order] / chips_left) * payouts / 100
    assert hl.icm(stacks, payouts) == pytest.approx(expected, abs=1e-12)


def test_with_one_prize_a_share_is_the_share_of_the_chips():
    assert hl.icm(range(1, 11), [1]) == pytest.approx(np.arange(1, 11) / 55)


def test_ten_equal_stacks_share_ten_prizes_equally():
    assert hl.icm([1500] * 10, range(10, 0, -1)) == pytest.approx([0.1] * 10)


def test_empty_stacks_share_the_last_places():
    assert hl.icm([0, 10, 0], (50, 30, 20)) == pytest.approx([0.25, 0.5, 0.25])


@pytest.mark.parametrize(
    ("stacks", "payouts", "cause"),
    [
        ([1] * 11, [1], "at most 10"),
        ([1, -1], [1], r"stacks\[1\]"),
        ([1, float("nan")], [1], r"stacks\[1\]"),
        ([0, 0], [1], "stacks: at least one"),
        ([1, 1], [], "payouts: at least one"),
        ([1, 1], [5, 3, 2], "3 places are paid"),
        ({1: 500, 2: 300}, [1], "must be a list"),
        (pd.DataFrame([[500, 300, 200]]), [1], "must be a list"),
    ],
)
def test_bad_input_is_refused_with_the_cause(stacks, payouts, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.icm(stacks, payouts)
