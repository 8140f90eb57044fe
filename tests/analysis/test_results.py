import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.analysis import results

# Three tournaments of three seats paying 2 to 1. In the last, a and b go out together and share second place.
STANDINGS = pd.DataFrame(
    {
        "tournament": [0, 0, 0, 1, 1, 1, 2, 2, 2],
        "bot": pd.Categorical(list("abc") * 3),
        "place": [1, 2, 3, 1, 3, 2, 2, 2, 1],
        "prize": np.array([4, 2, 0, 4, 0, 2, 1, 1, 4]) / 6,
    }
)
PARTS = [STANDINGS[:3], STANDINGS[3:]]


def test_every_place_has_a_row_and_a_tie_gives_both_the_better_one():
    places = results.places(PARTS, 3)
    assert places["count"].unstack().to_numpy().tolist() == [[2, 1, 0], [0, 2, 1], [1, 1, 1]]
    assert places.loc[("a", 1), ["entries", "share", "se"]].tolist() == pytest.approx([3, 2 / 3, 1 / 3])
    assert places.loc[("a", 3), "high"] > 0


def test_the_return_is_the_prize_over_one_seats_buy_in():
    prizes = results.prizes(PARTS, adjust=False, seats=3)
    buy_ins_won = [2, 2, 0.5]
    assert prizes.loc["a", "roi"] == pytest.approx(np.mean(buy_ins_won) - 1)
    assert prizes.loc["a", "roi_se"] == pytest.approx(np.std(buy_ins_won, ddof=1) / 3**0.5)
    assert prizes["roi"].sum() == pytest.approx(0)
    assert ((prizes["roi_low"] < prizes["roi"]) & (prizes["roi"] < prizes["roi_high"])).all()


def test_a_runs_places_pay_its_prizes_and_luck_narrows_them():
    run = hl.simulate(tournaments=120, log="standings", luck=True, rules=hl.Rules(payouts=(65, 35)))
    shares, plain, adjusted = run.places()["share"].unstack(), run.prizes(), run.prizes(adjust=True)
    assert plain["prize"].tolist() == pytest.approx((0.65 * shares[1] + 0.35 * shares[2]).tolist(), abs=0.005)
    assert (adjusted["se"] < plain["se"]).all()
    assert ((adjusted["prize"] - plain["prize"]).abs() < 4 * plain["se"]).all()


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("prizes", {"adjust": True}, "luck=True"),
        ("chips_won", {}, 'log="hands"'),
        ("played_hands", {}, 'log="hands"'),
        ("chip_flow", {}, 'log="hands"'),
        ("bluffs", {}, 'log="actions"'),
    ],
)
def test_asking_for_what_was_not_recorded_names_the_way_out(method, arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        getattr(hl.simulate(tournaments=1, log="standings"), method)(**arguments)
