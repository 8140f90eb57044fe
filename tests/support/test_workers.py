import threading

import joblib
import pytest

import holdem_lab as hl
from holdem_lab.support.parallel.workers import Workers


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
