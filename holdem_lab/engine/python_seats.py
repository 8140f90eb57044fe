"""Asks Python bots for their choices, and checks what they answer."""

from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.choices import Choice, number_of
from holdem_lab.bots.legal import Legal, legal_choices, legal_text
from holdem_lab.bots.own_bots import PythonBot, failure_text
from holdem_lab.bots.strategy import Decision
from holdem_lab.bots.view import View
from holdem_lab.engine.addresses import PYTHON_BOT_STREAM, tournament_key
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.spectator import Spectator
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.streams import substream


class PythonSeats:
    """The Python bots of one batch."""

    def __init__(self, setup: Setup, states: NDArray[np.void]) -> None:
        state = states[0]
        self._setup, self._state, self._spectator = setup, state, Spectator(setup, state)
        self._spot, self._table, self._holdings = states["spot"], states["spot"]["table"], state["holding"]
        self._number, self._key = states["tournament"], states["decision_key"]
        self._tournament = -1
        self._seated: dict[int, tuple[PythonBot, np.random.Generator]] = {}

    def view(self, rows: Rows) -> View:
        """Of the seat that the engine waits for."""
        tournament = self._number.item()
        if tournament != self._tournament:
            self._tournament, self._seated = tournament, {}
        watched = self._spectator.catch_up(rows, tournament)
        legal = legal_choices(self._table)
        return View(watched, self._spot.tobytes(), legal, self._holdings.item(legal[0]), self._key.item())

    def decide(self, rows: Rows) -> Decision:
        """The legal choice of the seat that the engine waits for."""
        view = self.view(rows)
        seat, _, can_raise, least, most = legal = view._legal
        try:
            bot, rng = self._seated.get(seat) or self._sit_down(seat)
            choice = bot(view, rng)
        except (Exception, SystemExit) as error:
            raise self._fault(f"raised {failure_text(error)}", legal) from error
        if not isinstance(choice, Choice):
            raise self._fault(f"returned {shown(choice)}, which is not a choice", legal)
        if choice.amount and not (can_raise and least <= choice.amount <= most):
            raise self._fault(f"chose {choice!r}, which is not legal", legal)
        number = number_of(choice)
        return number, *view._grounds_for(number)

    def _sit_down(self, seat: int) -> tuple[PythonBot, np.random.Generator]:
        """A fresh copy and a generator of its own, so that nothing depends on which tournaments share a batch."""
        original = self._setup.entrants[self._state["entrant"][seat]].player
        assert callable(original)
        key = substream(substream(tournament_key(self._setup.seed, self._tournament), PYTHON_BOT_STREAM), seat)
        self._seated[seat] = deepcopy(original), np.random.Generator(np.random.PCG64(key % 2**64))
        return self._seated[seat]

    def _fault(self, what: str, legal: Legal) -> InputError:
        name = self._setup.entrants[self._state["entrant"][legal[0]]].name
        place = f"tournament {self._tournament}, hand {self._state['hand']}"
        return InputError(f"bot {name!r} in {place} {what}; the legal choices were {legal_text(legal)}")
