"""The pressure of the payouts: what a stack is worth, and how much equity beyond a half an all-in needs.

This is the model of `game.prizes`, worked out for one player alone. With up to three places paid that is far
cheaper at a full table, and a solver asks at the end of every line.
"""

import math

import numpy as np

from holdem_lab.game.prizes import ICM_SCRATCH, paid_places
from holdem_lab.game.table import MAX_SEATS, Table
from holdem_lab.odds.icm import icm_shares
from holdem_lab.support.compiling.kernel import Record, compiled, inlined

PRESSURE = np.dtype(
    [
        ("icm", ICM_SCRATCH),
        ("premiums", np.float64, (MAX_SEATS, MAX_SEATS)),  # by seat and rival; NaN until it is asked for
        ("places", np.int64),  # those paid; 0 where chips are worth the same to everyone
    ],
    align=True,
)


@compiled
def weigh_the_payouts(pressure: Record, table: Table) -> None:
    """Call this before using `pressure` on another hand."""
    places, is_level = paid_places(table), True
    for place in range(2, table["dealt_in"]):
        is_level &= table["prizes"][place] == table["prizes"][1]
    pressure["places"] = 0 if is_level else places
    for seat in range(0 if is_level else table["seats"]):
        for rival in range(table["seats"]):
            pressure["premiums"][seat, rival] = math.nan


@compiled
def first_share(pressure: Record, table: Table, players: int) -> float:
    """The share of the prizes of the first of so many stacks in the scratch space. None may be empty."""
    icm, prizes, places = pressure["icm"], table["prizes"], min(pressure["places"], players)
    chips, total = icm["chips"], 0.0
    if places > 3:
        icm_shares(chips[:players], prizes[:places], icm["chance_placed"], icm["shares"])
        return icm["shares"][0]
    for player in range(players):
        total += chips[player]
    share = prizes[0]
    for winner in range(1, players):
        left, third = total - chips[winner], 0.0
        for second in range(1, players if places == 3 else 0):
            third += chips[second] / (left - chips[second]) if second != winner else 0.0
        share += chips[winner] / left * (prizes[1] + prizes[2] * third)
    return share * chips[0] / total


@compiled
def premium(pressure: Record, table: Table, seat: int, rival: int) -> float:
    """The equity beyond a half at which an all-in against `rival` breaks even, by the stacks before the hand."""
    if math.isnan(pressure["premiums"][seat, rival]):
        risked = min(table["players"][seat]["stack_before"], table["players"][rival]["stack_before"])
        lost, level = _share_after(pressure, table, seat, rival, -risked), _share_after(pressure, table, seat, rival, 0)
        swing = _share_after(pressure, table, seat, rival, risked) - lost
        pressure["premiums"][seat, rival] = (level - lost) / swing - 0.5 if swing > 1e-12 else 0.0
    return pressure["premiums"][seat, rival]


@inlined
def _share_after(pressure: Record, table: Table, seat: int, rival: int, won: int) -> float:
    chips, players = pressure["icm"]["chips"], 1
    chips[0] = table["players"][seat]["stack_before"] + won
    if chips[0] == 0:
        return table["prizes"][table["dealt_in"] - 1]
    for other in range(table["seats"]):
        stack = table["players"][other]["stack_before"] - won * (other == rival)
        if other != seat and stack > 0:
            chips[players] = stack
            players += 1
    return first_share(pressure, table, players)
