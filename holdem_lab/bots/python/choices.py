"""What a Python bot answers with."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.game import betting
from holdem_lab.game.table import MAX_CHIPS
from holdem_lab.support.errors import InputError, shown, whole_number

CHOICE_KINDS = ("fold", "call", "raise")  # a check is a call, and a bet a raise


@dataclass(frozen=True, repr=False)
class Choice:
    """`FOLD`, `CALL` (which checks when nothing is owed), or what `raise_to` returns.

    `action` is "fold", "call" or "raise". `amount` is the total to raise to, and 0 for the other two.
    """

    action: str
    amount: int = 0
    note: str = field(default="", compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.action != "raise":
            if self.action not in ("fold", "call") or self.amount:
                made = f"Choice({shown(self.action)}, {shown(self.amount)})"
                raise InputError(f"{made} is not a choice; use FOLD, CALL or raise_to(amount)")
        # The full check costs more than a simple bot does.
        elif type(self.amount) is not int or not 1 <= self.amount <= MAX_CHIPS:
            object.__setattr__(self, "amount", whole_number("raise_to", self.amount, 1, MAX_CHIPS))

    def because(self, note: object) -> "Choice":
        """The same choice with a note, which `run.actions` and the replay show. It never changes play.

        >>> CALL.because("priced in") == CALL
        True
        """
        return Choice(self.action, self.amount, note=str(note))

    def __repr__(self) -> str:
        return f"raise_to({self.amount})" if self.amount else self.action.upper()

    def __reduce__(self) -> str | tuple[Any, ...]:
        if self.note:
            return Choice.because, (choice_of(number_of(self)), self.note)
        # By name, so that `is FOLD` stays true in a copied bot and in another process.
        return (raise_to, (self.amount,)) if self.amount else repr(self)


FOLD = Choice("fold")
CALL = Choice("call")


def raise_to(amount: int) -> Choice:
    """Bets or raises, to a total of `amount` chips on this street: from `view.min_raise_to` to `view.max_raise_to`.

    >>> raise_to(60).amount
    60
    """
    return Choice("raise", amount)


def choice_of(number: int) -> Choice:
    """From the one number that the rules take a choice as."""
    return FOLD if number == betting.FOLD else CALL if number == betting.CALL else raise_to(number)


def kinds_of(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each such number, its index in CHOICE_KINDS."""
    return np.minimum(numbers, betting.CALL + 1) - betting.FOLD


def number_of(choice: Choice) -> int:
    return betting.FOLD if choice.action == "fold" else choice.amount
