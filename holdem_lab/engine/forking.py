"""Drives forks: through whole tournaments, or from one situation on many deals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.history import History
from holdem_lab.engine.batch import Batch
from holdem_lab.engine.forks import BRANCH, FORK, FORKED, SITUATION, explore
from holdem_lab.engine.python_seats import PythonSeats
from holdem_lab.engine.setup import Setup
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.support.compiling.lock import call_in_turn

_USUAL_DECISIONS = 64  # of a studied seat in a tournament; there is room for more when needed
# A better player's edge shrinks as the blinds rise: to under a third, once they are sixteen times as high.
_SKILL_FADES = 0.45


class Forks(Batch):
    """The setup must log only standings."""

    TABLES = 3

    def __init__(self, setup: Setup, numbers: range, room: int) -> None:
        super().__init__(setup, numbers)
        bots, extras, levels = self._game
        # Always an array, so that forks are compiled once for every kind of bot.
        self._game = bots, np.zeros(0, np.float32) if extras is None else extras, levels
        self._forks, self._forked = np.zeros(1, dtype=FORK), np.zeros(room, dtype=FORKED)
        self.fork, self._branch, self._branch_seats = self._forks[0], 0, self.seats
        self._skills, self._deals = np.ones(1), np.zeros((0, MAX_SEATS), dtype=np.int64)

    def advance(self, steps: int) -> int:
        logs = *self._buffers, self._history.hands, self._history.actions
        forks = self._forks, self._forked, self._skills, self._deals
        return call_in_turn(explore, self.states, self._scratch, self._game, logs, forks, steps)

    def forked(self) -> NDArray[np.void]:
        """Plays to the end, and gives a FORKED row for each decision."""
        self.play_to_the_end()
        return self._forked[: self.fork["written"]]

    def _waiting(self) -> PythonSeats:
        if not self.fork["is_open"]:
            return self.seats
        if self._branch != self.fork["branches_begun"]:
            self._branch, self._branch_seats = self.fork["branches_begun"], self.seats.forked(self.states[BRANCH:][:1])
            self._history.forget_from(self.state["seen_hands"])
        return self._branch_seats

    def _make_room(self) -> None:
        super()._make_room()
        if self.fork["written"] == len(self._forked):
            self._forked = np.concatenate([self._forked, np.zeros_like(self._forked)])


class TournamentForks(Forks):
    """Forks every decision of the lineup's last bot over the menu, each to the end of the hand.

    A branch's `prize` is that of the chip model, in which the bot's chips count `skill` times over at the first level.
    A tournament stops once that bot is out, and only its standings are kept. A learner gives its share of `straying`.
    """

    def __init__(self, setup: Setup, numbers: range, skill: float, straying: float | None = None) -> None:
        super().__init__(setup, numbers, _USUAL_DECISIONS * len(numbers))
        self.fork["is_learning"], self.fork["straying"] = straying is not None, straying or 0
        blinds = setup.levels["big_blind"]
        self._skills = 1 + (skill - 1) * np.minimum(blinds[0] / blinds, 1) ** _SKILL_FADES


class SituationForks(Forks):
    """Starts each of `numbers` from a copy of `situation`, a state that waits for a decision.

    The setup has a bot for each seat, and `holdings` a row of MAX_SEATS for each deal. Each of up to MENU_SIZE legal
    `choices`, and the bot's own, is played to the end of the tournament: `prize` is the real one, less its luck. With
    no choices, the bot is only asked for its own. `history` holds the situation's transcript.
    """

    def __init__(
        self,
        setup: Setup,
        numbers: range,
        situation: np.void,
        history: History,
        holdings: NDArray[np.int64],
        choices: Sequence[int],
    ) -> None:
        super().__init__(setup, numbers, len(numbers) + 1)
        self._past, self._deals = history, np.ascontiguousarray(holdings, dtype=np.int64)
        self.states[SITUATION] = situation
        start, table = self.states[SITUATION], self.states[SITUATION]["spot"]["table"]
        start["settings"], table["prizes"] = self.state["settings"], self.state["spot"]["table"]["prizes"]
        start["settings"]["chips"] = table["players"]["stack_before"][: setup.seats].sum()
        start["written"], start["bot"], start["studied"] = 0, np.arange(MAX_SEATS), 1 << table["to_act"]
        start["in_tournament"] = True
        if not setup.runs_python:
            start["seen_hands"] = start["seen_actions"] = 0
        self.fork["is_situation"], self.fork["first_deal"] = True, numbers.start
        self.fork["choices"][: len(choices)], self.fork["choice_count"] = choices, len(choices)
        self.fork["are_forgetful"] = not any(bot.remembers for bot in setup.bots)

    def _start_tournament(self) -> None:
        super()._start_tournament()
        self._history.hands, self._history.actions = self._past.hands.copy(), self._past.actions.copy()
