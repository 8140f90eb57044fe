"""One hand's equity against several ranges, by dealing out the rest of the hand many times."""

import numpy as np

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.cards.evaluator import evaluate_on, flush_suit, with_cards
from holdem_lab.odds.dealing import (
    MAX_DEALS,
    MAX_PLAYERS,
    Bags,
    Deals,
    deal_boards,
    deal_holdings,
    mark_used,
)
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import hot_loop, shared_loop
from holdem_lab.support.compiling.lanes import WIDTH, first_lanes, lane_sum, load_quarters, select, smaller, splat
from holdem_lab.support.compiling.streams import substream

WHOLE_POT = 2520  # divides by any number of players up to ten, so shares add up exactly
SHARE_BY_TIES = WHOLE_POT // np.arange(1, MAX_PLAYERS + 2)  # by the number of others who tie


@hot_loop
def _pot_shares(deals: Deals, hole: int, is_river: bool, count: int) -> int:
    """What `hole` wins over all the deals, in units of WHOLE_POT to a pot."""
    won = high = low = splat(0)  # a lane of `won` has room for MAX_DEALS / WIDTH whole pots
    own = with_cards((won, won, won, won), hole)
    for start in range(0, count, WIDTH):
        if start == 0 or not is_river:
            board = load_quarters(deals["board"], start)
            suit = flush_suit(board)
            high, low = evaluate_on(board, suit, own)
        share, ties = select(first_lanes(count - start), WHOLE_POT, 0), splat(0)
        for player in range(np.uint64(deals["players"])):
            their_high, their_low = evaluate_on(board, suit, load_quarters(deals["holes"][player], start))
            level = their_high == high
            share = select((their_high <= high) & ~(level & (their_low > low)), share, 0)
            ties += select(level & (their_low == low), 1, 0)
        for tied in range(1, deals["players"] + 1):
            share = select(ties == tied, smaller(share, SHARE_BY_TIES[np.uint64(tied)]), share)
        won += share
    return lane_sum(won & 0xFF) + (lane_sum(won >> 8) << 8)  # by halves, which cannot overflow


@shared_loop
def rollout_equity(deals: Deals, bags: Bags, hole: int, board: int, rollouts: int, key: int) -> float:
    """The share of the pot that `hole` wins against the players set in `deals`, over exactly `rollouts` deals."""
    dead, missing, total = hole | board, BOARD_SIZE - count_bits(board), 0
    for done in range(0, rollouts, MAX_DEALS):
        count, round_key = min(MAX_DEALS, rollouts - done), substream(key, done)
        deal_holdings(deals, bags, dead, count, round_key)
        if missing:
            mark_used(deals, dead, count)
        deal_boards(deals, board, missing, count if missing else WIDTH, substream(round_key, MAX_DEALS))
        total += _pot_shares(deals, hole, not missing, count)
    return total / (WHOLE_POT * rollouts)
