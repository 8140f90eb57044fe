"""Times Python bots and the import of hand histories, on one core."""

import os
from collections.abc import Iterator
from pathlib import Path

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds


def _always_call(view: hl.View, rng: object) -> object:
    return hl.CALL


def _six_callers(log: str) -> hl.Run:
    return hl.simulate([_always_call], rules=hl.Rules(seats=6), tournaments=100, log=log, jobs=1, progress=False)


def measures() -> Iterator[Measure]:
    """The import is timed only if HOLDEM_LAB_REFERENCE names the folder with the Pluribus hands."""
    decisions = len(_six_callers("actions").actions)
    (taken,) = median_seconds(lambda: _six_callers("hands"), repeats=3)
    yield Measure("A trivial Python bot in every seat, one core", decisions / taken, "decisions/s", "at least 30,000")
    if reference := os.environ.get("HOLDEM_LAB_REFERENCE"):
        (taken,) = median_seconds(lambda: hl.read_phh(Path(reference, "hands", "pluribus.phhs")), repeats=3)
        yield Measure("Importing the 10,000 Pluribus hands", taken, "s", "at most 10")
