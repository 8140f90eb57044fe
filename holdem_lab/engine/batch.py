"""Drives the compiled engine through a range of tournaments."""

import numpy as np

from holdem_lab.engine.luck import LUCK_SCRATCH
from holdem_lab.engine.machine import FINISHED, NEEDS_ANSWER, NEEDS_ROOM, advance
from holdem_lab.engine.python_seats import PythonSeats
from holdem_lab.engine.rows import LOG_LEVELS, ROW_TYPES, Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import STATE
from holdem_lab.game.rules import prize_shares
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.reading.ranges import MIND
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.parallel.workers import stop_if_abandoned

# Compiled code ignores Ctrl-C, so it returns to Python after about this much work: a tenth of a second.
_ROLLOUTS_PER_CALL = 10_000_000
_MAX_STEPS_PER_CALL = 50_000
# Room to start with, for each seat of each tournament: hands, player_hands and actions. It grows when needed.
_USUAL_ROWS = (12, 48, 96)


class Batch:
    """Tournaments `numbers` of a setup. Call `play` until it returns False, answering in between."""

    def __init__(self, setup: Setup, numbers: range) -> None:
        self.setup = setup
        self.states = np.zeros(1, dtype=STATE)
        self.state, self._answer = self.states[0], self.states["answer"]
        self.state["tournament"] = numbers.start
        self.state["spot"]["table"]["seats"] = setup.seats
        settings, log = self.state["settings"], LOG_LEVELS.index(setup.log)
        settings["seed"], settings["stop"], settings["log"] = setup.seed, numbers.stop, log
        settings["luck"], settings["pin_last"] = setup.luck, setup.pin_last
        settings["prizes"] = prize_shares(setup.rules)
        for name in ("stack", "hands_per_level", "max_hands", "big_blind_ante"):
            settings[name] = getattr(setup.rules, name)

        entries = len(numbers) * setup.seats
        sizes = [entries, *(rows * entries * bool(log) + 2 * MAX_SEATS for rows in _USUAL_ROWS)]
        self._buffers = Rows(*(np.empty(size, dtype=kind) for size, kind in zip(sizes, ROW_TYPES, strict=True)))
        self._steps = min(_ROLLOUTS_PER_CALL // int(setup.strategies["rollouts"].max()), _MAX_STEPS_PER_CALL)
        scratch = np.zeros(1, dtype=MIND), np.zeros(1, dtype=LUCK_SCRATCH)
        self._arguments = self.states, *scratch, setup.charts, setup.strategies, setup.levels

    def play(self) -> bool:
        """Plays on. True means that a seat driven from Python must `answer`; False, that the batch is done."""
        while True:
            status = call_in_turn(advance, *self._arguments, *self._buffers, self._steps)
            if status == NEEDS_ANSWER:
                return True
            if status == FINISHED:
                return False
            if status == NEEDS_ROOM:
                self._grow()
            stop_if_abandoned()

    def answer(self, choice: int, equity: float, reason: int) -> None:
        """Gives the waiting seat's choice, which the caller has checked to be legal."""
        self._answer[0] = (choice, equity, reason, True)

    def play_to_the_end(self) -> None:
        """Plays every tournament, with the setup's Python bots answering for their seats."""
        seats = PythonSeats(self.setup, self.states) if self.setup.runs_python else None
        while self.play():
            assert seats is not None
            self.answer(*seats.decide(self._buffers))

    def rows(self) -> Rows:
        """What has been recorded so far."""
        return Rows(
            *(buffer[:count] for buffer, count in zip(self._buffers, self.state["written"].item(), strict=True))
        )

    def _grow(self) -> None:
        for name, buffer in list(self._buffers._asdict().items())[1:]:
            if self.state["written"][name] + MAX_SEATS > len(buffer):
                self._buffers = self._buffers._replace(**{name: np.concatenate([buffer, np.empty_like(buffer)])})


def play_batch(setup: Setup, numbers: range) -> Rows:
    batch = Batch(setup, numbers)
    batch.play_to_the_end()
    return batch.rows()
