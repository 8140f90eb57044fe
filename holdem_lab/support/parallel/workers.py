"""Runs tasks on every core, or on a Dask cluster, as joblib is configured."""

import threading
import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from pickle import PicklingError
from typing import TYPE_CHECKING, Any, Self, TypeVar

from holdem_lab.support.errors import InputError, whole_number

if TYPE_CHECKING:
    from holdem_lab.support.parallel.cluster_pool import ClusterPool

Task = TypeVar("Task")
Result = TypeVar("Result")
MAX_JOBS = 1024

_current = threading.local()


def checked_jobs(jobs: object) -> int | None:
    """None, and joblib's -1, mean every core."""
    return None if jobs is None or jobs == -1 else whole_number("jobs", jobs, 1, MAX_JOBS)


class Workers:
    """A pool that lasts for a `with` block. A backend chosen with `joblib.parallel_config` takes precedence.

    Compiled code releases the GIL, so threads suffice. Work that runs Python needs `processes=True`.
    """

    def __init__(self, jobs: object = None, processes: bool = False) -> None:
        self._jobs = checked_jobs(jobs)
        self._processes = processes
        self._stack = ExitStack()
        self._stopped = threading.Event()
        self._cluster: ClusterPool | None = None

    def __enter__(self) -> Self:
        from joblib import Parallel
        from joblib.parallel import get_active_backend

        prefer = "processes" if self._processes else "threads"
        backend, usual_jobs = get_active_backend(prefer=prefer)
        if hasattr(backend, "client"):
            from holdem_lab.support.parallel.cluster_pool import ClusterPool

            self._cluster = ClusterPool(backend.client)
            return self
        self._shares_memory = getattr(backend, "supports_sharedmem", False)
        jobs = self._jobs or _configured_jobs(usual_jobs)
        self._parallel = self._stack.enter_context(Parallel(jobs, prefer=prefer, return_as="generator", batch_size=1))
        return self

    def __exit__(self, *error: Any) -> None:
        self._stopped.set()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message=".*tasks", module="joblib")  # abandoned on purpose
            self._stack.close()
        if self._processes and isinstance(error[1], KeyboardInterrupt):
            _shut_down_processes()
        if isinstance(error[1], PicklingError):
            raise InputError(
                "jobs: a bot cannot be sent to other processes, as something that it uses cannot be pickled (an open "
                "file or a lock, perhaps); play with jobs=1"
            ) from error[1]

    def count(self) -> int:
        """How many tasks run at once."""
        from joblib import effective_n_jobs

        return self._cluster.threads() if self._cluster else effective_n_jobs(self._parallel.n_jobs)

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        """Yields `function(task)` for each task, in order. Keep a task under a second: Ctrl-C waits for it."""
        from joblib import delayed

        if self._cluster:
            results = self._cluster.map(function, tasks)
        else:
            stopped = self._stopped if self._shares_memory else None
            results = self._parallel(delayed(_run)(function, task, stopped) for task in tasks)
        self._stack.callback(results.close)
        return results


def _configured_jobs(usual_jobs: int | None) -> int:
    """The number given to `parallel_config`, or else every core. joblib's `usual_jobs` is 1 where none was given."""
    from joblib import parallel_config

    with parallel_config() as configured:
        if isinstance(configured["n_jobs"], int):
            return configured["n_jobs"]
    return -1 if usual_jobs is None or usual_jobs == 1 else usual_jobs


def _shut_down_processes() -> None:
    """joblib readies a new pool after Ctrl-C, and warns of leaks if the program then ends at once."""
    from joblib.externals.loky import reusable_executor

    executor: Any = getattr(reusable_executor, "_executor", None)
    if hasattr(executor, "terminate"):
        executor.terminate(kill_workers=True)


def _run(function: Callable[[Task], Result], task: Task, stopped: threading.Event | None) -> Result:
    _current.stopped = stopped
    try:
        return function(task)
    finally:
        _current.stopped = None


def stop_if_abandoned() -> None:
    """Ends a long task once its pool has closed. Ctrl-C reaches only the main thread, so the others must ask."""
    stopped = getattr(_current, "stopped", None)
    if stopped is not None and stopped.is_set():
        raise InterruptedError("the pool was closed")
