"""Times what is built on forks: valuing decisions, the leak finder, and a learned bot's play."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds, seconds
from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies.arena import study_setup
from holdem_lab.studies.leaks.finder import valued_decisions

_FORKED, _PLAYED = range(300), 1_000


def measures() -> Iterator[Measure]:
    work = partial(valued_decisions, study_setup(policy_of("dara"), None, None, 0, luck=False), 1.0, _FORKED)
    decisions = len(work()[1].gains)
    (taken,) = median_seconds(work, repeats=3)
    yield Measure("Decisions valued over the whole menu, one core", decisions / taken, "a second", "15,000")
    hl.leaks("dara", tournaments=200, progress=False)  # compiles
    yield Measure("The default `leaks`, every core", seconds(lambda: hl.leaks("dara", progress=False)), "s", "60")

    five = {name: name for name in ("ada", "bruno", "cleo", "dara", "emil")}
    game: dict[str, Any] = {"tournaments": _PLAYED, "jobs": 1, "progress": False}
    lineups = {bot: five | {"sixth": bot} for bot in ("ada", "shark", "fortress")}
    plays = (partial(hl.simulate, bots, log="standings", **game) for bots in lineups.values())
    times = dict(zip(lineups, median_seconds(*plays), strict=True))
    each = {bot: times[bot] / len(hl.simulate(bots, log="actions", **game).actions) for bot, bots in lineups.items()}
    for bot in ("shark", "fortress"):
        yield Measure(
            f"A tournament's time with {bot} in a sixth seat, against Ada", times[bot] / times["ada"], "×", "1.3"
        )
        yield Measure("The same for each decision at the table", each[bot] / each["ada"], "×")
