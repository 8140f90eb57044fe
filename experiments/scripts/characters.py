"""The five personalities' styles with deep stacks at a full table, and what each baseline wins against them.

Run: python -m experiments.scripts.characters
"""

import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.baselines import BASELINES
from holdem_lab.bots.heuristic.profile import PERSONALITIES


def baseline(name: str) -> pd.DataFrame:
    run = hl.simulate([*PERSONALITIES, name], tournaments=3_000, seed=302, log="standings")
    return run.win_rates().loc[[name]].reset_index()


if __name__ == "__main__":
    publish("styles", hl.simulate(tournaments=10_000, seed=301).styles(5, 30, detail=True).reset_index())
    publish("baselines", pd.concat(map(baseline, BASELINES)))
