import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.engine.score import PRIZE_SHARE, WINNINGS
from holdem_lab.studies.arena import Means
from holdem_lab.studies.stopping import Until, always_valid, checked_until, looks

TRIALS = 1_000
# Each has a mean of zero.
DRAWS = {
    "always differ": (PRIZE_SHARE, lambda rng, size: rng.normal(0, 0.4, size)),
    "seldom differ": (PRIZE_SHARE, lambda rng, size: (rng.random(size) < 0.02) * rng.laplace(0, 0.3, size)),
    "small gains and a rare ruin": (PRIZE_SHARE, lambda rng, size: 0.003 - (rng.random(size) < 0.003)),
    "unbounded": (WINNINGS, lambda rng, size: 100 * rng.standard_t(3, size)),
}


@pytest.mark.parametrize("name", DRAWS)
def test_at_most_one_interval_in_twenty_ever_misses(name):
    (score, draw), rng = DRAWS[name], np.random.default_rng(0)
    means, missed = Means(), np.zeros(TRIALS, dtype=bool)
    for numbers in looks(4_000):
        means.add(draw(rng, (TRIALS, len(numbers))))
        frame = always_valid(means, score)
        missed |= ((frame["low"] > 0) | (frame["high"] < 0)).to_numpy()
    assert missed.mean() <= 0.05


def test_a_higher_limit_keeps_the_earlier_looks():
    few, many = list(looks(1_000)), list(looks(5_000))
    assert [number for each in few for number in each] == list(range(1_000))
    assert few[:-1] == many[: len(few) - 1]


def test_it_stops_for_a_winner_or_inside_the_margin():
    intervals = (0.1, 3), (-3, -0.1), (-1, 0.5), (-1.1, 0.5), (-0.5, 1.1)
    assert [Until(1).outcome(*each) for each in intervals] == ["better", "better", "within margin", None, None]


@pytest.mark.parametrize(
    ("until", "margin", "cause"),
    [
        (None, 0.01, "^margin: it is for until"),
        ("done", None, "^until"),
        ("settled", -1, "^margin"),
        (True, 0, "^until"),
    ],
)
def test_bad_input_is_refused(until, margin, cause):
    with pytest.raises(hl.InputError, match=cause):
        checked_until(until, margin, PRIZE_SHARE)
