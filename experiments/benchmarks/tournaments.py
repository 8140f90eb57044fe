"""Times whole tournaments."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import holdem_lab as hl
from experiments.benchmarks import peer_tournament
from experiments.benchmarks.timing import Measure, median_seconds, play, seconds_in_turns

_OURS, _THEIRS = 3_000, 30


def _playing(seats: int, log: str = "standings", jobs: int = 1, luck: bool = False) -> Callable[[], hl.Run]:
    return lambda: play(_OURS, seats, log, jobs, luck)


def _play_half(_: int) -> None:
    play(_OURS // 2)


def _scaling() -> Iterator[Measure]:
    """Two processes that share nothing show the most that the machine's two cores allow."""
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        one, two, apart = median_seconds(
            _playing(6), _playing(6, jobs=2), lambda: list(pool.map(_play_half, range(2))), repeats=11
        )
    yield Measure("Two workers against one", one / two, "×", "1.85")
    yield Measure("The same for two separate programs, each playing half", one / apart, "×")


def _beside_the_peers() -> Iterator[Measure]:
    our_decisions, their_decisions = len(_playing(6, "actions")().actions), peer_tournament.play(_THEIRS)
    ours, theirs = seconds_in_turns(_playing(6), lambda: peer_tournament.play(_THEIRS), repeats=9)
    ours, theirs = _OURS / ours, _THEIRS / theirs
    yield Measure.of_runs("Six seats", ours, "a second", "about 1,000; at least 600")
    yield Measure.of_runs("Six seats, pokerkit with eval7", theirs, "a second")
    yield Measure.of_runs("Six seats, ours against pokerkit with eval7", ours / theirs, "×")
    yield Measure("Decisions in a six-seat tournament, ours", our_decisions / _OURS, "")
    yield Measure("Decisions in a six-seat tournament, the peers'", their_decisions / _THEIRS, "")


def measures() -> Iterator[Measure]:
    six, logged, five, lucky, ten = median_seconds(
        _playing(6), _playing(6, "actions"), _playing(5), _playing(5, luck=True), _playing(10)
    )
    yield Measure("Default (five-seat) tournaments, standings, one core", _OURS / five, "a second", "at least 400")
    yield Measure("Ten seats", _OURS / ten, "a second")
    yield from _beside_the_peers()
    yield Measure("Time with every action in frames, against standings alone", logged / six, "×", "at most 1.5")
    yield Measure("Time with luck measured, against without", lucky / five, "×")
    yield from _scaling()
