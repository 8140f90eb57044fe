"""Times what is built on forks: valuing decisions, the leak finder, and a learned bot's play."""

from collections.abc import Iterator
from functools import partial

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds, seconds
from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies.arena import arena
from holdem_lab.studies.leaks.finder import valued_decisions

_FORKED, _PLAYED = range(300), 2_000


def measures() -> Iterator[Measure]:
    work = partial(valued_decisions, arena(policy_of("dara"), None, None, 0, luck=False), 1.0, _FORKED)
    decisions = len(work()[1].gains)
    (taken,) = median_seconds(work, repeats=3)
    yield Measure("Decisions valued over the whole menu, one core", decisions / taken, "a second", "15,000")
    hl.leaks("dara", tournaments=200, progress=False)  # compiles
    yield Measure("The default `leaks`, every core", seconds(lambda: hl.leaks("dara", progress=False)), "s", "60")

    bots = {"sixth": "ada"}, {"sixth": "shark"}, {"sixth": "fortress"}
    five = {name: name for name in ("ada", "bruno", "cleo", "dara", "emil")}
    games = (
        partial(hl.simulate, five | bot, tournaments=_PLAYED, log="standings", jobs=1, progress=False) for bot in bots
    )
    profile, *learned = median_seconds(*games)
    for name, taken in zip(("shark", "fortress"), learned, strict=True):
        yield Measure(f"A tournament's time with {name} in a sixth seat, against Ada", taken / profile, "×", "1.3")
