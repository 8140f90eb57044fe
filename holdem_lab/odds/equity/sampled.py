"""Equity by sampling deals.

Players draw one after another from what their range has left. That alone would favour the early players, so each deal
is weighted by how much of each range was left (sequential importance sampling). Unlike dealing again after every clash,
this stays quick when many narrow ranges want the same cards. To keep the deals' weights even, a player leans towards
holdings that leave more to the later players, and the weight undoes that too.
"""

from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import DECK_SIZE
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_COUNT, HOLDING_MASKS, HOLDING_OF
from holdem_lab.odds.dealing import DEALS, MAX_DEALS, MAX_PLAYERS, deal_boards
from holdem_lab.odds.equity.matchup import Matchup
from holdem_lab.odds.equity.winners import SHOWN, mark_winners, show_hand
from holdem_lab.support.compiling.kernel import Record, compiled, kernel
from holdem_lab.support.compiling.lanes import WIDTH, load_quarters, store
from holdem_lab.support.compiling.streams import random_below, random_fraction, root_stream, substream
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

_BATCHES_PER_TASK = 200
_DEALS_PER_TASK = _BATCHES_PER_TASK * MAX_DEALS
_FIRST_TASKS = 2
_MOST_EFFORT = 20  # times the deals that the error asked for would take if all weighed the same
_FEWEST_EFFECTIVE_DEALS = 1000  # with fewer, the standard error itself is not to be trusted
_SCARCE = 0.02  # with less of a range left, walking through it beats trying holdings at random
_LEAST_LEANING = 1e-14  # above 0, so that rounding cannot rule a holding out

_RANGE = np.dtype(
    [
        ("player", np.int64),
        ("size", np.int64),
        ("holdings", np.uint16, HOLDING_COUNT),  # the first `size` are those in the range
        ("leaning", np.float64, HOLDING_COUNT),
        ("weights", np.float64, HOLDING_COUNT),  # the range's own, times the leaning
        ("total", np.float64),
        ("with_card", np.float64, DECK_SIZE),
    ],
    align=True,
)
_WORKSPACE = np.dtype(
    [
        ("deals", DEALS),
        ("shown", SHOWN),
        ("weights", np.float64, MAX_DEALS),
        ("taken", np.uint8, 2 * MAX_PLAYERS),  # the cards of the players dealt so far
        ("winners", np.uint16, WIDTH),
    ],
    align=True,
)


def sampled_chances(
    matchup: Matchup, se: float, seed: int, workers: Workers, progress: bool
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each player's chance of being one of 1, 2, 3... winners, and the standard error of each player's equity."""
    players = len(matchup.names)
    work = partial(_sample, matchup, _prepared(matchup), root_stream(seed))
    most_tasks = max(16 * _FIRST_TASKS, ceil(_MOST_EFFORT * 0.25 / se**2 / _DEALS_PER_TASK))
    shares = np.append(0, 1 / np.arange(1, players + 1))
    sums, done, needed = np.zeros((2, players, players + 1)), 0, _FIRST_TASKS
    with workers:
        while True:
            with progress_bar("Deals", (needed - done) * _DEALS_PER_TASK, progress) as advance:
                for part in workers.map(work, range(done, needed)):
                    sums += part
                    advance(_DEALS_PER_TASK)
            done, (weights, squares) = needed, sums
            total = weights[0].sum()
            effective = total**2 / squares[0].sum() if squares.any() else 0
            if effective * most_tasks / done < _FEWEST_EFFECTIVE_DEALS:
                raise InputError(
                    f"{', '.join(map(shown, matchup.names))} cannot be dealt together, or too rarely to sample: "
                    "they need the same cards; widen a range or drop a player"
                )
            equities = (weights * shares).sum(axis=1, keepdims=True) / total
            errors = np.sqrt((squares * (shares - equities) ** 2).sum(axis=1)) / total
            shortfall = max((errors.max() / se) ** 2, _FEWEST_EFFECTIVE_DEALS / effective)
            if shortfall <= 1 or done == most_tasks:
                return weights[:, 1:] / total, errors
            needed = min(most_tasks, max(done + 1, ceil(done * shortfall)))


def _prepared(matchup: Matchup) -> NDArray[np.void]:
    ranges = np.zeros(len(matchup.names), dtype=_RANGE)
    left_to_later_players = np.ones(HOLDING_COUNT)
    for prepared, player in zip(ranges[::-1], matchup.narrowest_first[::-1], strict=True):
        own = matchup.ranges[player]
        holdings = np.flatnonzero(own)
        leaning = np.maximum(left_to_later_players, _LEAST_LEANING)
        prepared["leaning"] = leaning / (own * leaning).max()
        weights = own * prepared["leaning"]
        prepared["player"], prepared["size"], prepared["total"] = player, len(holdings), weights.sum()
        prepared["holdings"][: len(holdings)], prepared["weights"] = holdings, weights
        prepared["with_card"] = _by_card(weights)
        left_to_later_players *= 1 - (_by_card(own)[HOLDING_CARDS].sum(axis=1) - own) / own.sum()
    return ranges


def _by_card(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.bincount(HOLDING_CARDS.ravel(), weights.repeat(2)).astype(np.float64)


def _sample(matchup: Matchup, ranges: NDArray[np.void], key: int, task: int) -> NDArray[np.float64]:
    """The deals' weights, and their squares, added up by player and number of winners (0 for a loss)."""
    sums = np.zeros((2, len(ranges), len(ranges) + 1))
    space = np.zeros(1, dtype=_WORKSPACE)[0]
    _play_deals(space, ranges, matchup.board, matchup.gone, matchup.missing, substream(key, task), sums)
    return sums


@kernel
def _play_deals(
    space: Record, ranges: NDArray[np.void], board: int, gone: int, missing: int, key: int, sums: NDArray[np.float64]
) -> None:
    deals, hands, players = space["deals"], space["shown"], len(ranges)
    for batch in range(_BATCHES_PER_TASK):
        batch_key = substream(key, batch)
        for deal in range(MAX_DEALS):
            space["weights"][deal] = _deal_players(space, ranges, gone, deal, substream(batch_key, deal))
        deal_boards(deals, board, missing, MAX_DEALS, substream(batch_key, MAX_DEALS))
        for start in range(0, MAX_DEALS, WIDTH):
            for player in range(players):
                for deal in range(start, start + WIDTH):
                    deals["holes"][player, deal] |= deals["board"][deal]
                show_hand(hands, player, load_quarters(deals["holes"][player], start))
            store(space["winners"], 0, mark_winners(hands, players))
            for lane in range(WIDTH):
                weight = space["weights"][start + lane]
                for player in range(players):
                    winners = hands["won"][player * WIDTH + lane] * space["winners"][lane]
                    sums[0, player, winners] += weight
                    sums[1, player, winners] += weight * weight


@compiled
def _deal_players(space: Record, ranges: NDArray[np.void], gone: int, deal: int, key: int) -> float:
    """Returns the deal's weight, which is 0 if a range had nothing left."""
    deals, taken = space["deals"], space["taken"]
    deals["used"][deal], weight = gone, 1.0
    for turn in range(len(ranges)):
        held, used = ranges[turn], deals["used"][deal]
        left = _weight_left(held, taken[: 2 * turn])
        if left > _SCARCE * held["size"]:
            holding = _draw_by_trial(held, used, substream(key, turn))
        else:
            holding, left = _draw_by_walking(held, used, substream(key, turn))
            if left == 0:
                return 0.0
        weight *= left / held["leaning"][holding]
        taken[2 * turn], taken[2 * turn + 1] = HOLDING_CARDS[holding, 0], HOLDING_CARDS[holding, 1]
        deals["holes"][held["player"], deal] = HOLDING_MASKS[holding]
        deals["used"][deal] |= HOLDING_MASKS[holding]
    return weight


@compiled
def _weight_left(held: Record, taken: NDArray[np.uint8]) -> float:
    left = held["total"]
    for number, card in enumerate(taken):
        left -= held["with_card"][card]
        for earlier in taken[:number]:
            left += held["weights"][np.uint64(HOLDING_OF[card, earlier])]  # it was taken off for both its cards
    return left


@compiled
def _draw_by_trial(held: Record, used: int, key: int) -> int:
    number = 0
    while True:
        holding = held["holdings"][random_below(key, number, held["size"])]
        if HOLDING_MASKS[holding] & used == 0 and random_fraction(key, number + 1) < held["weights"][holding]:
            return holding
        number += 2


@compiled
def _draw_by_walking(held: Record, used: int, key: int) -> tuple[int, float]:
    """A holding, and the weight of all that were left."""
    chosen, left = held["holdings"][0], 0.0
    for holding in held["holdings"][: held["size"]]:
        if HOLDING_MASKS[holding] & used == 0:
            left += held["weights"][holding]
            if random_fraction(key, holding) * left <= held["weights"][holding]:
                chosen = holding
    return chosen, left
