import numpy as np

from holdem_lab.support.compiling import bits, floats, lanes
from holdem_lab.support.compiling.kernel import kernel
from holdem_lab.support.compiling.streams import random_below, random_fraction, root_stream, substream


def every_vector_operation(first, second, words, others, out, joined):
    a, b = lanes.load(first, 3), lanes.load(second, 0)
    q = lanes.load_quarters(words, 1)
    results = (
        a + b - 7, a * b, a << 3 | b >> 5, ~a ^ (b & 0x0FF0), lanes.select((a < b) | (a == 9), a, 1),
        lanes.select(~(a >= b) & (b != 0), 2, b), lanes.smaller(a, b), lanes.larger(a, 40_000), lanes.excess(a, b),
        lanes.scale(a, b), lanes.splat(lanes.lane_max(a)), lanes.splat(lanes.lane_sum(a >> 4)), q[0], q[1], q[2], q[3],
    )  # fmt: skip
    for row in range(16):
        lanes.store(out, 16 * row, results[row])
    lanes.store_half(out, 256, a)
    out[264] = lanes.lane_bits(a < b)
    out[265] = lanes.lane_bits(lanes.overlaps(words, 2, others))
    lanes.store_joined(joined, 0, a, b)


def every_word_operation(word, out):
    out[0], out[1], out[2] = bits.count_bits(word), bits.high_multiply(word, -3), bits.shift_down(word, 7)
    out[3], out[4] = substream(root_stream(word), -3), random_below(word, 5, 1326)
    out[5] = int(random_fraction(word, 2) * 2.0**53)


def test_compiled_vectors_mean_what_their_numpy_versions_do():
    rng = np.random.default_rng(0)
    inputs = *rng.integers(0, 2**16, (2, 20), dtype=np.uint16), rng.integers(0, 2**63, 20), 1 << np.arange(3, 63, 3)
    results = []
    for function in (every_vector_operation, kernel(every_vector_operation)):
        out, joined = np.zeros(272, np.uint16), np.zeros(16, np.uint32)
        function(*inputs, out, joined)
        results.append(out.tolist() + joined.tolist())
    assert results[0] == results[1]


def test_compiled_words_mean_what_their_python_versions_do():
    compiled = kernel(every_word_operation)
    for word in (0, 1, -1, -(2**63), 2**63 - 1, 0x1234_5678_9ABC_DEF0):
        plain, fast = np.zeros((2, 6), np.int64)
        every_word_operation(word, plain)
        compiled(word, fast)
        assert plain.tolist() == fast.tolist()


def every_float_operation(values, out):
    floats.store_floats(out, 1, floats.scaled(values, 3, values[0]) + floats.scaled(values, 40, 0.3))


def test_compiled_floats_round_as_numpy_does():
    values, (plain, fast) = np.random.default_rng(0).normal(size=80).astype(np.float32), np.zeros((2, 40), np.float32)
    every_float_operation(values, plain)
    kernel(every_float_operation)(values, fast)
    assert plain.tolist() == fast.tolist() and np.count_nonzero(fast) == floats.FLOAT_WIDTH


def test_keys_are_mixed_as_in_splitmix64():
    assert root_stream(1234567) == 6457827717110365317
