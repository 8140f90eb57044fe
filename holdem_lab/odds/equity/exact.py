"""Equity by playing out every deal on every board."""

from functools import partial
from math import comb

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import ALL_RANKS, CARD_MASKS, DECK_SIZE, SUIT_BITS
from holdem_lab.cards.evaluator import with_cards
from holdem_lab.odds.boards import with_suits_in
from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.odds.equity.matchup import Matchup
from holdem_lab.odds.equity.winners import SHOWN, mark_winners, show_hand
from holdem_lab.support.compiling.kernel import Record, compiled, inlined, kernel
from holdem_lab.support.compiling.lanes import WIDTH, first_lanes, lane_sum, load, load_quarters, select, store
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

Deals = tuple[NDArray[np.int64], NDArray[np.float64]]  # masks by deal and player; each deal's weight
_LISTED_CARDS = 3  # the board's lowest cards come from a list; before the flop, two loops add the others
_SET_UP_COST = 200  # of each deal, in hands evaluated
_HANDS_PER_TASK = 30_000_000
_MOST_HOLES_MERGED = 4_000_000  # merging holds several arrays of four times this length

_WORKSPACE = np.dtype(
    [
        ("shown", SHOWN),
        ("deck", np.int64, DECK_SIZE),
        ("runouts", np.int64, comb(DECK_SIZE - 4, _LISTED_CARDS) + WIDTH),
        ("pots", np.uint16, MAX_PLAYERS * MAX_PLAYERS * WIDTH),  # a vector for each player and number of winners
    ],
    align=True,
)


def hands_per_deal(matchup: Matchup) -> int:
    """The work of one deal, in hands evaluated."""
    return comb(matchup.cards_left, matchup.missing) * len(matchup.names) + _SET_UP_COST


def merge_alike(matchup: Matchup, deals: Deals) -> Deals:
    """With no card yet seen, one deal stands for all that differ from it only in the names of the suits."""
    holes, weights = deals
    if matchup.gone or len(holes) == 1 or holes.size > _MOST_HOLES_MERGED:
        return deals
    order = np.lexsort(holes.T[..., None] >> SUIT_BITS * np.arange(4) & ALL_RANKS)
    merged, kinds = np.unique(with_suits_in(order[:, None], holes), axis=0, return_inverse=True)
    return merged, np.bincount(kinds.ravel(), weights).astype(np.float64)


def exact_chances(matchup: Matchup, deals: Deals, workers: Workers, progress: bool) -> NDArray[np.float64]:
    """Each player's chance of being one of 1, 2, 3... winners."""
    holes, weights = deals
    step = max(1, _HANDS_PER_TASK // hands_per_deal(matchup))
    if len(holes) <= step:
        pots = _count_pots(matchup, deals)  # starting a pool would take longer
    else:
        parts = [(holes[start : start + step], weights[start : start + step]) for start in range(0, len(holes), step)]
        pots = np.zeros((len(matchup.names), len(matchup.names)))
        with workers, progress_bar("Exact deals", len(holes), progress, announce=True) as advance:
            for (done, _), part in zip(parts, workers.map(partial(_count_pots, matchup), parts), strict=True):
                pots += part
                advance(len(done))
    return pots / (pots / np.arange(1, len(pots) + 1)).sum()


def _count_pots(matchup: Matchup, deals: Deals) -> NDArray[np.float64]:
    pots = np.zeros((len(matchup.names), len(matchup.names)))
    _play_deals(np.zeros(1, dtype=_WORKSPACE)[0], *deals, matchup.board, matchup.gone, matchup.missing, pots)
    return pots


@kernel
def _play_deals(
    space: Record,
    holes: NDArray[np.int64],
    weights: NDArray[np.float64],
    board: int,
    gone: int,
    missing: int,
    pots: NDArray[np.float64],
) -> None:
    deck = space["deck"]
    for deal in range(len(holes)):
        used, left = gone, 0
        for hole in holes[deal]:
            used |= hole
        for card in CARD_MASKS:
            deck[left] = card
            left += card & used == 0
        count = _list_runouts(space, left, min(missing, _LISTED_CARDS))
        if missing <= _LISTED_CARDS:
            _play_runouts(space, holes[deal], board, count, weights[deal], pots)
            continue
        for fourth in range(_LISTED_CARDS, left):
            below_fourth = fourth * (fourth - 1) * (fourth - 2) // 6
            for fifth in range(fourth + 1, left):
                _play_runouts(space, holes[deal], deck[fourth] | deck[fifth], below_fourth, weights[deal], pots)


@compiled
def _list_runouts(space: Record, left: int, size: int) -> int:
    """Lists every set of `size` cards, up to three. Those from the first n cards of the deck come first, for any n."""
    deck, count = space["deck"], 0
    for first in range(left if size >= 1 else 1):
        for second in range(first if size >= 2 else 1):
            cards = (deck[first] if size >= 1 else 0) | (deck[second] if size >= 2 else 0)
            for third in range(second if size >= 3 else 1):
                space["runouts"][count] = cards | (deck[third] if size >= 3 else 0)
                count += 1
    return count


@compiled
def _play_runouts(
    space: Record, holes: NDArray[np.int64], board: int, count: int, weight: float, pots: NDArray[np.float64]
) -> None:
    tallies, players = space["pots"], len(holes)
    if players == 2:
        _tally_runouts(space, holes, 2, board, count)  # a constant lets the compiler unroll the commonest case
    else:
        _tally_runouts(space, holes, players, board, count)
    for player in range(players):
        for others in range(players):
            slot = (player * players + others) * WIDTH
            pots[player, others] += weight * lane_sum(load(tallies, slot))
            store(tallies, slot, 0)


@inlined
def _tally_runouts(space: Record, holes: NDArray[np.int64], players: int, board: int, count: int) -> None:
    shown, tallies = space["shown"], space["pots"]
    for start in range(0, count, WIDTH):
        runouts = load_quarters(space["runouts"], start)
        for player in range(players):
            show_hand(shown, player, with_cards(runouts, board | holes[player]))
        winners = select(first_lanes(count - start), mark_winners(shown, players), 0)
        for player in range(players):
            won = load(shown["won"], player * WIDTH)
            for others in range(players):
                slot = (player * players + others) * WIDTH
                store(tallies, slot, load(tallies, slot) + select(winners == others + 1, won, 0))
