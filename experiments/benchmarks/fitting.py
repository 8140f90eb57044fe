"""Times the walk through recorded decisions: as a frame, and in the fit of a profile."""

from collections.abc import Iterator
from functools import partial

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds, play, seconds
from experiments.scripts.fitted_profiles import HIDDEN, exported_hands


def measures(tournaments: int = 1_000, hands: int = 10_000) -> Iterator[Measure]:
    play(1, log="actions").decisions()  # compiles
    run = play(tournaments, log="actions")
    (taken,) = median_seconds(run.decisions, repeats=3)
    yield Measure("Rows of `decisions()`, one core", len(run.actions) / taken, "a second")

    # A loose player has the most decisions after the flop, which cost most.
    fitting = partial(hl.fit, player="Hero", progress=False)
    fitting(exported_hands(HIDDEN["loose passive"], min(hands, 1_000)))  # compiles
    imported = exported_hands(HIDDEN["loose passive"], hands)
    yield Measure(f"A fit to {hands:,} hands, every core", seconds(partial(fitting, imported)), "s", "120")
