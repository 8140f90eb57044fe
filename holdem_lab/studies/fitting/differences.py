"""The kinds of spot in which a player makes some choice more often than the fitted profile would."""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.python.adviser import usual_reader
from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.game.betting import FOLD
from holdem_lab.game.menu import MENU, MENU_SIZE
from holdem_lab.reading.description import EQUITY, PRICE, TERMS, describe, equity_after_flop
from holdem_lab.reading.ranges import new_mind
from holdem_lab.runs.decisions.walk import forget_other_hands
from holdem_lab.studies.fitting.sample import Sample
from holdem_lab.studies.leaks.spots import Decisions, promising_spots
from holdem_lab.studies.leaks.words import spot_words, took_words
from holdem_lab.support.compiling.kernel import One, kernel

_COLUMNS = {"spot": str, "street": str, "choice": str, "decisions": int}
_COLUMNS |= dict.fromkeys(("player", "fitted", "difference", "se"), float)
_CLEAR_IN_ALL, _CLEAR_IN_THOSE_KEPT_OUT = 4.0, 1.5  # standard errors; the spot was the best of hundreds


def differences(sample: Sample, chances: NDArray[np.float32], is_kept_out: NDArray[np.bool_]) -> pd.DataFrame:
    """The leak finder's search picks spots in the hands that were fitted, and those kept out must bear each out.

    `chances` are the fit's, by decision and kind.
    """
    terms = np.zeros((len(sample.moments), len(TERMS)), dtype=np.float32)
    _describe(sample.moments, new_mind(sample.charts), usual_reader(), terms)
    taken = np.eye(len(CHOICE_KINDS))[sample.taken]
    surplus = np.zeros((len(terms), MENU_SIZE), dtype=np.float32)
    surplus[:, : len(CHOICE_KINDS)] = taken - chances  # the menu starts with a fold, a call and a raise
    seen, rows = ~is_kept_out, []
    for found in promising_spots(Decisions(np.zeros((seen.sum(), 0), np.int32), terms[seen], surplus[seen])):
        kind, is_in = MENU.index(found.better), found.fits(terms)
        (total, se), (unseen, unseen_se) = (
            _summed(surplus[each, kind], chances[each, kind]) for each in (is_in, is_in & is_kept_out)
        )
        if total > _CLEAR_IN_ALL * se and unseen > _CLEAR_IN_THOSE_KEPT_OUT * unseen_se:
            spot = found.model_copy(update={"took": CHOICE_KINDS[kind]})
            words = spot_words(spot), spot.street, took_words(spot, float((terms[is_in, PRICE] == 0).mean()))
            count, shares = is_in.sum(), (taken[is_in, kind].mean(), chances[is_in, kind].mean())
            rows.append((*words, count, *shares, total / count, se / count))
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    table = table.iloc[np.argsort(-table["decisions"] * table["difference"], kind="stable")]
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="rank"))


def _summed(surplus: NDArray[np.float32], chances: NDArray[np.float32]) -> tuple[float, float]:
    """With its standard error, which is at least that of the fit's own mixing, though a rare choice never came up."""
    return float(surplus.sum()), math.sqrt(max((surplus**2).sum(), (chances * (1 - chances)).sum()))


@kernel
def _describe(moments: NDArray[np.void], mind: One, reader: One, terms: NDArray[np.float32]) -> None:
    """As if every choice were the same, so that no spot is told apart by it."""
    for row in range(len(moments)):
        spot, holding, key = moments[row]["spot"], moments[row]["holding"], moments[row]["key"]
        forget_other_hands(moments, row, mind[0])
        describe(spot, mind[0], holding, FOLD, terms[row])
        terms[row, EQUITY] = equity_after_flop(spot, mind[0], reader[0], holding, key, math.nan)
