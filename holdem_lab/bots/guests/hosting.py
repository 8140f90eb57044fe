"""What guests have for the length of one piece of work: their processes, their probation, and the count of faults."""

import threading
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from holdem_lab.bots.guests.faults import Faults, fault_lines
from holdem_lab.bots.guests.process import Processes
from holdem_lab.support.notices import notify

_FIRST_DECISIONS, _FAILURES_IN_A_ROW = 20, 5
_IDLE_SECONDS = 5  # a worker is not always told that the work has ended
_MOST_HOSTS = 64


class Host:
    """In one process, for any of its threads."""

    def __init__(self) -> None:
        self.token, self.processes = uuid.uuid4().hex, Processes()
        self._asked: Counter[str] = Counter()
        self._failed: defaultdict[str, set[int]] = defaultdict(set)
        self._lock, self._tasks = threading.Lock(), 0
        self._closing: threading.Timer | None = None

    def turn(self, guest: str) -> int:
        """Numbers a decision when it is asked for, since failures tend to come back first."""
        with self._lock:
            self._asked[guest] += 1
            return self._asked[guest]

    def verdict(self, guest: str, failed_turn: int) -> str | None:
        """Why the work must stop, if it must."""
        if failed_turn > _FIRST_DECISIONS:
            return None
        (failed := self._failed[guest]).add(failed_turn)
        if failed.issuperset(range(1, _FAILURES_IN_A_ROW + 1)):
            return f"each of its first {_FAILURES_IN_A_ROW} decisions"
        return f"most of its first {_FIRST_DECISIONS} decisions" if 2 * len(failed) > _FIRST_DECISIONS else None

    @contextmanager
    def lingering(self) -> Iterator[None]:
        """For a task on a worker. Its processes wait a little for the next."""
        with self._lock:
            self._tasks += 1
            if self._closing:
                self._closing.cancel()
        try:
            yield
        finally:
            with self._lock:
                self._tasks -= 1
                if self.processes and not self._tasks:
                    self._closing = threading.Timer(_IDLE_SECONDS, self.close_if_idle)
                    self._closing.daemon = True
                    self._closing.start()

    def close_if_idle(self) -> None:
        with self._lock:
            if not self._tasks:
                self.processes.close()


class Visit(NamedTuple):
    host: Host
    faults: Faults


current_visit: ContextVar[Visit | None] = ContextVar("visit", default=None)
_own_hosts: dict[str, Host] = {}  # of work that this process began
_remote_hosts: dict[str, Host] = {}


@contextmanager
def hosting(tells: bool = True) -> Iterator[Visit]:
    """A piece of work, or a part of one. When the whole ends, so do its programs, and a notice tells of any faults."""
    outer = current_visit.get()
    visit = Visit(outer.host if outer else Host(), Faults())
    if not outer:
        _own_hosts[visit.host.token] = visit.host
    try:
        with _entered(visit):
            yield visit
    finally:
        if outer:
            outer.faults.add(visit.faults.tallies())
        else:
            _own_hosts.pop(visit.host.token).processes.close()
    if tells and not outer and visit.faults.tallies():
        for line in fault_lines(visit.faults.frame()):
            notify(line)


@contextmanager
def working_for(token: str) -> Iterator[Visit]:
    """A task of that piece of work, on any worker. Its faults are for the caller to take back."""
    if own := _own_hosts.get(token):
        with _entered(Visit(own, Faults())) as visit:
            yield visit
        return
    host = _remote_hosts.setdefault(token, Host())
    for old in list(_remote_hosts)[:-_MOST_HOSTS]:
        _remote_hosts.pop(old, None)
    with host.lingering(), _entered(Visit(host, Faults())) as visit:
        yield visit


def end_work_for(token: str) -> None:
    """On a worker."""
    if host := _remote_hosts.get(token):
        host.close_if_idle()


@contextmanager
def _entered(visit: Visit) -> Iterator[Visit]:
    before = current_visit.set(visit)
    try:
        yield visit
    finally:
        current_visit.reset(before)
