"""`evaluate`: the checked, public face of the evaluator."""

from collections.abc import Iterable
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import CARD_MASKS, DECK_SIZE, FULL_DECK, mask_of, parse_cards
from holdem_lab.cards.evaluator import CLASS_SHIFT, HALF_SHIFT, evaluate_masks
from holdem_lab.support.compiling.lanes import WIDTH
from holdem_lab.support.errors import InputError

CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "trips",
    "straight",
    "flush",
    "full house",
    "quads",
    "straight flush",
)
_HAND_SIZES = (5, 6, 7)


class HandValue(int):
    """The strength of a hand. Higher wins, and equal values tie. `HandValue(n)` names a value from an array."""

    @property
    def category(self) -> str:
        """One of high card, pair, two pair, trips, straight, flush, full house, quads and straight flush."""
        return CATEGORIES[int(category_numbers(np.uint32(self)))]

    def __repr__(self) -> str:
        return f"<{self.category}: {int(self)}>"


def category_numbers(values: Any) -> NDArray[np.uint32]:
    """Each value's index in CATEGORIES."""
    high = values >> HALF_SHIFT
    return (high >> CLASS_SHIFT) + (high != 0)


@overload
def evaluate(cards: NDArray[np.integer]) -> NDArray[np.uint32]: ...
@overload
def evaluate(cards: str | Iterable[str]) -> HandValue: ...
def evaluate(cards: Any) -> Any:
    """The value of the best five of 5, 6 or 7 cards.

    Text gives one `HandValue`. For bulk work, pass an integer array and get an array of values back: either a row of
    card numbers for each hand (`4 * rank + suit`, from 0 for 2c to 51 for As), or one mask for each hand (bit
    `16 * suit + rank`). The suits run c, d, h, s.

    >>> evaluate("As5d2c3d4hKs9c").category
    'straight'
    >>> evaluate("AsAd7c5h2s") > evaluate("KsKdAcQhJs")
    True
    """
    if isinstance(cards, np.ndarray) and cards.dtype.kind not in "UO":
        return _evaluate_array(cards)
    parsed = parse_cards(cards)
    if len(parsed) not in _HAND_SIZES:
        raise InputError(f"a hand has 5, 6 or 7 cards, not {len(parsed)}")
    return HandValue(_values(np.array([mask_of(parsed)]), len(parsed))[0])


def _evaluate_array(cards: NDArray[Any]) -> NDArray[np.uint32]:
    if cards.dtype.kind not in "iu" or cards.ndim not in (1, 2):
        raise InputError("an array of hands must hold integers: a row of card numbers, or one mask, for each hand")
    if len(cards) == 0:
        return np.empty(0, dtype=np.uint32)
    if cards.ndim == 1:
        masks = np.ascontiguousarray(cards, dtype=np.int64)
        if np.bitwise_or.reduce(masks) & ~FULL_DECK:
            raise InputError("a mask sets a bit that is no card; a card's bit is 16 * suit + rank")
        size = int(np.bitwise_count(masks[0]))
    else:
        if cards.size and (cards.min() < 0 or cards.max() >= DECK_SIZE):
            raise InputError(f"card numbers run from 0 to {DECK_SIZE - 1}")
        masks, size = np.bitwise_or.reduce(CARD_MASKS[cards], axis=1), cards.shape[1]
    if size not in _HAND_SIZES:
        raise InputError(f"a hand has 5, 6 or 7 cards, not {size}; pass card numbers as a row for each hand")
    if (wrong := np.bitwise_count(masks) != size).any():
        raise InputError(f"hand {wrong.argmax()} does not hold {size} different cards")
    return _values(masks, size)


def _values(masks: NDArray[np.int64], size: int) -> NDArray[np.uint32]:
    count = len(masks)
    whole = count - count % WIDTH
    values = np.empty(whole + WIDTH, dtype=np.uint32)
    last = np.zeros(WIDTH, dtype=np.int64)
    last[: count - whole] = masks[whole:]
    evaluate_masks(masks[:whole], size, values[:whole])
    evaluate_masks(last, size, values[whole:])
    return values[:count]
