"""Random numbers that are addressed, not consumed.

A stream is a 64-bit key. `substream` derives one key from another, and `random_word(key, n)` is the stream's nth
number, so using one stream never disturbs another. Only integer arithmetic is involved, which every processor does
alike. Keys are mixed with the SplitMix64 finaliser, and numbers come from the wyrand function.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.support.compiling.bits import high_multiply, shift_down, wrapping_add, wrapping_multiply
from holdem_lab.support.compiling.kernel import inlined

_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - 2**64
_MIX_FIRST = 0xBF58476D1CE4E5B9 - 2**64
_MIX_SECOND = 0x94D049BB133111EB - 2**64
_LCG_MULTIPLIER = 0xD1342543DE82EF95 - 2**64  # from Steele and Vigna's table
_LCG_TWICE = wrapping_multiply(_LCG_MULTIPLIER, _LCG_MULTIPLIER)
_WYRAND_STEP = 0xA0761D6478BD642F - 2**64
_WYRAND_MASK = 0xE7037ED1A0B428DB - 2**64

Words = tuple[int, int]  # the next two of a generator


@inlined
def root_stream(seed: int) -> int:
    """The key that all of a seed's streams derive from. Nearby seeds get unrelated keys."""
    word = wrapping_add(seed, _GOLDEN_RATIO)
    word = wrapping_multiply(word ^ shift_down(word, 30), _MIX_FIRST)
    word = wrapping_multiply(word ^ shift_down(word, 27), _MIX_SECOND)
    return word ^ shift_down(word, 31)


@inlined
def substream(key: int, number: int) -> int:
    return root_stream(wrapping_add(key, wrapping_multiply(number, _GOLDEN_RATIO)))


@inlined
def random_word(key: int, number: int) -> int:
    state = wrapping_add(key, wrapping_multiply(number, _WYRAND_STEP))
    return high_multiply(state, state ^ _WYRAND_MASK) ^ wrapping_multiply(state, state ^ _WYRAND_MASK)


@inlined
def first_words(key: int) -> Words:
    """Starts a linear congruential generator, for inner loops: it has half the cost of `random_word`.

    Only the upper bits of its words are good, and those are what `cut_below` takes.
    """
    first = wrapping_add(wrapping_multiply(key, _LCG_MULTIPLIER), 1)
    return first, wrapping_add(wrapping_multiply(first, _LCG_MULTIPLIER), 1)


@inlined
def take_word(words: Words) -> tuple[int, Words]:
    """The next word, and those after it. Each is made from the last but one, so two multiplications overlap."""
    word, following = words
    return word, (following, wrapping_add(wrapping_multiply(word, _LCG_TWICE), _LCG_MULTIPLIER + 1))


@inlined
def cut_below(word: int, count: int) -> tuple[int, int]:
    """Reads a random word as a fraction, and splits its product with `count` into a whole part and a new fraction.

    The whole part is a draw from 0 to `count` - 1. The new word can be cut again, with log2(`count`) bits less to give.
    """
    return high_multiply(word, count), wrapping_multiply(word, count)


@inlined
def random_below(key: int, number: int, count: int) -> int:
    """A whole number from 0 to `count` - 1, each with a chance within 2**-32 of 1 / `count` (at most 2**31)."""
    return shift_down(shift_down(random_word(key, number), 32) * count, 32)


@inlined
def random_fraction(key: int, number: int) -> float:
    """A number from 0 up to, but never, 1."""
    return shift_down(random_word(key, number), 11) * 2.0**-53


@inlined
def shuffle_front(items: NDArray[np.integer], count: int, size: int, key: int) -> None:
    """Moves `count` of the first `size` items to the front, drawn at random and in random order."""
    for place in range(count):
        drawn = np.uint64(place + random_below(key, place, size - place))
        items[place], items[drawn] = items[drawn], items[place]
