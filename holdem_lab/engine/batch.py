"""Drives the compiled engine through a range of tournaments."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.history import History
from holdem_lab.engine.equipment import (
    filled,
    least_game,
    new_buffers,
    new_scratch,
    new_states,
    steps_per_call,
    with_room,
)
from holdem_lab.engine.machine import FINISHED, NEEDS_ANSWER, NEEDS_ROOM, NEW_TOURNAMENT, advance
from holdem_lab.engine.many.tables import play_side_by_side
from holdem_lab.engine.python_seats import PythonSeats
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.parallel.workers import stop_if_abandoned


class Batch:
    """Tournaments `numbers` of a setup. Call `play` until it returns False, answering in between."""

    TABLES = 1  # the first is the real one

    def __init__(self, setup: Setup, numbers: range, scratch: NDArray[np.void] | None = None) -> None:
        self.setup, self.states = setup, new_states(setup, numbers, self.TABLES)
        self.state, self._buffers, self._steps = self.states[0], new_buffers(setup, len(numbers)), steps_per_call(setup)
        self._scratch = new_scratch(setup, self.TABLES) if scratch is None else scratch
        self._game = least_game(setup)
        self.seats, self._history = PythonSeats(setup, self.states[:1]), History(())

    def play(self) -> bool:
        """Plays on. True means that one of `seats` must answer; False, that the batch is done."""
        while (status := self.advance(self._steps)) not in (NEEDS_ANSWER, FINISHED):
            if status == NEEDS_ROOM:
                self._make_room()
            elif status == NEW_TOURNAMENT:
                self._start_tournament()
            stop_if_abandoned()
        return status == NEEDS_ANSWER

    def advance(self, steps: int) -> int:
        logs = *self._buffers, self._history.hands, self._history.actions
        return call_in_turn(advance, self.states, self._scratch, self._game, logs, steps)

    def play_to_the_end(self) -> None:
        """Plays every tournament, with the setup's Python bots answering for their seats."""
        while self.play():
            self._waiting().ask_the_bot()

    def rows(self) -> Rows:
        """What has been recorded so far."""
        return filled(self._buffers, self.state["written"])

    def _start_tournament(self) -> None:
        self._history = self.seats.start_tournament()

    def _waiting(self) -> PythonSeats:
        return self.seats

    def _make_room(self) -> None:
        self._history.make_room(self.states["seen_hands"].max(), self.states["seen_actions"].max())
        self._buffers = with_room(self._buffers, self.state["written"])


def play_batch(setup: Setup, numbers: range) -> Rows:
    if setup.is_batched:
        return play_side_by_side(setup, numbers)
    batch = Batch(setup, numbers)
    batch.play_to_the_end()
    return batch.rows()
