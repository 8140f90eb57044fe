"""What does tuning gain for each personality, and can it repair a spoilt one?

Run: python -m experiments.scripts.tune_the_five
"""

import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.heuristic.profile import PERSONALITIES

BUDGET, REPAIR_BUDGET = 200_000, 50_000


def gains() -> pd.DataFrame:
    rows = [hl.tune(name, budget=BUDGET, seed=201).holdout.to_frame() for name in PERSONALITIES]
    return pd.concat(rows).drop(columns=["diverged", "tournaments_needed"])


def repair() -> pd.DataFrame:
    spoilt = hl.profile("emil", name="spoilt", aggression=0, bluff=1)
    tuned = hl.tune(spoilt, ["aggression", "bluff"], budget=REPAIR_BUDGET, seed=202)
    loss = hl.compare("emil", spoilt, tournaments=tuned.holdout.tournaments, seed=202)
    table = pd.concat([loss.to_frame(), tuned.holdout.to_frame()]).drop(columns=["diverged", "tournaments_needed"])
    return table.assign(share_of_loss=table["difference"] / loss.difference)


if __name__ == "__main__":
    publish("repair", repair())
    publish("tuning", gains())
