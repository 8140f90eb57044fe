"""Today's five against those of release 0.2: their faults and their strength.

Run: python -m experiments.scripts.mending
"""

import pandas as pd

import holdem_lab as hl
from experiments.scripts.faults import fault_counts
from experiments.scripts.publish import publish
from holdem_lab.bots.heuristic.profile import PERSONALITIES

FIELDS = {"0.2": [f"{name}@0.2" for name in PERSONALITIES], "today": list(PERSONALITIES)}


def faults(bots: list[str]) -> pd.DataFrame:
    return fault_counts(hl.simulate(bots, tournaments=1_000, seed=1, log="actions")).reset_index()


def gains(field: str, first_seed: int) -> pd.DataFrame:
    """Each profile has its own seed, so that the errors of the five are independent."""
    comparisons = [
        hl.compare(name, f"{name}@0.2", field=FIELDS[field], tournaments=10_000, seed=seed).to_frame()
        for seed, name in enumerate(PERSONALITIES, first_seed)
    ]
    return pd.concat(comparisons).assign(field=field)


if __name__ == "__main__":
    publish("mended-faults", pd.concat(map(faults, FIELDS.values())))
    publish("mended-gains", pd.concat([gains("0.2", 310), gains("today", 320)]))
