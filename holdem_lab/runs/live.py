"""A tournament that waits for a person's choices."""

import numpy as np
import pandas as pd

from holdem_lab.bots.lineup import Entrant, refuse_shared_names
from holdem_lab.bots.python.choices import Choice, number_of
from holdem_lab.bots.python.view import View
from holdem_lab.bots.strategy import NO_REASON
from holdem_lab.cards.deck import board_text
from holdem_lab.cards.holdings import HOLDING_NAMES
from holdem_lab.engine.batch import Batch
from holdem_lab.engine.frames import columns_of, frames_of
from holdem_lab.engine.python_seats import PythonSeats
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.game.table import POSITIONS
from holdem_lab.runs.hand_records import (
    ActionRecord,
    HandRecord,
    PlayerRecord,
    in_dealing_order,
    plain_rows,
    records_in,
)

PERSON = "you"


def _person(view: View, rng: np.random.Generator) -> Choice:
    raise AssertionError("a person's choices come through LiveTournament.choose")


def live_setup(bots: tuple[Entrant, ...], rules: object, seed: int) -> Setup:
    entrants = (*bots, Entrant(PERSON, _person))
    refuse_shared_names(entrants)
    return checked_setup(entrants, rules=rules, seed=seed, log="actions", pin_last=True)


class LiveTournament:
    """Call `play_on` and `choose` in turn, until there is no view."""

    def __init__(self, setup: Setup, number: int) -> None:
        self._setup, self._batch = setup, Batch(setup, range(number, number + 1))
        self._seats = PythonSeats(setup, self._batch.states)
        self._table = self._batch.state["spot"]["table"]
        self.seat = number % setup.seats

    def play_on(self) -> View | None:
        """Plays up to the person's next decision, or else to the end."""
        while self._batch.play():
            if self._table["to_act"] == self.seat:
                return self._seats.view(self._batch.rows())
            self._batch.answer(*self._seats.decide(self._batch.rows()))
        return None

    def choose(self, choice: Choice) -> None:
        """Takes a choice that the view allows."""
        self._batch.answer(number_of(choice), np.nan, NO_REASON)

    def names(self) -> dict[int, str]:
        return dict(enumerate(self._seats.names()))

    def places(self) -> dict[int, int]:
        """Of the players who have finished."""
        places = self._batch.state["standings"]["place"].tolist()
        return {seat: place for seat, place in enumerate(places) if place}

    def standings(self) -> pd.DataFrame:
        return self._frames(self._batch.rows())["standings"]

    def hands_from(self, first: int) -> list[HandRecord]:
        """With the hand in play, as far as it has gone."""
        standings, *by_hand = self._batch.rows()
        frames = self._frames(Rows(standings, *(rows[rows["hand"] >= first] for rows in by_hand)))
        records = list(records_in([frames["hands"]], [frames["player_hands"]], [frames["actions"]]))
        if self._batch.state["in_hand"]:
            records.append(self._hand_in_play(frames["actions"]))
        return records

    def _frames(self, rows: Rows) -> dict[str, pd.DataFrame]:
        return frames_of([columns_of(rows, "actions", luck=False)], self._setup.names)

    def _hand_in_play(self, actions: pd.DataFrame) -> HandRecord:
        state, table, names = self._batch.state, self._table, self.names()
        seated = table["players"][["position", "stack_before", "ante"]].tolist()
        players = [
            PlayerRecord(seat, names[seat], POSITIONS[position], HOLDING_NAMES[state["holding"][seat]], stack, ante)
            for seat, (position, stack, ante) in enumerate(seated)
            if stack
        ]
        own_actions = plain_rows([actions[actions["hand"] == state["hand"]]], ActionRecord._fields)
        return HandRecord(
            in_dealing_order(players, table["button"]),
            [ActionRecord(*row) for row in own_actions],
            **{name: state[name].item() for name in ("tournament", "hand", "level")},
            **{name: table[name].item() for name in ("small_blind", "big_blind", "ante", "button", "pot")},
            dead_antes=self._setup.rules.big_blind_ante,
            board=board_text(table["board_cards"].tolist()),
        )
