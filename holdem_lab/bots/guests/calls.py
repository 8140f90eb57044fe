"""Asks a slow or async bot without waiting for it."""

import asyncio
import inspect
import math
import os
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from functools import cache
from time import monotonic
from typing import Any

from holdem_lab.bots.guests.faults import TIMEOUT, FaultError
from holdem_lab.support.parallel.workers import stop_if_abandoned

LOOK_SECONDS = 0.2  # between looks at whether the work is still wanted
_starting = threading.Lock()


class Call:
    """One decision, on a thread of its own. Python cannot end a thread, so one that overruns is left to finish."""

    def __init__(self, decide: Callable[[], object], timeout: float | None) -> None:
        self.future: Future[Any] = Future()
        self.deadline, self._timeout = monotonic() + (timeout or math.inf), timeout
        self._given_up: Future[None] = Future()
        threading.Thread(target=self._run, args=(decide,), daemon=True).start()

    def answer(self) -> object:
        """Waits for it, and raises whatever the bot did."""
        try:
            while not self.future.done() and (left := self.deadline - monotonic()) > 0:
                wait([self.future], min(left, LOOK_SECONDS))
                stop_if_abandoned()
            if not self.future.done():
                raise FaultError(TIMEOUT, f"gave no answer within {self._timeout:g} s")
            answer, error = self.future.result()
        finally:
            self.give_up()
        if error is not None:
            raise error
        return answer

    def give_up(self) -> None:
        self._given_up.cancel()

    def _run(self, decide: Callable[[], object]) -> None:
        try:
            answer = decide()
        except BaseException as error:
            self.future.set_result((None, error))
            return
        if inspect.isawaitable(answer):
            with _starting:
                task = asyncio.run_coroutine_threadsafe(self._await(answer), _event_loop(os.getpid()))
            self._given_up.add_done_callback(lambda _: task.cancel())
        else:
            self.future.set_result((answer, None))

    async def _await(self, answer: Awaitable[object]) -> None:
        try:
            self.future.set_result((await answer, None))
        except BaseException as error:  # even SystemExit, which would end the loop
            self.future.set_result((None, error))


@cache
def _event_loop(process: int) -> asyncio.AbstractEventLoop:
    """One for good, since a client binds itself to the first that it meets. A notebook's own is busy calling us."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="guests", daemon=True).start()
    return loop
