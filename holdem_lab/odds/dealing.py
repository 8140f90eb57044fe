"""Deals the unknown cards of many rollouts at once.

A range is dealt from a *bag*: an array that lists each holding once for each unit of its weight, so a draw is one
lookup. No loop here branches on a card, because a mispredicted branch costs more than evaluating the hand.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import CARD_MASKS, DECK_SIZE
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from holdem_lab.support.kernel import Record, compiled, inlined
from holdem_lab.support.lanes import WIDTH
from holdem_lab.support.streams import random_below, substream

MAX_PLAYERS = 10
MAX_DEALS = 20 * WIDTH
_ROOM = MAX_DEALS + WIDTH
_ATTEMPTS_PER_DEAL = 200

DEALS = np.dtype(
    [
        ("holes", np.int64, (MAX_PLAYERS, _ROOM)),  # by player, then deal
        ("board", np.int64, _ROOM),
        ("used", np.int64, _ROOM),  # every card that the deal has taken from the deck
        ("pending", np.uint16, _ROOM),
        ("players", np.int64),  # how many players are dealt from a bag
        ("bag_of", np.uint64, MAX_PLAYERS),  # each one's row in the array of bags
        ("bag_size", np.int64, MAX_PLAYERS),
    ],
    align=True,
)
Deals = Record
Bags = NDArray[np.uint16]


@inlined
def _draw(deals: Deals, bags: Bags, player: int, key: int, number: int) -> int:
    slot = random_below(key, number, deals["bag_size"][player])
    return HOLDING_MASKS[bags[deals["bag_of"][player], np.uint64(slot)]]


@compiled
def deal_holdings(deals: Deals, bags: Bags, dead: int, count: int, key: int) -> int:
    """Deals each player a holding, `count` times. Returns how many deals were made before the attempts ran out.

    When any two holdings clash, all are drawn again: drawing only one again would favour the earlier players.
    """
    players = deals["players"]
    made, number = np.uint64(0), 0
    last_number = count * _ATTEMPTS_PER_DEAL * max(players, 1)
    if players == 1:
        # The commonest case by far, and half again as fast without the inner loop.
        bag, size = bags[deals["bag_of"][0]], deals["bag_size"][0]
        while made < np.uint64(count) and number < last_number:
            holding = HOLDING_MASKS[bag[np.uint64(random_below(key, number, size))]]
            deals["holes"][0, made], deals["used"][made] = holding, dead | holding
            made += np.uint64(holding & dead == 0)
            number += 1
        return np.int64(made)  # type: ignore[return-value]
    while made < np.uint64(count) and number < last_number:
        used, clash = dead, 0
        for player in range(players):
            holding = _draw(deals, bags, player, key, number + player)
            deals["holes"][player, made] = holding
            clash |= used & holding
            used |= holding
        deals["used"][made] = used
        made += np.uint64(clash == 0)
        number += players
    return np.int64(made)  # type: ignore[return-value]


@compiled
def deal_holdings_in_turn(deals: Deals, bags: Bags, dead: int, deal: int, key: int) -> None:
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
        player, holding, attempts = np.int64(order[turn]), used, 0
        while attempts == 0 or holding & used:
            if attempts < _ATTEMPTS_PER_DEAL:
                holding = _draw(deals, bags, player, key, number)  # type: ignore[arg-type]
            else:
                holding = HOLDING_MASKS[random_below(key, number, HOLDING_COUNT)]
            attempts += 1
            number += 1
        deals["holes"][player, deal] = holding
        used |= holding
    deals["used"][deal] = used


@inlined
def _add_cards(deals: Deals, choices: NDArray[np.int64], choice_count: int, count: int, key: int) -> None:
    """Adds one of `choices` to each deal's board. Deals where it clashes are listed, and draw again."""
    pending, failed = deals["pending"], np.uint64(0)
    for deal in range(count):
        cards = choices[np.uint64(random_below(key, deal, choice_count))]
        pending[failed] = deal
        failed += np.uint64(_add_if_free(deals, np.uint64(deal), cards))
    number = count
    while failed > 0:
        waiting, failed = np.int64(failed), np.uint64(0)
        for index in range(waiting):
            again = pending[index]
            cards = choices[np.uint64(random_below(key, number + index, choice_count))]
            pending[failed] = again
            failed += np.uint64(_add_if_free(deals, np.uint64(again), cards))
        number += waiting  # type: ignore[assignment]


@inlined
def _add_if_free(deals: Deals, deal: np.uint64, cards: int) -> bool:
    """Returns whether the cards clashed."""
    clashed = deals["used"][deal] & cards != 0
    deals["used"][deal] |= 0 if clashed else cards
    return clashed


@compiled
def deal_boards(deals: Deals, board: int, missing: int, count: int, key: int) -> None:
    """Completes `board` with `missing` cards in each deal, from those that the deal has not used."""
    for deal in range(count):
        deals["board"][deal] = deals["used"][deal] ^ board
    for step in range(missing // 2):
        _add_cards(deals, HOLDING_MASKS, HOLDING_COUNT, count, substream(key, step))
    if missing % 2:
        _add_cards(deals, CARD_MASKS, DECK_SIZE, count, substream(key, missing))
    for deal in range(count):
        deals["board"][deal] ^= deals["used"][deal]
