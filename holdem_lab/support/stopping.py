"""Lets a program that is told to end tidy up first, as it does after Ctrl-C."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_ECHO_SECONDS = 2  # `timeout` signals a process and then its group, and the second must not cut the tidying short


@contextmanager
def unwinding_when_terminated() -> Iterator[None]:
    """Inside the block SIGTERM and SIGHUP raise `KeyboardInterrupt`. Once it is left, they end the process as usual.

    A signal that the program already handles or ignores is left alone.
    """
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in _SIGNALS if is_main and signal.getsignal(number) == signal.SIG_DFL]
    process, received, received_at = os.getpid(), 0, -float("inf")

    def interrupt(number: int, frame: object) -> None:
        nonlocal received, received_at
        if os.getpid() != process:  # a forked child has nothing of ours to tidy
            _end_by(number)
        elif monotonic() - received_at > _ECHO_SECONDS:
            received, received_at = number, monotonic()
            raise KeyboardInterrupt

    try:
        for number in taken:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in taken:
            if signal.getsignal(number) is interrupt:
                signal.signal(number, signal.SIG_DFL)
        if received:
            _end_by(received)


def _end_by(number: int) -> None:
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
