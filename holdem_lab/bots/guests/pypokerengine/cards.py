"""Cards and showdowns as PyPokerEngine writes them."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from holdem_lab.cards.deck import ALL_RANKS, CARD_MASKS, CARD_NAMES, RANKS
from holdem_lab.cards.evaluator import HALF_SHIFT
from holdem_lab.cards.hand_value import category_numbers, evaluate
from holdem_lab.cards.holdings import HOLDING_COUNT

_STRENGTHS = (
    "HIGHCARD",
    "ONEPAIR",
    "TWOPAIR",
    "THREECARD",
    "STRAIGHT",
    "FLASH",
    "FULLHOUSE",
    "FOURCARD",
    "STRAIGHTFLASH",
)
_MASK_OF = dict(zip(CARD_NAMES, CARD_MASKS.tolist(), strict=True))
_SHOWDOWNS_KEPT = 64  # every guest at a table is told of the same one


class ShownHand(NamedTuple):
    """Ranks run from 2 to 14."""

    seat: int
    is_best: bool
    strength: str
    ranks: tuple[int, int]
    hole: tuple[int, int]

    def info(self) -> dict[str, Any]:
        return {
            "hand": {"strength": self.strength, "high": self.ranks[0], "low": self.ranks[1]},
            "hole": {"high": self.hole[0], "low": self.hole[1]},
        }


@lru_cache(maxsize=HOLDING_COUNT)
def suit_first(cards: str) -> tuple[str, ...]:
    """
    >>> suit_first("AsTd")
    ('SA', 'DT')
    """
    return tuple([cards[start + 1].upper() + cards[start] for start in range(0, len(cards), 2)])


@lru_cache(maxsize=_SHOWDOWNS_KEPT)
def showdown(board: str, shown: tuple[str | None, ...]) -> tuple[ShownHand, ...]:
    """Judged by the lab's evaluator, since PyPokerEngine's knows no wheel and no kickers on the board."""
    holdings = {seat: cards for seat, cards in enumerate(shown) if cards}
    values = evaluate(np.array([_mask(board + cards) for cards in holdings.values()])).tolist()
    hands = []
    for (seat, cards), value in zip(holdings.items(), values, strict=True):
        strength, hole = _STRENGTHS[category_numbers(value)], (RANKS.index(cards[0]) + 2, RANKS.index(cards[2]) + 2)
        ranks = hole if strength == "HIGHCARD" else _ranks(strength, value)
        hands.append(ShownHand(seat, value == max(values), strength, ranks, hole))
    return tuple(hands)


def _mask(cards: str) -> int:
    return sum(_MASK_OF[cards[start : start + 2]] for start in range(0, len(cards), 2))


def _ranks(strength: str, value: int) -> tuple[int, int]:
    """The one or two that name a hand. A straight goes by its lowest card."""
    made, kickers = value >> HALF_SHIFT & ALL_RANKS, value & ALL_RANKS
    if strength.startswith("STRAIGHT"):
        return made.bit_length(), 0
    second = {"TWOPAIR": made & -made, "FULLHOUSE": kickers}.get(strength)
    return made.bit_length() + 1, second.bit_length() + 1 if second else 0
