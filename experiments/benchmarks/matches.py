"""Times matches against sit-and-gos between the same bots, and streams a long one."""

from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

import holdem_lab as hl
from experiments.benchmarks.scale import cost_of
from experiments.benchmarks.timing import RELEASED_FIVE, Measure, median_seconds

_TOURNAMENTS, _HANDS, _STREAMED_HANDS = 3_000, 100_000, 10_000_000
_TABLES = {
    "Ada and Bruno": RELEASED_FIVE[:2],
    "The five": RELEASED_FIVE,
    "Six of blueprint": [f"blueprint:name=b{seat}" for seat in range(6)],
    "Six of random": [f"random:name=r{seat}" for seat in range(6)],
}


def _sit_and_gos(bots: list[str], log: str = "standings") -> hl.Run:
    return hl.simulate(bots, tournaments=_TOURNAMENTS, log=log, jobs=1, progress=False)


def _match(bots: list[str], log: str = "standings") -> hl.Run:
    return hl.match(bots, hands=_HANDS, luck=False, log=log, jobs=1, progress=False).run


def _peak_bytes(hands: int) -> int:
    with TemporaryDirectory() as folder:
        return cost_of("match", "ada", "folder", "--hands", hands, "--out", folder)[1]


def measures() -> Iterator[Measure]:
    for name, bots in _TABLES.items():
        plays = partial(_match, bots), partial(_sit_and_gos, bots)
        decisions = [len(play("actions").actions) for play in plays]
        match, sit_and_go = (count / taken for count, taken in zip(decisions, median_seconds(*plays), strict=True))
        yield Measure(f"{name}: a match with luck off, one core", match, "decisions a second")
        yield Measure(f"{name}: against a sit-and-go", match / sit_and_go, "×", "at least 1")
    hl.match(["ada", "folder"], hands=1, progress=False)  # compiles, if need be
    tenth, whole = _peak_bytes(_STREAMED_HANDS // 10), _peak_bytes(_STREAMED_HANDS)
    yield Measure(f"Streaming a match of {_STREAMED_HANDS:,} hands: peak memory", whole / 1e6, "MB", "under 1,000")
    yield Measure("The same against a tenth as many", whole / tenth, "×", "about 1")
