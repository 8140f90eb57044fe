"""Where many tables' questions gather, and batched bots answer them."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from holdem_lab.engine.many.slips import (
    NO_ITEM,
    READY,
    SEES_A_VIEW,
    SEES_EQUITY,
    SEES_NO_EQUITY,
    SLIP,
    WAITING,
    Slips,
)
from holdem_lab.engine.setup import Setup
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.reading.observation import observation_names

MOST_TABLES = 512  # at once, for batched bots
# Some of the tables: their numbers, a mask or a slice.
Some = NDArray[np.integer] | NDArray[np.bool_] | slice | int
_SIZES = {equity: len(observation_names(equity)) for equity in (False, True)}


class Desk:
    """The last `agents` bots of the setup are answered for by the caller, and see `equity` or do not."""

    def __init__(self, setup: Setup, tables: int, agents: int = 0, equity: bool = True) -> None:
        self._names, self.first_agent = [bot.name for bot in setup.bots], len(setup.bots) - agents
        self._policies = {place: policy for place, bot in enumerate(setup.bots) if (policy := bot.batched())}
        equities = {place: policy.equity for place, policy in self._policies.items()}
        equities |= dict.fromkeys(range(self.first_agent, len(setup.bots)), equity)
        self.sees = np.full(len(setup.bots), SEES_A_VIEW, dtype=np.int64)
        self.sees[list(equities)] = [SEES_EQUITY if each else SEES_NO_EQUITY for each in equities.values()]
        self.slips, self.masks = np.zeros(tables, dtype=SLIP), np.zeros((tables, MENU_SIZE), dtype=np.bool_)
        self.observations = np.zeros((tables, _SIZES[any(equities.values())]), dtype=np.float32)
        self.arrays = tuple(Slips(self.slips, self.observations, self.masks, self.sees))
        self.answer(slice(None), NO_ITEM)

    @property
    def status(self) -> NDArray[np.int64]:
        return self.slips["status"]

    def answer(self, tables: Some, items: NDArray[np.integer] | int) -> None:
        """The tables play on at the next call. Items are not checked."""
        self.slips["item"][tables], self.status[tables] = items, READY

    def ask_the_batched_bots(self) -> bool:
        """Calls each once, on all the tables that wait for it. True means that any was called."""
        asked = False
        for place, policy in self._policies.items():
            tables = np.flatnonzero((self.status == WAITING) & (self.slips["bot"] == place))
            if len(tables):
                observations, randoms = self.observations[tables, : _SIZES[policy.equity]], self.slips["random"][tables]
                self.answer(tables, policy.items(observations, self.masks[tables], randoms, self._place_of(tables)))
                asked = True
        return asked

    def _place_of(self, tables: NDArray[np.intp]) -> Callable[[int], str]:
        def place(row: int) -> str:
            slip = self.slips[tables[row]]
            return f"bot {self._names[slip['bot']]!r} in tournament {slip['tournament']}, hand {slip['hand']}"

        return place
