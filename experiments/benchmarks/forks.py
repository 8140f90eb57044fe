"""Times what is built on forks: valuing decisions, the leak finder, and a learned bot's play."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds, seconds
from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies.arena import arena
from holdem_lab.studies.leaks.finder import valued_decisions

_FORKED, _PLAYED = range(300), 1_000


def measures() -> Iterator[Measure]:
    work = partial(valued_decisions, arena(policy_of("dara"), None, None, 0, luck=False), 1.0, _FORKED)
    decisions = len(work()[1].gains)
    (taken,) = median_seconds(work, repeats=3)
    yield Measure("Decisions valued over the whole menu, one core", decisions / taken, "a second", "15,000")
    hl.leaks("dara", tournaments=200, progress=False)  # compiles
    yield Measure("The default `leaks`, every core", seconds(lambda: hl.leaks("dara", progress=False)), "s", "60")

    five = {name: name for name in ("ada", "bruno", "cleo", "dara", "emil")}
    game: dict[str, Any] = {"tournaments": _PLAYED, "jobs": 1, "progress": False}
    lineups = five | {"sixth": "ada"}, five | {"sixth": "shark"}
    profile, learned = median_seconds(
        *(partial(hl.simulate, bots, log="standings", **game) for bots in lineups), repeats=3
    )
    yield Measure("A tournament's time with shark in a sixth seat, against Ada", learned / profile, "×", "1.3")
    profile_decisions, learned_decisions = (len(hl.simulate(bots, log="actions", **game).actions) for bots in lineups)
    yield Measure(
        "The same for each decision at the table", learned / learned_decisions / (profile / profile_decisions), "×"
    )
