"""Times the exact and sampled tables, on every core."""

from collections.abc import Callable, Iterator

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds
from holdem_lab.casino.best_play import compute_best_play
from holdem_lab.odds.boards import distinct_boards
from holdem_lab.support.parallel.workers import Workers

_SLOW_JOBS: dict[str, tuple[Callable[[], object], int]] = {
    "Preflop table against 1 (exact) and 3 (standard error 0.0002)": (
        lambda: hl.compute_preflop_table((1, 3), se=0.0002, progress=False),
        20,
    ),
    "Heads-up matrix": (lambda: hl.heads_up_matrix(recompute=True, progress=False), 60),
    # `solve` keeps its result, so this times the work behind it.
    "Dealer game, solved for both ante rules": (lambda: compute_best_play(Workers(), progress=False), 30),
}


def measures() -> Iterator[Measure]:
    """Each figure is a median, which leaves out a first call's compiling."""
    for name, (work, limit) in _SLOW_JOBS.items():
        (taken,) = median_seconds(_from_scratch(work), repeats=3)
        yield Measure(name, taken, "s", f"at most {limit}")
    (taken,) = median_seconds(lambda: hl.equity(["AhKh", "QsQd"], exact=True), repeats=51)
    yield Measure("One hand against another before the flop, exact", 1000 * taken, "ms", "at most 15")
    stacks, payouts = (2_500, 2_000, 1_500, 1_200, 1_000, 800), (6, 5, 4, 3, 2, 1)
    (taken,) = median_seconds(lambda: [hl.icm(stacks, payouts) for _ in range(1_000)])
    yield Measure("`hl.icm` for six stacks and six prizes", 1000 * taken, "µs", "at most 30")


def _from_scratch(work: Callable[[], object]) -> Callable[[], object]:
    def run() -> object:
        distinct_boards.cache_clear()
        return work()

    return run
