"""One hand's equity against several ranges, by dealing out the rest of the hand many times."""

import numpy as np

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.cards.evaluator import evaluate_suits, with_cards
from holdem_lab.odds.dealing import (
    MAX_DEALS,
    MAX_PLAYERS,
    Bags,
    Deals,
    deal_boards,
    deal_holdings,
)
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import compiled, hot_loop
from holdem_lab.support.compiling.lanes import WIDTH, first_lanes, lane_sum, load_quarters, select, splat
from holdem_lab.support.compiling.streams import substream

WHOLE_POT = 2520  # divides by any number of players up to ten, so shares add up exactly
SHARE_BY_TIES = WHOLE_POT // np.arange(1, MAX_PLAYERS + 2)  # by the number of others who tie


@hot_loop
def _pot_shares(deals: Deals, hole: int, count: int) -> int:
    """What `hole` wins over all the deals, in units of WHOLE_POT to a pot."""
    total = 0
    for start in range(0, count, WIDTH):
        board = load_quarters(deals["board"], start)
        high, low = evaluate_suits(with_cards(board, hole), 7)
        alive = first_lanes(count - start)
        ties = splat(0)
        for player in range(deals["players"]):
            cards = load_quarters(deals["holes"][player], start)
            suits = board[0] | cards[0], board[1] | cards[1], board[2] | cards[2], board[3] | cards[3]
            their_high, their_low = evaluate_suits(suits, 7)
            level = their_high == high
            alive &= (their_high < high) | (level & (their_low <= low))
            ties += select(level & (their_low == low), 1, 0)
        share = splat(WHOLE_POT)
        for tied in range(1, deals["players"] + 1):
            share = select(ties == tied, SHARE_BY_TIES[tied], share)
        total += lane_sum(select(alive, share, 0))
    return total


@compiled
def rollout_equity(deals: Deals, bags: Bags, hole: int, board: int, rollouts: int, key: int) -> float:
    """The share of the pot that `hole` wins against the players set in `deals`, over exactly `rollouts` deals."""
    dead, total = hole | board, 0
    for done in range(0, rollouts, MAX_DEALS):
        count, round_key = min(MAX_DEALS, rollouts - done), substream(key, done)
        deal_holdings(deals, bags, dead, count, round_key)
        deal_boards(deals, board, BOARD_SIZE - count_bits(board), count, substream(round_key, MAX_DEALS))
        total += _pot_shares(deals, hole, count)
    return total / (WHOLE_POT * rollouts)
