"""What the tests of stored runs and clusters share."""

import time

import pandas as pd

import holdem_lab as hl
from holdem_lab.engine.frames import FRAMES_LOGGED

PATIENCE_SECONDS = 300  # enough to compile the engine on a busy machine


def assert_same_frames(run, expected):
    assert run.log == expected.log
    for name in FRAMES_LOGGED[expected.log]:
        pd.testing.assert_frame_equal(getattr(run, name), getattr(expected, name), check_exact=True)


def snapshot(folder):
    """Everything in a folder, with each file's bytes and time of change."""
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")}


def stored_count(folder):
    return hl.load(folder).tournaments if (folder / "manifest.json").exists() else 0


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
