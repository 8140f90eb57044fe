import json
import re

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies import arena
from holdem_lab.studies.tuning_store import TuningStore
from holdem_lab.support.notices import Notice

SMALL = {"parameters": ["aggression", "bluff"], "budget": 900, "seed": 3}


@pytest.fixture(scope="module")
def tuned():
    return hl.tune("ada", **SMALL, jobs=1)


def assert_same(first, second):
    assert (first.profile, first.holdout) == (second.profile, second.holdout)
    pd.testing.assert_frame_equal(first.history, second.history, check_exact=True)
    pd.testing.assert_frame_equal(first.changes, second.changes, check_exact=True)


@pytest.mark.slow
def test_tuning_wins_back_a_spoilt_profile():
    spoilt = hl.profile("ada", push_width=0.02, preflop_margin=0.3)
    result = hl.tune(spoilt, ["push_width", "preflop_margin"], budget=4_000, rules=hl.Rules(seats=2, stack=200))
    assert result.improved
    assert result.verdict.startswith("A gain on unseen seeds")
    assert hl.profile(result.profile, name="ada", push_width=0.02, preflop_margin=0.3) == spoilt


def test_it_says_so_when_there_is_no_gain():
    # Heads-up with blinds this high, nobody ever has a chance to trap.
    result = hl.tune("ada", "trap", field=["maniac"], budget=500, rules=hl.Rules(stack=40))
    assert not result.improved
    assert result.verdict.startswith("No gain was shown on unseen seeds")


@pytest.mark.slow
def test_any_number_of_jobs_gives_the_same_result_and_the_global_generator_is_left_alone(tuned):
    before = np.random.get_state()[1].tolist()  # noqa: NPY002
    assert_same(tuned, hl.tune("ada", **SMALL, jobs=3))
    assert np.random.get_state()[1].tolist() == before  # noqa: NPY002


def test_the_holdout_is_a_plain_comparison(tuned):
    assert tuned.holdout == hl.compare(tuned.profile, "ada", tournaments=90, seed=3)


@pytest.mark.slow
def test_a_generation_shares_its_seeds_and_no_other_meets_them(monkeypatch):
    played, play = [], arena.candidate_results
    monkeypatch.setattr(arena, "candidate_results", lambda *task: played.append(task[:2]) or play(*task))
    result = hl.tune("ada", **SMALL, effect_tournaments=0, jobs=1)
    times = pd.Series(
        [(each.seed, number) for setups, numbers in played for each in setups for number in numbers]
    ).value_counts()
    assert times.sum() <= SMALL["budget"]
    assert times.value_counts().to_dict() == {12: 10 * len(result.history), 2: result.holdout.tournaments}


@pytest.mark.slow
def test_a_resumed_search_equals_an_uninterrupted_one_and_plays_nothing_twice(tuned, tmp_path, monkeypatch):
    add = TuningStore.add

    def crash_after_two(store, generation):
        add(store, generation)
        if len(store.generations) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(TuningStore, "add", crash_after_two)
    with pytest.raises(KeyboardInterrupt):
        hl.tune("ada", **SMALL, out=tmp_path)
    assert_same(tuned, hl.tune("ada", **SMALL, out=tmp_path))
    monkeypatch.setattr(arena, "candidate_results", None)
    assert_same(tuned, hl.tune("ada", **SMALL, out=tmp_path))
    assert hl.profile(tmp_path / "profile.toml") == tuned.profile


@pytest.mark.slow
def test_a_folder_with_other_work_is_refused_and_left_alone(tmp_path):
    hl.tune("ada", **SMALL, out=tmp_path)
    before = (tmp_path / "search.json").read_text()
    for change, cause in [({"seed": 4}, "seed is 3"), ({"budget": 600}, "budget"), ({"field": ["cleo"]}, "bots")]:
        with pytest.raises(hl.InputError, match=f"different search.*{cause}"):
            hl.tune("ada", **SMALL | change, out=tmp_path)
    assert (tmp_path / "search.json").read_text() == before

    altered = json.loads(before)
    altered["generations"][0]["scores"].reverse()
    (tmp_path / "search.json").write_text(json.dumps(altered))
    with pytest.raises(hl.InputError, match="does not repeat"):
        hl.tune("ada", **SMALL, out=tmp_path)
    (tmp_path / "search.json").unlink()
    with pytest.raises(hl.InputError, match="other files, such as"):
        hl.tune("ada", **SMALL, out=tmp_path)


@pytest.mark.slow
def test_by_default_everything_but_the_rollouts_and_the_weight_of_the_payouts_is_tuned():
    result, ada = hl.tune("ada", budget=2000), hl.profile("ada")
    unchanged = {name for name, value in ada if getattr(result.profile, name) == value}
    assert {"rollouts", "icm_weight"} <= unchanged <= {"rollouts", "icm_weight", "bluff_opponents"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"parameters": ["agression"]}, 'did you mean "aggression"'),
        ({"parameters": []}, "at least one"),
        ({"budget": 100}, "too few.*at least"),
        ({"budget": 10_000, "tournaments": 5_000}, "too few"),
        ({"name": ""}, "name"),
        ({"effect_tournaments": 1}, "effect_tournaments"),
        ({"fields": ["ada", "cleo"], "field": ["ada"]}, "only one of them"),
        ({"fields": []}, "1 to 20 fields"),
        ({"fields": ["ada", "cleo"], "parameters": ["bluff"], "budget": 400}, "at least 750"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.tune("ada", **arguments)


SHORT = {"rules": hl.Rules(seats=2, stack=200), "seed": 1}
SPOILT = hl.profile("ada", push_width=0.02)


@pytest.fixture(scope="module")
def repaired():
    return hl.tune(SPOILT, ["push_width", "trap", "read_blur"], field=["maniac"], budget=4_000, **SHORT)


@pytest.mark.slow
def test_an_effect_is_the_comparison_with_that_parameter_alone_put_back(repaired):
    put_back = hl.profile(repaired.bot, push_width=0.02)
    expected = hl.compare(repaired.bot, put_back, field=["maniac"], tournaments=400, **SHORT)
    found = repaired.changes.loc["push_width", ["effect", "se", "low", "high"]].tolist()
    assert found == pytest.approx([expected.difference, expected.se, expected.low, expected.high])
    assert repaired.changes["matters"].to_dict() == {"push_width": True, "trap": False, "read_blur": False}


@pytest.mark.slow
def test_it_names_what_is_undetermined_and_prints_only_the_digits_that_it_knows(repaired):
    assert re.search(r"push_width \d+(\.\d)? ± \d(\.\d)?\. Undetermined.*: trap, read_blur\.$", repaired.verdict)
    assert re.search(r"push_width 0.02 to 0.\d\d?, .*trap [\d.]+ to \d(\.\d)? \(undetermined\)", repr(repaired))
    assert repaired.changes["after"].to_dict() == repaired.parameters


@pytest.mark.slow
def test_effects_can_be_left_out_and_measured_later_without_searching_again(tuned, tmp_path, monkeypatch):
    without = hl.tune("ada", **SMALL, effect_tournaments=0, out=tmp_path)
    assert without.changes["effect"].isna().all() and "not measured" in without.verdict
    monkeypatch.setattr(TuningStore, "add", None)
    assert_same(tuned, hl.tune("ada", **SMALL, out=tmp_path))


@pytest.mark.slow
def test_it_tunes_for_the_worst_field(tmp_path, command):
    # Against a bot that always folds every candidate wins, so only the other field can teach it anything.
    search = {"fields": ["folder", "ada"], "budget": 6_000, "out": tmp_path / "search", **SHORT}
    result = hl.tune(SPOILT, ["push_width"], **search)
    assert result.improved and result.changes["matters"].all() and result.history["prize"].max() < 0.6
    assert result.holdout.first == "ada-tuned against ada" and "worst of 2 fields" in result.verdict
    for name, holdout in result.holdouts.items():
        assert holdout == hl.compare(result.bot, SPOILT, field=name, tournaments=200, **SHORT)
    words = "ada:push_width=0.02 push_width --fields folder,ada --budget 6000 --seats 2 --stack 200 --seed 1"
    printed = json.loads(command("tune", *words.split(), "--out", search["out"], "--format", "json").stdout)
    assert printed["verdict"] == result.verdict and [row["field"] for row in printed["fields"]] == ["folder", "ada"]
    with pytest.raises(hl.InputError, match="different search"):
        hl.tune(SPOILT, ["push_width"], **search | {"fields": ["folder", "cleo"]})


@pytest.mark.slow
def test_each_bot_is_judged_in_its_own_worst_field(tmp_path):
    fields = {"timid": ["ada:push_width=0.3"], "wild": ["maniac"], "solid": ["ada"]}
    result, again = (hl.tune(SPOILT, "push_width", fields=fields, budget=4_000, out=tmp_path, **SHORT) for _ in "12")
    now, before = ([getattr(each, f"{bot}_prize") for each in result.holdouts.values()] for bot in ("first", "second"))
    assert np.argmin(now) != np.argmin(before)
    assert result.holdout.difference == pytest.approx(min(now) - min(before))
    assert result.changes["effect"].iloc[0] == pytest.approx(min(now) - min(before))
    with pytest.raises(hl.InputError, match="its own worst field"):  # the fields would part before the bots
        result.holdout.partings()
    for other in (again, hl.load(tmp_path), hl.run_experiment(tmp_path / "experiment.toml")):
        assert_same(result, other)
        assert [bot.name for bot in other.experiment.bots] == ["ada"]


@pytest.mark.slow
def test_a_match_is_tuned_in_bb_per_100(command, tmp_path):
    words = "tune ada bluff --field ada --reset-stacks --max-hands 10 --budget 400 --plot"
    printed = command(*words.split(), tmp_path / "search.svg").stdout
    assert "bb/100" in printed and "prize" not in printed + (tmp_path / "search.svg").read_text()
    result = hl.tune("ada", "bluff", field=["ada"], rules=hl.Rules(reset_stacks=True, max_hands=10), budget=400)
    assert result.unit == "bb/100" and "bb_per_100" in result.history


@pytest.mark.slow
def test_a_larger_budget_adds_generations_and_replaces_the_files_that_were_not_edited(tmp_path, monkeypatch):
    search = {"base": SPOILT, "parameters": ["push_width"], "field": ["ada"], **SHORT}
    first = hl.tune(**search, budget=1_000, name="early", out=tmp_path)
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(TuningStore, "finish", None)
        hl.tune(**search, budget=4_000, out=tmp_path)
    assert_same(hl.load(tmp_path), first)
    longer = hl.tune(**search, budget=4_000, out=tmp_path)
    assert longer.history[: len(first.history)].equals(first.history) and longer.holdout.tournaments == 400
    assert_same(longer, hl.tune(**search, budget=4_000, tournaments=10))
    assert_same(longer, hl.run_experiment(tmp_path / "experiment.toml"))
    assert hl.profile(tmp_path / "profile.toml") == longer.bot
    assert len(pd.read_csv(tmp_path / "history.csv")) == len(longer.history) == 32

    (tmp_path / "profile.toml").write_text("# mine\n" + longer.bot.to_toml())
    with pytest.warns(Notice, match="profile.toml was edited"):
        hl.tune(**search, budget=4_500, out=tmp_path)
    assert (tmp_path / "profile.toml").read_text().startswith("# mine")


@pytest.mark.slow
def test_a_larger_budget_replaces_a_learned_bots_file(tmp_path):
    for budget in (400, 600):
        result = hl.tune("shark", "temperature", field=["ada"], **SHORT, budget=budget, out=tmp_path)
    assert policy_of(tmp_path / "bot.npz") == result.bot
