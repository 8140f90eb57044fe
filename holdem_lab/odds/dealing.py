"""Deals the unknown cards of many rollouts at once.

A range is dealt from a *bag*: an array that lists each holding once for each unit of its weight, so a draw is one
lookup. Cards are drawn from the whole deck, and a clash only decides whether an index moves on. So no branch depends on
a card: a mispredicted one costs more than evaluating the hand. Every `key` here must be a well-mixed stream key.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import CARD_MASKS, DECK_SIZE
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, hot_loop, inlined
from holdem_lab.support.compiling.lanes import WIDTH
from holdem_lab.support.compiling.streams import cut_below, next_word, random_below, random_word, substream

MAX_PLAYERS = 10
MAX_DEALS = 20 * WIDTH
_ATTEMPTS_PER_DEAL = 200
_DRAWS_PER_WORD = 3  # a bag has fewer than 2**14 slots, so three draws leave 22 of a word's bits to spare

DEALS = np.dtype(
    [
        ("holes", np.int64, (MAX_PLAYERS, MAX_DEALS)),  # by player, then deal
        ("board", np.int64, MAX_DEALS),
        ("used", np.int64, MAX_DEALS),  # the cards that the board must avoid
        ("pending", np.uint16, MAX_DEALS),
        ("players", np.int64),  # how many players are dealt from a bag
        ("bag_start", np.int64, MAX_PLAYERS),
        ("bag_size", np.int64, MAX_PLAYERS),
    ],
    align=True,
)
Deals = Record
Bags = NDArray[np.uint16]  # every player's bag, end to end


@inlined
def _draw(deals: Deals, bags: Bags, player: int, word: int) -> tuple[int, int]:
    """A holding from the player's bag, and what is left of the random word."""
    slot, word = cut_below(word, deals["bag_size"][player])
    return HOLDING_MASKS[bags[np.uint64(deals["bag_start"][player] + slot)]], word


@hot_loop
def deal_holdings(deals: Deals, bags: Bags, dead: int, count: int, key: int) -> None:
    """Deals each player a holding, `count` times.

    When any two holdings clash, all are drawn again: drawing only one again would favour the earlier players.
    """
    # A constant lets the compiler unroll the loop over players, which makes these common cases twice as fast.
    if deals["players"] == 1:
        _deal_holdings(deals, bags, 1, dead, count, key)
    elif deals["players"] == 2:
        _deal_holdings(deals, bags, 2, dead, count, key)
    elif deals["players"] == 3:
        _deal_holdings(deals, bags, 3, dead, count, key)
    else:
        _deal_holdings(deals, bags, deals["players"], dead, count, key)


@inlined
def _deal_holdings(deals: Deals, bags: Bags, players: int, dead: int, count: int, key: int) -> None:
    cards_in_a_deal = count_bits(dead) + 2 * players
    made, attempts_left, state, word = np.uint64(0), count * _ATTEMPTS_PER_DEAL, key, 0
    while made < np.uint64(count) and attempts_left:
        used = dead
        for player in range(players):
            if player % _DRAWS_PER_WORD == 0:
                word = state = next_word(state)
            holding, word = _draw(deals, bags, player, word)
            deals["holes"][player, made] = holding
            used |= holding
        deals["used"][made] = used
        made += np.uint64(count_bits(used) == cards_in_a_deal)  # the next attempt overwrites one that clashed
        attempts_left -= 1
    for deal in range(np.int64(made), count):
        _deal_holdings_in_turn(deals, bags, dead, deal, substream(key, deal))


@hot_loop
def _deal_holdings_in_turn(deals: Deals, bags: Bags, dead: int, deal: int, key: int) -> None:
    """Makes one deal for ranges that hardly fit together. It never fails, at the price of some bias.

    Players draw one by one in random order, and one whose range has nothing left gets any two cards.
    """
    players, order = deals["players"], deals["pending"]
    for player in range(players):
        place = random_below(key, player, player + 1)
        order[player] = order[place]
        order[place] = player
    used, number = dead, players
    for turn in range(players):
        player, holding, attempts = int(order[turn]), used, 0
        while attempts == 0 or holding & used:
            if attempts < _ATTEMPTS_PER_DEAL:
                holding, _ = _draw(deals, bags, player, random_word(key, number))
            else:
                holding = HOLDING_MASKS[random_below(key, number, HOLDING_COUNT)]
            attempts += 1
            number += 1
        deals["holes"][player, deal] = holding
        used |= holding
    deals["used"][deal] = used


@hot_loop
def deal_boards(deals: Deals, board: int, missing: int, count: int, key: int) -> None:
    """Completes `board` with `missing` cards in each deal, from those that the deal has not used."""
    if missing == 5:
        _deal_boards(deals, board, 5, count, key)
    elif missing == 2:
        _deal_boards(deals, board, 2, count, key)
    elif missing == 1:
        _deal_boards(deals, board, 1, count, key)
    elif missing == 0:
        for deal in range(count):
            deals["board"][deal] = board
    else:
        _deal_boards(deals, board, missing, count, key)


@inlined
def _deal_boards(deals: Deals, board: int, missing: int, count: int, key: int) -> None:
    """Deals whose board clashes are listed, and draw again until none is left."""
    pending, failed, word = deals["pending"], np.uint64(0), key
    for deal in range(count):
        pending[failed], word = deal, next_word(word)
        failed += np.uint64(_board_clashes(deals, np.uint64(deal), board, missing, word))
    while failed:
        index, waiting, failed = np.uint64(0), failed, np.uint64(0)
        while index < waiting:
            again, word = pending[index], next_word(word)
            pending[failed] = again
            failed += np.uint64(_board_clashes(deals, np.uint64(again), board, missing, word))
            index += np.uint64(1)


@inlined
def _board_clashes(deals: Deals, deal: np.uint64, board: int, missing: int, word: int) -> bool:
    """Draws the missing cards two at a time, and says whether any of them was not free."""
    cards = 0
    for _ in range(missing // 2):
        holding, word = cut_below(word, HOLDING_COUNT)
        cards |= HOLDING_MASKS[np.uint64(holding)]
    if missing % 2:
        cards |= CARD_MASKS[np.uint64(cut_below(word, DECK_SIZE)[0])]
    deals["board"][deal] = board | cards
    return count_bits(cards & ~deals["used"][deal]) < missing
