"""Times the solver beside OpenSpiel's, and `blueprint` beside Ada. Run it alone for its memory."""

import resource
from collections.abc import Callable, Iterator
from contextlib import closing
from time import perf_counter

import pyspiel

import holdem_lab as hl
from experiments.benchmarks.environments import OPEN_SPIEL
from experiments.benchmarks.timing import Measure, median_seconds
from holdem_lab.studies.solving.openings import checked_mixture, openings_of
from holdem_lab.studies.solving.solver import Solver, blocks_within

_FIRST_DEALS, _TIMED_BLOCKS, _OPEN_SPIEL_SECONDS, _TOURNAMENTS = 150_000, 12, 10, 1_500


def _walking(solver: Solver) -> Callable[[], object]:
    return lambda: [solver.walk_block() for _ in range(_TIMED_BLOCKS)]


def _open_spiel() -> float:
    """Deals a second, each walked by every seat. It knows every hand and line apart, so it seldom meets one twice."""
    solver = pyspiel.ExternalSamplingMCCFRSolver(pyspiel.load_game("universal_poker", OPEN_SPIEL))
    started, deals = perf_counter(), 0
    while perf_counter() - started < _OPEN_SPIEL_SECONDS:
        solver.run_iteration()
        deals += 1
    return deals / (perf_counter() - started)


def _six_of(bot: str) -> Callable[[], object]:
    rules = hl.Rules(seats=6)
    return lambda: hl.simulate([bot], rules=rules, tournaments=_TOURNAMENTS, log="standings", jobs=1, progress=False)


def measures() -> Iterator[Measure]:
    dealt, repeats = openings_of(checked_mixture(None, None), 0), 5
    with closing(Solver(*dealt, 0, 1)) as one, closing(Solver(*dealt, 0, 2)) as two:
        while two.blocks < blocks_within(_FIRST_DEALS):
            two.walk_block()
        one.regrets.restore(two.regrets.arrays())
        one.blocks, before = two.blocks, two.deals
        alone, together = median_seconds(_walking(one), _walking(two), repeats=repeats)
    each_second = 1 / (repeats * alone)
    yield Measure(
        "Decisions walked on one core, one a holding", one.decisions * each_second / 1e6, "million a second", "5"
    )
    yield Measure("Points in the betting behind them", one.points * each_second / 1e6, "million a second")
    yield Measure("Deals, each walked by every seat", (one.deals - before) * each_second, "a second")
    yield Measure("On two cores", alone / together, "×", "1.7")
    yield Measure(
        "Memory of both solvers", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1_000, "MB", "at most 2,000"
    )
    yield Measure("Deals in OpenSpiel's external sampling, six seats and four choices", _open_spiel(), "a second")
    _six_of("blueprint")(), _six_of("ada")()  # compiles
    blueprints, adas = median_seconds(_six_of("blueprint"), _six_of("ada"))
    yield Measure("Tournaments of six blueprints, one core", _TOURNAMENTS / blueprints, "a second")
    yield Measure("Against six Adas", adas / blueprints, "×", "4")
