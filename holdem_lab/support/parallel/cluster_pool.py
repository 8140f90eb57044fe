"""Runs tasks on the Dask client that joblib was configured with.

The tasks go straight to the client. Through `joblib.Parallel`, one that the cluster loses or cannot unpickle is waited
for without end, and a cluster with a single thread is passed over for this process.
"""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from functools import lru_cache, partial
from itertools import islice
from time import monotonic, sleep
from typing import Any

import cloudpickle
from distributed import KilledWorker

from holdem_lab import __version__
from holdem_lab.support.errors import InputError
from holdem_lab.support.modules import users_modules

WORKER_WAIT_SECONDS = 60
_POLL_SECONDS = 0.5
_TASKS_PER_THREAD = 4


class ClusterPool:
    """Dask plays a lost worker's tasks again by itself. Whatever it cannot mend becomes an `InputError`."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._address = client.scheduler.address if client.scheduler else "its address"
        self._own_modules = users_modules()

    def threads(self) -> int:
        """How many tasks the cluster runs at once. It waits a while for a first worker."""
        deadline = monotonic() + WORKER_WAIT_SECONDS
        while True:
            try:
                count = sum(self._client.nthreads().values()) if self._client.status == "running" else None
            except (OSError, RuntimeError, AttributeError):  # the client closed in the meantime
                count = None
            if count is None:
                raise self._lost()
            if count:
                return count
            if monotonic() > deadline:
                raise InputError(
                    f"scheduler: {self._address} has had no worker for {WORKER_WAIT_SECONDS} s; "
                    f"start some with `dask worker {self._address}`"
                )
            sleep(_POLL_SECONDS)

    def map(self, function: Callable[[Any], Any], tasks: Iterable[Any]) -> Generator[Any, None, None]:
        """Yields the results in order. Only a few tasks are ahead of the reader, so memory stays flat."""
        packed, waiting = self._packed(function), iter(tasks)
        futures: deque[Any] = deque()
        room, counted_at = 0, -_POLL_SECONDS
        try:
            while True:
                if monotonic() - counted_at >= _POLL_SECONDS:  # workers come and go
                    room, counted_at = _TASKS_PER_THREAD * self.threads(), monotonic()
                for task in islice(waiting, max(room - len(futures), 0)):
                    futures.append(self._submit(partial(_run_packed, __version__, packed, self._packed(task))))
                if not futures:
                    return
                yield self._result(futures[0])
                futures.popleft()
        finally:
            for future in futures:
                future.release()

    def _submit(self, call: Callable[[], Any]) -> Any:
        if self._client.status != "running":
            raise self._lost()
        return self._client.submit(call, pure=False)

    def _result(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=_POLL_SECONDS)
            except CancelledError:
                raise self._lost() from None
            except KilledWorker:
                raise InputError(
                    "scheduler: one task killed several workers in turn; see their logs; a run with out= can be resumed"
                ) from None
            except (TimeoutError, OSError):
                if future.status == "error":
                    raise future.exception() from None
                self.threads()

    def _lost(self) -> InputError:
        return InputError(f"scheduler: the connection to {self._address} was lost; a run with out= can be resumed")

    def _packed(self, value: object) -> bytes:
        """Code from the user's own modules goes along with `value`, since a worker may not have their files."""
        added = [each for each in self._own_modules if each.__name__ not in cloudpickle.list_registry_pickle_by_value()]
        for module in added:
            cloudpickle.register_pickle_by_value(module)
        try:
            return cloudpickle.dumps(value)
        except (TypeError, pickle.PicklingError):
            pass  # such a module holds a lock or an open file, so the workers will have to import it
        finally:
            for module in added:
                cloudpickle.unregister_pickle_by_value(module)
        try:
            return cloudpickle.dumps(value)
        except (TypeError, pickle.PicklingError) as error:
            raise InputError(f"scheduler: a bot cannot be sent to the workers: {error}") from None


def _run_packed(version: str, function: bytes, task: bytes) -> Any:
    if version != __version__:
        raise InputError(
            f"scheduler: a worker has holdem-lab {__version__}, not {version}; install the same everywhere"
        )
    try:
        call, argument = _unpacked(function), pickle.loads(task)
    except (ImportError, AttributeError) as error:
        raise InputError(f"scheduler: a worker lacks code that a bot needs ({error}); install it there") from None
    return call(argument)


@lru_cache(maxsize=4)
def _unpacked(function: bytes) -> Any:
    return pickle.loads(function)
