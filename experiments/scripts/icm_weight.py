"""What weighing the payouts is worth under 50/30/20: the weight is chosen on some seeds, and measured on others.

Run: python -m experiments.scripts.icm_weight
"""

import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.heuristic.profile import PERSONALITIES

RULES = hl.Rules(payouts=(50, 30, 20))
WEIGHTS = [0.5, 1, 2, 4, 8, 16]


def searched(name: str, seed: int) -> pd.DataFrame:
    sweep = hl.sweep(name, {"icm_weight": WEIGHTS}, tournaments=800, seed=seed, rules=RULES)
    return sweep.assign(bot=name)


def held_out(name: str, weight: float, field_weight: float, seed: int) -> pd.DataFrame:
    field = [hl.profile(each, icm_weight=field_weight) for each in PERSONALITIES]
    bots = hl.profile(name, name=f"{name}-icm", icm_weight=weight), hl.profile(name, name=f"{name}-chips")
    comparison = hl.compare(*bots, field=field, tournaments=1_200, seed=seed, rules=RULES)
    return comparison.to_frame().assign(icm_weight=weight, field_weight=field_weight)


if __name__ == "__main__":
    search = pd.concat(searched(name, seed) for seed, name in enumerate(PERSONALITIES, 400))
    publish("icm-weight-search", search)
    best = float(search.groupby("icm_weight")["difference"].mean().idxmax())
    # Each comparison has its own seed, so that their errors are independent.
    trials = [(name, best, field_weight) for field_weight in (0, 1) for name in PERSONALITIES]
    publish("icm-weight", pd.concat(held_out(*trial, seed) for seed, trial in enumerate(trials, 410)))
