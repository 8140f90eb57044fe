"""Times push/fold for any stacks, on every core, with the measurement on fresh deals included."""

from collections.abc import Iterator
from functools import partial

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds
from holdem_lab.odds.push_fold.outcomes import known_outcomes

_STACKS = (10, 20, 30, 8, 15, 5, 12, 25, 7)
_LIMITS = {3: 2, 6: 10, 9: 60}  # in seconds, by players


def measures(exploitability: float = 0.0001) -> Iterator[Measure]:
    """Each figure is a median, which leaves out a first call's compiling."""
    for players, limit in _LIMITS.items():
        reached: list[float] = []
        (taken,) = median_seconds(partial(_solve, players, exploitability, reached), repeats=3)
        name = f"Push/fold for {players} players at 50/30/20 with antes"
        yield Measure(name, taken, "s", f"at most {limit}")
        yield Measure("Its exploitability", 100 * max(reached), "% of the prizes", f"at most {100 * exploitability:g}")


def _solve(players: int, exploitability: float, reached: list[float]) -> None:
    known_outcomes.cache_clear()
    game = _STACKS[:players], (50, 30, 20), 0.125
    solved = hl.push_fold_icm(*game, exploitability=exploitability, seed=len(reached), progress=False)
    reached.append(solved.exploitability)
