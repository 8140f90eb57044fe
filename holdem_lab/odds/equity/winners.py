"""Finds who wins each of sixteen showdowns."""

import numpy as np

from holdem_lab.cards.evaluator import Suits, evaluate_suits
from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.support.compiling.kernel import Record, inlined
from holdem_lab.support.compiling.lanes import WIDTH, Lanes, larger, load, select, splat, store

# Each field holds one vector for each player.
SHOWN = np.dtype([(field, np.uint16, MAX_PLAYERS * WIDTH) for field in ("high", "low", "won")], align=True)
Shown = Record


@inlined
def show_hand(shown: Shown, player: int, suits: Suits) -> None:
    high, low = evaluate_suits(suits, 7)
    store(shown["high"], player * WIDTH, high)
    store(shown["low"], player * WIDTH, low)


@inlined
def mark_winners(shown: Shown, players: int) -> Lanes:
    """Sets `won` to 1 for the best of the hands shown and 0 for the rest. Returns how many share each pot."""
    best_high, best_low, winners = splat(0), splat(0), splat(0)
    for start in range(0, players * WIDTH, WIDTH):
        high, low = load(shown["high"], start), load(shown["low"], start)
        best_low = select(high > best_high, low, select(high == best_high, larger(best_low, low), best_low))
        best_high = larger(best_high, high)
    for start in range(0, players * WIDTH, WIDTH):
        won = select((load(shown["high"], start) == best_high) & (load(shown["low"], start) == best_low), 1, 0)
        store(shown["won"], start, won)
        winners += won
    return winners
