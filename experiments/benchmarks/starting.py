"""Times the command from start to end."""

import os
import subprocess
import sys
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from experiments.benchmarks.timing import Measure
from holdem_lab.support.kernel_cache import CACHE_VARIABLE

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def _seconds_and_megabytes(arguments: str, repeats: int, **environment: str) -> tuple[float, float]:
    costs = []
    for _ in range(repeats):
        start, command = perf_counter(), [sys.executable, "-m", "holdem_lab", *arguments.split()]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise RuntimeError(f"holdem-lab {arguments} failed")
        costs.append((perf_counter() - start, usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e6))
    return median(taken for taken, _ in costs), max(memory for _, memory in costs)


def measures() -> Iterator[Measure]:
    yield Measure("`--help`", _seconds_and_megabytes("--help", 7)[0], "s", "0.5")
    with TemporaryDirectory() as folder:
        cache = {CACHE_VARIABLE: folder}
        first, _ = _seconds_and_megabytes("simulate --tournaments 1", 1, **cache)
        warm, _ = _seconds_and_megabytes("simulate --tournaments 1", 7, **cache)
        taken, memory = _seconds_and_megabytes("simulate --jobs 2", 3, **cache)
    yield Measure("A first run, which compiles", first, "s", "40")
    yield Measure("A warm run of one tournament", warm, "s", "2.5")
    yield Measure("The default `holdem-lab simulate`, two cores", taken, "s", "12")
    yield Measure("Its peak memory", memory, "MB", "600")
