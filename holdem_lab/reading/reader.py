"""A reader: the numbers by which a bot turns its opponents' actions into ranges. `Profile` says what each means."""

import hashlib

import numpy as np

from holdem_lab.support.compiling.kernel import Record

READING_PARAMETERS = (
    *("read_open", "read_limp", "read_push", "read_push_caution", "read_short"),
    *("read_bet", "read_call", "read_raise", "read_size", "read_check", "read_bluffs", "read_draws", "read_blur"),
)

READER = np.dtype(
    [
        ("number", np.int64),  # from `reader_number`
        ("rollouts", np.int64),
        *((name, np.float64) for name in READING_PARAMETERS),
    ],
    align=True,
)
Reader = Record


def reader_number(reader: Reader) -> int:
    """A hash of the parameters, never 0. Readers that read alike have the same, so that they can share the work."""
    parameters = np.array([reader[name] for name in READING_PARAMETERS])
    return int.from_bytes(hashlib.blake2b(parameters.tobytes(), digest_size=8).digest(), "little", signed=True) | 1
