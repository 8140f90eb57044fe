"""Trains Stable-Baselines3's MaskablePPO on `SitAndGo-v0`, and gives its win rate in a sixth seat against the five.

It needs the `envs` extra, and: pip install sb3-contrib
Run: python -m experiments.scripts.maskable_ppo
"""

from typing import Any

import gymnasium
import pandas as pd
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import holdem_lab as hl
from experiments.bots.any_action import any_on_offer
from experiments.scripts.publish import publish

FIVE = ["ada", "bruno", "cleo", "dara", "emil"]
STEPS, TABLES, TOURNAMENTS, UNSEEN_SEED = 500_000, 32, 10_000, 1_000


def trained() -> MaskablePPO:
    def table() -> gymnasium.Env:
        return gymnasium.make("holdem_lab.envs:SitAndGo-v0", field=FIVE, reward="chips", adjust=True)

    envs = make_vec_env(table, n_envs=TABLES, seed=0)
    # A hand's chips arrive within a few decisions, so there is little need to look far ahead.
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=256, batch_size=512, n_epochs=5, gamma=0.9, learning_rate=1e-3, seed=0
    )
    return model.learn(STEPS)


def main() -> None:
    torch.set_num_threads(1)
    model = trained()

    def ppo(observations: Any, masks: Any, randoms: Any) -> Any:
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    rows = []
    for name, bot in {"ppo": hl.batched(ppo), "random": "random", "any action": hl.batched(any_on_offer)}.items():
        bots = {each: each for each in FIVE} | {name: bot}
        run = hl.simulate(bots, tournaments=TOURNAMENTS, seed=UNSEEN_SEED, log="standings", jobs=1)
        rows.append(run.win_rates().loc[[name]])
    publish("maskable-ppo", pd.concat(rows).reset_index())


if __name__ == "__main__":
    main()
