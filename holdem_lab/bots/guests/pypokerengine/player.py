"""A PyPokerEngine player in one of the lab's seats."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any, Self

import numpy as np

from holdem_lab.bots.guests.pypokerengine.lending import seeded_and_silent
from holdem_lab.bots.guests.pypokerengine.messages import Narrator
from holdem_lab.bots.player import Event, Player, Seating


class PyPokerEnginePlayer(Player):
    """The bot hears its messages in order, but only at its next turn, or when the tournament ends.

    It cannot tell the difference, and the global generators are then seeded once a decision, not once a message.
    """

    def __init__(self, make: Callable[[], Any]) -> None:
        self.make, self._seed = make, 0
        self._bot: Any = None
        self._unheard: list[Seating | Event] = []

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copied = type(self)(self.make)
        memo[id(self.make)] = self.make
        vars(copied).update(deepcopy(vars(self), memo))
        return copied

    def start(self, game: Seating) -> None:
        self._narrator, self._unheard = Narrator(game), [game]

    def observe(self, event: Event) -> None:
        self._unheard.append(event)

    def __call__(self, view: Any, rng: np.random.Generator) -> Any:
        """Whatever the bot returns, which should be (action, amount)."""
        self._seed = int(rng.bit_generator.random_raw())
        return seeded_and_silent(partial(self._answer, view), self._seed)

    def close(self) -> None:
        if self._unheard:
            seeded_and_silent(self._catch_up, self._seed + 1)

    def _answer(self, view: Any) -> Any:
        self._catch_up()
        match answer := self._bot.respond_to_ask(self._narrator.ask(view)):
            case ("raise", {"min": _, "max": _}):  # the offer, handed back with no size chosen
                return "raise", None
        return answer

    def _catch_up(self) -> None:
        """The bot hears every message, even if it fails at one."""
        failure = None
        if self._bot is None:
            bot = self.make()
            bot.set_uuid(self._narrator.uuid)
            self._bot = bot
        events, self._unheard = self._unheard, []
        for message in self._narrator.messages(events):
            try:
                self._bot.receive_notification(message)
            except (Exception, SystemExit) as error:
                failure = failure or error
        if failure:
            raise failure
