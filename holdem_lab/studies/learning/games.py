"""The games that a learner plays: one, or a mixture."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import Field

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.mended.mend import Mend
from holdem_lab.bots.mended.policy import Mended
from holdem_lab.bots.policy import Policy
from holdem_lab.engine.setup import Setup
from holdem_lab.game.menu import MENU
from holdem_lab.game.table import STREETS
from holdem_lab.studies.arena import study_setup
from holdem_lab.studies.mixtures import GameSettings, each_game
from holdem_lab.support.settings import Number, Whole

# What a quirk faces before the flop, and on the streets after it.
_SPOTS = ("nothing", "nothing"), ("limpers", "nothing"), ("raise", "bet"), ("raise", "bet"), ("re-raise", "raise")
_DEAREST_PRICES = 0.2, 0.6


class _TrainingSettings(GameSettings):
    """A field that it leaves out is that of the call."""

    field: Any = None
    alike: bool = False
    vary: Number = Field(default=0.0, ge=0, le=1)
    quirks: Whole = Field(default=0, ge=0, le=20)


@dataclass(frozen=True)
class TrainingGame:
    setup: Setup  # with the learner pinned last
    share: float
    alike: bool = False  # one bot of the field fills the table
    vary: float = 0.0  # the spread of the field's parameters, as a share of their ranges
    quirks: int = 0  # how many each bot of the field is given
    is_self_play: bool = False

    def drawn(self, learner: Policy, generator: np.random.Generator) -> Setup:
        """For one batch."""
        *field, seat = self.setup.bots
        if self.is_self_play:
            field = [learner.named("itself")]
        elif self.alike:
            field = [field[generator.integers(len(field))]]
        field = [varied(bot, self.vary, generator) for bot in field] if self.vary else field
        field = [with_quirks(bot, self.quirks, generator) for bot in field] if self.quirks else field
        return replace(self.setup, bots=(*field, learner.named(seat.name)))


def checked_games(
    games: object, start: Policy, field: object, rules: object, seed: object, self_play: float
) -> list[TrainingGame]:
    """Their shares add up to 1. Self-play takes its share at each of the same tables."""
    made = each_game(games, _TrainingSettings, lambda game: _at_each_table(game, start, field, rules, seed))
    total = sum(game.share for game in made)
    mirrors = [
        TrainingGame(game.setup, game.share / total * self_play, is_self_play=True) for game in made if self_play
    ]
    return [replace(game, share=game.share / total * (1 - self_play)) for game in made] + mirrors


def _at_each_table(
    settings: _TrainingSettings, start: Policy, field: object, rules: object, seed: object
) -> list[TrainingGame]:
    bots = lineup(field if settings.field is None else settings.field, "field")
    tables = settings.tables(rules)
    share = settings.share / len(tables)
    variety = settings.alike, settings.vary, settings.quirks
    return [TrainingGame(study_setup(start, bots, table, seed), share, *variety) for table in tables]


# Makes many opponents out of a few, so that a learner must go by how they play.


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
