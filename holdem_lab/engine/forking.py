"""Drives forks: through whole tournaments, or from one situation on many deals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.history import History
from holdem_lab.engine.batch import Batch
from holdem_lab.engine.equipment import game_of_any_bots
from holdem_lab.engine.forks import BRANCH, FORK, FORKED, REAL, SITUATION, explore
from holdem_lab.engine.many.desk import MOST_TABLES, Desk
from holdem_lab.engine.many.fork_loop import explore_tables
from holdem_lab.engine.many.slips import OVER
from holdem_lab.engine.python_seats import PythonSeats
from holdem_lab.engine.setup import Setup
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.parallel.workers import stop_if_abandoned

_USUAL_DECISIONS = 64  # of a studied seat in a tournament; there is room for more when needed
_ROWS_FOR_A_COPY = 16
# A better player's edge shrinks as the blinds rise: to under a third, once they are sixteen times as high.
_SKILL_FADES = 0.45


class Forks(Batch):
    """The setup must log only standings."""

    TABLES = 3

    def __init__(self, setup: Setup, numbers: range, room: int) -> None:
        super().__init__(setup, numbers)
        self._game, self._numbers = game_of_any_bots(setup), numbers
        self._forks, self._forked = np.zeros(1, dtype=FORK), np.zeros(room, dtype=FORKED)
        self.fork, self._branch, self._branch_seats = self._forks[0], 0, self.seats
        self._skills, self._deals = np.ones(1), np.zeros((0, MAX_SEATS), dtype=np.int64)

    def advance(self, steps: int) -> int:
        logs = *self._buffers, self._history.hands, self._history.actions
        forks = self._forks, self._forked, self._skills, self._deals
        return call_in_turn(explore, self.states, self._scratch, self._game, logs, forks, steps)

    def forked(self) -> NDArray[np.void]:
        """Plays to the end, and gives a FORKED row for each decision."""
        if self.setup.is_batched and not any(bot.needs_a_view for bot in self.setup.bots):
            return self._forked_side_by_side()
        self.play_to_the_end()
        return self._forked[: self.fork["written"]]

    def _forked_side_by_side(self) -> NDArray[np.void]:
        """Copies of this table share out the tournaments, so that a batched bot is called on all of them at once."""
        count = min(len(self._numbers), MOST_TABLES)
        played_before = np.linspace(0, len(self._numbers), count + 1, dtype=np.int64)
        states, forks, desk = np.tile(self.states, (count, 1)), self._forks.repeat(count), Desk(self.setup, count)
        real, settings = states[:, REAL], states["settings"]
        real["tournament"], real["written"]["standings"] = self._numbers.start + played_before[:-1], played_before[:-1]
        settings["stop"], settings["is_watched"] = self._numbers.start + played_before[1:, None], False
        states["seen_hands"] = states["seen_actions"] = 0
        forked = np.zeros((count, _ROWS_FOR_A_COPY), dtype=FORKED)
        logs, parts = (*self._buffers, self._history.hands, self._history.actions), []
        arrays, steps = (forks, forked, self._skills, self._deals), self._steps // count + 1
        while (desk.status != OVER).any():
            call_in_turn(explore_tables, states, self._scratch, self._game, logs, arrays, desk.arrays, steps)
            desk.ask_the_batched_bots()
            if len(full := np.flatnonzero(forks["written"] == _ROWS_FOR_A_COPY)):
                parts.append(forked[full].ravel())
                forks["written"][full] = 0
            stop_if_abandoned()
        self.state["written"]["standings"] = len(self._numbers) * (not self.fork["is_situation"])
        rows = np.concatenate([*parts, forked[np.arange(_ROWS_FOR_A_COPY) < forks["written"][:, None]]])
        return rows.take(rows["tournament"].argsort(kind="stable"))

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
        self._scratch["thinking"]["mind"]["memory"]["is_long"][BRANCH] = True  # the branches are dealt the same hands
        self._past, self._deals = history, np.ascontiguousarray(holdings, dtype=np.int64)
        self.states[SITUATION] = situation
        start, table = self.states[SITUATION], self.states[SITUATION]["spot"]["table"]
        start["settings"], table["prizes"] = self.state["settings"], self.state["spot"]["table"]["prizes"]
        start["settings"]["chips"] = table["players"]["stack_before"][: setup.seats].sum()
        start["written"], start["bot"], start["studied"] = 0, np.arange(MAX_SEATS), 1 << table["to_act"]
        start["in_tournament"], start["ignored"] = True, ~start["studied"]
        if not setup.runs_python:
            start["seen_hands"] = start["seen_actions"] = 0
        self.fork["is_situation"], self.fork["first_deal"] = True, numbers.start
        self.fork["choices"][: len(choices)], self.fork["choice_count"] = choices, len(choices)
        self.fork["are_forgetful"] = not any(bot.remembers for bot in setup.bots)

    def _start_tournament(self) -> None:
        super()._start_tournament()
        self._history.hands, self._history.actions = self._past.hands.copy(), self._past.actions.copy()
