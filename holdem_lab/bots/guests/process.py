"""A program's process, which is never waited for without a deadline, and never outlives the lab."""

import os
import select
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

from holdem_lab.bots.guests.answers import LONGEST_ANSWER
from holdem_lab.bots.guests.faults import CRASH, TIMEOUT, UNREADABLE, CannotPlayError, FaultError
from holdem_lab.support.errors import shown

_CHUNK_BYTES, _KEPT_ERROR_BYTES = 65_536, 2_000
_QUOTED_ENDS = 350  # of those: Node gives the cause first, and Python last
_LOOK_SECONDS = 0.2  # between looks at whether it lives: a child of its own may hold its pipes open
_SECONDS_TO_END = 1
# Each line is a process group that has begun or ended. The input ends when the lab does, even by kill -9.
_KEEPER = """
import contextlib, os, signal, sys
groups = set()
for line in sys.stdin:
    groups ^= {int(line)}
for group in groups:
    with contextlib.suppress(OSError):
        os.killpg(group, signal.SIGKILL)
"""


class Command(NamedTuple):
    words: tuple[str, ...]
    folder: str  # where it runs


def _started(words: list[str], **options: Any) -> Any:
    """In a process group of its own, which takes in its children and leaves out the terminal's Ctrl-C."""
    return subprocess.Popen(words, bufsize=0, stdin=subprocess.PIPE, start_new_session=True, **options)


class Process:
    def __init__(self, command: Command) -> None:
        self.command, self._errors, self._in_use = command, b"", threading.RLock()
        self._child = _started(list(command.words), cwd=command.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.pid, self._pipes = self._child.pid, (self._child.stdin, self._child.stdout, self._child.stderr)
        self._poll, self.is_ready = select.poll(), False  # it is not while an answer is owed
        for pipe in self._pipes:
            os.set_blocking(pipe.fileno(), False)
        for pipe in self._pipes[1:]:
            self._poll.register(pipe, select.POLLIN)

    def exchange(self, lines: bytes, seconds: float, is_answered: bool = True) -> bytes:
        """Sends the lines, and gives the one that comes back. After a `FaultError` it is out of step, so end it."""
        deadline, self.is_ready = monotonic() + seconds, False
        with self._in_use:
            try:
                self._send(lines, deadline, seconds)
                answer = self._answer(deadline, seconds) if is_answered else b""
            except FaultError as fault:
                raise self.explained(fault) from None
            self.is_ready = True
            return answer

    def explained(self, fault: FaultError) -> FaultError:
        """With the end of its standard error."""
        with self._in_use:
            self._hear_errors()
        last_words = " ".join(self._errors.decode(errors="replace").split())
        if len(last_words) > 2 * _QUOTED_ENDS:
            last_words = f"{last_words[:_QUOTED_ENDS]} ... {last_words[-_QUOTED_ENDS:]}"
        return FaultError(fault.kind, f"{fault.what}; its standard error: {last_words}") if last_words else fault

    def _send(self, lines: bytes, deadline: float, seconds: float) -> None:
        stdin, unsent = self._child.stdin, memoryview(lines)
        while True:
            if unasked := self._heard(0).strip():
                raise self._out_of_turn(unasked)
            try:
                if not (unsent := unsent[stdin.write(unsent) or 0 :]):
                    return
            except (OSError, ValueError):
                raise self._crash() from None
            if monotonic() > deadline:
                raise FaultError(TIMEOUT, f"did not read its input within {seconds:g} s")
            room = select.poll()
            room.register(stdin, select.POLLOUT)
            room.poll(1)

    def _answer(self, deadline: float, seconds: float) -> bytes:
        heard = b""
        while b"\n" not in heard:
            if len(heard) > LONGEST_ANSWER:
                raise FaultError(UNREADABLE, f"wrote a line of more than {LONGEST_ANSWER:,} bytes")
            left = deadline - monotonic()
            heard = (heard + self._heard(min(max(left, 0), _LOOK_SECONDS))).lstrip()
            if left < 0 and b"\n" not in heard:
                raise FaultError(TIMEOUT, f"gave no answer within {seconds:g} s (end each with a newline, and flush)")
        if b"\n" in (heard := heard.rstrip()):
            raise self._out_of_turn(heard)
        return heard

    def _heard(self, seconds: float) -> bytes:
        """What is on its standard output within that time."""
        if self._child.stdout.closed:
            raise self._crash()
        if not (ready := self._poll.poll(1000 * seconds)) and not seconds:
            return b""
        if self._child.stdout.fileno() in dict(ready):
            if (chunk := self._child.stdout.read(_CHUNK_BYTES)) == b"":
                raise self._crash()
            return chunk or b""
        if ready:
            self._hear_errors()
        elif self._child.poll() is not None:
            raise self._crash()
        return b""

    def _hear_errors(self) -> None:
        if not (stderr := self._child.stderr).closed:
            if (chunk := stderr.read(_CHUNK_BYTES)) == b"":
                self._poll.unregister(stderr)
                stderr.close()
            self._errors = (self._errors + (chunk or b""))[-_KEPT_ERROR_BYTES:]

    def _out_of_turn(self, output: bytes) -> FaultError:
        written = shown(output.decode(errors="replace"), 100)
        return FaultError(UNREADABLE, f"wrote {written}, but only act is answered, with one line")

    def _crash(self) -> FaultError:
        if (status := self.wait(_LOOK_SECONDS)) is None:
            return FaultError(CRASH, "closed its input or output")
        return FaultError(CRASH, f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}")

    def hang_up(self) -> None:
        """Ends its input, which asks it to exit."""
        if self._in_use.acquire(blocking=False):
            self._child.stdin.close()
            self._in_use.release()

    def wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return int(self._child.wait(seconds))
        return None

    def kill(self) -> None:
        with suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)
        self._child.wait()
        with self._in_use:  # another thread may be waiting for its answer
            for pipe in self._pipes:
                pipe.close()


class Processes:
    """Those of one piece of work. One that has left its seat is kept for the next, as starting may be slow."""

    def __init__(self) -> None:
        self._all: set[Process] = set()
        self._idle: list[Process] = []
        self._keeper: Any = None
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return len(self._all)

    def idle(self, command: Command) -> Process | None:
        with self._lock:
            if found := next((each for each in self._idle if each.command == command), None):
                self._idle.remove(found)
            return found

    def new(self, command: Command) -> Process:
        with self._lock:
            try:
                self._keeper = self._keeper or _started([sys.executable, "-I", "-S", "-c", _KEEPER])
                process = Process(command)
            except OSError as error:
                cause = f"{error.strerror}{f': {shown(str(error.filename), 200)}' if error.filename else ''}"
                raise CannotPlayError(f"the program {shown(list(command.words), 200)} cannot start: {cause}") from None
            self._note(process)
            return process

    def release(self, process: Process) -> None:
        with self._lock:
            self._idle += [process] * (process in self._all)

    def kill(self, process: Process) -> None:
        process.kill()
        with self._lock:
            if process in self._all:
                self._note(process)

    def close(self) -> None:
        """Those that are idle get a moment to end by themselves."""
        with self._lock:
            everyone, idle, keeper = self._all, self._idle, self._keeper
            self._all, self._idle, self._keeper = set(), [], None
        try:
            for process in idle:
                process.hang_up()
            deadline = monotonic() + _SECONDS_TO_END
            for process in idle:
                process.wait(max(deadline - monotonic(), 0))
        finally:
            if keeper:
                keeper.communicate()
            for process in everyone:
                process.kill()

    def _note(self, process: Process) -> None:
        self._all ^= {process}
        with suppress(OSError):
            self._keeper.stdin.write(b"%d\n" % process.pid)
