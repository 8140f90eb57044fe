"""How a budget is spent: the rounds, and what changes from one to the next."""

import math
from dataclasses import dataclass

_FIRST_RATE, _LAST_RATE = 2e-3, 2e-4
_FIRST_HEAT, _COOLING = 3.0, 0.5  # self-play starts this many times as warm, and cools over this share of the rounds
_SETTLING = 0.15  # the share of its rounds, at the end, whose nets are averaged


@dataclass(frozen=True)
class Plan:
    rounds: int
    tournaments: int  # in each round
    holdout: int
    temperature: float
    has_self_play: bool

    def rate_in(self, number: int) -> float:
        return _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + math.cos(math.pi * number / (self.rounds - 1))) / 2

    def temperature_in(self, number: int) -> float:
        still_to_cool = max(1 - number / (_COOLING * self.rounds), 0) if self.has_self_play else 0
        return min(self.temperature * _FIRST_HEAT**still_to_cool, 1)

    def averaged_before(self, number: int) -> int:
        """How many earlier rounds' nets the finished bot is the mean of, beside this one's."""
        return max(number - int(self.rounds * (1 - _SETTLING)), 0) if self.has_self_play else 0


def plan_for(budget: int, temperature: float, has_self_play: bool) -> Plan:
    """More budget buys both more rounds and longer ones. Self-play settles only in many small steps."""
    rounds = max(round(math.sqrt(budget / (2 if has_self_play else 50))), 2)
    return Plan(rounds, budget // rounds, min(budget // 4, 10_000), temperature, has_self_play)
