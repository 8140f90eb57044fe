"""How a budget is spent: the rounds, and what changes from one to the next."""

import math
from dataclasses import dataclass

BATCH_TOURNAMENTS = 20  # all of one game
_FIRST_RATE, _LAST_RATE = 2e-3, 2e-4


@dataclass(frozen=True)
class Plan:
    rounds: int
    tournaments: int  # in each round
    holdout: int
    temperature: float
    has_self_play: bool

    def rate_in(self, number: int) -> float:
        return _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + math.cos(math.pi * number / (self.rounds - 1))) / 2


def plan_for(budget: int, temperature: float, has_self_play: bool) -> Plan:
    """More budget buys both more rounds and longer ones."""
    rounds = max(round(math.sqrt(budget / 50)), 2)
    length = budget // rounds
    if has_self_play:  # it settles only in many short rounds, in which a part of a batch would skew the games' shares
        length = BATCH_TOURNAMENTS * max(round(math.sqrt(2 * budget) / BATCH_TOURNAMENTS), 1)
        rounds = budget // length
    return Plan(rounds, length, min(budget // 4, 10_000), temperature, has_self_play)
