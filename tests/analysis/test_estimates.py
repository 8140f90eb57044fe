import numpy as np
import pandas as pd
import pytest
from scipy import stats

import holdem_lab as hl
from holdem_lab.analysis.estimates import estimates, pooled, ratio_sums, student_reach


def estimate(counts, chances=1, tournaments=None, is_share=False):
    frame = pd.DataFrame({"bot": "a", "tournament": tournaments or range(len(counts))})
    return estimates(ratio_sums(frame, ["bot"], {"x": (counts, chances)}), is_share).iloc[0]


def test_a_mean_gets_students_interval():
    values = np.random.default_rng(0).normal(size=12)
    row = estimate(values)
    assert row["se"] == pytest.approx(stats.sem(values))
    assert (row["low"], row["high"]) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())


@pytest.mark.parametrize("wins", [0, 7, 400, 2000])
def test_a_share_gets_wilsons_interval(wins):
    row = estimate([1] * wins + [0] * (2000 - wins), is_share=True)
    expected = stats.binomtest(wins, 2000).proportion_ci(method="wilson")
    assert (row["low"], row["high"]) == pytest.approx(expected, abs=3e-5)


def test_counts_are_pooled_rather_than_ratios_averaged():
    assert estimate([1, 0], [1, 9])["value"] == 0.1


def test_repeating_rows_within_a_tournament_adds_no_precision():
    assert estimate([1, 1, 0, 0, 1, 1], tournaments=[0, 0, 1, 1, 2, 2])["se"] == pytest.approx(
        estimate([1, 0, 1])["se"]
    )


def test_no_chances_is_nan_not_zero():
    assert estimate([0, 0], [0, 0])[["value", "se", "low", "high"]].isna().all()


def test_parts_add_up_to_the_whole():
    frame = hl.simulate(tournaments=30, rules=hl.Rules(seats=2)).player_hands

    def sums(part):
        return ratio_sums(part, ["bot", "position"], {"vpip": (part["vpip"], 1), "af": (part["postflop_raises"], 1)})

    parts = [sums(part) for _, part in frame.groupby("tournament")]
    pd.testing.assert_frame_equal(pooled(parts), pooled([sums(frame)]))


def test_styles_pool_the_counts_of_the_chosen_hands():
    run = hl.simulate(tournaments=60)
    rows = run.player_hands.query(
        "players >= 4 and stack_before >= 20 * big_blind and bot == 'emil' and position == 'BB'"
    )
    row = run.styles(4, 20, by="position", detail=True).loc[("emil", "BB", "fold_to_bet")]
    assert (row["count"], row["chances"]) == (rows["postflop_folds"].sum(), rows["bets_faced"].sum())
    assert run.styles(4, 20, by="position").loc[("emil", "BB"), "fold_to_bet"] == row["count"] / row["chances"]


def test_styles_of_no_hands_are_empty():
    assert hl.simulate(tournaments=3).styles(min_players=10).empty


@pytest.mark.parametrize("freedom", [1, 2, 3, 10, 32, 33, 100, 9_999, 10**12])
def test_students_reach_is_scipys_but_for_rounding(freedom):
    assert student_reach(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-12)
