"""`SitAndGo-v0` at many tables."""

import multiprocessing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import holdem_lab as hl
from tests.agents import ID, episode, make, mixing

GAME = {"field": ["ada", "maniac"], "rules": hl.Rules(stack=200, payouts=(2, 1)), "reward": "icm", "adjust": True}


def steps(envs, count, seed):
    """What each call returned, from the reset on."""
    returned = [envs.reset(seed=seed)]
    for _ in range(count):
        observations, info = returned[-1][0], returned[-1][-1]
        returned.append(envs.step(mixing(observations, info["action_mask"], info["random"])))
        if (
            envs.metadata["autoreset_mode"] == AutoresetMode.DISABLED
            and (ended := returned[-1][2] | returned[-1][3]).any()
        ):
            observations, fresh = envs.reset(options={"reset_mask": ended.copy()})
            for name in ("action_mask", "random"):
                fresh[name][~ended] = returned[-1][-1][name][~ended]
            returned.append((observations, {name: fresh[name] for name in ("action_mask", "random")}))
    return returned


@pytest.mark.slow
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "game",
    [
        GAME,
        GAME | {"max_episode_steps": 3},
        {"field": ["caller"], "rules": hl.Rules(stack=(15, 30)), "reward": "chips"},
    ],
)
def test_it_returns_what_gymnasiums_own_vector_of_single_tables_does(mode, game):
    ours = gymnasium.make_vec(ID, 4, autoreset_mode=mode, **game)
    theirs = gymnasium.make_vec(ID, 4, "sync", {"autoreset_mode": mode}, **game)
    assert type(ours).__name__ == "SitAndGoVector"
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    returned = steps(ours, 60, seed=5)
    assert sum(each[2].sum() for each in returned if len(each) == 5) > 8
    for one, other in zip(returned, steps(theirs, 60, seed=5), strict=True):
        for info in (one[-1], other[-1]):
            for name, values in (final := info.get("final_info", {})).items():
                final[name] = values[info["_final_info"]]  # the other rows mean nothing
        assert data_equivalence(one, other, exact=True)


def coin(view, rng):
    return hl.CALL if rng.random() < 0.6 + len(view.history) % 2 / 4 else hl.FOLD


@pytest.mark.parametrize("field", [GAME["field"], [hl.batched(mixing, equity=False), "ada"], [coin, "ada"]])
def test_one_seed_gives_one_episode_alone_or_in_a_vector_of_any_size_on_any_threads(field):
    game = GAME | {"field": field}
    alone = episode(make(**game), seed=70)
    for count, jobs, seed, table in [(1, 1, 70, 0), (3, 1, [5, 70, 70], 2), (100, 3, 0, 70)]:
        envs = gymnasium.make_vec(ID, count, jobs=jobs, **game)
        returned = steps(envs, len(alone.actions), seed)
        envs.close()
        np.testing.assert_array_equal([each[0][table] for each in returned[:-1]], alone.observations)
        assert [each[1][table] for each in returned[1:]] == alone.rewards
        assert returned[-1][2][table] and returned[-1][4]["place"][table] == alone.info["place"]


def test_any_tables_latest_finished_episode_replays_and_renders_as_it_would_alone():
    game = GAME | {"field": ["folder"], "rules": hl.Rules(stack=5000, blind_growth=1, max_hands=300)}
    envs, env = gymnasium.make_vec(ID, 2, render_mode="ansi", **game), make(render_mode="ansi", **game)
    envs.reset(seed=0)
    played = episode(env, seed=1, policy=lambda *rows: [0])
    assert len(played.actions) > 128  # the room that there is at first
    for _ in played.actions:
        envs.step([1, 0])
    assert envs.render()[1] == env.render()
    envs.step([1, 1])
    assert repr(envs.replay(1)) == repr(env.unwrapped.replay())


def test_a_reset_of_no_table_changes_nothing():
    envs = gymnasium.make_vec(ID, 1, field=["caller"], render_mode="ansi")
    envs.reset(seed=0)
    for _ in range(6):
        envs.step([1])
    before = envs.render()
    envs.reset(options={"reset_mask": np.array([False])})
    assert envs.render() == before


def test_masked_actions_are_counted_by_table():
    envs = gymnasium.make_vec(ID, 16, field=["caller"])
    _, info = envs.reset(seed=0)
    np.testing.assert_array_equal(envs.action_masks(), info["action_mask"])
    assert 0 < info["action_mask"][:, 0].sum() < 16
    np.testing.assert_array_equal(envs.step(np.zeros(16))[4]["masked_actions"], 1 - info["action_mask"][:, 0])


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        (1, r"of shape \(3,\), not int64 values of shape \(\)"),
        ([[1], [1], [1]], r"shape \(3, 1\)"),
        ([1, [1, 2], 1], "object values"),
        ([1, 8, 1], r"actions\[1\]: must be a whole number from 0 to 7, not 8"),
        ([1, 1, np.nan], r"actions\[2\].*nan"),
        ([-1, 1, 1], r"actions\[0\]"),
    ],
)
def test_what_is_not_an_action_for_each_table_is_refused(actions, message):
    envs = gymnasium.make_vec(ID, 3)
    envs.reset(seed=0)
    with pytest.raises(hl.InputError, match=message):
        envs.step(actions)


def test_wrong_sizes_and_a_missing_reset_are_named():
    with pytest.raises(hl.InputError, match="num_envs"):
        gymnasium.make_vec(ID, 0)
    envs = gymnasium.make_vec(ID, 2, field=["maniac"], autoreset_mode="disabled")
    with pytest.raises(hl.InputError, match="call reset"):
        envs.step([1, 1])
    with pytest.raises(hl.InputError, match="one for each of 2 tables, not 3"):
        envs.reset(seed=[1, 2, 3])
    envs.reset(seed=0)
    with pytest.raises(hl.InputError, match="reset_mask must be an array of 2 bools"):
        envs.reset(options={"reset_mask": [0, 1]})
    with pytest.raises(hl.InputError, match="is over; call reset"):
        for _ in range(50):
            envs.step([1, 1])


def test_a_table_with_no_seed_in_the_list_goes_on_as_in_gymnasiums_own_vector():
    seen = []
    for envs in (gymnasium.make_vec(ID, 2, **GAME), gymnasium.make_vec(ID, 2, "sync", **GAME)):
        envs.reset(seed=[2**100, 7])
        seen.append([envs.reset(seed=seeds) for seeds in ([None, 3], [1, None])])
    assert data_equivalence(*seen, exact=True)
    assert gymnasium.make_vec(ID, 2, **GAME).reset(seed=[1, None])[1]["tournament"].tolist() == [0, 0]


@pytest.mark.parametrize("made", [lambda: make(**GAME), lambda: gymnasium.make_vec(ID, 3, **GAME)])
def test_its_own_np_random_seed_repeats_an_environment_that_was_never_seeded(made):
    env = made()
    first = env.reset()
    assert data_equivalence(first, made().reset(seed=env.np_random_seed), exact=True)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_steps_on_threads_of_its_own():
    envs, context = gymnasium.make_vec(ID, 64, jobs=2, **GAME), multiprocessing.get_context("fork")
    envs.reset(seed=0)
    results = context.Queue()
    child = context.Process(target=lambda: results.put(envs.step([1] * 64)[0]), daemon=True)
    child.start()
    np.testing.assert_array_equal(results.get(timeout=60), envs.step([1] * 64)[0])
