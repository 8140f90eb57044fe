"""On a first run, one worker process compiles a kernel and the rest load the result."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from holdem_lab.support.compiling.cache import cache_folder

Result = TypeVar("Result")


def call_in_turn(kernel: Callable[..., Result], *arguments: Any) -> Result:
    if getattr(kernel, "overloads", True) or (folder := cache_folder(kernel.__module__)) is None:
        return kernel(*arguments)
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):  # where nothing can be locked, each compiles for itself
            stack.enter_context(FileLock(folder / f"{kernel.__name__}.lock"))
        return kernel(*arguments)
