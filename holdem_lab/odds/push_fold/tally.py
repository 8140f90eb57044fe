"""Deals hands, and adds up what moving all-in gains over folding: for every player, with all 169 hands at once.

A deal gives everyone real cards and a board, so card removal is exact, folded cards included. Each player in turn then
swaps their own for one holding of each starting hand, where its cards are still in the deck. As no suit is special, one
holding stands for all of its starting hand.
"""

from collections.abc import Iterator
from functools import partial
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_SIZE
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import (
    COMBINATIONS,
    HOLDING_COUNT,
    HOLDING_MASKS,
    HOLDING_OF,
    STARTING_HAND_OF,
    STARTING_HANDS,
)
from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.odds.push_fold.game import Floats, PushFoldGame
from holdem_lab.odds.push_fold.outcomes import Known, change_in_worth, known_outcomes, new_ledger, standing
from holdem_lab.support.compiling.kernel import One, Record, inlined, kernel
from holdem_lab.support.compiling.lanes import WIDTH
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.compiling.streams import random_fraction, shuffle_front, substream
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance

HANDS, HAND_CHANCES = len(STARTING_HANDS), COMBINATIONS / HOLDING_COUNT
_ROOM = -(-HANDS // WIDTH) * WIDTH  # for the starting hands, in whole vectors; the players' own holdings follow
_DEALS_IN_A_TASK = 16_384  # few enough to add up in single precision
_NO_HAND, _ABOVE_ALL_HANDS = -1, 1 << 33
Singles = NDArray[np.float32]

_DEAL = np.dtype(
    [
        ("masks", np.int64, _ROOM + WIDTH),
        ("values", np.uint32, _ROOM + WIDTH),
        ("is_free", np.float32, _ROOM),  # 1 where neither card has been dealt
        ("deck", np.int64, DECK_SIZE),
        ("hand", np.int64, MAX_PLAYERS),
        ("chance", np.float64, MAX_PLAYERS),  # settles a player's mixed choices, on every line alike
        ("shown", np.int64, MAX_PLAYERS),  # the players at a showdown, deepest first
    ],
    align=True,
)


class Tally(NamedTuple):
    """Sums over deals. The first two are by line and starting hand, and scaled so that `seen` counts the line's deals.

    A player who is not asked has no fold, and `gained` is then the whole change in their worth.
    """

    gained: Floats
    seen: Floats
    by_folding: Floats  # by player: the change in their worth if they always fold


def sampled(
    game: PushFoldGame, ranges: Floats, deals: int, groups: int, key: int, workers: Workers, advance: Advance
) -> Iterator[Tally]:
    """A tally for each of several groups of that many `deals`. `ranges` are the shares played, by line and hand."""
    parts = -(-deals // _DEALS_IN_A_TASK)
    parts += parts % 2 * (parts > 1)  # so that two cores finish together
    sizes = [(deals + part) // parts for part in range(parts)]
    tasks = [(substream(key, number), size) for number, size in enumerate(sizes * groups)]
    work = partial(_tally, game, ranges.astype(np.float32))
    results = workers.map(work, tasks) if len(tasks) > 1 else map(work, tasks)
    for number, tally in enumerate(results):
        if number % parts == 0:
            sums = Tally(*(np.zeros(each.shape) for each in tally))
        for total, each in zip(sums, tally, strict=True):
            total += each
        advance(sizes[number % parts])
        if number % parts == parts - 1:
            yield sums


def free_share(game: PushFoldGame) -> float:
    """The chance that a deal leaves a given holding in the deck."""
    return comb(DECK_SIZE - BOARD_SIZE - 2 * game.players, 2) / HOLDING_COUNT


def _stand_ins() -> NDArray[np.int64]:
    """A holding for each starting hand. Their suits vary, so that no one card rules out many of them."""
    holdings = [np.flatnonzero(hand == STARTING_HAND_OF) for hand in range(HANDS)]
    return HOLDING_MASKS[[each[5 * hand % len(each)] for hand, each in enumerate(holdings)]]


_STAND_INS = _stand_ins()


def _tally(game: PushFoldGame, ranges: Singles, task: tuple[int, int]) -> Tally:
    deal, is_asked = np.zeros(1, dtype=_DEAL), np.zeros(len(ranges), dtype=np.bool_)
    deal["masks"][0, :HANDS], deal["deck"], is_asked[game.decisions] = _STAND_INS, np.arange(DECK_SIZE), True
    sums, by_folding = np.zeros((len(ranges), 2, _ROOM), dtype=np.float32), np.zeros(game.players)
    call_in_turn(_add_deals, new_ledger(game), known_outcomes(game), deal, ranges, is_asked, *task, sums, by_folding)
    gained, seen = sums[:, :, :HANDS].swapaxes(0, 1) * np.float32(1 / free_share(game))
    return Tally(gained, seen, by_folding)


@kernel
def _add_deals(
    ledgers: One,
    known: Known,
    deals: One,
    ranges: Singles,
    is_asked: NDArray[np.bool_],
    key: int,
    count: int,
    sums: Singles,
    by_folding: Floats,
) -> None:
    ledger, deal = ledgers[0], deals[0]
    players = ledger["players"]
    for number in range(count):
        _deal(deal, players, substream(key, number))
        played = _played_on(deal, ranges, players, 0, 0)
        for player in range(players):
            bit = 1 << player
            line = bit | played & bit - 1
            otherwise = _played_on(deal, ranges, players, player + 1, (played ^ bit) & 2 * bit - 1)
            if_in, if_out = (played, otherwise) if played & bit else (otherwise, played)
            folding = 0.0
            if is_asked[line]:
                outcome = _outcome(deal, _show(ledger, deal, if_out), player, _NO_HAND)
                folding = change_in_worth(ledger, known, outcome, player)
                by_folding[player] += folding
            _add_gains(ledger, known, deal, player, if_in, folding, sums[line])


@inlined
def _deal(deal: Record, players: int, key: int) -> None:
    deck, cards = deal["deck"], BOARD_SIZE + 2 * players
    shuffle_front(deck, cards, DECK_SIZE, key)
    board = 0
    for place in range(BOARD_SIZE):
        board |= CARD_MASKS[deck[place]]
    dealt = board
    for player in range(players):
        holding = HOLDING_OF[deck[BOARD_SIZE + 2 * player], deck[BOARD_SIZE + 2 * player + 1]]
        deal["masks"][_ROOM + player], deal["hand"][player] = HOLDING_MASKS[holding], STARTING_HAND_OF[holding]
        deal["chance"][player] = random_fraction(key, cards + player)
        dealt |= HOLDING_MASKS[holding]
    evaluate_sevens(deal["masks"], board, deal["values"], _ROOM + players)
    for hand in range(_ROOM):
        deal["is_free"][hand] = deal["masks"][hand] & dealt == 0


@inlined
def _played_on(deal: Record, ranges: Singles, players: int, first: int, all_ins: int) -> int:
    """Who is all-in in the end, when the players from `first` on keep to their ranges."""
    for player in range(first, players):
        all_ins |= (deal["chance"][player] < ranges[1 << player | all_ins, deal["hand"][player]]) << player
    return all_ins


@inlined
def _show(ledger: Record, deal: Record, all_ins: int) -> int:
    """Fills in `shown`, and says how many there are."""
    count = 0
    for place in range(ledger["players"]):
        player = deal["shown"][count] = ledger["deepest_first"][place]
        count += all_ins >> player & 1
    return count


@inlined
def _value_of(deal: Record, player: int) -> int:
    """Doubled, so that one more beats this hand and ties no other."""
    return 2 * deal["values"][_ROOM + player]


@inlined
def _outcome(deal: Record, shown: int, player: int, own_value: int) -> int:
    outcome, best = 0, _NO_HAND
    for place in range(shown):
        other = deal["shown"][place]
        value = own_value if other == player else _value_of(deal, other)
        outcome, best = outcome | standing(other, value, best), max(best, value)
    return outcome


@inlined
def _add_gains(
    ledger: Record, known: Known, deal: Record, player: int, all_ins: int, folding: float, sums: Singles
) -> None:
    """The gain is a staircase in the player's hand value: a step on tying each rival, and another on beating them."""
    shown, gained, seen = _show(ledger, deal, all_ins), sums[0], sums[1]
    below = change_in_worth(ledger, known, _outcome(deal, shown, player, 0), player)
    lowest = np.float32(below - folding)
    for hand in range(_ROOM):
        gained[hand] += deal["is_free"][hand] * lowest
        seen[hand] += deal["is_free"][hand]
    rival = _next_rival(deal, shown, player, _NO_HAND)
    while rival < _ABOVE_ALL_HANDS:
        level = change_in_worth(ledger, known, _outcome(deal, shown, player, rival), player)
        above = change_in_worth(ledger, known, _outcome(deal, shown, player, rival + 1), player)
        _add_step(deal, np.uint32(rival // 2), np.float32(level - below), np.float32(above - below), gained)
        below, rival = above, _next_rival(deal, shown, player, rival)


@inlined
def _add_step(deal: Record, rival: np.uint32, by_tying: np.float32, by_beating: np.float32, gained: Singles) -> None:
    for hand in range(_ROOM):
        value = deal["values"][hand]
        step = by_beating if value > rival else by_tying if value == rival else np.float32(0)
        gained[hand] += deal["is_free"][hand] * step


@inlined
def _next_rival(deal: Record, shown: int, player: int, floor: int) -> int:
    """The lowest value above `floor` that another player shows."""
    lowest = _ABOVE_ALL_HANDS
    for place in range(shown):
        other = deal["shown"][place]
        value = _value_of(deal, other)
        lowest = min(lowest, value if other != player and value > floor else _ABOVE_ALL_HANDS)
    return lowest
