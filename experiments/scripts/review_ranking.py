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
GAMES = {"sit-and-go": (hl.Rules(), 10_000), "match": (hl.Rules(reset_stacks=True, stack=2_000), 1_000)}
_HANDS, _DEALS = 500, 500  # of a review
_CLEAR = 1.96  # standard errors


class Measured(NamedTuple):
    scores: pd.Series  # by tournament of the long play, with luck taken out
    hands: int  # of the long play
    review: Any


def _measured(bot: str, rules: hl.Rules, tournaments: int) -> Measured:
    """Every bot has the same seats and cards, so the long play is paired. The reviews have another seed."""
    lineup = {"player": bot} | {f"blueprint {seat}": "blueprint" for seat in range(1, 6)}
    long = hl.simulate(lineup, tournaments=tournaments, rules=rules, log="standings", luck=True)
    own, column = long.standings.query("bot == 'player'").set_index("tournament"), long._source.score.column
    enough = _HANDS // (rules.max_hands if rules.reset_stacks else 2)  # `random` is soon out of a sit-and-go
    run = hl.simulate(lineup, tournaments=enough, rules=rules, seed=1, log="standings")
    review = hl.review(run, "player", hands=_HANDS, deals=_DEALS)
    return Measured(own[column] - own[f"{column}_luck"], own["hands_played"].sum(), review)


def _pair(first: Measured, second: Measured) -> dict[str, float]:
    """`hands_needed` are each bot's, for a 95% interval to reach no further than the gap that the long play found."""
    gaps, reviews = first.scores - second.scores, (first.review, second.review)
    gap, se = gaps.mean(), gaps.sem()
    return {
        "gap": gap,
        "gap_se": se,
        "is_clear": abs(gap) > _CLEAR * se,
        "review_gap": second.review.cost - first.review.cost,
        "review_gap_se": np.hypot(first.review.se, second.review.se),
        "hands_needed_by_play": round((first.hands + second.hands) / 2 * (_CLEAR * se / gap) ** 2),
        "hands_needed_by_review": round(sum(each.hands * each.se**2 for each in reviews) * (_CLEAR / gap) ** 2),
    }


def main() -> None:
    warnings.simplefilter("ignore", Notice)  # that only some of the hands are reviewed
    bots, pairs = [], []
    for game, (rules, tournaments) in GAMES.items():
        measured = {bot: _measured(bot, rules, tournaments) for bot in BOTS}
        for bot, (scores, hands, review) in measured.items():
            row = {"game": game, "unit": review.unit, "bot": bot, "hands": hands}
            row |= {"loss": (0 if rules.reset_stacks else 1 / 6) - scores.mean(), "loss_se": scores.sem()}
            bots.append(row | {"review_hands": review.hands, "review_cost": review.cost, "review_se": review.se})
        for first, second in combinations(BOTS, 2):
            names = {"game": game, "first": first, "second": second}
            pairs.append(names | _pair(measured[first], measured[second]))
        publish("review-costs", pd.DataFrame(bots))
        publish("review-ranking", pd.DataFrame(pairs))


if __name__ == "__main__":
    main()
