"""Times a review."""

from collections.abc import Iterator
from functools import partial

import holdem_lab as hl
from experiments.benchmarks.timing import RELEASED_FIVE, Measure, seconds

_GAMES = {
    "a six-seat match, 100 big blinds deep": hl.Rules(seats=6, reset_stacks=True, stack=2_000),
    "nine-seat sit-and-gos under 50/30/20": hl.Rules(seats=9, payouts=(50, 30, 20)),
}


def measures(hands: int = 600) -> Iterator[Measure]:
    """Dara plays most hands, and so has fewest of the plain folds that need no playing out."""
    for game, rules in _GAMES.items():
        run = hl.simulate(RELEASED_FIVE, tournaments=max(hands // 10, 5), rules=rules, log="actions", progress=False)
        review = partial(hl.review, run, "dara@0.2", progress=False)
        decisions = len(review(hands=hands, deals=10).decisions)  # compiles
        taken = seconds(partial(review, hands=hands))
        yield Measure(f"A review of 1,000 decisions in {game}, every core", 1_000 * taken / decisions, "s", "30")
