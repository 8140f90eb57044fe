"""Pays learning agents, after each hand, the change in what they are worth."""

from typing import NamedTuple

import numpy as np

from holdem_lab.engine.rows import LUCK_TERMS
from holdem_lab.engine.score import LUCK_WEIGHTS, final_score, luck_in_score, luck_so_far
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import State
from holdem_lab.game.prizes import worth_of_stacks
from holdem_lab.game.table import MAX_SEATS, NOBODY
from holdem_lab.odds.icm import icm
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined, shared

REWARDS = ("prize", "chips", "icm")
PRIZE, CHIPS, ICM = range(len(REWARDS))

# What all tables share. The agents are the last bots of the lineup.
PAY = np.dtype([("first_agent", np.int64), ("reward", np.int64), ("worth_at_start", np.float64, MAX_SEATS)], align=True)
# One for each agent at each table.
ACCOUNT = np.dtype(
    [
        ("seat", np.int64),
        ("worth", np.float64),
        ("reward", np.float64),  # not yet collected
        ("is_in", np.bool_),
    ],
    align=True,
)


class Agents(NamedTuple):
    """The last bots of a lineup, which the caller answers for."""

    number: int = 0
    equity: bool = True
    reward: int = PRIZE


def new_pay(setup: Setup, agents: Agents) -> One:
    pay, stacks = np.zeros(1, dtype=PAY), np.full(setup.seats, setup.rules.stack)
    pay["first_agent"], pay["reward"] = len(setup.bots) - agents.number, agents.reward
    if agents.reward != PRIZE and not setup.rules.reset_stacks:
        worth = icm(stacks, setup.rules.payouts) if agents.reward == ICM else stacks / stacks.sum()
        pay["worth_at_start"][0, : setup.seats] = worth
    return pay


@compiled
def open_accounts(state: State, accounts: Record, pay: Record) -> None:
    for seat in range(state["spot"]["table"]["seats"]):
        agent = state["bot"][seat] - pay["first_agent"]
        if agent > NOBODY:
            account = accounts[agent]
            account["seat"], account["worth"] = seat, pay["worth_at_start"][seat]
            account["reward"], account["is_in"] = 0.0, True


@shared
def settle_accounts(state: State, accounts: Record, pay: Record, scratch: Record) -> bool:
    """Call this when a hand has closed. True means that the last agents went out, or finished, in it."""
    anyone_was_in = anyone_is_in = False
    for agent in range(len(accounts)):
        account = accounts[agent]
        if account["is_in"]:
            seat = account["seat"]
            has_chips = state["settings"]["reset_stacks"] or state["spot"]["table"]["players"][seat]["stack"] > 0
            account["is_in"] = state["in_tournament"] and has_chips
            worth = _worth(state, seat, account["is_in"], pay["reward"], scratch)
            account["reward"] += worth - account["worth"]
            account["worth"], anyone_was_in = worth, True
            anyone_is_in |= account["is_in"]
    return anyone_was_in and not anyone_is_in


@inlined
def _worth(state: State, seat: int, is_in: bool, reward: int, scratch: Record) -> float:
    """Less the luck so far, if that is measured. A match has one reward: its score, hand by hand."""
    if state["settings"]["reset_stacks"]:
        return final_score(state, seat) - luck_so_far(state, seat)
    table, standing, chips = state["spot"]["table"], state["standings"][seat], state["settings"]["chips"]
    if reward == CHIPS:
        worth = table["players"][seat]["stack"] / chips
    elif not is_in:
        worth = final_score(state, seat)
    elif reward == ICM:
        worth = worth_of_stacks(table, seat, 1.0, chips, scratch)
    else:
        return 0.0
    for term in range(LUCK_TERMS if state["settings"]["luck"] else 0):
        is_in_chips = reward == CHIPS
        worth -= LUCK_WEIGHTS[term] * standing["win_luck"][term] if is_in_chips else luck_in_score(state, seat, term)
    return worth
