"""A tournament that waits for a person's choices."""

from typing import Any

import numpy as np

from holdem_lab.bots.lineup import refuse_shared_names
from holdem_lab.bots.policy import OpenSeat, Policy
from holdem_lab.bots.python.choices import Choice
from holdem_lab.bots.python.view import View
from holdem_lab.engine.batch import Batch
from holdem_lab.engine.rows import HAND, PLAYER_HAND, Rows
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.engine.step import record_hand
from holdem_lab.histories.records import HandRecord
from holdem_lab.runs.hand_records import records_of

PERSON = "you"


def live_setup(bots: tuple[Policy, ...], rules: object, seed: int) -> Setup:
    policies = (*bots, OpenSeat(PERSON))
    refuse_shared_names(policies)
    return checked_setup(policies, rules=rules, seed=seed, log="actions", pin_last=True)


class LiveTournament:
    """Call `play_on` and `choose` in turn, until there is no view."""

    def __init__(self, setup: Setup, number: int) -> None:
        self._batch, self.seat = Batch(setup, range(number, number + 1)), number % setup.seats

    def play_on(self) -> View | None:
        """Plays up to the person's next decision, or else to the end."""
        while self._batch.play():
            if (view := self._batch.seats.view()).seat == self.seat:
                return view
            self._batch.seats.ask_the_bot()
        return None

    def choose(self, view: View, choice: Choice) -> None:
        self._batch.seats.answer(view, choice)

    def names(self) -> dict[int, str]:
        return dict(enumerate(self._batch.seats.names()))

    def standings(self) -> list[Any]:
        """A row for each player who has finished."""
        return [row for row in self._batch.state["standings"].view(np.recarray) if row.place]

    def hands_from(self, first: int) -> list[HandRecord]:
        """With the hand in play, as far as it has gone."""
        standings, *by_hand = self._batch.rows()
        hands, players, actions = (rows[rows["hand"] >= first] for rows in by_hand)
        if self._batch.state["in_hand"]:
            state = self._batch.states.copy()[0]
            state["written"]["hands"], state["written"]["player_hands"] = len(hands), len(players)
            hands = np.append(hands, np.zeros(1, HAND))
            players = np.append(players, np.zeros(state["spot"]["table"]["dealt_in"], PLAYER_HAND))
            record_hand(state, Rows(standings, hands, players, actions))
        return list(records_of(Rows(standings, hands, players, actions), self._batch.setup.names))
