"""What the benchmarks share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Self

import numpy as np
from numpy.typing import NDArray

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

    @classmethod
    def of_runs(cls, name: str, values: Iterable[float], unit: str, target: str = "") -> Self:
        """Their median, with their range."""
        runs = sorted(values)
        spread = f" ({figure(runs[0])} to {figure(runs[-1])} in {len(runs)} runs)" if len(runs) > 1 else ""
        return cls(name, median(runs), unit + spread, target)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def play(tournaments: int, seats: int = 6, log: str = "standings", jobs: int = 1, luck: bool = False) -> "hl.Run":
    """With today's five."""
    rules = hl.Rules(seats=seats)
    return hl.simulate(tournaments=tournaments, rules=rules, log=log, jobs=jobs, luck=luck, progress=False)


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def seconds_in_turns(*contenders: Callable[[], object], repeats: int = 5) -> NDArray[np.float64]:
    """By contender and turn. They take turns, so that a noisy machine slows all of them alike."""
    return np.array([[seconds(work) for work in contenders] for _ in range(repeats)]).T


def median_seconds(*contenders: Callable[[], object], repeats: int = 5) -> list[float]:
    return [float(median(times)) for times in seconds_in_turns(*contenders, repeats=repeats)]
