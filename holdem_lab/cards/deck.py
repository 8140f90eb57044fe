"""The 52 cards as numbers, masks and text.

A card is `4 * rank + suit`. A set of cards is a 64-bit mask with 16 bits for each suit and one bit for each rank, which
is what the evaluator reads.
"""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from holdem_lab.support.errors import InputError, shown

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK_SIZE = 52
BOARD_SIZE = 5
SUIT_BITS = 16
ALL_RANKS = (1 << len(RANKS)) - 1
UNKNOWN_CARD = -1

CARD_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_MASKS = np.array([1 << (SUIT_BITS * (card % 4) + card // 4) for card in range(DECK_SIZE)], dtype=np.int64)
FULL_DECK = int(CARD_MASKS.sum())

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,]+")
_CARD_BY_NAME = {name.lower(): card for card, name in enumerate(CARD_NAMES)}


def plain_spelling(text: str) -> str:
    """`text` in lower case, with letters for suit symbols."""
    return unicodedata.normalize("NFKC", text).translate(_SUIT_SYMBOLS).lower()


def parse_cards(cards: str | Iterable[str], allow_unknown: bool = False) -> list[int]:
    """Cards as people type them: `AhKh`, `ah kh`, `10♠, A♥` or a list. With `allow_unknown`, `??` is a card too."""
    try:
        text = cards if isinstance(cards, str) else " ".join(cards)
    except TypeError:
        raise InputError(f'cards must be text such as "AhKh", not {shown(cards)}') from None
    letters = _SEPARATORS.sub("", plain_spelling(text)).replace("10", "t")
    parsed = []
    for start in range(0, len(letters), 2):
        name = letters[start : start + 2]
        if name in _CARD_BY_NAME:
            parsed.append(_CARD_BY_NAME[name])
        elif allow_unknown and name == "??":
            parsed.append(UNKNOWN_CARD)
        else:
            raise InputError(f"{shown(name)} in {shown(text)} is not a card; write a rank and a suit, such as Ah or Tc")
    return parsed


def mask_of(cards: Iterable[int]) -> int:
    """The mask of distinct, known cards."""
    mask = 0
    for card in cards:
        if mask & int(CARD_MASKS[card]):
            raise InputError(f"{CARD_NAMES[card]} appears twice; the deck has one of each card")
        mask |= int(CARD_MASKS[card])
    return mask


def cards_in(mask: int) -> list[int]:
    """The cards of a mask, highest first."""
    return np.flatnonzero(CARD_MASKS & mask)[::-1].tolist()


def card_text(cards: Iterable[int]) -> str:
    return "".join("??" if card == UNKNOWN_CARD else CARD_NAMES[card] for card in cards)


def board_text(cards: Iterable[int]) -> str:
    """A board that is padded with UNKNOWN_CARD, as far as it was dealt."""
    return card_text(card for card in cards if card != UNKNOWN_CARD)
