"""Times this checkout beside release 0.2, which it takes from git."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.benchmarks.timing import RELEASED_FIVE, Measure, median_seconds

_COMMIT, _ROOT = "29e1bb4", Path(__file__).parents[2]
# Plays once for each line that it is sent, so that the contenders can take turns without starting again.
_PLAYER = """
import sys, holdem_lab as hl
for line in sys.stdin:
    hl.simulate(sys.argv[1:] or None, tournaments=1500, rules=hl.Rules(seats=6), log=line.strip(), jobs=1)
    print(flush=True)
"""


def _play(player: "subprocess.Popen[str]", log: str) -> None:
    assert player.stdin and player.stdout
    print(log, file=player.stdin, flush=True)
    if not player.stdout.readline():
        raise SystemExit("a contender stopped")


def measures() -> Iterator[Measure]:
    with TemporaryDirectory() as earlier, ExitStack() as stack:
        archive = subprocess.check_output(["git", "archive", _COMMIT, "holdem_lab"], cwd=_ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        players = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", _PLAYER, *bots],
                    cwd=folder,
                    env=os.environ | {"PYTHONPATH": str(folder)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for folder, bots in ((earlier, []), (_ROOT, RELEASED_FIVE), (_ROOT, []))
        ]
        for log in ("standings", "actions"):
            released, same_bots, todays = median_seconds(*(partial(_play, each, log) for each in players), repeats=7)
            yield Measure(
                f"Time against release 0.2 with its profiles, logging {log}", same_bots / released, "×", "1.05"
            )
            yield Measure("The same with today's five", todays / released, "×")
