"""What every fork does: it plays one branch after another, and notes what each is worth at the end of the hand."""

import math

import numpy as np

from holdem_lab.bots.reasons import NO_REASON
from holdem_lab.cards.deck import BOARD_SIZE
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.addresses import FORK_STREAM
from holdem_lab.engine.score import worth_after_hand
from holdem_lab.engine.state import State, dealt_cards
from holdem_lab.engine.step import cards_are_due, give_answer
from holdem_lab.game.betting import players_who_can_bet
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.game.pots import pay_pots, return_uncalled_bet
from holdem_lab.game.prizes import ICM_SCRATCH, paid_places
from holdem_lab.game.table import MAX_SEATS, TABLE
from holdem_lab.odds.dealing import DEALS, deal_boards
from holdem_lab.reading.description import TERMS
from holdem_lab.reading.features import FEATURE_COUNT
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined
from holdem_lab.support.compiling.lanes import WIDTH
from holdem_lab.support.compiling.streams import substream

OWN, BRANCHES = MENU_SIZE, MENU_SIZE + 1  # the bot's own choice comes after the others
_RUN_OUTS = 6 * WIDTH
_BITS_PER_RANK = 4

_WORTH_SCRATCH = np.dtype(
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
# What was found at one decision.
FORKED = np.dtype(
    [
        *((name, np.int32) for name in ("tournament", "hand", "step", "seat")),
        ("terms", np.float32, len(TERMS)),
        ("features", np.float32, FEATURE_COUNT),  # this and the next three only for a learner
        ("scale", np.float32),
        ("offered", np.int8, MENU_SIZE),
        ("risked", np.float32, MENU_SIZE),  # chips
        ("choices", np.int64, BRANCHES),
        ("chips", np.float64, BRANCHES),  # the change in the player's stack by the end of the hand
        ("score", np.float64, BRANCHES),
    ],
    align=True,
)
# Where one table's fork has got to.
FORK = np.dtype(
    [
        ("row", FORKED),
        ("is_open", np.bool_),
        ("branch", np.int64),
        ("branches_begun", np.int64),
        ("has_chips", np.bool_),  # this branch's are known
        ("stacks", np.int64, (BRANCHES, MAX_SEATS)),  # after the hand, for the branches that play on
        ("luck", np.float64, BRANCHES),  # up to then
        ("worth", _WORTH_SCRATCH),
    ],
    align=True,
)


@inlined
def open_fork(state: State, fork: Record) -> None:
    """Once the bot has made its own choice. The other `choices` are for the caller to fill in."""
    row = fork["row"]
    row["tournament"], row["hand"], row["step"] = state["tournament"], state["hand"], state["step"]
    row["seat"], row["choices"][OWN], fork["branch"] = state["spot"]["table"]["to_act"], state["answer"]["choice"], -1


@inlined
def begin_next_branch(real: State, copy: One, fork: Record) -> bool:
    """Starts the next choice that has not been played already. False means that there is none."""
    row = fork["row"]
    for branch in range(fork["branch"] + 1, BRANCHES):
        twin = 0
        while row["choices"][twin] != row["choices"][branch]:
            twin += 1
        if twin == branch:
            copy[0] = real
            copy[0]["studied"], copy[0]["settings"]["luck"] = 0, False
            give_answer(copy[0], row["choices"][branch], math.nan, NO_REASON)
            fork["branch"], fork["has_chips"] = branch, False
            fork["branches_begun"] += 1
            return True
        row["chips"][branch], row["score"][branch] = row["chips"][twin], row["score"][twin]
    return False


@compiled
def note_chips(real: State, state: State, fork: Record, skill: float) -> bool:
    """Notes what the hand is worth in a branch's `state`, as soon as that is known, and says whether it is."""
    if fork["has_chips"]:
        return True
    row, table = fork["row"], state["spot"]["table"]
    seat = row["seat"]
    stack, worth = float(table["players"][seat]["stack"]), 0.0
    if not state["in_hand"] or (not table["players"][seat]["live"] and paid_places(table) == 1):
        worth = worth_after_hand(state, table, seat, skill, fork["worth"]["icm"])
    elif cards_are_due(table) and players_who_can_bet(table) < 2:
        stack, worth = _all_in_worth(state, seat, skill, fork["worth"], substream(state["hand_key"], FORK_STREAM))
    else:
        return False
    row["chips"][fork["branch"]] = stack - real["spot"]["table"]["players"][seat]["stack"]
    row["score"][fork["branch"]], fork["has_chips"] = worth, True
    return True


@compiled
def _all_in_worth(state: State, seat: int, skill: float, scratch: Record, key: int) -> tuple[float, float]:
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
            worth += count * worth_after_hand(state, paid, seat, skill, scratch["icm"])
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
