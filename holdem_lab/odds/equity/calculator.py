"""`equity`: the share of the pot that each of several hands or ranges wins at showdown."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from holdem_lab.odds.equity.exact import exact_chances, hands_per_deal, merge_alike
from holdem_lab.odds.equity.matchup import MAX_LISTED_DEALS, Cards, checked_matchup, list_deals
from holdem_lab.odds.equity.sampled import sampled_chances
from holdem_lab.support.errors import InputError, checked_se, checked_seed, yes_or_no
from holdem_lab.support.parallel.workers import Workers

CHEAP_HANDS = 400_000_000  # evaluating so many takes about a second
_LONG_HANDS = 30 * CHEAP_HANDS
_MOST_DEALS_EVER_CHEAP = 100_000  # of those that can be merged; merging more is wasted unless exact work was asked for


def equity(
    hands: Iterable[Cards],
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    exact: bool | None = None,
    se: float = 0.0005,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """The all-in equity of 2 to 10 hands or ranges, such as `AhKh`, `QQ+,AKs:0.5`, `20%` or `random`.

    A row for each player: `hand`, `equity` (the mean share of the pot), `win` and `tie` (the chances of taking all of
    it and of sharing it), `se` (the standard error of the equity) and `exact`.

    Every deal is played out when that is cheap. Otherwise deals are sampled, from `seed`, until no standard error is
    above `se`. Set `exact` to True or False to choose for yourself. Long exact work shows its progress and the time
    left even without `progress`.

    >>> equity(["AhKh", "QsQd"], board="2h7h9c3s")["equity"].round(4).tolist()
    [0.3409, 0.6591]
    """
    exact = None if exact is None else yes_or_no("exact", exact)
    se, seed, progress = checked_se(se), checked_seed(seed), yes_or_no("progress", progress)
    matchup, workers = checked_matchup(hands, board, dead), Workers(jobs)
    deals = list_deals(matchup)
    if deals is None and exact:
        raise InputError(f"exact: these ranges make more than {MAX_LISTED_DEALS:,} deals; narrow them, or sample")
    if deals is not None:
        deals = merge_alike(matchup, deals) if exact or len(deals[0]) <= _MOST_DEALS_EVER_CHEAP else deals
        work = len(deals[0]) * hands_per_deal(matchup)
        exact = work <= CHEAP_HANDS if exact is None else exact
        progress |= exact and work > _LONG_HANDS
    if deals is not None and exact:
        chances, errors = exact_chances(matchup, deals, workers, progress), np.zeros(len(matchup.names))
    else:
        chances, errors = sampled_chances(matchup, se, seed, workers, progress)
    columns = {
        "hand": matchup.names,
        "equity": (chances / np.arange(1, len(chances) + 1)).sum(axis=1),
        "win": chances[:, 0],
        "tie": chances[:, 1:].sum(axis=1),
        "se": errors,
        "exact": bool(exact),
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(len(chances), name="player"))
