"""Asks Python bots for their choices, and checks what they answer."""

from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.adviser import Adviser
from holdem_lab.bots.python.choices import Choice, number_of
from holdem_lab.bots.python.files import PythonBot, failure_text
from holdem_lab.bots.python.history import History
from holdem_lab.bots.python.view import View, Watched
from holdem_lab.bots.strategy import Decision
from holdem_lab.engine.addresses import PYTHON_BOT_STREAM, tournament_key
from holdem_lab.engine.rows import LOG_ACTIONS, LOG_LEVELS, Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.spectator import BOOKMARK, NO_ROOM, catch_up
from holdem_lab.support.compiling.streams import substream
from holdem_lab.support.errors import InputError, shown


class PythonSeats:
    """The Python bots of one batch."""

    def __init__(self, setup: Setup, states: NDArray[np.void]) -> None:
        self._setup, self._states, self._state = setup, states, states[0]
        self._spot, self._number = states["spot"], states["tournament"]
        self._adviser, self._bookmark = Adviser(setup.charts), np.zeros(1, dtype=BOOKMARK)
        self._bookmark["log"], states["settings"]["log"] = LOG_LEVELS.index(setup.log), LOG_ACTIONS
        self._tournament = -1

    def view(self, rows: Rows) -> View:
        """Of the seat that the engine waits for."""
        if self._number.item() != self._tournament:
            self._start_tournament()
        seen = self._watched.history
        glance = catch_up(
            self._states, self._bookmark, rows.hands, rows.player_hands, rows.actions, seen.hands, seen.actions
        )
        if glance[0] == NO_ROOM:
            seen.make_room(*glance[-2:])
            return self.view(rows)
        return View(self._watched, self._spot.tobytes(), glance)

    def decide(self, rows: Rows) -> Decision:
        """The legal choice of the seat that the engine waits for."""
        view = self.view(rows)
        try:
            bot, rng = self._seated.get(view.seat) or self._sit_down(view.seat)
            choice = bot(view, rng)
        except (Exception, SystemExit) as error:
            raise self._fault(f"raised {failure_text(error)}", view) from error
        if not isinstance(choice, Choice):
            raise self._fault(f"returned {shown(choice)}, which is not a choice", view)
        if choice.amount and not (view.can_raise and view.min_raise_to <= choice.amount <= view.max_raise_to):
            raise self._fault(f"chose {choice!r}, which is not legal", view)
        number = number_of(choice)
        return number, *view._grounds_for(number)

    def names(self) -> tuple[str, ...]:
        """Who sits in each seat of the latest tournament."""
        return tuple(self._setup.entrants[number].name for number in self._state["entrant"][: self._setup.seats])

    def _start_tournament(self) -> None:
        self._tournament = self._number.item()
        self._watched = Watched(History(self.names()), self._setup.rules, self._adviser)
        self._bookmark["seen_hands"] = self._bookmark["seen_actions"] = 0
        self._seated: dict[int, tuple[PythonBot, np.random.Generator]] = {}

    def _sit_down(self, seat: int) -> tuple[PythonBot, np.random.Generator]:
        """A fresh copy and a generator of its own, so that nothing depends on which tournaments share a batch."""
        original = self._setup.entrants[self._state["entrant"][seat]].player
        assert callable(original)
        key = substream(substream(tournament_key(self._setup.seed, self._tournament), PYTHON_BOT_STREAM), seat)
        self._seated[seat] = deepcopy(original), np.random.Generator(np.random.PCG64(key % 2**64))
        return self._seated[seat]

    def _fault(self, what: str, view: View) -> InputError:
        place = f"tournament {self._tournament}, hand {view.hand}"
        return InputError(
            f"bot {view.names[view.seat]!r} in {place} {what}; the legal choices were {_legal_text(view)}"
        )


def _legal_text(view: View) -> str:
    call = f"CALL (for {view.to_call})" if view.to_call else "CALL (a check)"
    if not view.can_raise:
        return f"FOLD and {call}"
    least, most = view.min_raise_to, view.max_raise_to
    return f"FOLD, {call} and raise_to({least})" + (f" up to raise_to({most})" if most > least else "")
