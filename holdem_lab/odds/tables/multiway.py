"""Every holding's equity against several random hands, by sampling the opponents on every distinct board.

The boards are swept, not drawn, so they add no error. Each deal of opponents then serves all the holdings that it
leaves in the deck, sixteen at a time.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_SIZE
from holdem_lab.cards.evaluator import HALF_SHIFT, evaluate_suits, with_cards
from holdem_lab.cards.holdings import HOLDING_OF
from holdem_lab.odds.boards import Boards
from holdem_lab.odds.rollouts import WHOLE_POT
from holdem_lab.odds.showdowns import PADDED_COUNT, PADDED_MASKS, by_starting_hand
from holdem_lab.support.compiling.kernel import Record, compiled, kernel
from holdem_lab.support.compiling.lanes import FULL, WIDTH, load, load_quarters, select, splat, store
from holdem_lab.support.compiling.streams import root_stream, shuffle_front, substream

TALLIES = DEALT, WINS, TIES, SHARES = range(4)
_TALLY_COUNT = len(TALLIES)
HALVES = 2  # independent samples of each board, whose difference measures the error
_DEALS = 24  # to a half; so many whole pots just fit in a lane
_CARDS_LEFT = DECK_SIZE - BOARD_SIZE

_WORKSPACE = np.dtype(
    [
        ("high", np.uint16, PADDED_COUNT),  # the two halves of each holding's value
        ("low", np.uint16, PADDED_COUNT),
        ("tallies", np.uint16, (_TALLY_COUNT, PADDED_COUNT)),
        ("deck", np.uint8, DECK_SIZE),
        ("used", np.int64, _DEALS),  # by deal: the board and the opponents' cards
        ("best_high", np.uint16, _DEALS),
        ("best_low", np.uint16, _DEALS),
        ("tie_share", np.uint16, _DEALS),  # what a holding gets for equalling the best opponent
    ],
    align=True,
)


def sample_opponents(boards: Boards, opponents: int, seed: int, round_number: int) -> NDArray[np.int64]:
    """Weighted counts by half, tally and starting hand. SHARES is in units of WHOLE_POT to a pot."""
    totals = np.zeros((HALVES, _TALLY_COUNT, PADDED_COUNT), dtype=np.int64)
    key = substream(substream(root_stream(seed), opponents), round_number)
    _sample(np.zeros(1, dtype=_WORKSPACE)[0], boards.masks, boards.weights, opponents, key, totals)
    return by_starting_hand(totals)


@kernel
def _sample(
    space: Record,
    boards: NDArray[np.int64],
    weights: NDArray[np.int64],
    opponents: int,
    key: int,
    totals: NDArray[np.int64],
) -> None:
    for number, board in enumerate(boards):
        _lay_board(space, board)
        weight = np.uint16(weights[number])
        for half in range(HALVES):
            for deal in range(_DEALS):
                _deal_opponents(space, deal, board, opponents, substream(substream(key, board), half * _DEALS + deal))
            _tally_holdings(space)
            for tally in range(_TALLY_COUNT):
                for holding in range(PADDED_COUNT):
                    totals[half, tally, holding] += weight * space["tallies"][tally, holding]


@compiled
def _lay_board(space: Record, board: int) -> None:
    for start in range(0, PADDED_COUNT, WIDTH):
        high, low = evaluate_suits(with_cards(load_quarters(PADDED_MASKS, start), board), 7)
        store(space["high"], start, high)
        store(space["low"], start, low)
    left = 0
    for card in range(DECK_SIZE):
        space["deck"][left] = card
        left += CARD_MASKS[card] & board == 0


@compiled
def _deal_opponents(space: Record, deal: int, board: int, opponents: int, key: int) -> None:
    deck, used = space["deck"], board
    shuffle_front(deck, 2 * opponents, _CARDS_LEFT, key)
    for place in range(2 * opponents):
        used |= CARD_MASKS[deck[place]]
    best, sharing = -1, 0
    for opponent in range(opponents):
        holding = np.uint64(HOLDING_OF[deck[2 * opponent], deck[2 * opponent + 1]])
        value = space["high"][holding] * (1 << HALF_SHIFT) + space["low"][holding]
        sharing = sharing * (value <= best) + (value >= best)
        best = max(best, value)
    space["used"][deal], space["tie_share"][deal] = used, WHOLE_POT // (sharing + 1)
    space["best_high"][deal], space["best_low"][deal] = best >> HALF_SHIFT, best & FULL


@compiled
def _tally_holdings(space: Record) -> None:
    for start in range(0, PADDED_COUNT, WIDTH):
        clubs, diamonds, hearts, spades = load_quarters(PADDED_MASKS, start)
        high, low = load(space["high"], start), load(space["low"], start)
        dealt, wins, ties, tie_shares = splat(0), splat(0), splat(0), splat(0)
        for deal in range(_DEALS):
            used, best_high, best_low = space["used"][deal], space["best_high"][deal], space["best_low"][deal]
            free = (clubs & used) | (diamonds & used >> 16) | (hearts & used >> 32) | (spades & used >> 48) == 0
            level = high == best_high
            tied = free & level & (low == best_low)
            dealt += select(free, 1, 0)
            wins += select(free & ((high > best_high) | (level & (low > best_low))), 1, 0)
            ties += select(tied, 1, 0)
            tie_shares += select(tied, space["tie_share"][deal], 0)
        store(space["tallies"][DEALT], start, dealt)
        store(space["tallies"][WINS], start, wins)
        store(space["tallies"][TIES], start, ties)
        store(space["tallies"][SHARES], start, wins * WHOLE_POT + tie_shares)
