"""Works out the best turn and river bets, and what each starting hand then makes.

Neither bet changes what the other wins, so each is made just when a win is likelier than a loss.
"""

from dataclasses import dataclass
from math import comb

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, DECK_SIZE
from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_COUNT
from holdem_lab.casino.lookup import Indices, locate_next, renamed_holdings
from holdem_lab.casino.rules import ANTE, ANTE_RULES, FLOP_BET, FLOP_SIZE, LATER_BET, LOWEST_PAID, TURN_SIZE
from holdem_lab.odds.boards import Boards, distinct_boards, sweep
from holdem_lab.odds.showdowns import (
    LIVE_HOLDINGS,
    OPPOSING_HOLDINGS,
    Showdowns,
    by_starting_hand,
    count_showdowns,
    new_showdowns,
)
from holdem_lab.support.compiling.kernel import allocating_kernel, kernel
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

_FLOPS = comb(DECK_SIZE - 2, FLOP_SIZE)
_TURNS = DECK_SIZE - 2 - FLOP_SIZE
_SHOWDOWNS_PER_TURN = (_TURNS - 1) * OPPOSING_HOLDINGS
RULE_COUNT = len(ANTE_RULES)
# A turn leaves 46 × 990 showdowns, so each count fits in 16 bits, and all four add up as one 64-bit word.
COUNTS = np.dtype([("wins", np.uint16), ("losses", np.uint16), ("ante_wins", np.uint16, RULE_COUNT)])
Counts = NDArray[np.void]  # by board and holding; all zero where the two share a card


@dataclass(frozen=True)
class BestPlay:
    bets_on_flop: NDArray[np.bool_]  # by distinct board and holding
    bets_on_turn: NDArray[np.bool_]
    # Means for a player who does not fold, by ante rule and starting hand.
    profit: NDArray[np.float64]
    squared_profit: NDArray[np.float64]
    stake: NDArray[np.float64]  # the same under either rule

    def folds(self, rule: int) -> NDArray[np.bool_]:
        """By starting hand, whether playing on loses more than the ante."""
        return self.profit[rule] < -ANTE


_kept: list[BestPlay] = []


def best_play(jobs: int | None = None, progress: bool = True) -> BestPlay:
    """Computed on first use, and then kept."""
    workers = Workers(jobs)
    if not _kept:
        _kept.append(compute_best_play(workers, progress))
    return _kept[0]


def compute_best_play(workers: Workers, progress: bool) -> BestPlay:
    with workers:
        counts = _count_turns(workers, progress)
    bets_on_flop, profits, squares, later_bets = _play_flops(
        counts, *locate_next(FLOP_SIZE), renamed_holdings(), distinct_boards(FLOP_SIZE).weights
    )
    turns = COMBINATIONS * _FLOPS * _TURNS
    return BestPlay(
        bets_on_flop,
        bets_on_turn=counts["wins"] > counts["losses"],
        profit=by_starting_hand(profits) / (turns * _SHOWDOWNS_PER_TURN),
        squared_profit=by_starting_hand(squares) / (turns * _SHOWDOWNS_PER_TURN),
        stake=ANTE + FLOP_BET + LATER_BET * by_starting_hand(later_bets) / turns,
    )


@allocating_kernel
def _play_flops(
    counts: Counts, turns: Indices, renamings: Indices, renamed: NDArray[np.uint16], weights: NDArray[np.int64]
) -> tuple[NDArray[np.bool_], NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The bets on each flop; and by holding, the totals of profit, of its square and of bets after the flop."""
    bets_on_flop = np.zeros((len(turns), HOLDING_COUNT), dtype=np.bool_)
    profits = np.zeros((RULE_COUNT, HOLDING_COUNT), dtype=np.int64)
    squares = np.zeros((RULE_COUNT, HOLDING_COUNT), dtype=np.int64)
    later_bets = np.zeros(HOLDING_COUNT, dtype=np.int64)
    for flop, weight in enumerate(weights):
        lead = np.zeros(HOLDING_COUNT, dtype=np.int64)
        for card, turn in enumerate(turns[flop]):
            for holding in range(HOLDING_COUNT):
                count = counts[turn, renamed[renamings[flop, card], holding]]
                lead[holding] += np.int64(count["wins"]) - np.int64(count["losses"])
        for holding in range(HOLDING_COUNT):
            bets_on_flop[flop, holding] = lead[holding] > 0
            later_bets[holding] += weight * _TURNS * (lead[holding] > 0)
        for card, turn in enumerate(turns[flop]):
            for holding in range(HOLDING_COUNT):
                count = counts[turn, renamed[renamings[flop, card], holding]]
                wins, losses = weight * count["wins"], weight * count["losses"]
                later_bets[holding] += weight * (wins > losses)
                bets = FLOP_BET + LATER_BET * ((lead[holding] > 0) + (wins > losses))
                for rule in range(RULE_COUNT):
                    ante_wins = weight * count["ante_wins"][rule]
                    plain_wins = wins - ante_wins
                    profits[rule, holding] += plain_wins * bets + (ante_wins - losses) * (bets + ANTE)
                    squares[rule, holding] += plain_wins * bets**2 + (ante_wins + losses) * (bets + ANTE) ** 2
    return bets_on_flop, profits, squares, later_bets


def _count_turns(workers: Workers, progress: bool) -> Counts:
    """How each holding fares on each distinct turn. A full board is played once, for all the turns that lead to it."""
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
