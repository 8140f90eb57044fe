"""At which bet sizes, and against whom, does bluffing pay Emil?

Run: python -m experiments.scripts.bluff_and_bet_size
"""

import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.heuristic.profile import PERSONALITIES

FIELDS = {
    "the five": list(PERSONALITIES),
    "ada and bruno": ["ada", "bruno", "ada", "bruno", "ada"],  # who fold most to a bet
    "dara": ["dara"] * 5,  # who folds least
}
BET_SIZES, BLUFFS = (0.2, 0.4, 0.65, 1, 1.5), (0, 0.3, 1)
TOURNAMENTS = 10_000
SWEEP_SEED, FRESH_SEED = 606, 607


def emil(bet_size: float, bluff: float) -> hl.Profile:
    return hl.profile("emil", name="bluffer" if bluff else "honest", bet_size=bet_size, bluff=bluff)


def gains(field: str, bet_size: float) -> pd.DataFrame:
    """A sweep for each size: `bet_size` changes the value bets too, so the bot to beat never bluffs at that size."""
    grid = {"bet_size": [bet_size], "bluff": BLUFFS}
    rows = hl.sweep(emil(bet_size, 0), grid, field=FIELDS[field], tournaments=TOURNAMENTS, seed=SWEEP_SEED)
    rows.insert(0, "field", field)
    return rows


def confirmed(swept: pd.DataFrame) -> pd.DataFrame:
    """Each field's best and worst setting again on a fresh seed, since picking them out exaggerates them."""
    by_field = swept.query("bluff > 0").groupby("field", sort=False)["difference"]
    rows = {}
    for pick, numbers in {"best": by_field.idxmax(), "worst": by_field.idxmin()}.items():
        for field, bet_size, bluff in swept.loc[numbers, ["field", "bet_size", "bluff"]].to_numpy():
            pair = emil(bet_size, bluff), emil(bet_size, 0)
            comparison = hl.compare(*pair, field=FIELDS[field], tournaments=TOURNAMENTS, seed=FRESH_SEED)
            rows[field, pick, bet_size, bluff] = comparison.to_frame()
    table = pd.concat(rows, names=["field", "pick", "bet_size", "bluff"]).droplevel(-1)
    return table.drop(columns=["first", "second", "diverged", "tournaments_needed"]).reset_index()


if __name__ == "__main__":
    swept = pd.concat([gains(field, bet_size) for field in FIELDS for bet_size in BET_SIZES], ignore_index=True)
    publish("bluff-and-bet-size", swept)
    publish("bluff-confirmed", confirmed(swept))
