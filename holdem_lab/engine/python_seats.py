"""Asks Python bots for their choices, and checks what they answer."""

from copy import deepcopy
from functools import cached_property

import numpy as np

from holdem_lab.bots.python.adviser import Adviser
from holdem_lab.bots.python.choices import Choice, number_of
from holdem_lab.bots.python.files import PythonBot, failure_text
from holdem_lab.bots.python.history import History, Question
from holdem_lab.bots.python.view import View, Watched
from holdem_lab.engine.addresses import PYTHON_BOT_STREAM, tournament_key
from holdem_lab.engine.setup import Setup
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.compiling.streams import substream
from holdem_lab.support.errors import InputError, shown


class PythonSeats:
    """The seats of one table that Python answers for."""

    def __init__(self, setup: Setup, states: One, adviser: Adviser | None = None) -> None:
        self._setup, self._state, self._shared_adviser = setup, states[0], adviser
        self._original: PythonSeats | None = None
        self._spot, self._question, self._answer = states["spot"], states["question"], states["answer"]

    @cached_property
    def _adviser(self) -> Adviser:
        return self._shared_adviser or Adviser(self._setup.charts, self._setup.release)

    def start_tournament(self) -> History:
        """Gives the history for the engine to write in."""
        self._tournament = int(self._state["tournament"])
        self._watched = Watched(History(self.names()), self._tournament, self._setup.rules, self._adviser)
        self._players: dict[int, tuple[PythonBot, np.random.Generator]] = {}
        return self._watched.history

    def forked(self, states: One) -> "PythonSeats":
        """For a copy of the table. Its bots are copied too, with their memories and generators, once they are asked."""
        copy = PythonSeats(self._setup, states)
        copy._tournament, copy._watched, copy._players, copy._original = self._tournament, self._watched, {}, self
        return copy

    def names(self) -> tuple[str, ...]:
        """Who sits in each seat of the latest tournament."""
        return tuple(self._setup.bots[number].name for number in self._state["bot"][: self._setup.seats])

    def view(self) -> View:
        """Of the seat that the engine waits for."""
        return View(self._watched, self._spot.tobytes(), Question._make(self._question.item()))

    def ask_the_bot(self) -> None:
        view = self.view()
        try:
            bot, rng = self._players.get(view.seat) or self._sit_down(view.seat)
            choice = bot(view, rng)
        except (Exception, SystemExit) as error:
            raise self._fault(f"raised {failure_text(error)}", view) from error
        self.answer(view, choice)

    def answer(self, view: View, choice: object) -> None:
        if not isinstance(choice, Choice):
            raise self._fault(f"returned {shown(choice)}, which is not a choice", view)
        if choice.amount and not (view.can_raise and view.min_raise_to <= choice.amount <= view.max_raise_to):
            raise self._fault(f"chose {choice!r}, which is not legal", view)
        number = number_of(choice)
        self._answer[0] = (number, *view._grounds_for(number), True, False)

    def _sit_down(self, seat: int) -> tuple[PythonBot, np.random.Generator]:
        """A fresh copy and a generator of its own, so that nothing depends on which tournaments share a batch."""
        if self._original and seat in self._original._players:
            self._players[seat] = deepcopy(self._original._players[seat])
            return self._players[seat]
        seed = int(self._state["settings"]["seed"])
        key = substream(substream(tournament_key(seed, self._tournament), PYTHON_BOT_STREAM), seat)
        player = self._setup.bots[self._state["bot"][seat]].player()
        self._players[seat] = player, np.random.Generator(np.random.PCG64(key % 2**64))
        return self._players[seat]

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
