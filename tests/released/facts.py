"""Results as plain data, and how today's are held against the recorded ones."""

import json
import zlib
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

from holdem_lab.cli.app import app

EXPECTED = Path(__file__).with_name("expected")
FRAMES_LOGGED = {
    "standings": ("standings",),
    "hands": ("standings", "hands", "player_hands"),
    "actions": ("standings", "hands", "player_hands", "actions"),
}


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


def printed(line):
    """What `holdem-lab` prints for these arguments."""
    with redirect_stdout(StringIO()) as output:
        app(line.split(), standalone_mode=False)
    return output.getvalue()


def recorded(topic):
    return json.loads((EXPECTED / f"{topic}.json").read_text(encoding="utf-8"))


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
        found += departures(today[key], fact, f"{where}/{key}") if key in today else [f"{where}/{key}: is gone"]
    return found
