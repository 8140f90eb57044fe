"""A *moment* is a point in a hand's betting, cut down to the public facts that its value depends on."""

import math

import numpy as np

from holdem_lab.engine.match_luck.grades import GRADES
from holdem_lab.game.betting import max_raise_to
from holdem_lab.game.hand import open_next_street
from holdem_lab.game.pots import BELOW_ALL_POTS, pot_above, return_uncalled_bet
from holdem_lab.game.table import MAX_SEATS, NOBODY, RIVER, STREETS, Table
from holdem_lab.support.compiling.kernel import Record, compiled, inlined

_BETS = (0.45, 0.8, 1.2, 1.8, 3.0, 6.0, 14.0)  # where bands of what is owed end, in pots
_DEPTHS = (0.0, 0.6, 1.5, 3.0, 6.0, 12.0, 30.0)  # and of the chips behind
_STAGES = 2 + len(_BETS) + 1  # first to act; after a check or a limp; then against each size of bet
_CROWD, _NEITHER_IS_SOLVED, _WINNER_IS_SOLVED, _LOSER_IS_SOLVED = _WHO = range(4)
# By street, who is in, whether the loser acts before the winner, whether a bet has been raised, stage, depth, and then
# the grades of the winner and of the loser. The winner is whoever would win a showdown.
LOSSES_SHAPE = (len(STREETS), len(_WHO), 2, 2, _STAGES, len(_DEPTHS) + 1, GRADES, GRADES)
_STRIDES = tuple(math.prod(LOSSES_SHAPE[axis + 1 :]) for axis in range(len(LOSSES_SHAPE)))

MOMENT = np.dtype(
    [
        ("street", np.int64),
        ("live", np.int64),  # a mask
        ("stakes", np.float64),  # the pot, or 0 once the betting is over
        ("stacks", np.float64, MAX_SEATS),
        ("pots", np.int64),
        ("pot_chips", np.float64, MAX_SEATS),
        ("pot_seats", np.int64, MAX_SEATS),
        ("cells", np.int32, (MAX_SEATS, MAX_SEATS)),  # by winner and loser: where their grades start among the losses
    ],
    align=True,
)


@inlined
def end_the_street(table: Table) -> bool:
    """Once nobody is to act, opens the next street without its cards. False means that the hand is over."""
    return_uncalled_bet(table)
    if table["live"] < 2 or table["street"] == RIVER:
        return False
    open_next_street(table)
    return True


@compiled
def note_moment(moment: Record, table: Table, solved: int) -> None:
    """`solved` is the mask of the seats of solved bots."""
    moment["street"], moment["live"], moment["pots"] = table["street"], 0, 0
    moment["stakes"] = table["pot"] * (table["to_act"] != NOBODY)
    for seat in range(table["seats"]):
        moment["stacks"][seat] = table["players"][seat]["stack"]
        moment["live"] |= table["players"][seat]["live"] << seat
    level, chips, seats = pot_above(table, BELOW_ALL_POTS)
    while seats:
        moment["pot_chips"][moment["pots"]], moment["pot_seats"][moment["pots"]] = chips, seats
        moment["pots"] += 1
        level, chips, seats = pot_above(table, level)
    for seat in range(table["seats"] if moment["stakes"] else 0):
        for other in range(seat if moment["live"] >> seat & 1 else 0):
            if moment["live"] >> other & 1:
                _note_pair(moment, table, solved, seat, other)


@inlined
def _note_pair(moment: Record, table: Table, solved: int, seat: int, other: int) -> None:
    first, second = (other, seat) if table["to_act"] <= other or table["to_act"] > seat else (seat, other)
    most = min(max_raise_to(table, first), max_raise_to(table, second))
    owed = max(min(table["top_bet"], most) - table["players"][first]["bet"], 0)
    stage = int(table["players"][second]["decisions"] > 0)
    if owed and table["raises"]:
        stage = 2 + _band(owed / max(table["pot"] - owed, 1), _BETS)
    depth = _band((most - table["top_bet"]) / (table["pot"] + owed), _DEPTHS)
    for loser_is_first in range(2):
        winner, loser = (second, first) if loser_is_first else (first, second)
        who = _LOSER_IS_SOLVED if solved >> loser & 1 else _NEITHER_IS_SOLVED + (solved >> winner & 1)
        cell = table["street"] * _STRIDES[0] + (_CROWD if table["live"] > 2 else who) * _STRIDES[1]
        cell += loser_is_first * _STRIDES[2] + (table["raises"] > 1) * _STRIDES[3]
        moment["cells"][winner, loser] = cell + stage * _STRIDES[4] + depth * _STRIDES[5]


@inlined
def _band(value: float, edges: tuple[float, ...]) -> int:
    band = 0
    for index in range(len(edges)):
        band += value > edges[index]
    return band
