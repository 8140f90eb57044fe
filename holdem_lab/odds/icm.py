"""The independent chip model: what stacks are worth in prizes."""

from collections.abc import Iterable, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.odds.payouts import note_rising_prizes
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import compiled, kernel
from holdem_lab.support.errors import InputError, is_flat_list, real_number, shown

_LARGEST = 1e18
Floats = NDArray[np.float64]


def icm(stacks: Iterable[float], payouts: Iterable[float]) -> NDArray[np.float64]:
    """Each stack's exact share of the prizes, for up to ten players. `payouts` are scaled to sum to 1.

    Each place, from first down, goes to one of the players left with a chance in proportion to their chips. Empty
    stacks share the last places.

    >>> icm([5000, 3000, 2000], (50, 30, 20)).round(4).tolist()
    [0.3839, 0.3275, 0.2886]
    """
    chips, prizes = _amounts("stacks", stacks), _amounts("payouts", payouts)
    note_rising_prizes(prizes)
    while not prizes[-1]:
        prizes.pop()
    if (players := len(chips)) > MAX_PLAYERS:
        raise InputError(f"stacks: give at most {MAX_PLAYERS}, not {players}")
    if len(prizes) > players:
        raise InputError(
            f"payouts: {len(prizes)} places are paid but there are {players} stacks; drop those already won"
        )
    shares, total = np.empty(players), sum(prizes)
    _icm(np.array(chips), np.array([prize / total for prize in prizes]), np.empty(1 << players), shares)
    return shares


@kernel
def _icm(chips: Floats, prizes: Floats, chance_placed: Floats, shares: Floats) -> None:
    icm_shares(chips, prizes, chance_placed, shares)


@compiled
def icm_shares(chips: Floats, prizes: Floats, chance_placed: Floats, shares: Floats) -> None:
    """Fills `shares`. `chance_placed` is scratch space, with room for every set of players."""
    players = len(chips)
    # The chance that the best places go to just these players, who are the bits of the index.
    for placed in range(1 << players):
        chance_placed[placed] = placed == 0
    for player in range(players):
        shares[player] = 0
    for placed in range(1 << players):
        place, chips_left = count_bits(placed), 0.0
        if place >= len(prizes) or chance_placed[placed] == 0:
            continue
        for player in range(players):
            chips_left += 0 if placed >> player & 1 else chips[player]
        for player in range(players):
            if not placed >> player & 1:
                chance = chance_placed[placed] * (chips[player] / chips_left if chips_left else 1 / (players - place))
                chance_placed[placed | 1 << player] += chance
                shares[player] += chance * prizes[place]


def _amounts(name: str, values: object) -> list[float]:
    if type(values) not in (list, tuple) and (isinstance(values, Set) or not is_flat_list(values)):
        raise InputError(f"{name}: must be a list of numbers, not {shown(values)}")
    listed: Any = values.tolist() if isinstance(values, np.ndarray) else values
    # The full check would cost more than the model does.
    amounts = [
        float(value)
        if type(value) in (int, float) and 0 <= value <= _LARGEST
        else real_number(f"{name}[{index}]", value, 0, _LARGEST)
        for index, value in enumerate(listed)
    ]
    if not any(amounts):
        raise InputError(f"{name}: at least one must be above 0")
    return amounts
