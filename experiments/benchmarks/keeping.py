"""What it costs to keep a study: the time that `out=` adds, and the memory of a million pairs."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryDirectory

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds

# Short tournaments, since a pair takes the same room whatever was played in it. Linux counts the peak in kilobytes.
_MEMORY = """
import resource, sys, holdem_lab as hl
def peak(pairs, folder):
    game = {"field": ["caller"], "rules": hl.Rules(stack=20), "luck": False, "jobs": 1}
    hl.compare("folder", "caller", tournaments=pairs, out=folder, **game).pairs
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
before = peak(1000, sys.argv[1] + "/few")
print(peak(int(sys.argv[2]), sys.argv[1] + "/many") - before)
"""


def _in_a_folder(work: Callable[..., object]) -> None:
    with TemporaryDirectory() as folder:
        work(out=folder)


def measures(tournaments: int = 5_000, pairs: int = 1_000_000) -> Iterator[Measure]:
    grid = {"aggression": [0.4, 0.8], "bluff": [0, 0.2]}
    studies = {
        "A comparison": partial(hl.compare, "emil:bluff=0.3", "emil", tournaments=tournaments),
        "A sweep": partial(hl.sweep, "emil", grid, tournaments=tournaments // 2),
    }
    for name, study in studies.items():
        work = partial(study, jobs=1, progress=False)
        _in_a_folder(partial(work, tournaments=10))
        plain, kept = median_seconds(work, partial(_in_a_folder, work))
        yield Measure(f"{name} with `out=`", kept / plain, "× as long as without", "1.05")
    for count in (1, pairs):  # the first may compile, and that peak would hide the pairs'
        with TemporaryDirectory() as folder:
            grown = subprocess.check_output([sys.executable, "-c", _MEMORY, folder, str(count)], text=True)
    yield Measure(f"{pairs:,} pairs, stored and as a frame", float(grown), "MB more than 1,000 at the peak", "100")
