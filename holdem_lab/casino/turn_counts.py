"""Counts how each holding fares on each distinct turn, over every river and every hand of the dealer's."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.cards.holdings import HOLDING_COUNT
from holdem_lab.casino.lookup import Indices, locate_next, renamed_holdings
from holdem_lab.casino.rules import ANTE_RULES, LOWEST_PAID, TURN_SIZE
from holdem_lab.odds.boards import Boards, distinct_boards, sweep
from holdem_lab.odds.showdowns import LIVE_HOLDINGS, Showdowns, count_showdowns, new_showdowns
from holdem_lab.support.compiling.kernel import kernel
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

RULE_COUNT = len(ANTE_RULES)
# A turn leaves 46 × 990 showdowns, so each count fits in 16 bits, and all four add up as one 64-bit word.
COUNTS = np.dtype([("wins", np.uint16), ("losses", np.uint16), ("ante_wins", np.uint16, RULE_COUNT)])
Counts = NDArray[np.void]  # by board and holding; all zero where the two share a card


def count_turns(workers: Workers, progress: bool) -> Counts:
    """Each distinct full board is played once, and added to every turn that can lead to it."""
    boards = distinct_boards(BOARD_SIZE)
    rivers, renamings = locate_next(TURN_SIZE)
    counts = np.zeros((len(rivers), HOLDING_COUNT), dtype=np.uint64)
    order = np.argsort(rivers, axis=None, kind="stable")
    turns, rivers, renamings = order // rivers.shape[1], rivers.ravel()[order], renamings.ravel()[order]
    first = 0
    with progress_bar("Boards", len(boards.masks), progress) as advance:
        for played in sweep(_count_rivers, boards, workers, advance):
            uses = slice(*np.searchsorted(rivers, [first, first + len(played)]))
            words = played.view(np.uint64)
            _add_rivers(counts, turns[uses], words, rivers[uses] - first, renamings[uses], renamed_holdings())
            first += len(played)
    return counts.view(COUNTS)


def _count_rivers(boards: Boards) -> Counts:
    counts = np.zeros((len(boards.masks), HOLDING_COUNT), dtype=COUNTS)
    _play_boards(new_showdowns(), boards.masks, counts)
    return counts


@kernel
def _play_boards(showdowns: Showdowns, boards: NDArray[np.int64], counts: Counts) -> None:
    for number, board in enumerate(boards):
        count_showdowns(showdowns, board)
        for holding in showdowns["order"][:LIVE_HOLDINGS]:
            count, wins = counts[number, holding], showdowns["wins"][holding]
            count["wins"], count["losses"] = wins, showdowns["losses"][holding]
            for rule in range(RULE_COUNT):
                count["ante_wins"][rule] = wins * (showdowns["values"][holding] >= LOWEST_PAID[rule])


@kernel
def _add_rivers(
    counts: NDArray[np.uint64],
    turns: Indices,
    played: NDArray[np.uint64],
    rivers: Indices,
    renamings: Indices,
    renamed: NDArray[np.uint16],
) -> None:
    for use in range(len(turns)):
        turn, river, becomes = counts[turns[use]], played[rivers[use]], renamed[renamings[use]]
        for holding in range(HOLDING_COUNT):
            turn[holding] += river[becomes[holding]]
