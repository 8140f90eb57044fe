"""A tournament that waits for a person's choices."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from holdem_lab.bots.lineup import refuse_shared_names
from holdem_lab.bots.policy import OpenSeat, Policy
from holdem_lab.bots.python.choices import Choice
from holdem_lab.bots.python.view import View
from holdem_lab.engine.driver import Tables
from holdem_lab.engine.frames import columns_in
from holdem_lab.engine.rows import HAND, PLAYER_HAND, Rows
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.engine.step import record_hand
from holdem_lab.histories.records import HandRecord
from holdem_lab.runs.hand_records import records_of
from holdem_lab.support.compiling.kernel import One

PERSON = "you"


def live_setup(bots: tuple[Policy, ...], rules: object, seed: int) -> Setup:
    policies = (*bots, OpenSeat(PERSON))
    refuse_shared_names(policies)
    return checked_setup(policies, rules=rules, seed=seed, log="actions", pin_last=True)


class LiveTournament:
    """Call `play_on` and `choose` in turn, until there is no view."""

    def __init__(self, setup: Setup, number: int) -> None:
        self._table, self.seat = Tables(setup, range(number, number + 1)), number % setup.seats
        (self._seats,) = self._table.seats

    def play_on(self) -> View | None:
        """Plays up to the person's next decision, or else to the end."""
        while self._table.questions():
            if (view := self._seats.view()).seat == self.seat:
                return view
            self._seats.ask_the_bot()
        return None

    def choose(self, view: View, choice: Choice) -> None:
        self._seats.answer(view, choice)

    def names(self) -> dict[int, str]:
        return dict(enumerate(self._seats.names()))

    def standings(self) -> list[Any]:
        return standings_so_far(self._table)

    def hands_from(self, first: int) -> list[HandRecord]:
        return hands_so_far(self._table.states, self._table.rows(), self._table.setup.names, first)


def standings_so_far(tables: Tables) -> list[Any]:
    """Of the first table: a row for each player who has finished, with the fields of a run's standings."""
    state, score = tables.states[0], tables.setup.score
    rows = state["standings"][: tables.setup.seats]
    has_finished = rows["hands_played"] == tables.setup.rules.max_hands if score.is_match else rows["place"] > 0
    columns = columns_in(rows[has_finished], luck=False, score=score)
    return list(np.rec.fromarrays(columns.values(), [(name, each.dtype) for name, each in columns.items()]))


def hands_so_far(states: One, rows: Rows, names: Sequence[str], first: int = 0) -> list[HandRecord]:
    """Of one table's tournament, from hand `first`, with the hand in play as far as it has gone."""
    hands, players, actions = (each[each["hand"] >= first] for each in rows[1:])
    if states[0]["in_hand"]:
        state = states.copy()[0]
        state["written"]["hands"], state["written"]["player_hands"] = len(hands), len(players)
        hands = np.append(hands, np.zeros(1, HAND))
        players = np.append(players, np.zeros(state["spot"]["table"]["dealt_in"], PLAYER_HAND))
        record_hand(state, Rows(rows.standings, hands, players, actions))
    return list(records_of(Rows(rows.standings, hands, players, actions), names))
