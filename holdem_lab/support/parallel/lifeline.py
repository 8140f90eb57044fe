"""Ends a worker process with its parent. Left alone, it would finish its task and then wait minutes for another."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Thread
from time import sleep
from typing import Any

_POLL_SECONDS = 0.5


def tie_to_parent(parent: int, users_initializer: Callable[..., object] | None, its_arguments: Sequence[Any]) -> None:
    """What a worker process does first. It takes the place of an initializer given to joblib, so it calls that too."""
    Thread(target=_exit_after, args=(parent,), daemon=True).start()
    if users_initializer is not None:
        users_initializer(*its_arguments)


def _exit_after(parent: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            sleep(_POLL_SECONDS)
    os._exit(1)
