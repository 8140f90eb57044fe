"""Stored runs hold a hash of this text, so any edit to it means recording them again."""

import numpy as np

import holdem_lab as hl

SPARE = hl.envs.observation_names().index("equity_to_spare")


@hl.batched
def cautious(observations, masks, randoms, needs=0.05):
    spare = observations[:, SPARE]
    return np.where(masks[:, 0] & (spare < needs), 0, np.where(masks[:, 4] & (randoms < spare), 4, 1))


class Model:
    def __init__(self, seed):
        self.weights = (np.arange(8) * seed % 7 + 1).astype(np.float32)

    def __call__(self, observations, masks, randoms):
        chances = (masks * self.weights).cumsum(axis=1)
        return (chances > randoms[:, None] * chances[:, -1:]).argmax(axis=1)


class Holds:
    """Its hash takes in the package's own objects."""

    def __init__(self, advisers, rules):
        self.advisers, self.rules, self.answers = advisers, rules, [hl.FOLD, hl.CALL, hl.raise_to(60)]

    def __call__(self, view, rng):
        if view.stack < self.rules.big_blind:
            return self.answers[1]
        return view.ask(self.advisers[int(rng.integers(len(self.advisers)))])
