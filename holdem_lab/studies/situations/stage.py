"""`Stage`: a table that the engine's scripted hands bring to a decision, one move at a time."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from holdem_lab.bots.python.history import Action
from holdem_lab.engine import scripted
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.table import POSITIONS, Table
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.errors import InputError

Move = tuple[int, int, int]  # as in `scripted.MOVE`: the kind, the seat, and the choice or card


def new_script(stacks: Sequence[int], button: int, stakes: tuple[int, ...], **fields: Any) -> One:
    """With nobody's cards known."""
    script = np.zeros(1, dtype=scripted.SCRIPT)
    script["seats"], script["button"], script["stakes"] = len(stacks), button, stakes
    script["stacks"][0, : len(stacks)], script["holdings"] = stacks, UNKNOWN_HOLDING
    for name, value in fields.items():
        script[name] = value
    return script


class Stage(scripted.ScriptedTable):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(names)
        self.earlier: list[One] = []  # the state at each of `actions`

    @property
    def table(self) -> Table:
        return self.states[0]["spot"]["table"]

    @property
    def seat(self) -> int:
        """Of the player to act."""
        return int(self.table["to_act"])

    @property
    def actions(self) -> tuple[Action, ...]:
        """Those of the hand in play."""
        return self.history.actions_of(int(self.states[0]["seen_hands"]), int(self.states[0]["seen_actions"]))

    def order(self) -> list[int]:
        """The seats that were dealt in, as they act before the flop."""
        seats, last = int(self.table["seats"]), int(self.table["big_blind_seat"])
        around = ((last + 1 + offset) % seats for offset in range(seats))
        return [seat for seat in around if self.table["players"][seat]["stack_before"]]

    def position(self, seat: int) -> str:
        return POSITIONS[self.table["players"][seat]["position"]]

    def seats_called(self, position: str) -> list[int]:
        """There can be several in early position, and heads-up the button is the small blind."""
        special = {"UTG": self.order()[0], "SB": int(self.table["small_blind_seat"])}
        return [seat for seat in self.order() if position == self.position(seat) or special.get(position) == seat]

    def play_past_hand(self, script: One, moves: Sequence[Move]) -> None:
        self._play(self._following(script), moves)

    def begin(self, script: One) -> None:
        """Starts the hand in play."""
        script["stops"] = True
        self._play(self._following(script), [])

    def choose(self, choice: int) -> None:
        """For the player to act. An illegal choice is an error that gives the cause."""
        before = self.states.copy()
        self._carry_on([(scripted.CHOOSES, self.seat, choice)])
        self.earlier.append(before)

    def deal(self, cards: Sequence[int]) -> None:
        """The next street's."""
        self._carry_on([(scripted.DEALS_CARD, 0, card) for card in cards])

    def tried(self, choice: int) -> Action:
        """What a choice would turn out to be."""
        copy = deepcopy(self)
        copy.choose(choice)
        return copy.actions[-1]

    def _following(self, script: One) -> One:
        script["start"] = scripted.NEXT_HAND if self.states[0]["seen_hands"] else scripted.NEW_TABLE
        return script

    def _carry_on(self, moves: Sequence[Move]) -> None:
        script = np.zeros(1, dtype=scripted.SCRIPT)
        script["start"], script["stops"] = scripted.SAME_HAND, True
        self._play(script, moves)

    def _play(self, script: One, moves: Sequence[Move]) -> None:
        script["moves"], written = len(moves), np.array([(*move, 0) for move in moves], dtype=scripted.MOVE)
        if (verdict := self.play(script, written).verdicts[0])["fault"] != scripted.LEGAL:
            amounts = {name: f"{verdict[name]:,}" for name in ("top_bet", "least", "most")}
            actor = f"the {self.position(self.seat)}"
            raise InputError(scripted.CAUSES[verdict["fault"]].format(actor=actor, awaited="it stops short", **amounts))
