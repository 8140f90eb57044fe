"""The independent chip model: what stacks are worth in prizes."""

from collections.abc import Iterable, Set

import numpy as np
from numpy.typing import NDArray

from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.support.errors import InputError, is_flat_list, real_number, shown

_LARGEST = 1e18


def icm(stacks: Iterable[float], payouts: Iterable[float]) -> NDArray[np.float64]:
    """Each stack's exact share of the prizes, for up to ten players. `payouts` are scaled to sum to 1.

    Each place, from first down, goes to one of the players left with a chance in proportion to their chips. Empty
    stacks share the last places.

    >>> icm([5000, 3000, 2000], (50, 30, 20)).round(4).tolist()
    [0.3839, 0.3275, 0.2886]
    """
    chips, prizes = _amounts("stacks", stacks), np.trim_zeros(_amounts("payouts", payouts), "b")
    players = len(chips)
    if players > MAX_PLAYERS:
        raise InputError(f"stacks: give at most {MAX_PLAYERS}, not {players}")
    if len(prizes) > players:
        raise InputError(
            f"payouts: {len(prizes)} places are paid but there are {players} stacks; drop those already won"
        )
    shares = np.zeros(players)
    # The chance that the best places go to just these players, who are the bits of the index.
    chance_placed = np.zeros(1 << players)
    chance_placed[0] = 1
    for placed, chance in enumerate(chance_placed):
        if (place := placed.bit_count()) < len(prizes):
            left = np.flatnonzero(~placed >> np.arange(players) & 1)
            claims = chips[left] if chips[left].any() else np.ones(len(left))
            chances = chance * (claims / claims.sum())
            chance_placed[placed | 1 << left] += chances
            shares[left] += chances * (prizes[place] / prizes.sum())
    return shares


def _amounts(name: str, values: object) -> NDArray[np.float64]:
    if isinstance(values, Set) or not is_flat_list(values):
        raise InputError(f"{name}: must be a list of numbers, not {shown(values)}")
    amounts = np.array([real_number(f"{name}[{index}]", value, 0, _LARGEST) for index, value in enumerate(values)])
    if not amounts.any():
        raise InputError(f"{name}: at least one must be above 0")
    return amounts
