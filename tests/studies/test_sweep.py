import re
from itertools import product

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.studies.race import Race


def test_each_row_is_the_comparison_of_that_setting_with_the_base():
    frame = hl.sweep(
        "ada", {"aggression": np.array([0.2, hl.profile("ada").aggression]), "rollouts": [5, 300]}, tournaments=60
    )
    expected = hl.compare(hl.profile("ada", aggression=0.2, rollouts=5), "ada", tournaments=60)
    assert frame[["aggression", "rollouts"]].values.tolist()[:2] == [[0.2, 5], [0.2, 300]]
    assert frame.loc[0, ["prize", "difference", "difference_se", "difference_low"]].tolist() == pytest.approx(
        [expected.first_prize, expected.difference, expected.se, expected.low]
    )
    assert frame.loc[3, ["difference", "difference_se"]].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ({}, "at least one parameter"),
        ({"bluff": []}, "at least one value"),
        ({"bluff": 0.1}, "needs a list"),
        ({"bluff": np.array(0.1)}, "needs a list"),
        ({"bluff": np.zeros((2, 2))}, "needs a list"),
        ({"bluf": [0.1]}, 'did you mean "bluff"'),
        ({"bluff": [0, 2]}, "less than or equal to 1"),
        ({"bluff": [0.1, 0.1]}, "twice"),
        ({"bluff": np.linspace(0, 1, 50), "trap": np.linspace(0, 1, 50)}, "2,500 settings"),
    ],
)
def test_a_bad_grid_is_refused(grid, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.sweep("ada", grid)


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ({"seats": [2, 3]}, 'call it "rules.seats"'),
        ({"rules.seets": [2]}, 'did you mean "seats"'),
        ({"rules.seats": 2}, "needs a list"),
        ({"rules.seats": [2, 2.0]}, "twice"),
        ({"rules.seats": [6, 2], "rules.payouts": [(3, 2, 1)]}, "with rules.seats 2 .*3 prizes but only 2 seats"),
        ({"rules.reset_stacks": [False, True]}, "different units"),
        ({"rules": [hl.Rules()]}, "dict of rules by name"),
        ({"field": "ada"}, "list of fields"),
        ({"field": ["ada", ["ada"]]}, "twice"),
        ({"field": ["ada", "nobody"]}, r"field\[1\].*no bot is called"),
    ],
)
def test_a_bad_axis_of_games_is_refused(grid, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.sweep("ada", grid)


def test_each_game_has_the_figures_of_a_sweep_of_its_own_and_rows_follow_the_grid():
    grid = {"rules.payouts": [(1,), (2, 1)], "push_width": [0.1, 0.9], "field": [["cleo", "dara"], None]}
    frame = hl.sweep("ada", grid, rules=hl.Rules(stack=200), tournaments=20)
    assert frame.iloc[:, :3].values.tolist() == [*map(list, product(["1", "2/1"], [0.1, 0.9], ["cleo+dara", "five"]))]
    rules = hl.Rules(stack=200, payouts=(2, 1))
    alone = hl.sweep("ada", {"push_width": [0.1, 0.9]}, field=["cleo", "dara"], rules=rules, tournaments=20)
    assert frame.loc[[4, 6], "prize":"difference_high"].equals(alone.loc[:, "prize":"difference_high"].set_axis([4, 6]))


def test_named_rules_and_one_blind_change_the_rules_given():
    game = {"field": ["ada"], "tournaments": 20}
    grid = {"rules": {"short": hl.Rules(stack=600)}, "rules.big_blind": [200]}
    frame = hl.sweep("shark", grid, rules=hl.Rules(big_blind=40, ante=5), **game)
    rules = hl.Rules(stack=600, small_blind=100, big_blind=200, ante=5)
    assert frame[["rules", "prize"]].values.tolist() == [["short", hl.objective("shark", rules=rules, **game)]]


SPOILT = {"grid": {"push_width": [0.02, 0.6, 0.61]}, "field": ["ada"], "rules": hl.Rules(stack=160)}


def test_a_spoilt_setting_is_ruled_out_and_if_dropped_has_the_figures_of_what_it_played():
    whole, dropped = (hl.sweep("ada", **SPOILT, tournaments=1_500, drop_losers=drops) for drops in (False, True))
    assert whole["tied_with_best"].tolist() == dropped["tied_with_best"].tolist() == [False, True, True]
    pd.testing.assert_frame_equal(dropped[1:], whole[1:])
    played = dropped["tournaments"][0]
    assert played < 750
    pd.testing.assert_frame_equal(dropped[:1], hl.sweep("ada", **SPOILT, tournaments=played)[:1])
    assert hl.sweep("ada", **SPOILT, tournaments=1_500, drop_losers=True, jobs=1).equals(dropped)


def race_of(scores, drops=False, games=1):
    race = Race(len(scores), 0, games, drops, widest_gap=1)
    for numbers in race.rounds(scores.shape[1]):
        race.add(scores[race.playing, numbers.start : numbers.stop])
    return race


@pytest.mark.slow
@pytest.mark.parametrize("drops", [False, True])
def test_equal_settings_with_heavy_tails_are_seldom_ruled_out(drops):
    generator, trials = np.random.default_rng(1), 200
    draws = (generator.standard_t(3, (8, 600)) * (generator.random((8, 600)) < 0.2) for _ in range(trials))
    ruled_out = sum(len(race_of(scores, drops).tied) < 8 for scores in draws)
    assert ruled_out <= 0.05 * trials + 2 * (0.05 * 0.95 * trials) ** 0.5


@pytest.mark.parametrize(("settings", "games", "is_out"), [(2, 1, True), (3, 1, False), (2, 3, False)])
def test_being_clearly_worse_allows_for_the_number_of_settings_and_games(settings, games, is_out):
    # Losing 61 pairs of 100 is 2.2 standard errors: beyond 1.96 for one comparison, and within 2.39 for three.
    scores = np.zeros((settings, 100))
    scores[-1] = [-1] * 61 + [1] * 39
    assert (settings - 1 not in race_of(scores, games=games).tied) == is_out


@pytest.mark.parametrize("drops", [False, True])
def test_many_small_leads_do_not_rule_out_a_setting_whose_rare_win_is_yet_to_come(drops):
    scores = np.zeros((2, 1_000))
    scores[0], scores[1, -1] = 0.001, 1
    assert len(race_of(scores, drops).tied) == len(race_of(scores[:, :-1], drops).tied) == 2


def test_a_few_pairs_rule_nothing_out():
    assert len(race_of(np.array([[1.0] * 9 + [0] * 91, [0] * 100])).tied) == 2


def test_a_match_is_swept_in_bb_per_100(command):

    words = "sweep folder rules.big_blind=20,100 --field maniac --reset-stacks --max-hands 10 --tournaments 2"
    printed = command(*words.split()).stdout
    assert "bb/100" in printed and "session" in printed and not re.search("prize|%(?! int)", printed)
    frame = hl.sweep("ada", {"bluff": [0, 1]}, field=["ada"], rules=hl.Rules(reset_stacks=True), tournaments=2)
    assert frame.unit == "bb/100" and "bb_per_100" in frame and "prize" not in frame


def test_commands_and_files_take_rules_and_fields_as_axes(command, tmp_path):
    hl.profile("cleo", name="mine").to_toml(tmp_path / "mine.toml")
    grid = {"rules.payouts": [[100], [65, 35]], "field": [[tmp_path / "mine.toml", "ada"], "five"], "bluff": [0]}
    expected = hl.sweep("ada", grid, tournaments=4, drop_losers=True).to_csv(index=False, lineterminator="\n")
    words = ["ada", "rules.payouts=100,65/35", f"field={tmp_path / 'mine.toml'}+ada,five", "bluff=0", "--drop-losers"]
    assert command("sweep", *words, "--tournaments", 4, "--format", "csv").stdout == expected
    (tmp_path / "study.toml").write_text(
        'tournaments = 4\n[sweep]\nbase = "ada"\ndrop_losers = true\n[sweep.grid]\n'
        'rules.payouts = [[100], [65, 35]]\nfield = [["mine.toml", "ada"], "five"]\nbluff = [0]'
    )
    assert command("run", tmp_path / "study.toml", "--format", "csv").stdout == expected
    assert "slashes the prizes" in command("sweep", "ada", "rules.payouts=50,30,20").stderr


@pytest.mark.slow
def test_a_sweep_of_games_that_drops_losers_extends_opens_and_repeats(tmp_path):
    games = {
        "field": {"long": ["cleo:name=" + "c" * 99], "one": ["ada"]},
        "rules": {"short": hl.Rules(stack=160)},
        "rules.payouts": [(9, 1)],
    }
    asked = {"grid": {"push_width": [0.02, 0.6]} | games, "drop_losers": True}
    hl.sweep("ada", **asked, tournaments=50, out=tmp_path)
    longer = hl.sweep("ada", **asked, tournaments=400, out=tmp_path)
    assert longer["tournaments"].min() < 400
    for other in (hl.load(tmp_path), hl.run_experiment(tmp_path / "experiment.toml")):
        pd.testing.assert_frame_equal(other, longer, check_exact=True)
        assert (other.unit, [bot.name for bot in other.experiment.bots]) == ("prize share", ["ada"])
    with pytest.raises(hl.InputError, match="different study"):
        hl.sweep("ada", **asked | {"grid": {"push_width": [0.02, 0.7]} | games}, out=tmp_path)


@pytest.mark.parametrize(
    "games", [{"rules.levels": [None, [(30, 60, 0)]]}, {"rules": {"doubling": {"levels": None}, "flat": {}}}]
)
def test_a_rule_that_is_not_set_repeats_from_the_file_and_columns_have_one_type(games, tmp_path):
    grid, rules = {"rules.stack": [100, [100, 200]]} | games, hl.Rules(levels=[(30, 60, 0)])
    frame = hl.sweep("ada", grid, field=["cleo"], rules=rules, tournaments=5, out=tmp_path)
    assert frame["prize"].nunique() == 4 and frame["rules.stack"].tolist() == ["100", "100", "100/200", "100/200"]
    pd.testing.assert_frame_equal(hl.run_experiment(tmp_path / "experiment.toml"), frame, check_exact=True)
