import random
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.guests.pypokerengine.lending import generators_lent

SHORT = hl.Rules(stack=100, max_hands=20)


def by_python(view, rng):
    return hl.CALL if random.random() < 0.5 else hl.FOLD


def by_numpy(view, rng):
    return hl.CALL if np.random.random() < 0.5 else hl.FOLD  # noqa: NPY002


def by_its_own(view, rng):
    return hl.CALL if rng.random() < 0.5 else hl.FOLD


def on_arrays(observations, masks, randoms):
    return (masks * np.random.random(masks.shape)).argmax(axis=1)  # noqa: NPY002


def warnings_of(work, *arguments, **more):
    with warnings.catch_warnings(record=True, action="always") as found:
        work(*arguments, **more)
    return [str(each.message) for each in found if "draws from the global" in str(each.message)]


@pytest.mark.parametrize(
    ("bot", "jobs"),
    [(by_python, 1), (by_numpy, 1), (hl.batched(on_arrays), 1), pytest.param(by_numpy, 2, marks=pytest.mark.slow)],
)
def test_a_bot_that_draws_from_a_global_generator_is_named_once(bot, jobs):
    [warning] = warnings_of(hl.simulate, {"dicey": bot, "ada": "ada"}, tournaments=30, rules=SHORT, jobs=jobs)
    assert "dicey" in warning
    assert "ada" not in warning


def test_a_study_warns_once_too_by_the_bots_own_name():
    [warning] = warnings_of(hl.compare, by_python, "caller", field=["ada"], tournaments=40, rules=SHORT, jobs=1)
    assert warning.startswith("bot 'by_python' draws")


def test_a_bot_that_draws_from_its_rng_is_left_in_peace():
    assert not warnings_of(hl.simulate, [by_its_own, "ada"], tournaments=30, rules=SHORT, jobs=1)


def on_a_side_thread(bot):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(hl.simulate, [bot, "ada"], tournaments=2, rules=SHORT, jobs=1).result()


def test_what_a_workers_own_thread_draws_is_not_blamed_on_the_bot():
    def beside_a_busy_thread(view, rng):
        (other := threading.Thread(target=random.random)).start()
        other.join()
        return hl.CALL

    assert not warnings_of(on_a_side_thread, beside_a_busy_thread)
    assert warnings_of(on_a_side_thread, by_numpy)


def test_generators_lent_on_another_thread_are_not_blamed_on_the_bot():
    asked, returned = threading.Event(), threading.Event()

    def waits(view, rng):
        asked.set()
        returned.wait(30)
        return hl.CALL

    def play_beside_a_loan():
        with ThreadPoolExecutor(1) as pool:
            with generators_lent():
                work = pool.submit(on_a_side_thread, waits)
                asked.wait(0.5)
            returned.set()
            work.result()

    assert not warnings_of(play_beside_a_loan)
