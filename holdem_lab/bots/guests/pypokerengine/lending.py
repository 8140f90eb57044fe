"""Lends a player the process's global generators and standard output, and takes them back."""

import os
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TextIO, TypeVar

import numpy as np

Result = TypeVar("Result")
GENERATORS_IN_USE = threading.RLock()
_LENT, _SMALL = np.random.MT19937(0), np.random.SFC64(0)
_NUMPY_SEEDS = 2**32
_is_lent = ContextVar("whether this thread holds the generators", default=False)


def seeded_and_silent(work: Callable[[], Result], seed: int) -> Result:
    """What `work` draws from `random` and `numpy.random` depends on `seed` alone, and what it prints is dropped."""
    if not _is_lent.get():
        with generators_lent():
            return seeded_and_silent(work, seed)
    random.seed(seed)
    np.random.seed(seed % _NUMPY_SEEDS)  # noqa: NPY002
    output = sys.stdout
    try:
        sys.stdout = _nowhere()
        return work()
    finally:
        sys.stdout = output


@contextmanager
def generators_lent() -> Iterator[None]:
    """Puts them back afterwards. That is slow, so a stretch of play in which nobody else draws may do it once."""
    with GENERATORS_IN_USE:
        python_state, numpy_bits = random.getstate(), np.random.mtrand.get_bit_generator()
        spare_normal, before = _spare_normal(numpy_bits), _is_lent.set(True)
        try:
            np.random.mtrand.set_bit_generator(_LENT)
            yield
        finally:
            _is_lent.reset(before)
            random.setstate(python_state)
            np.random.mtrand.set_bit_generator(numpy_bits)
            if spare_normal is not None:
                state: Any = {**numpy_bits.state, "has_gauss": 1, "gauss": spare_normal}
                np.random.set_state(state)  # noqa: NPY002


def _spare_normal(bits: np.random.BitGenerator) -> float | None:
    """numpy draws normals in pairs, and forgets the spare one when it is given other bits."""
    # Reading the state of its usual bits takes longer than a whole decision, so small ones stand in.
    shared = np.random.mtrand._rand
    shared._bit_generator = _SMALL
    try:
        state = shared.get_state(legacy=False)
    finally:
        shared._bit_generator = bits
    return state["gauss"] if state["has_gauss"] else None


@cache
def _nowhere() -> TextIO:
    return open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: PTH123
