"""Times this checkout beside release 0.2, which it takes from git. Both play the profiles of that release."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from experiments.benchmarks.timing import RELEASED_FIVE, Measure, median_seconds
from holdem_lab.support.compiling.cache import CACHE_VARIABLE

_COMMIT, _ROOT = "29e1bb4", Path(__file__).parents[2]
_FIVE = [name.partition("@")[0] for name in RELEASED_FIVE]
# Runs each line that it is sent, so that the contenders can take turns without starting again. It answers with a
# checksum of the frame that the line gives.
_PLAYER = """
import sys, zlib, holdem_lab as hl
five, six_seats, one_core = sys.argv[1:], hl.Rules(seats=6), {"jobs": 1, "progress": False}
bluffing = [hl.profile(five[0], bluff=hl.profile(five[0]).bluff + change) for change in (-0.04, 0.04)]
for line in sys.stdin:
    print(zlib.crc32(eval(line).select_dtypes("number").round(12).to_numpy(float).tobytes()), flush=True)
"""
_SIMULATE = 'hl.simulate(five, tournaments=1500, rules=six_seats, log="{}", **one_core).standings'
_STUDIES = [
    (
        "A comparison of `bluff` ± 0.04",
        "hl.compare(*bluffing, field=five, tournaments=1500, **one_core).to_frame()",
        "2.2",
    ),
    (
        "A sweep of three values each of `aggression` and `bluff`",
        'hl.sweep(five[0], {"aggression": [0.4, 0.6, 0.8], "bluff": [0, 0.1, 0.2]}, field=five, tournaments=300, '
        "**one_core)",
        "1.6",
    ),
]


@dataclass(frozen=True)
class _Contender:
    folder: Path
    bots: Sequence[str]
    cache: Path

    @property
    def _where(self) -> dict[str, Any]:
        # A start is warm only with Python's own cache too.
        settings = {"PYTHONPATH": str(self.folder), CACHE_VARIABLE: str(self.cache), "PYTHONDONTWRITEBYTECODE": ""}
        return {"cwd": self.folder, "env": os.environ | settings, "text": True}

    def simulate(self, *options: str) -> None:
        command = [sys.executable, "-m", "holdem_lab", "simulate", *self.bots, *options]
        subprocess.run(command, capture_output=True, check=True, **self._where)

    def first_run(self) -> None:
        shutil.rmtree(self.cache, ignore_errors=True)
        self.simulate("--tournaments=1")

    def player(self) -> "subprocess.Popen[str]":
        command = [sys.executable, "-c", _PLAYER, *self.bots]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **self._where)


def _ask(player: "subprocess.Popen[str]", line: str) -> str:
    assert player.stdin and player.stdout
    print(line, file=player.stdin, flush=True)
    if not (checksum := player.stdout.readline()):
        raise SystemExit("a contender stopped")
    return checksum


def _speeds(players: Sequence["subprocess.Popen[str]"], line: str) -> list[float]:
    """Of the others against the first, with which the second must agree."""
    if _ask(players[0], line) != _ask(players[1], line):
        raise SystemExit(f"release 0.2 gives other results for {line}")
    released, *others = median_seconds(*(partial(_ask, each, line) for each in players), repeats=7)
    return [released / taken for taken in others]


def _commands(*contenders: _Contender) -> Iterator[Measure]:
    for name, work, repeats, target in [
        ("A first run, which compiles", _Contender.first_run, 3, "1"),
        ("A warm run of one tournament", lambda each: each.simulate("--tournaments=1"), 7, "1"),
        ("The default `holdem-lab simulate`, two cores", lambda each: each.simulate("--jobs=2"), 5, "1.25"),
    ]:
        released, today = median_seconds(*(partial(work, each) for each in contenders), repeats=repeats)
        yield Measure(name, released / today, f"× as fast as 0.2 ({today:.1f} s to {released:.1f} s)", target)


def measures() -> Iterator[Measure]:
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        archive = subprocess.check_output(["git", "archive", _COMMIT, "holdem_lab"], cwd=_ROOT)
        subprocess.run(["tar", "-x", "-C", scratch], input=archive, check=True)
        released = _Contender(Path(scratch), _FIVE, Path(scratch, "released"))
        same_bots, todays = (_Contender(_ROOT, bots, Path(scratch, "today")) for bots in (RELEASED_FIVE, _FIVE))
        yield from _commands(released, same_bots)
        players = [stack.enter_context(each.player()) for each in (released, same_bots, todays)]
        for log in ("standings", "hands", "actions"):
            speed, with_todays = _speeds(players, _SIMULATE.format(log))
            yield Measure(f"Six seats on one core, logging {log}", speed, "× as fast as 0.2", "1.25")
            yield Measure("The same with today's five", with_todays, "× as fast as 0.2")
        for name, line, target in _STUDIES:
            yield Measure(name, _speeds(players[:2], line)[0], "× as fast as 0.2", target)
