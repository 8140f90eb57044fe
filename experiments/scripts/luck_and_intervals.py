"""Is luck adjustment unbiased, how much does it and pairing save, and do 95% intervals cover 95% of the time?

Run: python -m experiments.scripts.luck_and_intervals
"""

from typing import Any

import numpy as np
import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.analysis.results import mean_by_bot
from holdem_lab.bots.heuristic.profile import PERSONALITIES
from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies.arena import Means, play_candidates, seating, study_setup
from holdem_lab.support.parallel.workers import Workers

TOURNAMENTS = 200_000
REPEATS, REPEAT_SIZE = 1_000, 60
PAIRED_REFERENCE = 15_000
GAMES: dict[str, dict[str, Any]] = {
    "default": {"seed": 101},
    "50/30/20": {"seed": 102, "bots": ["ada", *PERSONALITIES], "rules": hl.Rules(payouts=(50, 30, 20))},
    "maniac": {"seed": 103, "bots": [*PERSONALITIES, "maniac"]},
}


def plain_and_adjusted(standings: pd.DataFrame, column: str) -> pd.DataFrame:
    plain, adjusted = (mean_by_bot([standings], column, adjust, "mean") for adjust in (False, True))
    # The two share their tournaments, so the error of their gap is that of the mean luck.
    luck = standings.assign(gap=standings[f"{column}_luck"], gap_luck=0.0)
    gap = mean_by_bot([luck], "gap", True, "mean")
    table = pd.DataFrame({"entries": plain["entries"], "plain": plain["mean"], "plain_se": plain["se"]})
    table = table.assign(adjusted=adjusted["mean"], adjusted_se=adjusted["se"], gap_in_se=gap["mean"] / gap["se"])
    return table.assign(variance_cut=(plain["se"] / adjusted["se"]) ** 2).reset_index().assign(measure=column)


def coverage(standings: pd.DataFrame, adjust: bool) -> float:
    """Of Ada's win rate. The truth is taken from the tournaments that no repeat uses."""
    repeat = standings["tournament"] // REPEAT_SIZE
    truth = mean_by_bot([standings[repeat >= REPEATS]], "win", True, "mean").loc["ada", "mean"]
    parts = standings[repeat < REPEATS].groupby(repeat)
    rows = pd.DataFrame([mean_by_bot([part], "win", adjust, "mean").loc["ada"] for _, part in parts])
    return float(((rows["low"] <= truth) & (truth <= rows["high"])).mean())


def paired_differences() -> tuple[np.ndarray, float]:
    """What `hl.compare` averages for Emil with `bluff` up by 0.04, and Emil's share of the prizes."""
    emil = hl.profile("emil")
    setup = study_setup(policy_of(hl.profile(emil, bluff=emil.bluff + 0.04)), None, None, 104)
    numbers = range(REPEATS * REPEAT_SIZE + PAIRED_REFERENCE)
    with Workers() as workers:
        batches = play_candidates(workers, [setup, seating(setup, policy_of(emil))], numbers, lambda amount: None)
        bolder, usual = np.hstack([each.scores for each in batches])
    return bolder - usual, float(usual.mean())


def paired_coverage(differences: np.ndarray) -> float:
    repeats, truth = Means(), differences[REPEATS * REPEAT_SIZE :].mean()
    repeats.add(differences[: REPEATS * REPEAT_SIZE].reshape(REPEATS, REPEAT_SIZE))
    rows = repeats.frame()
    return float(((rows["low"] <= truth) & (truth <= rows["high"])).mean())


def main() -> None:
    differences, share = paired_differences()
    paired = {"pairs": len(differences), "diverged": np.mean(differences != 0), "difference": differences.mean()}
    paired["se"] = differences.std(ddof=1) / len(differences) ** 0.5
    paired["fewer_tournaments"] = 2 * share * (1 - share) / differences.var(ddof=1)
    publish("paired", pd.DataFrame([paired]))

    tables, covered = [], {"paired": paired_coverage(differences)}
    for game, settings in GAMES.items():
        standings = hl.simulate(tournaments=TOURNAMENTS, log="standings", luck=True, **settings).standings
        columns = ("win", "prize") if "rules" in settings else ("win",)
        tables += [plain_and_adjusted(standings, column).assign(game=game) for column in columns]
        if game != "maniac":
            seats = "" if game == "default" else ", two seats"
            covered |= {f"plain{seats}": coverage(standings, False), f"adjusted{seats}": coverage(standings, True)}
    publish("luck", pd.concat(tables).set_index(["game", "measure"]).reset_index())
    publish("coverage", pd.Series(covered).rename_axis("estimate").reset_index(name="covered"))


if __name__ == "__main__":
    main()
