import importlib
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import joblib
import psutil
import pytest

import holdem_lab as hl
from holdem_lab.support.parallel.workers import Workers
from tests.stored import assert_same_frames


def test_a_bot_that_cannot_be_pickled_is_told_to_use_one_job():
    lock = threading.Lock()

    def locking(view, rng):
        with lock:
            return hl.CALL

    with pytest.raises(hl.InputError, match="jobs=1"):
        hl.simulate([locking, "ada"], tournaments=4, jobs=2)
    assert hl.simulate([locking, "ada"], tournaments=4, jobs=1).tournaments == 4


@pytest.mark.parametrize("processes", [False, True])
@pytest.mark.parametrize(
    ("configured", "jobs", "expected"), [(1, None, 1), (3, None, 3), (3, 2, 2), (None, None, None)]
)
def test_workers_number_as_asked_or_else_as_configured_or_else_every_core(configured, jobs, expected, processes):
    with joblib.parallel_config(n_jobs=configured), Workers(jobs, processes) as workers:
        assert workers.count() == (expected or joblib.cpu_count())


@pytest.mark.parametrize("settings", [{"prefer": "threads"}, {"require": "sharedmem"}, {"backend": "threading"}])
def test_configuring_only_the_kind_of_worker_keeps_every_core(settings):
    with joblib.parallel_config(**settings), Workers() as workers:
        assert workers.count() == joblib.cpu_count()


def test_threads_use_every_core_in_a_process_that_may_have_no_children(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    with Workers(2) as workers:
        assert workers.count() == 2


@pytest.mark.parametrize(
    ("settings", "elsewhere"),
    [({"backend": "multiprocessing"}, True), ({"backend": "sequential"}, False), ({"require": "sharedmem"}, False)],
)
def test_joblib_s_other_backends_work(settings, elsewhere):
    with joblib.parallel_config(**settings), Workers(2, processes=True) as workers:
        results = list(workers.map(lambda number: (number, os.getpid()), range(6)))
    assert [(number, pid != os.getpid()) for number, pid in results] == [(number, elsewhere) for number in range(6)]


def test_a_backend_that_cannot_serve_is_refused_by_name():
    class AllAtOnce(joblib.ParallelBackendBase):
        def effective_n_jobs(self, n_jobs):
            return 2

    with joblib.parallel_config(AllAtOnce()), pytest.raises(hl.InputError, match="AllAtOnce cannot"), Workers():
        pass


def test_a_user_s_own_initializer_still_runs():
    with (
        joblib.parallel_config("loky", initializer=lambda text: os.environ.update(READY=text), initargs=("yes",)),
        Workers(2, processes=True) as workers,
    ):
        assert list(workers.map(lambda name: os.environ.get(name), ["READY"])) == ["yes"]


def test_a_worker_that_dies_is_one_line_that_says_nothing_was_stored():
    message = r"^jobs: a worker process died[^\n]*cannot be resumed$"
    with pytest.raises(hl.InputError, match=message), Workers(2, processes=True) as workers:
        list(workers.map(os._exit, [3]))


@pytest.mark.slow
def test_a_stored_run_whose_worker_was_killed_says_that_it_resumes_and_does(tmp_path):
    marker = str(tmp_path / "killed")

    def killed_once(view, rng):
        if rng.random() < 0.02 and not os.path.exists(marker):  # noqa: PTH110
            os.mkdir(marker)  # noqa: PTH102
            psutil.Process().kill()
        return hl.CALL

    settings = {"bots": [killed_once, "caller"], "tournaments": 12, "rules": hl.Rules(max_hands=10)}
    with pytest.raises(hl.InputError, match=r"a worker process died.*the same call resumes"):
        hl.simulate(**settings, jobs=2, out=tmp_path / "run")
    assert_same_frames(hl.simulate(**settings, jobs=1, out=tmp_path / "run"), hl.simulate(**settings, jobs=1))


def test_work_that_a_worker_cannot_unpack_names_the_cause():
    class NeedsAnAbsentPackage:
        def __reduce__(self):
            return importlib.import_module, ("no_such_package",)

    message = r"^[^\n]*No module named 'no_such_package'[^\n]*jobs=1"
    with pytest.raises(hl.InputError, match=message), Workers(2, processes=True) as workers:
        list(workers.map(repr, [NeedsAnAbsentPackage()]))


def test_a_task_that_runs_out_of_memory_is_one_line():
    with pytest.raises(hl.InputError, match="memory ran out"), Workers(2) as workers:
        list(workers.map(bytearray, [2**60]))


def test_threads_that_cannot_start_are_one_line(monkeypatch):
    start, started = threading.Thread.start, []

    def start_a_few(thread):
        if len(started) == 20:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_a_few)
    with pytest.raises(hl.InputError, match=r"1,024 workers cannot be started .*can't start new thread.*--jobs"):
        hl.simulate(tournaments=5, jobs=1024)


def test_more_processes_than_memory_holds_are_refused_before_any_starts(monkeypatch):
    monkeypatch.setattr("holdem_lab.support.parallel.workers.free_for_all_processes", lambda: 8 * 10**9)
    with pytest.raises(hl.InputError, match=r"1,024 workers .* 8.0 GB are free"), Workers(1024, processes=True):
        pass


ONE_BUSY_AND_ONE_IDLE = """
import time
from holdem_lab.support.parallel.workers import Workers
with Workers(2, processes=True) as workers:
    list(workers.map(lambda seconds: print("busy", flush=True) or time.sleep(seconds), [600]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGTERM"])
def test_workers_end_with_their_parent(ending):
    command = [sys.executable, "-c", ONE_BUSY_AND_ONE_IDLE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"busy\n"
        children = psutil.Process(parent.pid).children()
        parent.send_signal(getattr(signal, ending))
        try:
            parent.communicate(timeout=60)  # the pipes stay open for as long as any of its children lives
        finally:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
    assert len(children) >= 2


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX limit")
def test_processes_that_cannot_all_start_are_one_line_and_the_rest_go_quietly():
    script = """
import resource, sys
from holdem_lab.support.errors import InputError
from holdem_lab.support.parallel.workers import Workers
resource.setrlimit(resource.RLIMIT_NOFILE, (20, 20))
try:
    with Workers(8, processes=True) as workers:
        list(workers.map(abs, range(8)))
except InputError as error:
    sys.exit(str(error))
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    (line,) = (ended.stdout + ended.stderr).splitlines()
    assert line.startswith("jobs: 8 workers cannot be started")
