"""Times the default `learn` on every core, against the profiles of release 0.2. Run it alone for its memory."""

import resource
from collections.abc import Iterator
from time import perf_counter

import holdem_lab as hl
from experiments.benchmarks.timing import RELEASED_FIVE, Measure
from experiments.scripts.learned_fields import SIX, plain_shares
from holdem_lab.studies.learning.learn import LEAST_BUDGET


def measures() -> Iterator[Measure]:
    hl.learn(RELEASED_FIVE, budget=LEAST_BUDGET, progress=False)  # compiles
    started = perf_counter()
    bot = hl.learn(RELEASED_FIVE, progress=False).bot
    yield Measure("The default `learn`", perf_counter() - started, "s", "at most 300")
    yield Measure("Its memory", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1_000, "MB", "at most 2,000")
    wins = plain_shares([bot], RELEASED_FIVE, SIX, 20_000)["prize"].iloc[0]
    yield Measure("Its plain wins on unseen seeds", 100 * wins, "%", "at least 38")
