"""How often does a sweep rule out an equal setting, what does dropping save, and is `matters` to be believed?

Run: python -m experiments.scripts.ties_and_effects [ties] [effects]

Trials of sweeps draw tournaments from a pool that is played once. To make the settings equal, some tournaments are
drawn more often than others. That keeps the zeros, the skew and the tails of their differences.
"""

import sys
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.lineup import policy_of
from holdem_lab.engine.score import score_for
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import play_candidates, seating, study_setup
from holdem_lab.studies.race import Race

Pool = NDArray[np.float64]  # a row for each setting and then the unchanged bot, and a column for each tournament
MATCH = hl.Rules(reset_stacks=True, seats=2)
STEPS = [0, 0.25, 0.5, 0.75, 1]
GRID = {"aggression": STEPS, "bluff": STEPS}
DROPPING_TRIALS, TUNINGS, SPOILT_TUNINGS = 200, 60, 10
AMONG_EQUALS = [(100, False, 4_000), (2_000, False, 4_000), (10_000, True, 1_000)]  # tournaments, dropping, trials


def pool_of(grid: dict[str, list[float]], tournaments: int, rules: hl.Rules | None = None) -> Pool:
    emil = policy_of("emil")
    bots = [emil.changed(dict(zip(grid, values, strict=True))) for values in product(*grid.values())] + [emil]
    game = study_setup(emil, None, rules, 2901)
    with BotWorkers(None, game.bots) as workers:
        batches = play_candidates(workers, [seating(game, bot) for bot in bots], range(tournaments), lambda _: None)
        return np.hstack([batch.scores for batch in batches])


def equalising(pool: Pool) -> NDArray[np.float64]:
    """Each tournament's chance, tilted exponentially by Newton's method until every setting has the same mean."""
    gaps, tilt = pool[1:-1] - pool[0], np.zeros(len(pool) - 2)
    for _ in range(100):
        chances = softmax(tilt @ gaps)
        tilt -= np.linalg.solve((gaps * chances) @ gaps.T, gaps @ chances) / 2
    assert abs(gaps @ chances).max() < 1e-9
    return chances


def trial(pool: Pool, tournaments: int, drops: bool, seed: int, chances: Any = None, widest_gap: float = 1) -> Race:
    race, generator = Race(len(pool) - 1, None, 1, drops, widest_gap), np.random.default_rng(seed)
    drawn = generator.choice(pool.shape[1], tournaments, p=chances)
    for numbers in race.rounds(tournaments):
        scores = pool[np.ix_(race.playing, drawn[numbers.start : numbers.stop])]
        race.add(scores, np.zeros(scores.shape, dtype=bool))
    return race


def among_equals(pools: dict[str, Pool]) -> pd.DataFrame:
    rows = []
    for name, pool in pools.items():
        chances, widest_gap = equalising(pool), score_for(MATCH if "match" in name else hl.Rules()).widest_gap
        for tournaments, drops, trials in AMONG_EQUALS:
            tied = [len(trial(pool, tournaments, drops, seed, chances, widest_gap).tied) for seed in range(trials)]
            rows.append([name, tournaments, drops, trials, np.mean(np.less(tied, len(pool) - 1))])
    return pd.DataFrame(rows, columns=["settings", "tournaments", "drop_losers", "trials", "ruled_any_out"])


def dropping(pool: Pool) -> pd.DataFrame:
    """The share played counts the unchanged bot, which is never dropped."""
    rows, best = [], pool[:-1].mean(axis=1).argmax()
    for tournaments in (10_000, 20_000, 50_000):
        races = [trial(pool, tournaments, True, seed) for seed in range(DROPPING_TRIALS)]
        played = np.mean([race.scores.played for race in races]) / len(pool) / tournaments
        kept, tied = np.mean([(best in race.tied, len(race.tied)) for race in races], axis=0)
        rows.append([tournaments, DROPPING_TRIALS, played, kept, tied])
    return pd.DataFrame(rows, columns=["tournaments", "trials", "share_played", "kept_the_best", "tied"])


def ties() -> None:
    grid = pool_of(GRID, 20_000)
    pools = {
        "5 x 5 of aggression and bluff": grid,
        "two that often diverge": grid[[0, 24, 25]],
        "five that seldom diverge": pool_of({"bluff": [0.17, 0.18, 0.19, 0.2, 0.21]}, 10_000),
        "four in a heads-up match": pool_of({"bluff": [0, 0.3, 0.6, 1]}, 500, MATCH),
    }
    publish("sweep-dropping", dropping(grid))
    publish("sweep-ties", among_equals(pools))


def shover(view: hl.View, rng: np.random.Generator, needs: float = 0.75, dice: float = 0.5) -> hl.Choice:
    """`needs` is spoilt. `dice` decides which hands it plays at random, and so changes results but not their mean."""
    if view.equity(32) < needs and (rng.random() + dice) % 1 > 0.2:
        return hl.FOLD
    return hl.raise_to(view.max_raise_to) if view.can_raise else hl.CALL


def effects() -> None:
    short: dict[str, Any] = {"field": ["ada"], "rules": hl.Rules(stack=120), "budget": 1_500, "tournaments": 25}
    tunings = {
        "shover": [hl.tune(shover, {"needs": (0.2, 0.9), "dice": (0, 1)}, seed=n, **short) for n in range(TUNINGS)],
        # With one prize, a profile has no use for `icm_weight`.
        "emil:aggression=0": [
            hl.tune("emil:aggression=0", ["aggression", "icm_weight"], budget=20_000, seed=n)
            for n in range(SPOILT_TUNINGS)
        ],
    }
    changes = pd.concat(
        {bot: pd.concat(each.changes for each in found) for bot, found in tunings.items()}, names=["bot"]
    )
    told = {
        "tunings": ("matters", "size"),
        "mattered": ("matters", "sum"),
        "effect": ("effect", "mean"),
        "se": ("se", "mean"),
    }
    publish("tune-effects", changes.groupby(["bot", "parameter"]).agg(**told).reset_index())


if __name__ == "__main__":
    for part in (ties, effects):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
