"""Makes many opponents out of a few, so that a learner must go by how they play."""

import numpy as np

from holdem_lab.bots.mended.mend import Mend
from holdem_lab.bots.mended.policy import Mended
from holdem_lab.bots.policy import Policy
from holdem_lab.game.menu import MENU
from holdem_lab.game.table import STREETS

# What a quirk faces before the flop, and on the streets after it.
_SPOTS = ("nothing", "nothing"), ("limpers", "nothing"), ("raise", "bet"), ("raise", "bet"), ("re-raise", "raise")
_DEAREST_PRICES = 0.2, 0.6


def varied(bot: Policy, spread: float, generator: np.random.Generator) -> Policy:
    """`spread` is a share of each parameter's range."""
    changes = {}
    for name, parameter in bot.parameters().items():
        if parameter.bounds and parameter.is_tuned:
            low, high = parameter.bounds
            value = float(np.clip(generator.normal(parameter.value, spread * (high - low)), low, high))
            changes[name] = round(value) if parameter.kind is int else value
    return bot.changed(changes)


def with_quirks(bot: Policy, count: int, generator: np.random.Generator) -> Policy:
    return Mended.of(bot, [mend for _ in range(count) for mend in _quirk(generator)], bot.name)


def _quirk(generator: np.random.Generator) -> list[Mend]:
    """One choice, always made in one kind of spot: before the flop, after it or both, and only up to some price."""
    early, late = _SPOTS[generator.integers(len(_SPOTS))]
    streets = (STREETS[:1], STREETS[1:], STREETS)[generator.integers(3)]
    better, price = MENU[generator.integers(len(MENU))], (0, generator.uniform(*_DEAREST_PRICES))
    return [
        Mend(better=better, street=street, facing=early if street == STREETS[0] else late, price=price)
        for street in streets
    ]
