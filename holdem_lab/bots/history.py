"""A tournament as a spectator sees it."""

from typing import NamedTuple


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
