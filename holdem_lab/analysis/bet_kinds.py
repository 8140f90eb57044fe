"""Tells a bluff from a semi-bluff and a made hand, by the cards alone."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, CARD_NAMES
from holdem_lab.cards.hand_value import category_numbers, evaluate
from holdem_lab.cards.holdings import HOLDING_MASKS, HOLDING_NAMES
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, FLOP, STREETS
from holdem_lab.reading.draws import has_draw
from holdem_lab.support.compiling.kernel import kernel

KINDS = pd.CategoricalDtype(["bluff", "semi-bluff", "made hand"], ordered=True)
_UNKNOWN, _BLUFF, _SEMI_BLUFF, _MADE_HAND = range(-1, len(KINDS.categories))

# A card's mask by its two letters, read as one number. Anything else, such as "??", has no bit.
_MASK_OF_LETTERS = np.zeros(2**16, dtype=np.int64)
_MASK_OF_LETTERS[np.array(CARD_NAMES, dtype="S2").view(np.uint16)] = CARD_MASKS


def bet_kinds(cards: pd.Series, final_boards: pd.Series, streets: pd.Series) -> pd.Categorical:
    """What each bettor held on that street; missing where a card is unknown."""
    holdings = pd.Categorical(cards, categories=HOLDING_NAMES).codes
    letters = final_boards.to_numpy(f"S{2 * BOARD_SIZE}").view(np.uint16).reshape(-1, BOARD_SIZE)
    kinds = np.full(len(holdings), _UNKNOWN)
    for street, size in zip(STREETS[FLOP:], BOARD_CARDS_BY_STREET[FLOP:], strict=True):
        seen = np.bitwise_or.reduce(_MASK_OF_LETTERS[letters[:, :size]], axis=1)
        rows = (streets == street).to_numpy() & (holdings >= 0) & (np.bitwise_count(seen) == size)
        holes, boards = HOLDING_MASKS[holdings[rows]], seen[rows]
        draws = np.empty(len(holes), dtype=np.bool_)
        _find_draws(holes, boards, draws)
        is_made = category_numbers(evaluate(holes | boards)) > 0
        kinds[rows] = np.select([is_made, draws], [_MADE_HAND, _SEMI_BLUFF], _BLUFF)
    return pd.Categorical.from_codes(kinds, dtype=KINDS)


@kernel
def _find_draws(holes: NDArray[np.int64], boards: NDArray[np.int64], draws: NDArray[np.bool_]) -> None:
    for row in range(len(holes)):
        draws[row] = has_draw(holes[row], boards[row])
