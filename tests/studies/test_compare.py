import json
import os

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.engine.frames import frames_of
from holdem_lab.runs.dispatch import play_columns
from holdem_lab.studies.arena import study_setup
from holdem_lab.studies.compare import Comparison
from holdem_lab.support import memory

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


def test_more_pairs_than_memory_holds_are_refused_at_once(monkeypatch):
    monkeypatch.setattr(memory, "free_bytes", lambda: 10**8)
    with pytest.raises(hl.InputError, match=r"10,000,000 pairs need about 0\.2 GB"):
        hl.compare("ada", "cleo", tournaments=10**7)


DUEL = {"field": ["ada"], "rules": hl.Rules(stack=200)}


def test_a_pair_holds_the_results_of_its_two_tournaments():
    result = hl.compare("maniac", "cleo", **DUEL, tournaments=30, luck=False)
    pairs = result.pairs
    assert list(pairs) == ["tournament", "first", "second", "difference"]
    assert pairs["difference"].mean() == pytest.approx(result.difference)
    for row in pairs.head(4).itertuples():
        both = result.replay(row.tournament)
        assert ["1st: candidate" in repr(play) for play in (both.first, both.second)] == [row.first, row.second]
    with pytest.raises(hl.InputError, match=r"^tournament: .* 0 to 29"):
        result.replay(30)


def calls(view, rng):
    return hl.CALL


def bets_the_turn(view, rng):
    return hl.raise_to(view.min_raise_to) if view.street == "turn" and view.can_raise else hl.CALL


def test_two_bots_part_only_where_their_code_differs():
    result = hl.compare(bets_the_turn, calls, field=["caller"], rules=hl.Rules(stack=200), tournaments=12, jobs=1)
    [row] = result.partings(jobs=1).itertuples()
    assert (row.street, row.facing, row.first, row.second) == ("turn", "nothing", "bet", "check")
    assert (row.pairs, row.adds) == (result.diverged, pytest.approx(result.difference))
    assert result.replay(row.example).parting[0] == 0


def test_a_parting_names_what_was_faced_and_which_raise_was_larger():
    table = hl.compare("folder", "caller", field=["maniac"], rules=hl.Rules(stack=200), tournaments=20).partings()
    assert {tuple(row) for row in table.iloc[:, :4].to_numpy()} == {
        ("preflop", faced, "fold", "call") for faced in ("nothing", "all-in")
    }
    table = hl.compare("ada:bet_size=1", "ada:bet_size=0.3", field=["caller"], tournaments=10).partings()
    assert ("larger bet", "smaller bet") in zip(table["first"], table["second"], strict=True)
    assert hl.compare("ada", "ada", **DUEL, tournaments=3).partings().empty


def test_what_the_partings_add_is_the_whole_difference():
    result = hl.compare("cleo", "dara", tournaments=150)
    table = result.partings()
    assert (table["pairs"].sum(), table["adds"].sum()) == (result.diverged, pytest.approx(result.difference))
    assert "not repeated" not in set(table["street"])


def whim(view, rng):
    return (hl.CALL if os.urandom(1)[0] % 2 else hl.raise_to(view.max_raise_to) if view.can_raise else hl.FOLD).because(
        "a whim"
    )


@pytest.mark.filterwarnings("error")
def test_a_guest_is_not_asked_again_for_a_replay(tmp_path):
    result = hl.compare(hl.guest(whim), "caller", **DUEL, tournaments=8, jobs=1, out=tmp_path)
    opened = hl.load(tmp_path)
    assert [repr(opened.replay(n).first) for n in range(8)] == [repr(result.replay(n).first) for n in range(8)]
    assert "a whim" in repr(opened.replay(0).first)
    assert opened.partings(jobs=1)["adds"].sum() == pytest.approx(result.difference)


def test_a_replay_that_is_not_the_counted_play_says_so():
    result = hl.compare(whim, "caller", **DUEL, tournaments=20, jobs=1)
    with pytest.warns(UserWarning, match="not the play that was counted"):
        for number in range(20):
            result.replay(number)


def test_it_stops_at_the_same_pair_for_any_jobs_and_says_why():
    one, other = (hl.compare("folder", "ada", **DUEL, until="settled", jobs=jobs) for jobs in (1, 2))
    assert one == other
    assert (one.stopped, one.settled, one.tournaments < 400) == ("better", True, True)
    same = hl.compare("ada", "ada", **DUEL, until="settled", margin=0.05)
    assert (same.stopped, same.settled, same.verdict[:29]) == ("within margin", False, "Within the margin of 5 points")
    cut = hl.compare("ada", "cleo", **DUEL, until="settled", tournaments=40)
    assert (cut.stopped, cut.tournaments, "at the limit of 40" in cut.verdict) == ("limit", 40, True)
    assert [each.to_frame().loc[0, "stopped"] for each in (same, cut)] == ["within margin", "limit"]  # and so in CSV
    fixed = hl.compare("ada", "cleo", **DUEL, tournaments=40)
    assert fixed.stopped is None and "stopped" not in fixed.to_frame()


def test_in_a_match_it_speaks_of_big_blinds_and_never_of_prizes(command):
    rules = hl.Rules(reset_stacks=True, stack=2_000, max_hands=10)
    result = hl.compare("folder", "caller", field=["folder"], rules=rules, tournaments=10, luck=False)
    assert (result.unit, result.to_frame().loc[0, "first_bb_per_100"]) == ("bb/100", 0)  # the blinds go back and forth
    words = "compare ada maniac --field cleo --reset-stacks --max-hands 5 --tournaments 12 --partings --replay 0"
    text = repr(result) + command(*words.split()).stdout
    assert "bb/100" in text
    assert "prize" not in text.lower()


def test_the_command_saves_the_pairs_and_a_page(command, tmp_path):
    files = "--pairs", tmp_path / "pairs.csv", "--replay", 2, "--page", tmp_path / "pair.html"
    words = "compare folder ada --field ada --stack 200 --until settled --margin 0.01 --format json"
    assert json.loads(command(*words.split(), *files).stdout)["stopped"] == "better"
    assert (tmp_path / "pairs.csv").read_text().startswith("tournament,first,second,difference\n0,")
    assert "They part at hand" in (tmp_path / "pair.html").read_text(encoding="utf-8")
