"""Applies mends. Each is a row of numbers: its layer, its item of the menu, and bounds on each term."""

import math

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.reasons import MENDED, Decision
from holdem_lab.game.menu import fill_menu
from holdem_lab.reading.description import EQUITY, TERMS, describe, equity_after_flop
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import Record, inlined, shared

_TERM_COUNT = len(TERMS)
LAYER, ITEM, LOWS, HIGHS, MEND_SIZE = 0, 1, 2, 2 + _TERM_COUNT, 2 + 2 * _TERM_COUNT


@shared
def amended(
    spot: Spot, thinking: Record, bot: Record, mends: NDArray[np.float32], holding: int, key: int, own: Decision
) -> Decision:
    """Within a layer the first mend that fits applies. The next layer mends the bot that those before it made."""
    choice, equity, reason = own
    mind, menu, terms = thinking["mind"], thinking["menu"], thinking["terms"]
    known, done = equity if bot["knows_equity"] else math.nan, -1.0
    describe(spot, mind, holding, choice, terms)
    for start in range(0, len(mends), MEND_SIZE):
        mend = mends[start : start + MEND_SIZE]
        terms[EQUITY] = mend[LOWS + EQUITY]  # it is worked out only if all else fits
        if mend[LAYER] > done and fits_terms(mend, terms):
            terms[EQUITY] = known = equity_after_flop(spot, mind, bot["reader"], holding, key, known)
            if fits_terms(mend, terms):
                fill_menu(spot["table"], menu)
                done, better = mend[LAYER], menu[int(mend[ITEM])]
                choice, reason = better, reason if better == choice else MENDED
                describe(spot, mind, holding, choice, terms)
    return choice, equity, reason


@inlined
def fits_terms(mend: NDArray[np.float32], terms: NDArray[np.float32]) -> bool:
    fits = True
    for term in range(_TERM_COUNT):
        fits &= mend[LOWS + term] <= terms[term] < mend[HIGHS + term]
    return fits
