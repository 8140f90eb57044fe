"""Notices bots that draw from the global generators, whose play no seed repeats."""

import pickle
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, TypeVar

import numpy as np

from holdem_lab.bots.guests.policy import plays_a_program
from holdem_lab.bots.guests.pypokerengine.lending import GENERATORS_IN_USE, generators_lent
from holdem_lab.bots.guests.pypokerengine.player import PyPokerEnginePlayer
from holdem_lab.bots.policy import Policy
from holdem_lab.engine.python_seats import own_name
from holdem_lab.support.errors import shown
from holdem_lab.support.notices import notify

Result = TypeVar("Result")
_MOST_LOOKS = 200  # a batch of tournaments takes one, but an environment would take one at every step

_tell: ContextVar[Callable[[str], None]] = ContextVar("who is told of a draw", default=notify)


class DrawWatch:
    """Compares the generators before and after a stretch of play, so that a decision costs nothing.

    PyPokerEngine's players are lent them at each decision. Where nobody else could draw, one loan covers the stretch.
    """

    def __init__(self, bots: Sequence[Policy]) -> None:
        self._suspects = dict.fromkeys(own_name(bot) for bot in bots if bot.runs_python and not plays_a_program(bot))
        self._looks = _MOST_LOOKS if self._suspects else 0
        self._lends = {type(bot.player) for bot in bots if bot.runs_python} == {PyPokerEnginePlayer}

    @contextmanager
    def watching(self) -> Iterator[None]:
        before = _states() if self._looks else None
        with generators_lent() if self._lends else nullcontext():
            yield
        if before:
            self._looks -= 1
            if before != _states():
                self._looks = 0
                _tell.get()(
                    f"bot {' or '.join(map(shown, self._suspects))} draws from the global random or numpy.random, so "
                    "the same seed may give other results; have it draw from the rng, or the randoms, that it is given"
                )


def with_warnings(work: Callable[..., Result], *arguments: Any) -> tuple[Result, set[str]]:
    """For a worker, whose own warnings nobody would see: its result, and what the caller is to be told."""
    found: set[str] = set()
    token = _tell.set(found.add)
    try:
        return work(*arguments), found
    finally:
        _tell.reset(token)


def _states() -> tuple[object, bytes]:
    """A Dask worker plays on side threads, while its own draws from `random`, so there that proves nothing."""
    is_main = threading.current_thread() is threading.main_thread()
    with GENERATORS_IN_USE:  # another thread may have lent them to a player
        return random.getstate() if is_main else None, pickle.dumps(np.random.get_state(legacy=False))  # noqa: NPY002
