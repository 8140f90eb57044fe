"""What can go wrong with workers on this machine, each in one line."""

import re
import threading
from concurrent.futures import BrokenExecutor
from pickle import PicklingError

from holdem_lab.support.errors import InputError
from holdem_lab.support.memory import free_for_all_processes, shortage

_HELPER_THREADS = 3  # a pool's own, beside its workers
_LEAST_BYTES_PER_PROCESS = 100_000_000


def cannot_start(count: int, cause: object) -> InputError:
    return InputError(f"jobs: {count:,} workers cannot be started ({cause}); ask for fewer with jobs= (--jobs)")


def check_room_for_threads(count: int) -> None:
    """Tries them out, since a pool that fails halfway leaves its threads behind for good."""
    tried, started = threading.Event(), []
    try:
        for _ in range(count + _HELPER_THREADS):
            thread = threading.Thread(target=tried.wait, daemon=True)
            thread.start()
            started.append(thread)
    except (RuntimeError, MemoryError):
        raise cannot_start(count, f"the system allows only {len(started):,} more threads") from None
    finally:
        tried.set()
        for thread in started:
            thread.join()


def check_room_for_processes(count: int) -> None:
    if lack := shortage(count * _LEAST_BYTES_PER_PROCESS, free_for_all_processes()):
        raise cannot_start(count, f"they need {lack}")


def explained(error: BaseException | None, resumable: bool) -> InputError | None:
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
