import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.engine.frames import frames_of
from holdem_lab.runs.dispatch import play_columns
from holdem_lab.studies.arena import study_setup
from holdem_lab.studies.compare import Comparison

BOLDER = hl.profile("emil", name="bolder", bluff=hl.profile("emil").bluff + 0.04)


def test_a_bot_against_itself_gives_exactly_zero():
    result = hl.compare("emil", "emil", tournaments=200)
    assert (result.difference, result.se, result.low, result.high, result.diverged) == (0, 0, 0, 0, 0)
    assert "same result in all 200" in result.verdict


def test_the_candidates_seat_rotates_and_it_always_plays():
    setup = study_setup(policy_of("ada"), None, hl.Rules(seats=3), 0)
    standings = frames_of([play_columns(setup, range(30))], setup.names)["standings"]
    assert standings.query("bot == 'candidate'")["seat"].tolist() == [0, 1, 2] * 10
    assert standings["bot"].nunique() == 6


def test_the_difference_is_the_first_less_the_second():
    result = hl.compare("folder", "ada", tournaments=300, luck=False)
    assert result.first_prize < 0.02
    assert result.difference == pytest.approx(result.first_prize - result.second_prize)
    assert result.high < 0
    assert result.verdict.startswith("ada is better than folder")


@pytest.mark.slow
def test_a_small_change_needs_fifteen_times_fewer_tournaments_than_two_runs():
    result = hl.compare(BOLDER, "emil", tournaments=2000, seed=1)
    independent = 2 * result.second_prize * (1 - result.second_prize) / result.tournaments
    assert independent / result.se**2 > 15
    assert 0 < result.diverged < result.tournaments / 2


@pytest.mark.slow
def test_it_plays_on_until_the_precision_is_reached_and_equals_a_run_of_that_size():
    result = hl.compare("ada", "dara", precision=0.011, jobs=2)
    assert 0.009 < result.high - result.difference <= 0.011
    assert result.difference == pytest.approx(hl.compare("ada", "dara", tournaments=result.tournaments).difference)
    with pytest.warns(UserWarning, match="limit on tournaments"):
        assert hl.compare("ada", "dara", precision=0.001, tournaments=50).tournaments == 50


def test_a_python_bot_can_be_compared():
    def always_calls(view, rng):
        return hl.CALL

    assert hl.compare(always_calls, "caller", tournaments=20, jobs=1).diverged == 0


def test_the_objective_is_the_share_that_compare_measures():
    expected = hl.compare("ada", "cleo", tournaments=100, seed=4).first_prize
    assert hl.objective("ada", tournaments=100, seed=4) == pytest.approx(expected, rel=1e-12)


def test_a_precision_is_not_claimed_before_enough_pairs_have_differed():
    nearly, rules = hl.profile("emil", bluff=hl.profile("emil").bluff + 1e-9), hl.Rules(stack=40)
    assert hl.compare(nearly, "emil", precision=1e-5, tournaments=1500, rules=rules).tournaments == 1500
    assert hl.compare("emil", "emil", precision=1e-5, tournaments=1500, rules=rules).tournaments == 1000


def test_an_open_question_says_how_many_tournaments_would_settle_it():
    result = Comparison("a", "b", 0.2, 0.199, 0.001, 0.001, -0.00096, 0.00296, 10_000, 3_000)
    assert not result.settled
    assert result.tournaments_needed == pytest.approx(10_000 * 2.8**2, abs=1)
    assert "Too close to call" in result.verdict
    assert "79,000 tournaments" in result.verdict


def test_a_handful_of_diverging_pairs_settles_nothing():
    result = Comparison("a", "b", 0.2, 0.195, 0.005, 0.002, 0.001, 0.009, 1000, 5)
    assert not result.settled
    assert result.verdict.startswith("Too few to call: a and b had different results in only 5 of 1,000")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"precision": 0}, "precision"),
        ({"precision": np.nan}, "precision"),
        ({"tournaments": 0}, "tournaments"),
        ({"field": []}, "field"),
        ({"field": ["cleo"] * 10}, "field: .*2 to 10 seats"),
        ({"field": {"candidate": "ada"}}, "kept for the bot under test"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.compare("ada", "cleo", **arguments)
