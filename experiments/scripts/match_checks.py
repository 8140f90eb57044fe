"""Does a match give known answers, is taking luck out unbiased, and do its 95% intervals cover 95% of the time?

Run: python -m experiments.scripts.match_checks
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.analysis.estimates import mean_estimates

REPEATS, SESSIONS = 10_000, (10, 30, 100, 1_000)
DEPTH = 10


def plays_push_fold(depth: float) -> Callable[[hl.View, np.random.Generator], hl.Choice]:
    solved = hl.push_fold(depth)
    push, call = solved.push.to_dict(), solved.call.to_dict()

    def push_or_fold(view: hl.View, rng: np.random.Generator) -> hl.Choice:
        if view.position == "BB":
            return hl.CALL if rng.random() < call[view.starting_hand] else hl.FOLD
        return hl.raise_to(view.max_raise_to) if rng.random() < push[view.starting_hand] else hl.FOLD

    return push_or_fold


class Adapts:
    """It bluffs more while its bluffs win, and calls more after it loses. So its play depends on its earlier luck."""

    def __init__(self) -> None:
        self.bluffing, self.tilt, self.hand, self.has_bluffed = 0.3, 0.0, 0, False

    def __call__(self, view: hl.View, rng: np.random.Generator) -> hl.Choice:
        if view.hand != self.hand:
            last = view.history[-1]
            has_lost = last.stacks_after[view.seat] < last.stacks_before[view.seat]
            self.bluffing += 0.2 * self.has_bluffed * ((not has_lost) - self.bluffing)
            self.tilt += 0.3 * (has_lost - self.tilt)
            self.hand, self.has_bluffed = view.hand, False
        high, low = view.starting_hand[0], view.starting_hand[1]
        is_strong = high == low or high in (view.board or "AK") or low in view.board
        if view.can_raise and view.to_call <= view.big_blind and (is_strong or rng.random() < self.bluffing):
            self.has_bluffed |= not is_strong
            return hl.raise_to(min(view.min_raise_to + view.pot // 2, view.max_raise_to))
        return hl.CALL if is_strong or not view.to_call or rng.random() < self.tilt / 2 else hl.FOLD


def push_fold_value(hands: int) -> dict[str, float]:
    """What the small blind wins, in bb/100. Duplicate deals would only play each hand twice."""
    bot = plays_push_fold(DEPTH)
    result = hl.match(
        {"both": bot}, hands=hands, depth=DEPTH, duplicate=False, rules=hl.Rules(seats=2), seed=281, jobs=1
    )
    played = result.positions.xs("BTN", level="position").iloc[0]
    return {"hands": hands, "exact": 100 * hl.push_fold(DEPTH).value, **played[["bb_per_100", "se", "low", "high"]]}


def sessions_of(run: hl.Run, bot: str) -> dict[str, pd.DataFrame]:
    """A bot's `plain` and `adjusted` result in each session. The first rotations alone are single deals."""
    own, seats = run.standings.query("bot == @bot"), run.standings["seat"].max() + 1
    rows = pd.DataFrame({"plain": own["bb_per_100"], "adjusted": own["bb_per_100"] - own["bb_per_100_luck"]})
    return {
        "duplicate": rows.groupby(own["tournament"] // seats).mean(),
        "single": rows[own["tournament"] % seats == 0],
    }


def coverage(pool: NDArray[np.float64], sessions: int) -> float:
    """Of matches drawn from the pool, whose own mean is then the truth."""
    draws = np.random.default_rng(sessions).choice(pool, (REPEATS, sessions))
    intervals = mean_estimates(sessions, draws.sum(axis=1), (draws**2).sum(axis=1))
    return float(((intervals["low"] <= pool.mean()) & (pool.mean() <= intervals["high"])).mean())


def agreement(rows: pd.DataFrame) -> dict[str, float]:
    """The two results share their hands, so the error of their gap is that of the mean luck."""
    luck = rows["plain"] - rows["adjusted"]
    figures = {"sessions": len(rows), **rows.mean(), **rows.sem().add_suffix("_se")}
    return figures | {"gap": luck.mean(), "gap_se": luck.sem()}


GAMES: dict[str, dict[str, Any]] = {
    "heads-up": {"bots": [Adapts(), "blueprint"], "hands": 2_000_000, "seed": 282},
    "five seats, antes, unequal stacks": {
        "bots": [Adapts(), "blueprint", "ada", "random", "caller"],
        "hands": 300_000,
        "rules": hl.Rules(stack=(2_000, 400, 1_000, 4_000, 200), ante=2),
        "seed": 283,
    },
}


def main() -> None:
    publish("match-push-fold", pd.DataFrame([push_fold_value(500_000)]))
    checks = []
    for game, options in GAMES.items():
        run = hl.match(**options, log="standings", jobs=1).run
        for deals, rows in sessions_of(run, run.bots[0]).items():
            covered = {f"covers_at_{count}": coverage(rows["adjusted"].to_numpy(), count) for count in SESSIONS}
            checks.append({"game": game, "deals": deals} | agreement(rows) | covered)
    publish("match-luck", pd.DataFrame(checks))


if __name__ == "__main__":
    main()
