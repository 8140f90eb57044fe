import threading

import pytest

import holdem_lab as hl


def test_a_bot_that_cannot_be_pickled_is_told_to_use_one_job():
    lock = threading.Lock()

    def locking(view, rng):
        with lock:
            return hl.CALL

    with pytest.raises(hl.InputError, match="jobs=1"):
        hl.simulate([locking, "ada"], tournaments=4, jobs=2)
    assert hl.simulate([locking, "ada"], tournaments=4, jobs=1).tournaments == 4
