import json

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.studies import arena
from holdem_lab.studies.tuning_store import TuningStore

SMALL = {"parameters": ["aggression", "bluff"], "budget": 900, "seed": 3}


@pytest.fixture(scope="module")
def tuned():
    return hl.tune("ada", **SMALL, jobs=1)


def assert_same(first, second):
    assert (first.profile, first.holdout) == (second.profile, second.holdout)
    pd.testing.assert_frame_equal(first.history, second.history, check_exact=True)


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
    result = hl.tune("ada", **SMALL, jobs=1)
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
    for change, cause in [({"seed": 4}, "seed is 3"), ({"budget": 2000}, "budget"), ({"field": ["cleo"]}, "bots")]:
        with pytest.raises(hl.InputError, match=f"different search.*{cause}"):
            hl.tune("ada", **SMALL | change, out=tmp_path)
    assert (tmp_path / "search.json").read_text() == before

    altered = json.loads(before)
    altered["generations"][0]["scores"].reverse()
    (tmp_path / "search.json").write_text(json.dumps(altered))
    with pytest.raises(hl.InputError, match="does not repeat"):
        hl.tune("ada", **SMALL, out=tmp_path)
    (tmp_path / "search.json").unlink()
    with pytest.raises(hl.InputError, match="other files, such as history"):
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
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.tune("ada", **arguments)
