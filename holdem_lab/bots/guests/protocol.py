"""The `Player` that speaks for a program, in one JSON object a line."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self

import numpy as np
from pydantic_core import to_json

from holdem_lab.bots.guests.answers import json_object
from holdem_lab.bots.guests.faults import ABSENT, CRASH, UNREADABLE, FaultError
from holdem_lab.bots.guests.process import Command, Process, Processes
from holdem_lab.bots.player import Event, HandStart, Player, Seating, Street
from holdem_lab.bots.python.history import Action, PastHand
from holdem_lab.support.errors import shown

PROTOCOL_VERSION = 1
SEEDS = 2**31  # any language's integers hold these
_MOST_REMEMBERED = 4_096
_EVENT_NAMES = {HandStart: "hand_start", Street: "street", PastHand: "hand_end"}


def _line(kind: str, fields: dict[str, Any]) -> bytes:
    return to_json({"type": kind, **fields}) + b"\n"


def _line_with_actions(kind: str, fields: dict[str, Any], actions: Iterable[bytes]) -> bytes:
    """They are most of the line, and are sent again and again, so each is encoded once."""
    return b'%b,"actions":[%b]}\n' % (_line(kind, fields)[:-2], b",".join(actions))


@lru_cache(maxsize=_MOST_REMEMBERED)
def _action_text(action: Action) -> bytes:
    return to_json(action._asdict())


@lru_cache(maxsize=_MOST_REMEMBERED)
def _event_line(event: Event) -> bytes:
    if isinstance(event, Action):
        return b'{"type":"event","event":"action",%b\n' % _action_text(event)[1:]
    fields = {"event": _EVENT_NAMES[type(event)], **event._asdict()}
    if isinstance(event, PastHand):
        return _line_with_actions("event", fields, map(_action_text, fields.pop("actions")))
    return _line("event", fields)


class ProgramPlayer(Player):
    """Of a program that remembers nothing, and so is sent no events. A copy takes a process of its own."""

    processes: Processes  # given when it is seated

    def __init__(self, command: Command, timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: Process | None = None
        self._start, self._failed_in = b"", -1
        self._unsent: list[bytes] = []  # they go with the next question, in one write
        self._is_closed, self._lock = False, threading.Lock()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copy = type(self)(self._command, self._timeout)
        copy._start = self._start
        return copy

    def start(self, game: Seating) -> None:
        fields = game._asdict() | {"rules": game.rules.model_dump(mode="json")}
        self._start = _line("start", {"protocol": PROTOCOL_VERSION, **fields})

    def __call__(self, view: Any, rng: np.random.Generator) -> Any:
        seed = int(rng.integers(SEEDS))
        if self.is_absent(view):
            raise FaultError(ABSENT, "was not running, as it had failed earlier in the hand")
        self._unsent.append(_line_with_actions("act", view._plain_state() | {"seed": seed}, self._actions_in(view)))
        try:
            text = self._answer().decode(errors="replace").removeprefix("\ufeff")
            if "action" not in (answer := json_object(text)):
                fault = FaultError(UNREADABLE, f"answered {shown(text, 200)}, which is no JSON object with an action")
                raise self._process.explained(fault) if self._process else fault
        except FaultError:
            self._failed_in = view.hand
            self._kill()
            raise
        return answer

    def _actions_in(self, view: Any) -> Iterable[bytes]:
        return map(_action_text, view.actions)

    def is_absent(self, view: Any) -> bool:
        return bool(view.hand == self._failed_in)

    def _answer(self) -> bytes:
        lines, self._unsent = b"".join(self._unsent), []
        if self._process:
            return self._process.exchange(lines, self._timeout)
        if used := self.processes.idle(self._command):
            try:
                return self._taken(used).exchange(self._start + lines, self._timeout)
            except FaultError as fault:
                if fault.kind != CRASH or self._is_closed:  # it is free to exit at the end of a tournament
                    raise
                self._kill()
        return self._taken(self.processes.new(self._command)).exchange(self._start + lines, self._timeout)

    def _taken(self, process: Process) -> Process:
        with self._lock:
            self._process = process
        if self._is_closed:  # by another thread, while this one started it
            self._kill()
        return process

    def _kill(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            self.processes.kill(process)

    def close(self) -> None:
        self._is_closed, process = True, self._process
        try:
            if process and process.is_ready:
                with suppress(FaultError):  # no choice is left for it to spoil
                    process.exchange(b"".join([*self._unsent, _line("end", {})]), self._timeout, is_answered=False)
                    self._process = None
                    self.processes.release(process)
        finally:
            self._kill()


class ListeningProgramPlayer(ProgramPlayer):
    _actions: list[bytes]  # of this hand

    def observe(self, event: Event) -> None:
        if isinstance(event, Action):
            self._actions.append(_action_text(event))
        elif isinstance(event, HandStart):
            self._failed_in, self._actions = -1, []
        if self._failed_in < 0:
            self._unsent.append(_event_line(event))

    def _actions_in(self, view: Any) -> Iterable[bytes]:
        return self._actions
