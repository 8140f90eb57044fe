"""The champion against the field that it was tuned on, and against others, each time beside Ada on the same cards.

Run: python -m experiments.scripts.champion_fields
"""

from typing import Any

import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.heuristic.profile import PERSONALITIES

FIELDS: dict[str, dict[str, Any]] = {
    "the five": {},
    **{f"five of {name}": {"field": [name] * 5} for name in PERSONALITIES},
    "the four baselines and emil": {"field": ["caller", "folder", "maniac", "random", "emil"]},
    "the five, paying 50/30/20": {"rules": hl.Rules(payouts=(50, 30, 20))},
    "one of the five, heads-up": {"rules": hl.Rules(seats=2)},
}


if __name__ == "__main__":
    run = hl.simulate([*PERSONALITIES, "champion"], tournaments=20_000, seed=501, log="standings", luck=True)
    publish("champion", run.win_rates(adjust=True).reset_index())
    rows = {
        field: hl.compare("champion", "ada", tournaments=2_000, seed=502, **game).to_frame()
        for field, game in FIELDS.items()
    }
    table = pd.concat(rows, names=["field"]).droplevel(-1).drop(columns=["diverged", "tournaments_needed"])
    publish("champion-fields", table.reset_index())
