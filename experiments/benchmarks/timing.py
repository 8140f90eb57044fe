"""What the benchmarks share."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter

import holdem_lab as hl

# Their play never changes, so timings of different releases compare.
RELEASED_FIVE = [f"{name}@0.2" for name in ("ada", "bruno", "cleo", "dara", "emil")]


@dataclass(frozen=True)
class Measure:
    """One line of the report."""

    name: str
    value: float
    unit: str
    target: str = ""


def play(tournaments: int, seats: int = 6, log: str = "standings", jobs: int = 1, luck: bool = False) -> "hl.Run":
    rules = hl.Rules(seats=seats)
    return hl.simulate(
        RELEASED_FIVE, tournaments=tournaments, rules=rules, log=log, jobs=jobs, luck=luck, progress=False
    )


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def median_seconds(*contenders: Callable[[], object], repeats: int = 5) -> list[float]:
    """Each contender's median time. They take turns, so that a noisy machine slows all of them alike."""
    rounds = [[seconds(work) for work in contenders] for _ in range(repeats)]
    return [median(times) for times in zip(*rounds, strict=True)]
