"""Finds a spot's rows. The spots form a tree, a level of facts at a time, which is kept in one hash table."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.spots import LEVELS, Facts
from holdem_lab.support.compiling.bits import wrapping_add, wrapping_multiply
from holdem_lab.support.compiling.fetching import fetch_ahead
from holdem_lab.support.compiling.kernel import inlined
from holdem_lab.support.errors import InputError

Words = NDArray[np.uint32]

NO_SPOT = 0  # spots are numbered from 1, so this is both the parent of the first level and an empty entry
FACT_BITS = 32
_PARENT, _FACTS, _SPOT, _FIRST_ROW = range(4)
_ENTRY_WORDS = 4
_MOST_STEPS = 150  # from its first place to a free one; at most a third are taken, so 30 is rare
_MIX, _PLACE_SHIFT = 0x9E3779B97F4A7C15 - 2**64, 36


def index_of(parents: NDArray[np.integer], facts: NDArray[np.integer], first_rows: NDArray[np.integer]) -> Words:
    """Of spots 1, 2 and so on."""
    entries = np.column_stack([parents, facts, np.arange(1, len(facts) + 1), first_rows]).astype(np.uint32)
    paths = np.zeros(len(facts) + 1, dtype=np.int64)
    for _ in range(LEVELS):
        paths[1:] = (paths[parents] + facts + 1) * _MIX
    last = (1 << (3 * len(facts)).bit_length()) - 1
    index, places = np.zeros((last + 1, _ENTRY_WORDS), dtype=np.uint32), paths[1:] >> _PLACE_SHIFT & last
    for _ in range(_MOST_STEPS):
        if not len(entries):
            return index.ravel()
        free, first = np.unique(places, return_index=True)  # the earliest spots are the commonest
        first = first[index[free, _SPOT] == NO_SPOT]
        index[places[first]] = entries[first]
        entries, places = np.delete(entries, first, axis=0), np.delete(places, first) + 1 & last
    raise InputError("is damaged: its spots clash as those of no solver do")


@inlined
def find_spot(index: Words, facts: Facts) -> tuple[int, int, int]:
    """The most closely described spot that is known, its first row, and how many levels of `facts` it has.

    An entry's place follows from the facts alone, so the processor can fetch those of all the levels at once.
    """
    spot, row, path, last = NO_SPOT, 0, 0, len(index) // _ENTRY_WORDS - 1
    for level in range(LEVELS):
        path = _path_on(path, facts[level])
        fetch_ahead(index, _ENTRY_WORDS * (path >> _PLACE_SHIFT & last))
    path = 0
    for level in range(LEVELS):
        path = _path_on(path, facts[level])
        place = path >> _PLACE_SHIFT & last
        while True:
            at = _ENTRY_WORDS * place
            if _word(index, at + _SPOT) == NO_SPOT:
                return spot, row, level
            if _word(index, at + _PARENT) == spot and _word(index, at + _FACTS) == facts[level]:
                break
            place = place + 1 & last
        spot, row = _word(index, at + _SPOT), _word(index, at + _FIRST_ROW)
    return spot, row, LEVELS


@inlined
def _path_on(path: int, facts: int) -> int:
    return wrapping_multiply(wrapping_add(path, facts + 1), _MIX)


@inlined
def _word(index: Words, at: int) -> int:
    return np.int64(index[np.uint64(at)])  # type: ignore[return-value]
