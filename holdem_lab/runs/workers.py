"""The workers that a set of bots needs."""

from collections.abc import Iterable
from typing import Self

from holdem_lab.bots.policy import Policy
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import Workers


class BotWorkers(Workers):
    """Threads for compiled bots, and processes once any runs Python."""

    def __init__(self, jobs: object, bots: Iterable[Policy], *, resumable: bool = False) -> None:
        self._python_bots = [bot for bot in bots if bot.runs_python]
        super().__init__(jobs, processes=bool(self._python_bots), resumable=resumable)

    def __enter__(self) -> Self:
        super().__enter__()
        if self._python_bots and self.are_elsewhere():
            for caution in dict.fromkeys(each for bot in self._python_bots for each in bot.cautions_for_workers()):
                notify(caution)
        return self
