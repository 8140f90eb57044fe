"""Every holding against every other on one board, by sorting them instead of comparing each pair."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, DECK_SIZE
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_COUNT, HOLDING_MASKS, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.support.compiling.kernel import Record, compiled, inlined
from holdem_lab.support.compiling.lanes import WIDTH

LIVE_HOLDINGS = comb(DECK_SIZE - BOARD_SIZE, 2)
OPPOSING_HOLDINGS = comb(DECK_SIZE - BOARD_SIZE - 2, 2)
PADDED_COUNT = -(-HOLDING_COUNT // WIDTH) * WIDTH
PADDED_MASKS = np.pad(HOLDING_MASKS, (0, PADDED_COUNT - HOLDING_COUNT))
UNSIGNED_CARDS = HOLDING_CARDS.astype(np.uint8)  # an unsigned index needs no test for wrapping round
_DIGIT_BITS = 8
_DIGITS = 1 << _DIGIT_BITS

SHOWDOWNS = np.dtype(
    [
        ("values", np.uint32, PADDED_COUNT),  # by holding; meaningless where it shares a card with the board
        ("order", np.uint16, HOLDING_COUNT),  # the live holdings, weakest first
        ("wins", np.int32, HOLDING_COUNT),  # how many opposing holdings each live holding beats
        ("losses", np.int32, HOLDING_COUNT),
        ("half_sorted", np.uint16, HOLDING_COUNT),
        ("places", np.uint32, _DIGITS),
        ("passed_with", np.int32, DECK_SIZE),
    ],
    align=True,
)
Showdowns = Record


def new_showdowns() -> Showdowns:
    return np.zeros(1, dtype=SHOWDOWNS)[0]


def by_starting_hand(counts: NDArray[np.integer]) -> NDArray[np.int64]:
    """Adds up counts whose last axis is the holding."""
    totals = np.zeros((*counts.shape[:-1], len(STARTING_HANDS)), dtype=np.int64)
    np.add.at(totals.T, STARTING_HAND_OF, counts.T[:HOLDING_COUNT].astype(np.int64))
    return totals


@inlined
def _sort_by_digit(showdowns: Showdowns, source: NDArray[np.uint16], target: NDArray[np.uint16], shift: int) -> None:
    values, places = showdowns["values"], showdowns["places"]
    places[:] = 0
    for place in range(LIVE_HOLDINGS):
        places[values[source[place]] >> shift & _DIGITS - 1] += 1
    before = 0
    for digit in range(_DIGITS):
        places[digit], before = before, before + places[digit]
    for place in range(LIVE_HOLDINGS):
        digit = values[source[place]] >> shift & _DIGITS - 1
        target[places[digit]] = source[place]
        places[digit] += 1


@compiled
def sort_holdings(showdowns: Showdowns, board: int) -> None:
    """Fills in `values` and `order` for a full board."""
    evaluate_sevens(PADDED_MASKS, board, showdowns["values"], HOLDING_COUNT)
    live = np.uint64(0)
    for holding in range(HOLDING_COUNT):
        showdowns["order"][live] = holding
        live += np.uint64(HOLDING_MASKS[holding] & board == 0)
    for shift in range(0, 32, 2 * _DIGIT_BITS):
        _sort_by_digit(showdowns, showdowns["order"], showdowns["half_sorted"], shift)
        _sort_by_digit(showdowns, showdowns["half_sorted"], showdowns["order"], shift + _DIGIT_BITS)


@inlined
def end_of_tie(showdowns: Showdowns, start: int) -> int:
    """The first place in `order` that beats the holding at `start`."""
    values, order = showdowns["values"], showdowns["order"]
    end = start + 1
    while end < LIVE_HOLDINGS and values[order[end]] == values[order[start]]:
        end += 1
    return end


@compiled
def count_showdowns(showdowns: Showdowns, board: int) -> None:
    """Also fills in `wins` and `losses`. A holding beats all that sort below it, less those that use its cards."""
    sort_holdings(showdowns, board)
    passed_with = showdowns["passed_with"]
    passed_with[:] = 0
    start = 0
    while start < LIVE_HOLDINGS:
        end = end_of_tie(showdowns, start)
        tied = showdowns["order"][start:end]
        for holding in tied:
            high, low = UNSIGNED_CARDS[holding, 0], UNSIGNED_CARDS[holding, 1]
            showdowns["wins"][holding] = start - passed_with[high] - passed_with[low]
        for holding in tied:
            passed_with[UNSIGNED_CARDS[holding, 0]] += 1
            passed_with[UNSIGNED_CARDS[holding, 1]] += 1
        for holding in tied:
            high, low = UNSIGNED_CARDS[holding, 0], UNSIGNED_CARDS[holding, 1]
            # The holding itself was taken off once for each of its cards.
            showdowns["losses"][holding] = OPPOSING_HOLDINGS - (end - passed_with[high] - passed_with[low] + 1)
        start = end
