"""Fits the weights in holdem_lab/engine/score.py by least squares.

Run: python -m experiments.scripts.fit_luck_weights
"""

from functools import partial

import numpy as np

from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.driver import play_batch
from holdem_lab.engine.setup import checked_setup
from holdem_lab.runs.dispatch import batches_of
from holdem_lab.support.parallel.workers import Workers

TOURNAMENTS = 20_000
SEED = 9_001  # used for nothing else, so that no published figure is measured on the data of the fit


def main() -> None:
    setup = checked_setup(lineup(None), seed=SEED, luck=True)
    with Workers() as workers:
        batches = workers.map(partial(play_batch, setup), batches_of(range(TOURNAMENTS), [setup]))
        standings = np.concatenate([rows.standings for rows in batches])
    terms, wins = standings["win_luck"], standings["win"] - standings["win"].mean()
    weights = np.linalg.lstsq(terms, wins)[0]
    print("LUCK_WEIGHTS =", weights.round(3).tolist())
    print(f"variance cut {wins.var() / (wins - terms @ weights).var():.2f} times")


if __name__ == "__main__":
    main()
