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
from holdem_lab.support.compiling.kernel import Record, hot_loop, inlined, shared_loop
from holdem_lab.support.compiling.lanes import WIDTH, first_lanes, lane_bits, load, overlaps, store_half
from holdem_lab.support.compiling.layout import lined_up
from holdem_lab.support.compiling.streams import (
    Words,
    cut_below,
    first_words,
    random_below,
    random_word,
    substream,
    take_word,
)

MAX_PLAYERS = 10
MAX_DEALS = 20 * WIDTH
_ATTEMPTS_PER_DEAL = 200
_ATTEMPTS_AT_ONCE = 2  # divides _ATTEMPTS_PER_DEAL
_DEAL_ROOM = MAX_DEALS + WIDTH  # the last attempts may make more deals than were asked for
_DRAWS_PER_WORD = 3  # a bag has fewer than 2**14 slots, so three draws leave 22 of a word's bits to spare
# For each byte, the places of its set bits, lowest first.
_SET_BITS = np.argsort(~(np.arange(256)[:, None] >> np.arange(WIDTH)) & 1, kind="stable").astype(np.uint16)

DEALS = lined_up(
    [
        ("holes", np.int64, (MAX_PLAYERS, _DEAL_ROOM)),  # by player, then deal
        ("board", np.int64, _DEAL_ROOM),
        ("used", np.int64, _DEAL_ROOM),  # the cards that the board must avoid
        ("pending", np.uint16, MAX_DEALS + WIDTH),  # the deals that still need a board
        ("players", np.int64),  # how many players are dealt from a bag
        ("bag_start", np.int64, MAX_PLAYERS),
        ("bag_size", np.int64, MAX_PLAYERS),
    ]
)
Deals = Record
Bags = NDArray[np.uint16]  # every player's bag, end to end


@inlined
def _draw(bags: Bags, start: int, size: int, word: int) -> tuple[int, int]:
    """A holding from the bag that starts there, and what is left of the random word."""
    slot, word = cut_below(word, size)
    return HOLDING_MASKS[bags[np.uint64(start + slot)]], word


@inlined
def deal_holdings(deals: Deals, bags: Bags, dead: int, count: int, key: int) -> None:
    """Deals each player a holding, `count` times.

    When any two holdings clash, all are drawn again: drawing only one again would favour the earlier players.
    """
    made = _deal_holdings_together(deals, bags, dead, count, key)
    for deal in range(made, count):
        _deal_holdings_in_turn(deals, bags, dead, deal, substream(key, deal))


@hot_loop
def _deal_holdings_together(deals: Deals, bags: Bags, dead: int, count: int, key: int) -> int:
    """Returns how many deals were made before the attempts ran out."""
    # A constant lets the compiler unroll the loop over players, which makes these common cases twice as fast.
    if deals["players"] == 1:
        return _deal_holdings(deals, bags, 1, dead, count, key)
    if deals["players"] == 2:
        return _deal_holdings(deals, bags, 2, dead, count, key)
    if deals["players"] == 3:
        return _deal_holdings(deals, bags, 3, dead, count, key)
    return _deal_holdings(deals, bags, deals["players"], dead, count, key)


@inlined
def _deal_holdings(deals: Deals, bags: Bags, players: int, dead: int, count: int, key: int) -> int:
    holes, starts, sizes = deals["holes"], deals["bag_start"], deals["bag_size"]
    cards_in_a_deal, first_start, first_size = np.uint64(count_bits(dead) + 2 * players), starts[0], sizes[0]
    made, attempts_left, words = np.uint64(0), count * _ATTEMPTS_PER_DEAL, first_words(key)
    while made < np.uint64(count) and attempts_left:
        for _ in range(_ATTEMPTS_AT_ONCE):
            word, words = take_word(words)
            held, word = _draw(bags, first_start, first_size, word)
            holes[0, made] = held
            for player in range(1, players):
                if player % _DRAWS_PER_WORD == 0:
                    word, words = take_word(words)
                holding, word = _draw(bags, starts[player], sizes[player], word)
                holes[player, made] = holding
                held |= holding
            fits = held & dead == 0 if players == 1 else np.uint64(count_bits(held | dead)) >= cards_in_a_deal
            made += np.uint64(fits)  # the next attempt overwrites one that clashed
        attempts_left -= _ATTEMPTS_AT_ONCE
    return np.int64(made)  # type: ignore[return-value]


@hot_loop
def mark_used(deals: Deals, dead: int, count: int) -> None:
    holes, used = deals["holes"], deals["used"]
    for deal in range(np.uint64(count)):
        used[deal] = dead | holes[0, deal]
    for player in range(np.uint64(1), np.uint64(deals["players"])):
        for deal in range(np.uint64(count)):
            used[deal] |= holes[player, deal]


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
                holding, _ = _draw(
                    bags, deals["bag_start"][player], deals["bag_size"][player], random_word(key, number)
                )
            else:
                holding = HOLDING_MASKS[random_below(key, number, HOLDING_COUNT)]
            attempts += 1
            number += 1
        deals["holes"][player, deal] = holding
        used |= holding


@shared_loop
def deal_boards(deals: Deals, board: int, missing: int, count: int, key: int) -> None:
    """Completes `board` with `missing` cards in each deal, from those that the deal has not used."""
    if missing == 5:
        _deal_boards(deals, 0, 5, count, key)
    elif missing == 2:
        _deal_boards(deals, board, 2, count, key)
    elif missing == 1:
        _deal_boards(deals, board, 1, count, key)
    elif missing == 0:
        for deal in range(np.uint64(count)):
            deals["board"][deal] = board
    else:
        _deal_boards(deals, board, max(missing, 3), count, key)


@inlined
def _deal_boards(deals: Deals, board: int, missing: int, count: int, key: int) -> None:
    """Deals whose board clashes are listed, and draw again until none is left."""
    boards, pending, words = deals["board"], deals["pending"], first_words(key)
    if missing <= 2:
        for deal in range(np.uint64(count)):
            boards[deal], words = _draw_cards(missing, words)
        failed = _list_clashes(deals, count)
        for deal in range(np.uint64(count)):
            boards[deal] |= board
    else:
        failed = np.uint64(0)
        for deal in range(np.uint64(count)):
            cards, words = _draw_cards(missing, words)
            failed = _try_cards(deals, deal, board, cards, missing, failed)  # type: ignore[arg-type]
    while failed:
        waiting, failed = failed, np.uint64(0)
        for index in range(waiting):
            cards, words = _draw_cards(missing, words)
            failed = _try_cards(deals, np.uint64(pending[index]), board, cards, missing, failed)


@inlined
def _list_clashes(deals: Deals, count: int) -> np.uint64:
    failed = 0
    for start in range(0, count, WIDTH):
        clashes = lane_bits(overlaps(deals["board"], start, deals["used"]) & first_lanes(count - start))
        for half in (0, 8):
            byte = clashes >> half & 0xFF
            store_half(deals["pending"], failed, load(_SET_BITS[byte], 0) + (start + half))
            failed += count_bits(byte)
    return np.uint64(failed)


@inlined
def _draw_cards(missing: int, words: Words) -> tuple[int, Words]:
    """Two at a time, from the whole deck."""
    cards, (word, words) = 0, take_word(words)
    for _ in range(missing // 2):
        holding, word = cut_below(word, HOLDING_COUNT)
        cards |= HOLDING_MASKS[np.uint64(holding)]
    if missing % 2:
        cards |= CARD_MASKS[np.uint64(cut_below(word, DECK_SIZE)[0])]
    return cards, words


@inlined
def _try_cards(deals: Deals, deal: np.uint64, board: int, cards: int, missing: int, failed: np.uint64) -> np.uint64:
    used = deals["used"][deal]
    clashes = cards & used != 0 if missing <= 2 else count_bits(cards & ~used) < missing
    deals["board"][deal], deals["pending"][failed] = board | cards, deal
    return failed + np.uint64(clashes)
