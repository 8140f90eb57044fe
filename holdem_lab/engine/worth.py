"""What the end of a hand is worth to one player, without playing the rest of the tournament."""

import numpy as np

from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.state import State, dealt_cards
from holdem_lab.game.pots import pay_pots, return_uncalled_bet
from holdem_lab.game.prizes import ICM_SCRATCH, worth_of_stacks
from holdem_lab.game.table import MAX_SEATS, TABLE
from holdem_lab.odds.dealing import DEALS, deal_boards
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, compiled, inlined
from holdem_lab.support.compiling.lanes import WIDTH

_RUN_OUTS = 6 * WIDTH
_BITS_PER_RANK = 4

WORTH_SCRATCH = np.dtype(
    [
        ("deals", DEALS),
        ("table", TABLE, 1),
        ("values", np.uint32, (MAX_SEATS, _RUN_OUTS)),
        ("rankings", np.int64, _RUN_OUTS),  # how many hands each seat's beats, in a few bits for each seat
        ("ranks", np.uint32, MAX_SEATS),
        ("icm", ICM_SCRATCH),
    ],
    align=True,
)


@compiled
def all_in_worth(state: State, seat: int, skill: float, scratch: Record, key: int) -> tuple[float, float]:
    """The player's mean stack and its mean worth over many run-outs, once nobody can bet."""
    table, rankings, paid = state["spot"]["table"], scratch["rankings"], scratch["table"][0]
    _rank_run_outs(state, scratch, key)
    stack = worth = 0.0
    for first in range(_RUN_OUTS):
        ranking, count = rankings[first], 0
        if ranking >= 0:  # few rankings occur, and each is paid out once
            for run_out in range(first, _RUN_OUTS):
                count += rankings[run_out] == ranking
                rankings[run_out] = -1 if rankings[run_out] == ranking else rankings[run_out]
            for each in range(table["seats"]):
                scratch["ranks"][each] = ranking >> _BITS_PER_RANK * each & (1 << _BITS_PER_RANK) - 1
            scratch["table"][0] = table
            return_uncalled_bet(paid)
            pay_pots(paid, scratch["ranks"])
            stack += count * paid["players"][seat]["stack"]
            worth += count * worth_of_stacks(paid, seat, skill, state["settings"]["chips"], scratch["icm"])
    return stack / _RUN_OUTS, worth / _RUN_OUTS


@inlined
def _rank_run_outs(state: State, scratch: Record, key: int) -> None:
    table, deals, values, rankings = state["spot"]["table"], scratch["deals"], scratch["values"], scratch["rankings"]
    dead = dealt_cards(state)
    for run_out in range(_RUN_OUTS):
        deals["used"][run_out], rankings[run_out] = dead, 0
    deal_boards(deals, table["board"], BOARD_SIZE - count_bits(table["board"]), _RUN_OUTS, key)
    for seat in range(table["seats"]):
        if table["players"][seat]["live"]:
            evaluate_sevens(deals["board"], HOLDING_MASKS[state["holding"][seat]], values[seat], _RUN_OUTS)
    for seat in range(table["seats"]):
        for other in range(table["seats"] if table["players"][seat]["live"] else 0):
            for run_out in range(_RUN_OUTS if table["players"][other]["live"] and other != seat else 0):
                rankings[run_out] += np.int64(values[seat, run_out] > values[other, run_out]) << _BITS_PER_RANK * seat
