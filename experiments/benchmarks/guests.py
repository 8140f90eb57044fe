"""Times guests: a trivial program, and a slow bot at many tables at once."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds, seconds

_CALLER = """
import json, sys
for line in sys.stdin:
    if %s:
        print('{"action": "call"}', flush=True)
"""
# Both are sent every event. The first shows the lab's own share of the time.
_PROGRAMS = {
    "A trivial program": _CALLER % """'"act"' in line""",
    "The same, parsing every message in Python": _CALLER % 'json.loads(line)["type"] == "act"',
}
_THINKING_SECONDS, _CONCURRENCY = 0.05, 32


def _sleeper(view: hl.View, rng: object) -> str:
    time.sleep(_THINKING_SECONDS)
    return "call"


async def _async_sleeper(view: hl.View, rng: object) -> str:
    await asyncio.sleep(_THINKING_SECONDS)
    return "call"


@contextmanager
def _one_core() -> Iterator[None]:
    """For the programs too, where the system allows that."""
    cores = os.sched_getaffinity(0) if sys.platform == "linux" else None
    if cores:
        os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        if cores:
            os.sched_setaffinity(0, cores)


def _game(bots: dict[str, Any], tournaments: int) -> tuple[Callable[[], object], int]:
    """What plays it, and how many decisions those called "guest..." make."""
    play = partial(hl.simulate, tournaments=tournaments, jobs=1, progress=False)
    callers = {name: "caller" if name.startswith("guest") else bot for name, bot in bots.items()}
    decisions = play(callers, log="actions").actions["bot"].str.startswith("guest").sum()
    return partial(play, bots, log="standings"), int(decisions)


def measures(program_tournaments: int = 20, slow_tournaments: int = 256) -> Iterator[Measure]:
    five = {name: name for name in ("ada", "bruno", "cleo", "dara", "emil")}
    with _one_core():
        for name, source in _PROGRAMS.items():
            program = hl.guest([sys.executable, "-I", "-S", "-c", source])
            for where, bots, tournaments in (
                ("against the five", five | {"guest": program}, 20 * program_tournaments),
                ("in all six seats", {f"guest{seat}": program for seat in range(6)}, program_tournaments),
            ):
                work, decisions = _game(bots, tournaments)
                (taken,) = median_seconds(work, repeats=3)
                yield Measure(f"{name}, {where}", decisions / taken, "decisions a second", "5,000")
        for kind, bot in (("function", _sleeper), ("async function", _async_sleeper)):
            work, decisions = _game(five | {"guest": hl.guest(bot, concurrency=_CONCURRENCY)}, slow_tournaments)
            least_alone = decisions * _THINKING_SECONDS  # playing it would take ten minutes, and only a little longer
            name = f"A 50 ms {kind} at concurrency={_CONCURRENCY}, against 50 ms for each of its decisions"
            yield Measure(name, least_alone / seconds(work), "times as fast", "20")
