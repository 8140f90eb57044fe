"""The holdings with which a solved bot would have played as it has, each weighted by the chance that it would."""

import numpy as np

from holdem_lab.bots.solved.hand_classes import CLASS_COUNTS
from holdem_lab.bots.solved.index import Words
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from holdem_lab.engine.match_luck.trail import chance_in_row, class_in_book
from holdem_lab.reading.ranges import Mind
from holdem_lab.support.compiling.kernel import Record, hot_loop, inlined
from holdem_lab.support.compiling.streams import random_below, random_fraction

_MOST_TRIES = 16

RANGE = np.dtype(
    [
        ("mixes", np.int64),  # how many of the hand's it has been brought past
        ("size", np.int64),  # 0 while every holding is as likely
        ("chances", np.float64, CLASS_COUNTS.max()),
        ("weights", np.float64, HOLDING_COUNT),
        ("totals", np.float64, HOLDING_COUNT),  # of the weights before each
        ("total", np.float64),
        ("holdings", np.uint16, HOLDING_COUNT),
    ],
    align=True,
)


@hot_loop
def narrow(held: Record, mix: Record, mind: Mind, words: Words) -> None:
    """By the choice that was taken. Holdings that would never take it are dropped."""
    street, weights, holdings = mix["street"], held["weights"], held["holdings"]
    if not held["size"]:
        held["size"] = HOLDING_COUNT
        for holding in range(HOLDING_COUNT):
            holdings[holding], weights[holding] = holding, 1.0
    for hand_class in range(CLASS_COUNTS[street]):
        held["chances"][hand_class] = chance_in_row(mix, np.int64(words[mix["first_row"] + hand_class]), mix["taken"])  # type: ignore[arg-type]
    kept, total = np.uint64(0), 0.0
    for at in range(np.uint64(held["size"])):
        holding = holdings[at]
        weight = weights[at] * held["chances"][np.uint64(class_in_book(mind, street, holding))]
        holdings[kept], weights[kept], held["totals"][kept] = holding, weight, total
        kept, total = kept + np.uint64(weight > 0), total + weight
    held["size"], held["total"] = kept, total


@inlined
def drawn_from(held: Record, dead: int, key: int, otherwise: int) -> int:
    """A holding with no `dead` card. To give up and keep the real one leaves it as good as a draw."""
    for tried in range(_MOST_TRIES):
        holding = random_below(key, tried, HOLDING_COUNT)
        if held["size"]:
            point, first, size = random_fraction(key, tried) * held["total"], 0, held["size"]
            while size > 1:
                half = size >> 1
                first += half * (held["totals"][np.uint64(first + half)] <= point)
                size -= half
            holding = np.int64(held["holdings"][first])  # type: ignore[assignment]
        if HOLDING_MASKS[holding] & dead == 0:
            return holding
    return otherwise
