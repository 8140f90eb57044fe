"""Where the tables' questions gather as arrays, for agents and batched bots to answer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.batched import BatchedBot
from holdem_lab.bots.reasons import NO_REASON
from holdem_lab.engine.machine import NEEDS_ANSWER, READY, WAITING, CompiledSetup
from holdem_lab.engine.rewards import ACCOUNT, Agents, new_pay
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import State
from holdem_lab.game.menu import CALL_ITEM, MENU_SIZE
from holdem_lab.reading.observation import observation_names, write_mask, write_observation
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined
from holdem_lab.support.compiling.streams import random_fraction

NO_ITEM = -1
# What a bot that decides in Python is shown.
SEES_A_VIEW, SEES_NO_EQUITY, SEES_EQUITY = range(3)
# Some of the tables: their numbers, a mask or a slice.
Some = NDArray[np.integer] | NDArray[np.bool_] | slice | int
_SIZES = {equity: len(observation_names(equity)) for equity in (False, True)}

# One for each table. The rest is about the decision that it is WAITING for.
SLIP = np.dtype(
    [
        ("status", np.int64),
        ("bot", np.int64),  # its place in the lineup
        ("item", np.int64),  # of the menu: the answer
        ("tournament", np.int64),
        ("hand", np.int64),
        ("random", np.float64),
        ("equity", np.float64),
        ("menu", np.int64, MENU_SIZE),
    ],
    align=True,
)


class DeskArrays(NamedTuple):
    """The first three have a row for each table."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    accounts: NDArray[np.void]  # a column for each agent
    pay: One
    sees: NDArray[np.int64]  # by place in the lineup


class Desk:
    def __init__(self, setup: Setup, tables: int, agents: Agents, names: list[str]) -> None:
        self._names, self.first_agent = names, len(setup.bots) - agents.number
        players = enumerate(bot.player for bot in setup.bots)
        self._policies = {place: player for place, player in players if isinstance(player, BatchedBot)}
        equities = {place: policy.equity for place, policy in self._policies.items()}
        equities |= dict.fromkeys(range(self.first_agent, len(setup.bots)), agents.equity)
        self.sees, self.is_used = np.full(len(setup.bots), SEES_A_VIEW, dtype=np.int64), bool(equities)
        self.sees[list(equities)] = [SEES_EQUITY if each else SEES_NO_EQUITY for each in equities.values()]
        self.slips, self.masks = np.zeros(tables, dtype=SLIP), np.zeros((tables, MENU_SIZE), dtype=np.bool_)
        self.observations = np.zeros((tables, _SIZES[any(equities.values())]), dtype=np.float32)
        self.accounts = np.zeros((tables, agents.number), dtype=ACCOUNT)
        self.arrays = tuple(DeskArrays(self.observations, self.masks, self.accounts, new_pay(setup, agents), self.sees))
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


@compiled
def ask(state: State, thinking: Record, setup: CompiledSetup, desk: DeskArrays, slip: Record, table: int) -> int:
    """Call this once `play_on` needs an answer. It gives the table's status."""
    spot, question = state["spot"], state["question"]
    bot, key = state["bot"][question["seat"]], question["key"]
    if desk.sees[bot] == SEES_A_VIEW:
        return NEEDS_ANSWER
    slip["bot"], slip["tournament"], slip["hand"] = bot, state["tournament"], state["hand"]
    reader, with_equity = setup.bots[bot]["reader"], desk.sees[bot] == SEES_EQUITY
    observation = desk.observations[table]
    slip["equity"] = write_observation(spot, thinking, reader, question["holding"], key, with_equity, observation)
    slip["random"] = random_fraction(key, 0)
    write_mask(spot, slip["menu"], desk.masks[table])
    return WAITING


@inlined
def take_answer(state: State, slip: Record) -> None:
    """As the bot's own choice, which mends may change. The menu has a legal choice even for a masked item."""
    if slip["item"] != NO_ITEM:
        answer = state["answer"]
        answer["choice"], answer["equity"], answer["reason"] = slip["menu"][slip["item"]], slip["equity"], NO_REASON
        answer["given"], slip["item"] = True, NO_ITEM


@inlined
def clear(desk: DeskArrays, slip: Record, table: int) -> None:
    """There is nothing to see and nothing to choose. The call stays unmasked, so that sampling an action works."""
    slip["random"] = 0.0
    for index in range(desk.observations.shape[1]):
        desk.observations[table, index] = 0
    for item in range(MENU_SIZE):
        desk.masks[table, item] = item == CALL_ITEM
