"""Times the command from start to end."""

import os
import subprocess
import sys
from collections.abc import Iterator
from statistics import median
from tempfile import TemporaryDirectory

from experiments.benchmarks.timing import Measure
from holdem_lab.support.compiling.cache import CACHE_VARIABLE

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# A child's peak memory starts from its parent's, so the command is launched by a small process and not by this one.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-m", "holdem_lab", *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _seconds_and_megabytes(arguments: str, repeats: int, **environment: str) -> tuple[float, float]:
    costs, command = [], [sys.executable, "-c", _LAUNCHER, *arguments.split()]
    environment["PYTHONDONTWRITEBYTECODE"] = ""  # a start is warm only with Python's own cache too
    for _ in range(repeats):
        taken, memory = map(float, subprocess.check_output(command, env=os.environ | environment).split())
        costs.append((taken, memory * _BYTES_PER_RSS_UNIT / 1e6))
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
