"""Lends the compiled bots' judgement to Python bots."""

from os import PathLike

from holdem_lab.bots.ask import ask, ask_equity, new_mind
from holdem_lab.bots.charts import Charts
from holdem_lab.bots.lineup import entrant, strategy_records
from holdem_lab.bots.profile import Profile
from holdem_lab.bots.spot import Spot
from holdem_lab.bots.strategy import Decision, Strategy
from holdem_lab.support.errors import InputError, shown

_MOST_REMEMBERED = 1_000  # a bot may make a new profile for every decision


class Adviser:
    """For one thread."""

    def __init__(self, charts: Charts) -> None:
        self._charts, self._mind = charts, new_mind()
        self._strategies: dict[object, Strategy] = {}
        self._default = strategy_records((entrant(Profile()),))[0]

    def equity(self, spot: Spot, holding: int, key: int) -> float:
        return ask_equity(spot, self._mind, self._charts, self._default, holding, key)

    def decision(self, bot: object, spot: Spot, holding: int, key: int) -> Decision:
        return ask(spot, self._mind, self._charts, self._strategy(bot), holding, key)

    def _strategy(self, bot: object) -> Strategy:
        strategy = self._strategies.get(bot) if isinstance(bot, str | PathLike | Profile) else None
        if strategy is None:
            asked = entrant(bot)
            if asked.runs_python:
                raise InputError(f"ask: takes a profile or a baseline, not {shown(bot)}; call a Python bot directly")
            if len(self._strategies) == _MOST_REMEMBERED:
                self._strategies.clear()
            strategy = self._strategies[bot] = strategy_records((asked,))[0]
        return strategy
