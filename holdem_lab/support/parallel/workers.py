"""Runs tasks on every core, or on a Dask cluster, as joblib is configured."""

import os
import re
import sys
import threading
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, suppress
from numbers import Integral
from pickle import PicklingError
from time import sleep
from typing import TYPE_CHECKING, Any, Self, TypeVar

from holdem_lab.support.errors import InputError, whole_number
from holdem_lab.support.memory import free_for_all_processes, shortage

if TYPE_CHECKING:
    from holdem_lab.support.parallel.cluster_pool import ClusterPool

Task = TypeVar("Task")
Result = TypeVar("Result")
MAX_JOBS = 1024
_KINDS = {"LokyBackend": "loky", "ThreadingBackend": "threading", "SequentialBackend": "sequential"}
_POLL_SECONDS = 0.5
_LEAST_BYTES_PER_PROCESS = 100_000_000

_current = threading.local()


def checked_jobs(jobs: object) -> int | None:
    """None, and joblib's -1, mean every core."""
    return None if jobs is None or jobs == -1 else whole_number("jobs", jobs, 1, MAX_JOBS)


class Workers:
    """A pool that lasts for a `with` block. A backend chosen with `joblib.parallel_config` takes precedence.

    Compiled code releases the GIL, so threads suffice. Work that runs Python needs `processes=True`. If a worker
    dies, the error says whether the work is `resumable`.
    """

    def __init__(self, jobs: object = None, processes: bool = False, *, resumable: bool = False) -> None:
        self._jobs = checked_jobs(jobs)
        self._processes, self._resumable = processes, resumable
        self._stack = ExitStack()
        self._stopped = threading.Event()
        self._cluster: ClusterPool | None = None
        self.warned: set[str] = set()  # what its tasks have had to say, so that each thing is said once

    def __enter__(self) -> Self:
        from joblib import Parallel, cpu_count, effective_n_jobs, parallel_config

        with parallel_config() as configured:
            chosen, usual_jobs = configured["backend"], configured["n_jobs"]
        if hasattr(chosen, "client"):
            from holdem_lab.support.parallel.cluster_pool import ClusterPool

            self._cluster = ClusterPool(chosen.client)
            return self
        backend = "threading" if configured["require"] == "sharedmem" else _backend(chosen, self._processes)
        kind = _KINDS.get(type(backend).__name__, backend)
        with parallel_config(backend):
            self._count = effective_n_jobs(self._jobs or (int(usual_jobs) if isinstance(usual_jobs, Integral) else -1))
        self._shares_memory = kind == "threading" or getattr(backend, "supports_sharedmem", False)
        if kind == "loky" and self._count > cpu_count():
            _check_room_for_processes(self._count)
        options = _tied_to_this_process(chosen) if kind == "loky" else {}
        parallel = Parallel(self._count, backend, return_as="generator", batch_size=1, **options)
        self._parallel = self._starting(self._stack.enter_context, parallel)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._stopped.set()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message=".*tasks", module="joblib")  # abandoned on purpose
            self._stack.close()
        if self._processes and isinstance(error, KeyboardInterrupt):
            _shut_down_processes()
        if explained := _explained(error, self._resumable):
            raise explained from error

    def count(self) -> int:
        """How many tasks run at once."""
        return self._cluster.threads() if self._cluster else self._count

    def are_elsewhere(self) -> bool:
        """Whether tasks run in other processes than this."""
        return bool(self._cluster) or (not self._shares_memory and self._count > 1)

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        """Yields `function(task)` for each task, in order. Keep a task under a second: Ctrl-C waits for it."""
        from joblib import delayed

        if self._cluster:
            results = self._cluster.map(function, tasks)
        else:
            stopped = self._stopped if self._shares_memory else None
            results = self._starting(self._parallel, (delayed(_run)(function, task, stopped) for task in tasks))
        self._stack.callback(results.close)
        return results

    def _starting(self, start: Callable[[Any], Any], argument: object) -> Any:
        from multiprocessing import active_children

        earlier = set(active_children())
        try:
            return start(argument)
        except BrokenExecutor:
            raise
        except AttributeError as error:  # a pool of threads trips over itself when it cannot start them all
            if not isinstance(error.__context__, RuntimeError):
                raise
            raise _cannot_start(self._count, error.__context__) from error
        except (OSError, RuntimeError) as error:
            for process in set(active_children()) - earlier:  # each would print a traceback on finding its pool gone
                process.terminate()
            raise _cannot_start(self._count, error) from error


def _backend(chosen: Any, processes: bool) -> Any:
    """What to ask joblib for, given the backend that it was configured with, if any."""
    name = type(chosen).__name__
    if not hasattr(chosen, "effective_n_jobs"):
        return "loky" if processes else "threading"
    if name == "MultiprocessingBackend":
        return "loky"  # processes too, but ones that return results as they come, and whose death is noticed
    if name not in _KINDS and not getattr(chosen, "supports_return_generator", True):
        raise InputError(
            f'jobs: joblib\'s {name} cannot return results as they come; use "loky", "threading" or "dask"'
        )
    return chosen


def _tied_to_this_process(chosen: Any) -> dict[str, Any]:
    given = getattr(chosen, "backend_kwargs", {})
    return {
        "initializer": _tie_to_parent,
        "initargs": (os.getpid(), given.get("initializer"), given.get("initargs", ())),
    }


def _tie_to_parent(parent: int, users_initializer: Callable[..., object] | None, its_arguments: Sequence[Any]) -> None:
    """What a worker process does first. It takes the place of an initializer given to joblib, so it calls that too."""
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()
    if users_initializer is not None:
        users_initializer(*its_arguments)


def _exit_after(parent: int) -> None:
    """Left alone, a worker would finish its task and then wait minutes for another."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            sleep(_POLL_SECONDS)
    os._exit(1)


def _shut_down_processes() -> None:
    """joblib readies a new pool after Ctrl-C, and warns of leaks if the program then ends at once."""
    executor: Any = getattr(sys.modules.get("joblib.externals.loky.reusable_executor"), "_executor", None)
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


def _cannot_start(count: int, cause: object) -> InputError:
    return InputError(f"jobs: {count:,} workers cannot be started ({cause}); ask for fewer with jobs= (--jobs)")


def _check_room_for_processes(count: int) -> None:
    if lack := shortage(count * _LEAST_BYTES_PER_PROCESS, free_for_all_processes()):
        raise _cannot_start(count, f"they need {lack}")


def _explained(error: BaseException | None, resumable: bool) -> InputError | None:
    """The error to raise in place of one that ended a pool's work, if it is the pool's to explain."""
    if isinstance(error, PicklingError):
        return InputError(
            "jobs: a bot cannot be sent to other processes, as something that it uses cannot be pickled (an open "
            "file or a lock, perhaps); play with jobs=1"
        )
    if isinstance(error, MemoryError):
        cause = "memory ran out; free some, or use fewer workers with jobs= (--jobs)"
    elif isinstance(error, BrokenExecutor) and error.__cause__:
        last_line = str(error.__cause__).strip('"\n').rpartition("\n")[2]
        cause = f"work could not pass between processes ({last_line}); play with jobs=1"
    elif isinstance(error, BrokenExecutor):
        ending = re.search(r"\{(.+)\}", str(error))  # such as {SIGKILL(-9)}
        cause = (
            f"a worker process died{f' with {ending[1]}' if ending else ''}: a bot exited or crashed, or the process "
            "was killed, perhaps for lack of memory"
        )
    else:
        return None
    way_on = "what was finished is stored, and the same call resumes from it"
    return InputError(f"jobs: {cause}; {way_on if resumable else 'nothing was stored, so this cannot be resumed'}")
