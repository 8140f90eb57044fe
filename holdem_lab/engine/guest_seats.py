"""The seats of a table that has guests. Every fault of theirs is repaired and counted here."""

import asyncio
import inspect
import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, wait
from copy import deepcopy
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from holdem_lab.bots.guests.answers import legal_choice, safest_choice
from holdem_lab.bots.guests.calls import LOOK_SECONDS, Call
from holdem_lab.bots.guests.faults import ABSENT, EXCEPTION, ILLEGAL_RAISE, CannotPlayError, FaultError, Tally
from holdem_lab.bots.guests.hosting import Host, current_visit
from holdem_lab.bots.guests.policy import ROLES, Guest, guest_in, guests_among, plays_a_program
from holdem_lab.bots.guests.protocol import ProgramPlayer
from holdem_lab.bots.player import Player
from holdem_lab.bots.python.adviser import Adviser
from holdem_lab.bots.python.choices import Choice
from holdem_lab.bots.python.files import PythonBot, failure_text
from holdem_lab.bots.python.view import View
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.python_seats import Players, PythonSeats
from holdem_lab.engine.setup import Setup
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import stop_if_abandoned

_TOURNAMENTS_FOR_A_CALL = 8  # so that the last long tournaments of a batch are a small part of its time
_FAILURES = Exception, SystemExit, asyncio.CancelledError


def concurrency_of(setup: Setup) -> int:
    return max((each.terms.concurrency for each in guests_among(setup.bots)), default=1)


def batch_for_guests(setup: Setup) -> int:
    """The fewest tournaments that keep them busy."""
    return _TOURNAMENTS_FOR_A_CALL * calls if (calls := concurrency_of(setup)) > 1 else 1


def tables_for_guests(setup: Setup) -> int:
    """A program has a process at each table, so it gets no more tables than it can use."""
    has_programs = any(map(plays_a_program, setup.bots))
    return concurrency_of(setup) if has_programs else 2 * batch_for_guests(setup) - 1  # the largest batch


class Hosted:
    """What the guests of some `Tables` share. Tables that are no part of a larger work are their own host."""

    def __init__(self, setup: Setup) -> None:
        self.guests, self._visit = [guest_in(bot) for bot in setup.bots], current_visit.get()
        self.host = self._visit.host if self._visit else Host()
        self._told: set[tuple[str, str]] = set()

    def count(self, tally: Tally) -> None:
        if self._visit:
            self._visit.faults.add([tally])
        elif (tally.bot, tally.kind) not in self._told:
            self._told.add((tally.bot, tally.kind))
            notify(f"{tally.bot} made a fault ({tally.kind}), and may make more, in {tally.example}")

    def close(self) -> None:
        if not self._visit:
            self.host.processes.close()


class SharedAdviser(Adviser):
    """For views that are read on several threads."""

    def __init__(self, charts: One, release: str) -> None:
        super().__init__(charts, release)
        self._lock = threading.RLock()

    def equity(self, *asked: Any) -> float:
        with self._lock:
            return super().equity(*asked)

    def observation(self, *asked: Any) -> Any:
        with self._lock:
            return super().observation(*asked)

    def decision(self, *asked: Any) -> Any:
        with self._lock:
            return super().decision(*asked)


class Asked(NamedTuple):
    guest: Guest
    view: View
    turn: int
    when: float
    decide: Callable[[], object]

    def begun(self) -> Call:
        return Call(self.decide, None if self.guest.is_program else self.guest.terms.timeout)  # it keeps its own time


class GuestSeats(PythonSeats):
    def __init__(
        self, setup: Setup, states: One, players: Players, adviser: Adviser, journal: Journal | None, hosted: Hosted
    ) -> None:
        super().__init__(setup, states, players, adviser, journal)
        self._hosted = hosted

    def start_tournament(self) -> None:
        self.close()
        self._guests = [self._hosted.guests[bot] for bot in self._state["bot"][: self._setup.seats]]
        super().start_tournament()

    def guest_to_act(self) -> Guest | None:
        return self._guests[self._question["seat"][0]]

    def ask_the_bot(self) -> None:
        if not (guest := self.guest_to_act()):
            return super().ask_the_bot()
        asked = self.question_for(guest)
        self.settle(asked, asked.begun().answer if guest.terms.timeout and not guest.is_program else asked.decide)

    def question_for(self, guest: Guest) -> Asked:
        stop_if_abandoned()
        view = self.view()
        bot, rng = self._seated.get(view.seat) or self._sit_down(view.seat)
        is_absent = isinstance(bot, ProgramPlayer) and bot.is_absent(view)  # which is no new try, to fail or pass
        turn = 0 if is_absent else self._hosted.host.turn(guest.base.name)
        return Asked(guest, view, turn, monotonic(), partial(bot, view, rng))

    def settle(self, asked: Asked, answer_of: Callable[[], object]) -> None:
        """Plays what the guest answers, or what stands in for that."""
        view = asked.view
        try:
            if not isinstance(answer := answer_of(), Choice | dict) and inspect.isawaitable(answer):
                answer = Call(lambda: answer, None).answer()
            choice, fault = legal_choice(answer, view)
        except CannotPlayError:
            raise
        except _FAILURES as error:
            stop_if_abandoned()
            choice, fault = safest_choice(view), _as_fault(error)
        if self._journal and self._journal.seconds is not None:
            self._journal.seconds.append(monotonic() - asked.when)
        if fault:
            example = self._count(view.seat, fault, f"hand {view.hand}")
            has_failed = fault.kind not in (ILLEGAL_RAISE, ABSENT)
            if has_failed and (when := self._hosted.host.verdict(asked.guest.base.name, asked.turn)):
                raise InputError(f"the guest {shown(asked.guest.base.name)} failed at {when}, as in {example}")
            choice = choice.because(f"fault: it {fault.what}")
        self.answer(view, choice, is_kept=True)

    def _call(self, seat: int, method: str, *arguments: object) -> None:
        if not self._guests[seat]:
            return super()._call(seat, method, *arguments)
        player = (self._seated.get(seat) or self._sit_down(seat))[0]
        try:
            getattr(player, method)(*arguments)
        except CannotPlayError:
            raise
        except _FAILURES as error:
            self._count(seat, _as_fault(error), f"its {method}()")

    def _count(self, seat: int, fault: FaultError, where: str) -> str:
        guest, example = self._guests[seat], f"tournament {self._tournament}, {where}: it {fault.what}"
        assert guest is not None
        if guest.terms.on_fault == "stop":
            raise InputError(f"the guest {shown(guest.base.name)} made a fault in {example}") from fault.__cause__
        tally = Tally(self._tournament, self.history.names[seat], fault.kind, 1, example)
        self._hosted.count(tally._replace(bot=guest.base.name) if ROLES.fullmatch(tally.bot) else tally)
        if self._journal:
            self._journal.faults[self._tournament].add([tally])
        return example

    def _sit_down(self, seat: int) -> tuple[PythonBot, np.random.Generator]:
        seated = super()._sit_down(seat)
        if isinstance(seated[0], ProgramPlayer):
            seated[0].processes = self._hosted.host.processes
        return seated

    def _copy(self, seat: int, player: Any, rng: Any) -> tuple[Any, Any]:
        """One that remembers nothing need not be copied, so it may hold a client or a large model."""
        if not (guest := self._guests[seat]):
            return super()._copy(seat, player, rng)
        if not guest.remembers and not isinstance(player, Player):
            return player, deepcopy(rng)
        try:
            return super()._copy(seat, player, rng)
        except InputError as error:
            cause = failure_text(error.__cause__ or error)
            raise InputError(
                f"the guest {shown(guest.base.name)} cannot be copied into a seat ({cause}); keep that "
                "outside it, or open it in start(), or give a plain callable remembers=False"
            ) from error


def _as_fault(error: BaseException) -> FaultError:
    if isinstance(error, FaultError):
        return error
    fault = FaultError(EXCEPTION, f"raised {failure_text(error)}")
    fault.__cause__ = error
    return fault


def answer_at_once(tables: Iterable[int], seats_at: Callable[[int], Any], asks_again: Callable[[int], bool]) -> None:
    """Answers for tables until none asks again, with as many of each guest's decisions under way as it allows."""
    ready, busy = deque(tables), Counter[str]()
    queues: defaultdict[str, deque[int]] = defaultdict(deque)
    under_way: dict[Call, tuple[int, Asked]] = {}
    try:
        while ready or under_way:
            for table in [ready.popleft() for _ in range(len(ready))]:
                guest = (seats := seats_at(table)).guest_to_act()
                if not guest or guest.terms.concurrency == 1:
                    seats.ask_the_bot()
                    ready += [table] * asks_again(table)
                elif busy[guest.base.name] == guest.terms.concurrency:
                    queues[guest.base.name].append(table)
                else:
                    busy[guest.base.name] += 1
                    asked = seats.question_for(guest)
                    under_way[asked.begun()] = table, asked
            for call in _ended(under_way, may_wait=not ready):
                table, asked = under_way.pop(call)
                seats_at(table).settle(asked, call.answer)
                busy[name := asked.guest.base.name] -= 1
                if queues[name]:
                    ready.appendleft(queues[name].popleft())
                ready += [table] * asks_again(table)
    finally:
        for call in under_way:
            call.give_up()


def _ended(calls: Iterable[Call], may_wait: bool) -> list[Call]:
    if may_wait and calls:
        left = min(call.deadline for call in calls) - monotonic()
        wait([call.future for call in calls], min(max(left, 0), LOOK_SECONDS), FIRST_COMPLETED)
        stop_if_abandoned()
    now = monotonic()
    return [call for call in calls if call.future.done() or call.deadline <= now]
