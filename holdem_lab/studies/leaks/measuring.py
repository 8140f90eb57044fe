"""Measures spots on tournaments that had no part in choosing them."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from holdem_lab.bots.mended.mend import Mend
from holdem_lab.game.menu import MENU
from holdem_lab.reading.description import PRICE
from holdem_lab.studies.arena import Means
from holdem_lab.studies.compare import MIN_DIVERGED
from holdem_lab.studies.leaks.spots import Decisions
from holdem_lab.studies.leaks.words import better_words, spot_words, took_words

FALSE_ALARMS = 0.05  # the chance that any spot which is no leak is said to hold
_EXAMPLES_KEPT = 200


def measured(spots: Sequence[Mend], batches: Iterable[tuple[range, Decisions]]) -> pd.DataFrame:
    """A row for each of `spots`, in their order."""
    gains, (times, free, differing) = Means(), np.zeros((3, len(spots)))
    examples: list[list[tuple[float, ...]]] = [[] for _ in spots]
    for numbers, decisions in batches:
        by_tournament = np.zeros((len(spots), len(numbers)))
        for index, spot in enumerate(spots):
            rows = spot.fits(decisions.terms)
            places, gain = decisions.places[rows], decisions.gains[rows, MENU.index(spot.better)]
            by_tournament[index] = np.bincount(places[:, 0] - numbers.start, gain, len(numbers))
            times[index] += len(gain)
            free[index] += np.count_nonzero(decisions.terms[rows, PRICE] == 0)
            if len(examples[index]) < _EXAMPLES_KEPT:
                examples[index] += zip(gain.tolist(), *places.T.tolist(), strict=True)
        gains.add(by_tournament)
        differing += np.count_nonzero(by_tournament, axis=1)
    share_free = free / np.maximum(times, 1)
    words = {
        "spot": [spot_words(spot) for spot in spots],
        "street": [spot.street for spot in spots],
        "took": list(map(took_words, spots, share_free)),
        "better": list(map(better_words, spots, share_free)),
    }
    table = pd.DataFrame(words, dtype="str").assign(times=times / gains.tournaments)
    table = table.join(gains.frame().rename(columns={"value": "gain"}))
    table["holds"] = _holding_up(table["gain"] / table["se"], gains.tournaments) & (differing >= MIN_DIVERGED)
    places = pd.DataFrame(map(_typical, examples), columns=["tournament", "hand", "step"], dtype="Int64")
    return table.join(places)


def _holding_up(scores: pd.Series, tournaments: int) -> np.ndarray:
    """Holm's test, which allows for how many spots are tried."""
    from scipy.special import stdtr

    chances = stdtr(max(tournaments - 1, 1), -scores.fillna(0).to_numpy())
    order, holds = np.argsort(chances, kind="stable"), np.zeros(len(scores), dtype=bool)
    holds[order] = np.logical_and.accumulate(chances[order] * np.arange(len(scores), 0, -1) <= FALSE_ALARMS)
    return holds


def _typical(examples: list[tuple[float, ...]]) -> tuple[float | None, ...]:
    """The middle one of the hands in which the other choice gained."""
    gaining = sorted(each for each in examples if each[0] > 0) or examples
    return gaining[len(gaining) // 2][1:] if gaining else (None, None, None)
