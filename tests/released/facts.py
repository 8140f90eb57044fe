"""Results as plain data, and how today's are held against the recorded ones."""

import json
import zlib
from contextlib import redirect_stdout
from functools import cache
from io import StringIO

import numpy as np
import pytest

from holdem_lab.cli.app import app

FRAMES_LOGGED = {
    "standings": ("standings",),
    "hands": ("standings", "hands", "player_hands"),
    "actions": ("standings", "hands", "player_hands", "actions"),
}
# Counts whose rule was corrected. A run that is begun today may differ in them; a stored one keeps its way.
RECOUNTED = {"player_hands": ("bluffs", "bluff_chances")}
_ARITHMETIC = "with arithmetic "


def checksum(values):
    return zlib.crc32(json.dumps(values).encode())


def column_checksums(frame):
    """By value, so that neither the processor nor the way a column is held can matter."""

    def values(column):
        if column.dtype.kind == "f":
            column = column.astype(float).round(8) + 0.0  # adding 0.0 turns -0.0 into 0.0
        return column.astype(object).where(column.notna(), None).tolist()

    return {name: checksum(values(column)) for name, column in frame.items()}


def run_checksums(run):
    return {name: column_checksums(getattr(run, name)) for name in FRAMES_LOGGED[run.log]}


def flat(frame):
    return frame.reset_index(drop=not any(frame.index.names))


def figures(frame):
    return flat(frame).to_dict("list")


def frame_checksums(frame):
    return column_checksums(flat(frame))


@cache
def arithmetic():
    """A key for facts that rest on how this machine's libraries round, as a fitted net does."""
    generator, results = np.random.default_rng(0), [np.__version__]
    for rows, inner, columns in ((512, 91, 128), (129, 512, 64), (65, 512, 8), (37, 65, 8)):
        left, right = generator.random((rows, inner), np.float32), generator.random((inner, columns), np.float32)
        results += [zlib.crc32(each) for each in (left @ right, left @ left.T, np.exp(left), left.sum(axis=1))]
    return f"{_ARITHMETIC}{checksum(results)}"


def printed(line):
    """What `holdem-lab` prints for these arguments."""
    with redirect_stdout(StringIO()) as output:
        app(line.split(), standalone_mode=False)
    return output.getvalue()


def less_the_recounted(then):
    """What a new run is held to."""
    kept = {
        frame: {name: value for name, value in then[frame].items() if name not in names}
        for frame, names in RECOUNTED.items()
        if frame in then
    }
    return then | kept


def _is_same(today, then):
    """Only fractions get any slack, since an interval or an equilibrium comes from a library."""
    if isinstance(then, list):
        return isinstance(today, list) and len(today) == len(then) and all(map(_is_same, today, then))
    return today == (pytest.approx(then, rel=1e-8, abs=1e-10, nan_ok=True) if isinstance(then, float) else then)


def departures(today, then, where=""):
    """Each recorded fact that `today` lacks or contradicts. It may add keys at any depth."""
    if not (isinstance(then, dict) and isinstance(today, dict)):
        return [] if _is_same(today, then) else [f"{where}: is {today!r}, and was {then!r}"]
    found = []
    for key, fact in then.items():
        if key.startswith(_ARITHMETIC) and key != arithmetic():
            continue
        found += departures(today[key], fact, f"{where}/{key}") if key in today else [f"{where}/{key}: is gone"]
    return found
