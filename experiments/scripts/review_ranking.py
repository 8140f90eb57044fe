"""Checks that a review of 500 hands ranks bots as long play against a table of `blueprint` does.

Run: python -m experiments.scripts.review_ranking
"""

import warnings
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.support.notices import Notice

BOTS = ("blueprint", "ada", "dara", "random")
GAMES = {"sit-and-go": (hl.Rules(), 10_000), "match": (hl.Rules(reset_stacks=True, stack=2_000), 2_000)}
_SHORT, _POOL, _POOL_DEALS, _SAMPLES = 500, 2_000, 100, 2_000
_CLEAR = 1.96  # standard errors


class Measured(NamedTuple):
    scores: pd.Series  # by tournament of the long play, with luck taken out
    hands: int  # of the long play
    short: Any  # the review of 500 hands
    pool: Any  # a longer one, on fewer deals


def _measured(bot: str, rules: hl.Rules, tournaments: int) -> Measured:
    """Every bot has the same seats and cards, so the long play is paired. The reviews have another seed."""
    lineup = {"player": bot} | {f"blueprint {seat}": "blueprint" for seat in range(1, 6)}
    long = hl.simulate(lineup, tournaments=tournaments, rules=rules, log="standings", luck=True)
    own, column = long.standings.query("bot == 'player'").set_index("tournament"), long._source.score.column
    enough = _POOL // (rules.max_hands if rules.reset_stacks else 2)  # `random` is soon out of a sit-and-go
    run = hl.simulate(lineup, tournaments=enough, rules=rules, seed=1, log="standings")
    short, pool = hl.review(run, "player", hands=_SHORT), hl.review(run, "player", hands=_POOL, deals=_POOL_DEALS)
    return Measured(own[column] - own[f"{column}_luck"], own["hands_played"].sum(), short, pool)


def _resampled(pool: Any, generator: np.random.Generator) -> np.ndarray:
    """The costs that reviews of about 500 hands would give."""
    is_match = pool.unit == "bb/100"
    costs = pool.decisions.groupby(["tournament", "hand"] if is_match else "tournament")["cost"].sum().to_numpy()
    costs = 100 * np.pad(costs, (0, pool.hands - len(costs))) if is_match else costs
    return generator.choice(costs, (_SAMPLES, round(len(costs) * _SHORT / pool.hands))).mean(axis=1)


def _pair(first: Measured, second: Measured) -> dict[str, float]:
    """`hands_needed` are each bot's, for a 95% interval to reach no further than the gap that the long play found."""
    gaps, generator = first.scores - second.scores, np.random.default_rng(0)
    gap, se, pools = gaps.mean(), gaps.sem(), (first.pool, second.pool)
    resampled = _resampled(second.pool, generator) - _resampled(first.pool, generator)
    return {
        "gap": gap,
        "gap_se": se,
        "is_clear": abs(gap) > _CLEAR * se,
        "review_gap": second.short.cost - first.short.cost,
        "review_gap_se": np.hypot(first.short.se, second.short.se),
        "share_in_order": np.mean(resampled * gap > 0),
        "hands_needed_by_play": round((first.hands + second.hands) / 2 * (_CLEAR * se / gap) ** 2),
        "hands_needed_by_review": round(sum(each.hands * each.se**2 for each in pools) * (_CLEAR / gap) ** 2),
    }


def main() -> None:
    warnings.simplefilter("ignore", Notice)  # that only some of the hands are reviewed
    bots, pairs = [], []
    for game, (rules, tournaments) in GAMES.items():
        measured = {bot: _measured(bot, rules, tournaments) for bot in BOTS}
        for bot, (scores, hands, short, pool) in measured.items():
            row = {"game": game, "unit": short.unit, "bot": bot, "hands": hands}
            row |= {"loss": (0 if rules.reset_stacks else 1 / 6) - scores.mean(), "loss_se": scores.sem()}
            for name, review in {"review": short, "pool": pool}.items():
                row |= {f"{name}_hands": review.hands, f"{name}_cost": review.cost, f"{name}_se": review.se}
            bots.append(row)
        for first, second in combinations(BOTS, 2):
            names = {"game": game, "first": first, "second": second}
            pairs.append(names | _pair(measured[first], measured[second]))
    publish("review-costs", pd.DataFrame(bots))
    publish("review-ranking", pd.DataFrame(pairs))


if __name__ == "__main__":
    main()
