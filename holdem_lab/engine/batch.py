"""Drives the compiled engine through a range of tournaments."""

import numpy as np

from holdem_lab.bots.python.history import History
from holdem_lab.bots.seated import new_thinking
from holdem_lab.engine.machine import FINISHED, NEEDS_ANSWER, NEEDS_ROOM, NEW_TOURNAMENT, SCRATCH, advance
from holdem_lab.engine.python_seats import PythonSeats
from holdem_lab.engine.rows import LOG_LEVELS, ROW_TYPES, Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import STATE
from holdem_lab.game.rules import prize_shares
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.parallel.workers import stop_if_abandoned

# Compiled code ignores Ctrl-C, so it returns to Python after about this much work: a tenth of a second.
_ROLLOUTS_PER_CALL = 10_000_000
_MAX_STEPS_PER_CALL = 50_000
# Room to start with, for each seat of each tournament: hands, player_hands and actions. It grows when needed.
_USUAL_ROWS = (12, 48, 96)


class Batch:
    """Tournaments `numbers` of a setup. Call `play` until it returns False, answering in between."""

    TABLES = 1  # the first is the real one

    def __init__(self, setup: Setup, numbers: range) -> None:
        self.setup = setup
        self.states = np.zeros(self.TABLES, dtype=STATE)
        self.state = self.states[0]
        self.state["tournament"] = numbers.start
        table, settings, log = self.state["spot"]["table"], self.state["settings"], LOG_LEVELS.index(setup.log)
        table["seats"], table["prizes"] = setup.seats, prize_shares(setup.rules)
        settings["seed"], settings["stop"], settings["log"] = setup.seed, numbers.stop, log
        settings["luck"], settings["pin_last"], settings["is_watched"] = setup.luck, setup.pin_last, setup.runs_python
        settings["hands_per_level"], settings["max_hands"] = setup.rules.hands_per_level, setup.rules.max_hands
        settings["stacks"][: setup.seats] = setup.rules.stack
        settings["chips"] = settings["stacks"].sum()

        entries = len(numbers) * setup.seats
        sizes = [entries, *(rows * entries * bool(log) + 2 * MAX_SEATS for rows in _USUAL_ROWS)]
        self._buffers = Rows(*(np.empty(size, dtype=kind) for size, kind in zip(sizes, ROW_TYPES, strict=True)))
        self._steps = min(_ROLLOUTS_PER_CALL // int(setup.seated[0]["reader"]["rollouts"].max()), _MAX_STEPS_PER_CALL)
        self._scratch, self._game = np.zeros(self.TABLES, dtype=SCRATCH), (*setup.seated, setup.levels)
        self._scratch["thinking"] = new_thinking(setup.charts)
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
        return Rows(
            *(buffer[:count] for buffer, count in zip(self._buffers, self.state["written"].item(), strict=True))
        )

    def _start_tournament(self) -> None:
        self._history = self.seats.start_tournament()

    def _waiting(self) -> PythonSeats:
        return self.seats

    def _make_room(self) -> None:
        self._history.make_room(self.states["seen_hands"].max(), self.states["seen_actions"].max())
        for name, buffer in list(self._buffers._asdict().items())[1:]:
            if self.state["written"][name] + MAX_SEATS > len(buffer):
                self._buffers = self._buffers._replace(**{name: np.concatenate([buffer, np.empty_like(buffer)])})


def play_batch(setup: Setup, numbers: range) -> Rows:
    batch = Batch(setup, numbers)
    batch.play_to_the_end()
    return batch.rows()
