"""Times the two questions that a situation answers."""

from collections.abc import Iterator

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds


def measures() -> Iterator[Measure]:
    """Each figure is a median, which leaves out a first call's compiling."""
    rules = hl.Rules(payouts=(50, 30, 20))
    spot = hl.Situation([5000, 3000, 1500, 500], big_blind=400, actions="fold, raise 800", rules=rules)
    (taken,) = median_seconds(lambda: spot.strategy("ada"))
    yield Measure("A profile's strategy before the flop, facing a raise", taken, "s", "at most 0.3")
    field = ["cleo", "dara", "emil"]
    (taken,) = median_seconds(lambda: spot.values("ada", "AhJd", field=field, progress=False), repeats=3)
    yield Measure("The values of the choices there to ±0.3 points, on every core", taken, "s", "at most 10")
    deep = hl.Situation([1500] * 6, big_blind=20, actions="fold, raise 60")
    (taken,) = median_seconds(lambda: deep.values("ada", "AhJd", progress=False), repeats=1)
    yield Measure("The same for eight choices in a tournament's first hand", taken, "s", "at most 10")
