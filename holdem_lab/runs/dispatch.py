"""Hands out work: cuts it into batches, and plays them on the workers that its bots need."""

import math
import os
import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from time import perf_counter, sleep
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from holdem_lab.bots.guests.faults import Tally
from holdem_lab.bots.guests.hosting import end_work_for, hosting, working_for
from holdem_lab.bots.guests.policy import guests_among
from holdem_lab.bots.policy import Policy
from holdem_lab.bots.python.policy import cautions_for_workers
from holdem_lab.engine.driver import MOST_TABLES, play_batch
from holdem_lab.engine.frames import Columns, columns_of
from holdem_lab.engine.global_random import with_warnings
from holdem_lab.engine.guest_seats import batch_for_guests
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.support.errors import InputError
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import Workers

Played = dict[str, Columns]  # a batch: the columns of each logged frame
Result = TypeVar("Result")

_TO_SPARE, _MOST_GROWTH = 1.05, 10  # from one round to the next
_FEWEST_BATCHES, _LARGEST_BATCH = 16, 100
_BATCH_SECONDS, _BATCH_BYTES = 0.2, 2_000_000
_FEWEST_TABLES, _WIDE_BATCH_HANDS = 200, 200_000  # in a batch for a batched bot
_UNREAD_BYTES, _UNREAD_BATCHES = 128_000_000, 8  # the workers may be this far ahead, or this many each
_MOST_FAREWELLS, _FAREWELL_SECONDS = 50, 0.02


class BotWorkers(Workers):
    """Threads for compiled bots, and processes once any runs Python.

    A guest's `concurrency` holds in each worker, and may be all that a service allows, so by default it gets one.
    """

    def __init__(self, jobs: object, bots: Iterable[Policy], *, resumable: bool = False) -> None:
        bots = list(bots)
        self._python_bots = [bot.player for bot in bots if bot.player is not None]
        self.guests, self._hosting = guests_among(bots), ExitStack()
        self._with_programs: set[str] = set()  # the workers that have any running
        jobs = 1 if jobs is None and any(each.terms.concurrency > 1 for each in self.guests) else jobs
        super().__init__(jobs, processes=bool(self._python_bots), resumable=resumable)

    def __enter__(self) -> Self:
        super().__enter__()
        if self._python_bots and self.are_elsewhere():
            for caution in dict.fromkeys(each for bot in self._python_bots for each in cautions_for_workers(bot)):
                notify(caution)
        if self.guests:
            self._visit = self._hosting.enter_context(hosting())
        return self

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        self._hosting.push(super().__exit__)
        if error is None:
            self._hosting.callback(self._end_programs)
        self._hosting.__exit__(kind, error, traceback)

    def map_with_guests(self, work: Callable[[Any], Result], tasks: Iterable[Any]) -> Iterator[Result]:
        for result, faults, worker in self.map(partial(_work_for_guests, self._visit.host.token, work), tasks):
            self._visit.faults.add(faults)
            self._with_programs |= {worker} if worker and self.are_elsewhere() else set()
            yield result

    def _end_programs(self) -> None:
        """Workers outlast the work. No task can be addressed to one, so all are asked until each has answered."""
        for _ in range(_MOST_FAREWELLS):
            if self._with_programs:
                self._with_programs -= set(self.map(_farewell, [self._visit.host.token] * self.count()))


def hand_out(workers: Workers, work: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
    """`work(*task)` for each task, in order. All that plays hands on workers goes through here."""
    mapped = workers.map_with_guests if isinstance(workers, BotWorkers) and workers.guests else workers.map
    results = mapped(partial(with_warnings, _work_if_alike, BEHAVIOUR_VERSION, work), tasks)
    return (_once_told(workers, *each) for each in results)


def _once_told(workers: Workers, result: Result, warnings: set[str]) -> Result:
    for warning in sorted(warnings):
        if warning not in workers.warned:
            workers.warned.add(warning)
            notify(warning)
    return result


def _work_for_guests(token: str, work: Callable[[Any], Result], task: Any) -> tuple[Result, list[Tally], str | None]:
    with working_for(token) as visit:
        return work(task), visit.faults.tallies(), _this_worker() if visit.host.processes else None


def _farewell(token: str) -> str:
    end_work_for(token)
    sleep(_FAREWELL_SECONDS)  # so that the next goes to another worker
    return _this_worker()


def _this_worker() -> str:
    return f"{platform.node()} {os.getpid()}"


def _work_if_alike(asked: int, work: Callable[..., Result], task: tuple[Any, ...]) -> Result:
    """A remote worker may have another release."""
    if asked != BEHAVIOUR_VERSION:
        raise InputError(f"a worker has behaviour version {BEHAVIOUR_VERSION}, not {asked}; install the same on all")
    return work(*task)


def cut(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def batches_of(numbers: range, setups: Sequence[Setup]) -> Iterator[range]:
    """Even batches for each of `setups` to play. Stored searches add up by batch, so these must never change.

    They are wide for a batched bot, which is called on all of a batch's tables at once, and for a concurrent guest.
    """
    if numbers and (least := max(map(batch_for_guests, setups))) > 1:
        return cut(numbers, math.ceil(len(numbers) / max(len(numbers) // least, 1)))
    if numbers and any(setup.is_batched for setup in setups):
        return cut(numbers, math.ceil(len(numbers) / math.ceil(len(numbers) / MOST_TABLES)))
    return cut(numbers, min(math.ceil(len(numbers) * len(setups) / _FEWEST_BATCHES), _LARGEST_BATCH))


class Goal(NamedTuple):
    """How much to play: `most`, or less once a 95% interval reaches no further than `precision` each way."""

    most: int
    precision: float | None = None

    def rounds(self, first: int, shortfall: Callable[[float], float], multiple: int = 1) -> Iterator[range]:
        """The numbers of each round, in whole batches of `multiple`. Play one before asking for the next.

        `shortfall(precision)` says how many times as many as have been played that takes. It must go by the width of
        the interval alone, never by where that lies.
        """
        played, wanted = 0, self.most if self.precision is None else first
        while True:
            numbers = range(played, played := min(math.ceil(wanted / multiple) * multiple, self.most))
            yield numbers
            if self.precision is None or played == self.most or (times := shortfall(self.precision)) <= 1:
                return
            wanted = math.ceil(played * min(_TO_SPARE * times, _MOST_GROWTH))


def play_columns(setup: Setup, numbers: range) -> Played:
    journal = Journal()
    played = columns_of(play_batch(setup, numbers, journal), setup.log, setup.luck, setup.score)
    return played | journal.columns(setup.names) if setup.runs_python else played


def bytes_of(played: Played) -> int:
    return sum(column.nbytes for columns in played.values() for column in columns.values())


def play_in_waves(setup: Setup, stretches: Iterable[range], workers: Workers) -> Iterator[tuple[range, Played]]:
    """Each batch's numbers and what was played, in order, and in flat memory however slowly they are read.

    A tournament may take a millisecond or a minute, and a kilobyte or ten megabytes, so batches start at one and are
    sized by the last that was read. That never changes a result, as each tournament has its own streams. A batched
    bot's batches fill its tables, as far as memory allows.
    """
    for_guests = batch_for_guests(setup)
    size = least = max(_widest(setup) if setup.is_batched else 1, for_guests)
    fitting = read = 0

    def wave(numbers: range, count: int) -> Iterator[range]:
        fewest = min(least, max(-(-len(numbers) // count), _FEWEST_TABLES))
        # joblib asks for batches as workers come free and lets results pile up, so a wave ends if its reader lags.
        while numbers and numbers.start - read < max(fitting, _UNREAD_BATCHES * count * size):
            tapered = max(len(numbers) // (2 * count) + 1, fewest)  # so that the workers end together
            batch = numbers[: min(size, tapered)]
            if count == 1 and len(numbers) - len(batch) < for_guests:  # a few left over would take nearly as long
                batch = numbers
            numbers = numbers[len(batch) :]
            yield batch

    for stretch in stretches:
        read = stretch.start
        while left := range(read, stretch.stop):
            tasks = ((setup, batch) for batch in wave(left, workers.count()))
            for numbers, played, seconds in hand_out(workers, _play_timed, tasks):
                growth = min(_BATCH_BYTES / bytes_of(played), _BATCH_SECONDS / max(seconds, 1e-6), 4)
                size, fitting = max(int(growth * len(numbers)), least), _UNREAD_BYTES * len(numbers) // bytes_of(played)
                read = numbers.stop
                yield numbers, played


def _widest(setup: Setup) -> int:
    """Few tournaments outlast the rise of the blinds. Where they never rise, any may reach the limit on hands."""
    rules, big_blind = setup.rules, setup.levels["big_blind"][-1]
    hands = min(len(setup.levels) * rules.hands_per_level + int(np.max(rules.stack) // big_blind) ** 2, rules.max_hands)
    hands = rules.max_hands if rules.reset_stacks else hands
    return MOST_TABLES if setup.log == "standings" else min(max(_WIDE_BATCH_HANDS // hands, 1), MOST_TABLES)


def _play_timed(setup: Setup, numbers: range) -> tuple[range, Played, float]:
    started = perf_counter()
    return numbers, play_columns(setup, numbers), perf_counter() - started
