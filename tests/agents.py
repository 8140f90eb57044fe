"""Policies on arrays, for the tests of batched bots and environments."""

from types import SimpleNamespace

import numpy as np

import holdem_lab as hl
from holdem_lab.support.compiling.streams import random_fraction

ID = "holdem_lab.envs:SitAndGo-v0"
SHORT = hl.Rules(stack=300)
_ODDS = np.array([6, 12, 2, 1, 1, 1, 0.5, 0.5])


def mixing(observations, masks, randoms):
    """It mostly calls, and its choice turns on every bit of a row, so two that agree have seen the same."""
    chances = (observations.view(np.uint32).sum(axis=1, dtype=np.int64) % 1009 / 1009 + randoms) % 1
    odds = (masks * _ODDS).cumsum(axis=1)
    return (odds > chances[:, None] * odds[:, -1:]).argmax(axis=1)


def one_at_a_time(policy, equity=True):
    """An ordinary Python bot."""

    def bot(view, rng):
        mask, random = [choice is not None for choice in view.menu], random_fraction(view._question.key, 0)
        return view.menu[policy(view.observation(equity)[None], np.array([mask]), np.array([random]))[0]]

    return bot


def make(**options):
    import gymnasium

    return gymnasium.make(ID, **options)


def episode(env, policy=mixing, **reset):
    """What the agent saw, did and was paid at each step, and the last info."""
    (observation, info), steps, terminated = env.reset(**reset), [], False
    while not terminated:
        seen = observation, info["action_mask"]
        action = policy(observation[None], info["action_mask"][None], np.array([info["random"]]))[0]
        observation, reward, terminated, _, info = env.step(action)
        steps.append((*seen, action, reward))
    observations, masks, actions, rewards = map(list, zip(*steps, strict=True))
    return SimpleNamespace(
        observations=np.array(observations), masks=masks, actions=actions, rewards=rewards, info=info
    )
