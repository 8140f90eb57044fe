"""Turns a failure to print, such as a full disk behind `> results.csv`, into one line."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO

from holdem_lab.support.errors import InputError


class _CheckedStream:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        return self._checked(self._stream.write, text)

    def flush(self) -> None:
        self._checked(self._stream.flush)

    def _checked(self, call: Callable[..., Any], *arguments: str) -> Any:
        try:
            return call(*arguments)
        except OSError as error:
            self.failure = error
            raise


@contextmanager
def checked_standard_output() -> Iterator[None]:
    """Whatever follows from a failed write, the failure itself is what gets reported."""
    if sys.stdout is None:  # it was closed, and `print` then does nothing
        yield
        return
    stream: Any = _CheckedStream(sys.stdout)
    try:
        with redirect_stdout(stream):
            yield
    finally:
        with suppress(OSError):
            stream.flush()
        if stream.failure:
            _discard_the_rest()
            if isinstance(stream.failure, BrokenPipeError):  # a reader such as `head` has had enough
                sys.exit(1)
            cause = stream.failure.strerror or stream.failure
            raise InputError(f"standard output cannot be written: {cause}; make room, or send it elsewhere") from None


def _discard_the_rest() -> None:
    """Otherwise Python tries again as it exits, and complains."""
    with suppress(OSError), open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
