"""`Player`: plays one seat of one tournament from Python. How a bot is read, stored and tuned is for its `Policy`."""

from typing import Any, NamedTuple

import numpy as np

from holdem_lab.bots.python.choices import Choice
from holdem_lab.bots.python.history import Action, PastHand
from holdem_lab.game.rules import Rules


class Seating(NamedTuple):
    """What a player knows before the first hand."""

    rules: Rules
    names: tuple[str, ...]  # by seat
    seat: int
    tournament: int


class HandStart(NamedTuple):
    """`cards` are the player's own, and `stacks` are by seat, from before the blinds and antes."""

    hand: int
    cards: str
    stacks: tuple[int, ...]
    button: int
    small_blind: int
    big_blind: int
    ante: int


class Street(NamedTuple):
    """The flop, turn or river has been dealt. `board` is all of it so far."""

    street: str
    board: str


Event = HandStart | Action | Street | PastHand


class Player:
    """Each seat of each tournament gets a copy. A plain function of `(view, rng)` is a player that only acts.

    A fork copies a player that has started, and closes that copy too.
    """

    def start(self, game: Seating) -> None:
        """Before anything else."""

    def __call__(self, view: Any, rng: np.random.Generator) -> Choice:
        """Acts, given its `View`."""
        raise NotImplementedError

    def observe(self, event: Event) -> None:
        """Each hand's start, actions, streets and end, in order, up to the end of the hand that puts it out."""

    def close(self) -> None:
        """Once, however the work ends."""


def observes(player: object) -> bool:
    """The engine stops at every step only for those that do."""
    return isinstance(player, Player) and type(player).observe is not Player.observe
