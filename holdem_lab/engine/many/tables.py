"""Drives many tables side by side, for batched bots and for environments."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem_lab.bots.python.adviser import Adviser
from holdem_lab.bots.python.history import History
from holdem_lab.engine.equipment import (
    filled,
    game_of_any_bots,
    new_buffers,
    new_scratch,
    new_states,
    steps_per_call,
    with_room,
)
from holdem_lab.engine.machine import FINISHED, NEEDS_ROOM, NEW_TOURNAMENT
from holdem_lab.engine.many.desk import MOST_TABLES, Desk, Some
from holdem_lab.engine.many.loop import advance_tables
from holdem_lab.engine.many.rewards import ACCOUNT, CHIPS, ICM, PAY, PRIZE
from holdem_lab.engine.many.slips import NO_ITEM, READY, SEES_A_VIEW, WAITING
from holdem_lab.engine.python_seats import PythonSeats
from holdem_lab.engine.rows import ROW_COUNTS, Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import STATE
from holdem_lab.odds.icm import icm
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.parallel.workers import stop_if_abandoned

_FEWEST_TABLES_FOR_A_THREAD = 32  # waking one takes as long as a few decisions
_BYTES = np.dtype((np.void, STATE.itemsize))  # numpy would copy a record field by field


class Agents(NamedTuple):
    """The last bots of a lineup, which the caller answers for."""

    number: int = 0
    equity: bool = True
    reward: int = PRIZE


NO_AGENTS = Agents()


class Tables:
    """Each table plays one tournament of any seed. Call `start`, then `play` and `desk.answer` in turn."""

    def __init__(self, setup: Setup, count: int, agents: Agents = NO_AGENTS, threads: int = 1) -> None:
        self.setup, self.agents, self.desk = setup, agents, Desk(setup, count, agents.number, agents.equity)
        self.states, self.accounts = np.zeros(count, dtype=STATE), np.zeros((count, agents.number), dtype=ACCOUNT)
        is_watched = any(bot.needs_a_view for bot in setup.bots[: self.desk.first_agent])
        self._blank = new_states(setup, range(1))
        self._blank["settings"]["is_watched"] = is_watched
        self._game, self._steps, self._pay = game_of_any_bots(setup), steps_per_call(setup), np.zeros(1, dtype=PAY)
        self._pay["first_agent"], self._pay["reward"] = self.desk.first_agent, agents.reward
        self._pay["worth_at_start"][0, : setup.seats] = self._worth_at_start()
        self._buffers, self._written = new_buffers(setup, count), np.zeros(1, dtype=ROW_COUNTS)

        adviser = Adviser(setup.charts, setup.release) if is_watched else None
        self._seats = [PythonSeats(setup, self.states[table:][:1], adviser) for table in range(count * is_watched)]
        self._histories = [History(())] * count
        # Tables share their rows, and Python bots their interpreter.
        threads = 1 if is_watched or setup.log != "standings" else min(threads, count // _FEWEST_TABLES_FOR_A_THREAD)
        self._shares = list(pairwise(np.linspace(0, count, max(threads, 1) + 1, dtype=int).tolist()))
        self._scratch = [new_scratch(setup, 1) for _ in self._shares]
        self._pool: ThreadPoolExecutor | None = None

    def start(self, tables: Some, seeds: ArrayLike, tournaments: ArrayLike) -> None:
        """Whatever they were playing is given up."""
        self.states.view(_BYTES)[tables] = self._blank.view(_BYTES)[0]
        self.states["settings"]["seed"][tables], self.states["tournament"][tables] = seeds, tournaments
        self.desk.answer(tables, NO_ITEM)

    def play(self) -> None:
        """Until every table waits for an agent, or is over."""
        self._play_the_ready()
        while self.desk.ask_the_batched_bots():
            stop_if_abandoned()
            self._play_the_ready()

    def play_out(self) -> None:
        """Once the agents are out, has the bots finish their tournaments."""
        self.desk.answer(self.states["in_tournament"], NO_ITEM)
        self.play()

    def rows(self) -> Rows:
        """By tournament, for tables that were started in that order. The standings hold a place once it is taken."""
        by_hand = filled(self._buffers, self._written[0])[1:]
        standings = self.states["standings"][:, : self.setup.seats].flatten()
        return Rows(standings, *(rows.take(rows["tournament"].argsort(kind="stable")) for rows in by_hand))

    def forget_rows(self) -> None:
        self._written[0] = 0

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
        self._pool = None

    def __getstate__(self) -> object:
        if self._seats:
            raise TypeError("a table with Python bots cannot be copied; make another, and start it from the same seed")
        return vars(self) | {"_pool": None}

    def _worth_at_start(self) -> NDArray[np.float64] | float:
        stacks = self._blank[0]["settings"]["stacks"][: self.setup.seats]
        if self.agents.reward == ICM:
            return icm(stacks, self.setup.rules.payouts)
        return stacks / stacks.sum() if self.agents.reward == CHIPS else 0.0

    def _play_the_ready(self) -> None:
        if self._seats:
            for table in np.flatnonzero(self.desk.status == READY).tolist():
                self._play_with_python_bots(table)
        elif len(self._shares) == 1:
            self._advance(*self._shares[0])
        else:
            self._pool = self._pool or ThreadPoolExecutor(len(self._shares) - 1)
            others = [self._pool.submit(self._advance, *share, at) for at, share in enumerate(self._shares) if at]
            try:
                self._advance(*self._shares[0])
            finally:
                for other in others:
                    other.result()

    def _play_with_python_bots(self, table: int) -> None:
        desk = self.desk
        self._advance(table, table + 1)
        while desk.status[table] == WAITING and desk.sees[desk.slips["bot"][table]] == SEES_A_VIEW:
            self._seats[table].ask_the_bot()
            desk.answer(table, NO_ITEM)
            self._advance(table, table + 1)

    def _advance(self, first: int, stop: int, thread: int = 0) -> None:
        """A table with Python bots is advanced alone, as it has a transcript of its own."""
        tables, which = (self.states, self.accounts, self._pay, self._written), (first, stop, self._steps)
        while True:
            history = self._histories[first]
            logs = *self._buffers, history.hands, history.actions
            status = call_in_turn(
                advance_tables, tables, self._scratch[thread], self._game, logs, self.desk.arrays, which
            )
            if status == FINISHED:
                return
            if status == NEEDS_ROOM:
                history.make_room(self.states[first]["seen_hands"], self.states[first]["seen_actions"])
                self._buffers = with_room(self._buffers, self._written[0])
            elif status == NEW_TOURNAMENT:
                self._histories[first] = self._seats[first].start_tournament()
            stop_if_abandoned()


def play_side_by_side(setup: Setup, numbers: range) -> Rows:
    """The rows that a `Batch` would record, with each batched bot called on many tables at once."""
    parts = []
    for start in range(0, len(numbers), MOST_TABLES):
        part = numbers[start : start + MOST_TABLES]
        tables = Tables(setup, len(part))
        tables.start(slice(None), setup.seed, part)
        tables.play()
        parts.append(tables.rows())
    return parts[0] if len(parts) == 1 else Rows(*map(np.concatenate, zip(*parts, strict=True)))
