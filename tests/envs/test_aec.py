"""The PettingZoo environment."""

from collections import Counter, defaultdict

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import holdem_lab as hl
from tests.agents import SHORT, mixing

GAMES = [{}, {"seats": 4, "field": ["ada", "maniac"], "rules": SHORT, "reward": "icm", "equity": False}]


def play(env, seed=None):
    """Each agent's total reward, and its last info."""
    totals, infos = defaultdict(float), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        observation, reward, terminated, _, infos[agent] = env.last()
        totals[agent] += reward
        rows = observation[None], infos[agent]["action_mask"][None], np.array([infos[agent]["random"]])
        env.step(None if terminated else mixing(*rows)[0])
    return totals, infos


@pytest.mark.filterwarnings("error", "ignore:Observation numpy array is all zeros")
@pytest.mark.parametrize("game", GAMES)
def test_it_passes_pettingzoos_tests(game):
    api_test(hl.envs.aec_env(**game), num_cycles=300)
    seed_test(lambda: hl.envs.aec_env(**game), num_cycles=100)


def test_agents_that_copy_batched_bots_play_their_tournaments():
    rules = hl.Rules(stack=300, payouts=(5, 3, 2))
    bots = {"ada": "ada"} | {f"player_{number}": hl.batched(mixing) for number in range(3)}
    run, env = (
        hl.simulate(bots, rules=rules, seed=4, tournaments=4, jobs=1),
        hl.envs.aec_env(4, field="ada", rules=rules),
    )
    for number, standings in run.standings.query("bot != 'ada'").groupby("tournament"):
        totals, infos = play(env, None if number else 4)
        expected = {row.bot: (row.seat, row.place, row.prize) for row in standings.itertuples()}
        assert {agent: (info["seat"], info["place"], totals[agent]) for agent, info in infos.items()} == expected
        assert repr(env.replay()) == repr(run.replay(number))


@pytest.mark.parametrize(("reward", "total"), [("prize", 1), ("chips", 0), ("icm", 0)])
def test_in_self_play_what_one_gains_the_others_lose(reward, total):
    env = hl.envs.aec_env(rules=hl.Rules(stack=300, payouts=(5, 3, 2), max_hands=12), reward=reward)
    for seed in range(4):
        totals, _ = play(env, seed)
        assert len(totals) == 6 and sum(totals.values()) == pytest.approx(total) and any(totals.values())


def test_only_the_agent_to_act_sees_anything():
    env = hl.envs.aec_env(3, render_mode="ansi")
    env.reset(seed=0)
    for agent in env.agents:
        is_to_act = agent == env.agent_selection
        assert env.observe(agent).any() == env.infos[agent]["action_mask"].any() == is_to_act
        assert (f"{agent} to act" in env.render()) == is_to_act
    np.testing.assert_array_equal(env.action_masks(), env.infos[env.agent_selection]["action_mask"])


def test_a_tournament_with_no_decision_still_pays_everyone():
    totals, _ = play(hl.envs.aec_env(2, rules=hl.Rules(stack=10)), seed=0)
    assert sorted(totals.values()) == [0, 1]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ({"seats": 1}, "seats: must be a whole number from 2 to 10"),
        ({"seats": 3, "rules": hl.Rules(seats=4)}, "seats: 3, but the rules have 4"),
        ({"seats": 2, "field": ["ada", "cleo"]}, "leave none of 2 seats"),
        ({"field": {"player_0": "ada"}}, "kept for an agent"),
        ({"render_mode": "rgb_array"}, "choose from ansi, human"),
    ],
)
def test_bad_arguments_are_named(game, message):
    with pytest.raises(hl.InputError, match=message):
        hl.envs.aec_env(**game)


@pytest.mark.parametrize("call", ["agent_iter", "last", "action_masks", "render"])
def test_it_asks_for_a_reset_before_an_episode(call):
    with pytest.raises(hl.InputError, match="no episode has begun; call reset"):
        getattr(hl.envs.aec_env(2), call)()


@pytest.mark.filterwarnings("ignore::UserWarning")  # it has advice for any dict that is not one of its own games'
def test_tianshous_conventions_pass_pettingzoos_tests():
    api_test(hl.envs.aec_env(**GAMES[1], dict_observations=True, end_together=True), num_cycles=300)


@pytest.mark.parametrize("game", [{"rules": hl.Rules(stack=300, payouts=(5, 3, 2))}, GAMES[1]])
def test_a_trainer_that_stops_at_the_first_termination_gets_every_mask_and_reward(game):
    env = hl.envs.aec_env(**game, dict_observations=True, end_together=True)
    for seed in range(3):
        env.reset(seed=seed)
        totals, (seen, _, terminated, _, info) = Counter(env.rewards), env.last()
        while not terminated:
            np.testing.assert_array_equal(seen["action_mask"], info["action_mask"])
            env.step(mixing(seen["observation"][None], seen["action_mask"][None], np.array([info["random"]]))[0])
            totals.update(env.rewards)
            seen, _, terminated, _, info = env.last()
        assert dict(totals) == pytest.approx(dict(play(hl.envs.aec_env(**game), seed)[0]))
        assert all(env.terminations.values()) and any(totals.values())
