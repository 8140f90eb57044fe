"""A tournament as a spectator sees it."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from holdem_lab.cards.deck import BOARD_SIZE, board_text
from holdem_lab.cards.holdings import HOLDING_NAMES
from holdem_lab.game.betting import ACTIONS
from holdem_lab.game.table import MAX_SEATS, STREETS

SEEN_ACTION = np.dtype([(name, np.int32) for name in ("hand", "street", "seat", "action", "amount", "to_call", "pot")])
SEEN_HAND = np.dtype(
    [
        *((name, np.int32) for name in ("button", "small_blind", "big_blind", "ante", "pot")),
        ("board", np.int32, BOARD_SIZE),
        *((name, np.int32, MAX_SEATS) for name in ("stacks_before", "stacks_after", "won", "shown")),
    ]
)
_USUAL_HANDS, _USUAL_ACTIONS = 64, 512


class Question(NamedTuple):
    """What the engine tells Python of a decision, besides the spot."""

    seat: int
    to_call: int
    can_raise: bool
    min_raise_to: int
    max_raise_to: int
    holding: int
    key: int  # of its random stream
    hand: int
    seen_actions: int


class Action(NamedTuple):
    """One decision. `amount` is the player's total for the street after it; `to_call` and `pot` are from before."""

    street: str
    seat: int
    bot: str
    action: str
    amount: int
    to_call: int
    pot: int


class PastHand(NamedTuple):
    """A finished hand. The last four fields have an entry for each seat; `shown` is None unless it showed down."""

    hand: int
    button: int
    small_blind: int
    big_blind: int
    ante: int
    board: str
    pot: int
    actions: tuple[Action, ...]
    stacks_before: tuple[int, ...]
    stacks_after: tuple[int, ...]
    won: tuple[int, ...]
    shown: tuple[str | None, ...]


class History:
    """One tournament's public rows. The engine only adds to them, and they become objects only if a bot reads them."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.hands, self.actions = np.zeros(_USUAL_HANDS, SEEN_HAND), np.zeros(_USUAL_ACTIONS, SEEN_ACTION)
        self._past_hands: list[PastHand] = []
        self._made: dict[tuple[int, ...], Action] = {}

    def make_room(self, seen_hands: int, seen_actions: int) -> None:
        """For at least one more row of each kind."""
        if seen_hands >= len(self.hands):
            self.hands = np.concatenate([self.hands, np.zeros(seen_hands + 1, SEEN_HAND)])
        if seen_actions >= len(self.actions):
            self.actions = np.concatenate([self.actions, np.zeros(seen_actions + 1, SEEN_ACTION)])

    def forget_from(self, hand: int) -> None:
        """The engine is about to write other rows from this hand on."""
        del self._past_hands[hand:]
        self._made = {}

    def actions_of(self, hand: int, seen_actions: int) -> tuple[Action, ...]:
        """Those of a hand that are among the tournament's first `seen_actions`."""
        hands = self.actions["hand"]
        return self.actions_between(
            bisect_left(hands, hand, hi=seen_actions), bisect_right(hands, hand, hi=seen_actions)
        )

    def actions_between(self, start: int, stop: int) -> tuple[Action, ...]:
        return tuple([self._made.get(row) or self._action(row) for row in self.actions[start:stop].tolist()])

    def _action(self, row: tuple[int, ...]) -> Action:
        """Remembered, as each view of a hand lists its actions again."""
        _, street, seat, action, amount, to_call, pot = row
        self._made[row] = made = Action(STREETS[street], seat, self.names[seat], ACTIONS[action], amount, to_call, pot)
        return made

    def hands_before(self, hand: int, seen_actions: int) -> tuple[PastHand, ...]:
        for number in range(len(self._past_hands), hand):
            button, small_blind, big_blind, ante, pot, cards, *by_seat = self.hands[number].item()
            before, after, won, holdings = (tuple(values[: len(self.names)].tolist()) for values in by_seat)
            board = board_text(cards.tolist())
            shown = tuple(HOLDING_NAMES[holding] if holding >= 0 else None for holding in holdings)
            actions = self.actions_of(number, seen_actions)
            past = PastHand(
                number, button, small_blind, big_blind, ante, board, pot, actions, before, after, won, shown
            )
            self._past_hands[number : number + 1] = [past]  # not appended: a guest's thread may be here too
        return tuple(self._past_hands[:hand])
