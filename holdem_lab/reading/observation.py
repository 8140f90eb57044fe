"""The observation of a learning agent: the features of a decision, then its own cards and the board.

Environments, batched bots, `view.observation()` and `run.decisions()` all have it written here.
"""

import math

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_NAMES, DECK_SIZE, UNKNOWN_CARD
from holdem_lab.cards.holdings import HOLDING_CARDS
from holdem_lab.game.menu import MENU_SIZE, fill_menu, is_offered
from holdem_lab.reading.features import FEATURES, Features, observe, usual_equity
from holdem_lab.reading.reader import Reader
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import Record, compiled, shared_loop

# These take rollouts, or scoring every holding on the board.
EQUITY_FEATURES = ("equity", "edge", "equity_to_spare", "equity_cubed", "strength", "strength_4", "strength_16", "draw")
_CARDS = (*(f"hole_{card}" for card in CARD_NAMES), *(f"board_{card}" for card in CARD_NAMES))
_CHEAP = np.flatnonzero([name not in EQUITY_FEATURES for name in FEATURES])
_FEATURE_COUNT, _CHEAP_COUNT = len(FEATURES), len(_CHEAP)


def observation_names(equity: bool = True) -> tuple[str, ...]:
    """The entries of an observation, in order. Without `equity`, the eight that cost most are left out."""
    return (*(name for name in FEATURES if equity or name not in EQUITY_FEATURES), *_CARDS)


@shared_loop
def write_observation(
    spot: Spot, thinking: Record, reader: Reader, holding: int, key: int, with_equity: bool, observation: Features
) -> float:
    """Of the player to act. It gives the equity, or NaN without.

    `reader` is the default profile's and `key` the decision's own, so that whoever asks gets the same numbers.
    """
    equity = usual_equity(spot, thinking["mind"], reader, holding, key) if with_equity else math.nan
    observe(spot, thinking, holding, equity, observation)
    for index in range(0 if with_equity else _CHEAP_COUNT):
        observation[index] = observation[_CHEAP[index]]
    start = _FEATURE_COUNT if with_equity else _CHEAP_COUNT
    cards = observation[start:]
    for index in range(2 * DECK_SIZE):
        cards[index] = 0
    cards[HOLDING_CARDS[holding, 0]] = cards[HOLDING_CARDS[holding, 1]] = 1
    for index in range(BOARD_SIZE):
        card = spot["table"]["board_cards"][index]
        if card != UNKNOWN_CARD:
            cards[DECK_SIZE + card] = 1
    return equity


@compiled
def write_mask(spot: Spot, menu: NDArray[np.int64], mask: NDArray[np.bool_]) -> None:
    """Fills `menu` with each item's choice, and `mask` with whether it is offered."""
    fill_menu(spot["table"], menu)
    for item in range(MENU_SIZE):
        mask[item] = is_offered(menu, item)
