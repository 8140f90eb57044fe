"""Does the interval of `until="settled"` hold the truth where it stops, and how long does that take?

Each case plays a pool of pairs once. Trials draw from the pool, whose mean is then the truth, and stop by the
package's own rule. Run: python -m experiments.scripts.stopping_checks
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.engine.score import Score
from holdem_lab.studies.arena import Means
from holdem_lab.studies.stopping import BETTER, Until, always_valid, looks

TRIALS, MOST, FEW = 2_000, 10_000_000, 400
_TRIALS_AT_A_TIME = 100
_MATCH = {"field": ["cleo"], "rules": hl.Rules(reset_stacks=True, stack=2_000)}
# The two bots, their game, the size of the pool, and the margin. Equal bots are made so by giving each pair both signs.
CASES: dict[str, tuple[Any, str, dict[str, Any], int, float]] = {
    "equal, often diverging": ("ada", "emil", {}, 4_000, 0.01),
    "small change": (
        hl.profile("emil", name="bolder", bluff=hl.profile("emil").bluff + 0.01),
        "emil",
        {},
        8_000,
        0.002,
    ),
    "large": ("shark", "ada", {}, 2_000, 0.005),
    "equal, in a match": ("ada", "emil", _MATCH, 500, 5.0),
}


def trials(pool: NDArray[np.float64], score: Score, until: Until) -> pd.DataFrame:
    """A row for each: where it stopped and why, its interval, and whether Student's had ever missed by then."""
    rng, means, rows = np.random.default_rng(0), Means(), []
    student_missed = np.zeros(TRIALS, dtype=bool)
    for numbers in looks(MOST):
        groups = np.array_split(student_missed, TRIALS // _TRIALS_AT_A_TIME)
        draws = (rng.choice(pool, (len(group), len(numbers))) for group in groups)
        totals, squares = np.hstack([[each.sum(axis=1), (each**2).sum(axis=1)] for each in draws])
        means = Means(numbers.stop, means.totals + totals, means.squares + squares)
        student, frame = means.frame(), always_valid(means, score)
        student_missed |= ((student["low"] > pool.mean()) | (student["high"] < pool.mean())).to_numpy()
        frame["outcome"] = list(map(until.outcome, frame["low"], frame["high"]))
        goes_on = frame["outcome"].isna().to_numpy()
        rows.append(frame.assign(pairs=numbers.stop, student_missed=student_missed)[~goes_on])
        means.totals, means.squares, student_missed = (
            each[goes_on] for each in (means.totals, means.squares, student_missed)
        )
        if not goes_on.any():
            return pd.concat(rows)
    raise SystemExit("some trials did not stop")


def fixed_length(pool: NDArray[np.float64], margin: float) -> float:
    """Pairs for a fixed test that knew the difference, to show a winner or the margin four times in five."""
    gap = abs(pool.mean())
    for_a_winner = (1.96 + 0.84) / max(gap, 1e-12)
    for_the_margin = (1.96 + (1.28 if gap < 1e-9 else 0.84)) / max(margin - gap, 1e-12)  # at zero, either end may fail
    return float(pool.var() * min(for_a_winner, for_the_margin) ** 2)


def main() -> None:
    rows = []
    for case, (first, second, game, size, margin) in CASES.items():
        result = hl.compare(first, second, **game, tournaments=size, seed=301)
        pool = result.pairs["difference"].to_numpy()
        pool = np.concatenate([pool, -pool]) if case.startswith("equal") else pool
        stops, truth = trials(pool, result._score, Until(margin)), round(pool.mean(), 12)
        rows.append(
            {"case": case, "pool": size, "diverged": result.diverged / size, "difference": truth, "margin": margin}
            | {"trials": len(stops), "held": ((stops["low"] <= truth) & (truth <= stops["high"])).mean()}
            | {"student_held": 1 - stops["student_missed"].mean(), "better": (stops["outcome"] == BETTER).mean()}
            | {"mean_pairs": stops["pairs"].mean(), "most_pairs": stops["pairs"].max()}
            | {"within_400": (stops["pairs"] <= FEW).mean(), "fixed_pairs": fixed_length(pool, margin)}
        )
    publish("stopping", pd.DataFrame(rows))


if __name__ == "__main__":
    main()
