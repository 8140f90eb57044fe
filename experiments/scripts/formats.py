"""Each personality's return on the buy-in as table size, payouts and blind speed change, one at a time.

Run: python -m experiments.scripts.formats
"""

import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish

FORMATS = {
    "seats": {str(seats): hl.Rules(seats=seats) for seats in (2, 3, 5, 10)},
    "payouts": {"/".join(map(str, split)): hl.Rules(payouts=split) for split in ((100,), (65, 35), (50, 30, 20))},
    "hands_per_level": {str(hands): hl.Rules(hands_per_level=hands) for hands in (3, 10, 30)},
}


def returns(rules: hl.Rules) -> pd.DataFrame:
    run = hl.simulate(tournaments=4_000, seed=401, rules=rules, log="standings", luck=True)
    return run.prizes(adjust=True).reset_index()


if __name__ == "__main__":
    tables = {(setting, value): returns(rules) for setting, each in FORMATS.items() for value, rules in each.items()}
    publish("formats", pd.concat(tables, names=["setting", "value"]).droplevel(-1).reset_index())
