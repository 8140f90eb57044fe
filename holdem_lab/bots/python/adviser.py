"""Lends the compiled bots' judgement to Python bots."""

from os import PathLike

import numpy as np

from holdem_lab.bots.heuristic.profile import Profile
from holdem_lab.bots.lineup import entrant, strategy_records
from holdem_lab.bots.questions import decision_in, equity_in
from holdem_lab.bots.strategy import Decision
from holdem_lab.reading.ranges import MIND
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.errors import InputError, shown

_MOST_REMEMBERED = 1_000  # a bot may make a new profile for every decision


class Adviser:
    """For one thread."""

    def __init__(self, charts: One) -> None:
        self._charts, self._mind = charts, np.zeros(1, dtype=MIND)
        self._strategies: dict[object, One] = {}
        self._default = strategy_records((entrant(Profile()),))

    def equity(self, spot: One, holding: int, key: int) -> float:
        return call_in_turn(equity_in, spot, self._mind, self._charts, self._default, holding, key)

    def decision(self, bot: object, spot: One, holding: int, key: int) -> Decision:
        return call_in_turn(decision_in, spot, self._mind, self._charts, self._strategy(bot), holding, key)

    def _strategy(self, bot: object) -> One:
        strategy = self._strategies.get(bot) if isinstance(bot, str | PathLike | Profile) else None
        if strategy is None:
            asked = entrant(bot)
            if asked.runs_python:
                raise InputError(f"ask: takes a profile or a baseline, not {shown(bot)}; call a Python bot directly")
            if len(self._strategies) == _MOST_REMEMBERED:
                self._strategies.clear()
            strategy = self._strategies[bot] = strategy_records((asked,))
        return strategy
