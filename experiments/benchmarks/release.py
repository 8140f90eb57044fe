"""Times this checkout beside release 0.3, which it takes from git. Both must give the same results.

They take turns, and each ratio is the median of the turns' ratios. It takes about seven minutes.
"""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from experiments.benchmarks.timing import Measure, seconds_in_turns
from holdem_lab.support.compiling.cache import CACHE_VARIABLE

_COMMIT, _ROOT = "f394a13", Path(__file__).parents[2]
_BEGINNING = """
import holdem_lab as hl
one_core = {"jobs": 1, "progress": False}
as_in_0_3 = {"blueprint": False} if hasattr(hl, "solve") else {}
"""
_ONE_TOURNAMENT = "-m", "holdem_lab", "simulate", "--tournaments", "1"
# Each in a new process, after a first `simulate`.
_LATER_USES = {
    "A first `compare`": 'hl.compare("ada", "bruno", tournaments=20, **one_core)',
    "A first run with `shark`": 'hl.simulate(["shark", "ada"], tournaments=1, **one_core)',
    "A first Python bot that asks for its equity": (
        'hl.simulate([lambda view, rng: hl.CALL if view.equity() > 0.5 else hl.FOLD, "ada"], tournaments=1, **one_core)'
    ),
    "A first `leaks`": 'hl.leaks("dara", tournaments=20, **one_core)',
}
# Runs each line that it is sent, so that the contenders can take turns without starting again. It answers with a
# checksum of the frame that the line gives.
_PLAYER = """
import sys, zlib, gymnasium, numpy as np, pandas as pd, holdem_lab.envs
# 0.3 lacks the first, counts pairs that differ by rounding in the next two, and rounds the ends of intervals otherwise.
unchecked = ["capped", "diverged", "tournaments_needed", "low", "high"]
grid = {"aggression": [0.4, 0.8], "bluff": [0, 0.2]}
bluffing = [hl.profile("ada", bluff=hl.profile("ada").bluff + change) for change in (-0.04, 0.04)]

def stepped(steps):
    env = gymnasium.make_vec("SitAndGo-v0", num_envs=256, jobs=1)
    observations, _ = env.reset(seed=0)
    for _ in range(steps):
        observations, *_ = env.step((observations[:, 0] > 0.4).astype(int))
    env.close()
    return pd.DataFrame(observations)

def leaks(**options):
    found = hl.leaks("dara", tournaments=1000, **options, **one_core)
    return pd.concat([found.table[["times", "gain", "se"]], found.holdout.to_frame()])

def learning():
    learnt = hl.learn(budget=1500, progress=False)
    return pd.concat([learnt.history, learnt.holdout.to_frame()])

def calling(view, rng):
    return hl.CALL if view.to_call <= view.big_blind else hl.FOLD

for line in sys.stdin:
    figures = eval(line).select_dtypes("number").drop(columns=unchecked, errors="ignore")
    print(zlib.crc32(np.nan_to_num(figures.to_numpy(float)).tobytes()), flush=True)
"""


class _Job(NamedTuple):
    line: str
    target: str = ""
    turns: int = 9


_JOBS = {
    "The main job, at six seats": _Job(
        "hl.simulate(tournaments=1500, rules=hl.Rules(seats=6), **one_core).hands", "1.15"
    ),
    "A comparison of `bluff` ± 0.04": _Job("hl.compare(*bluffing, tournaments=1000, **one_core).to_frame()"),
    "A sweep of four settings": _Job(
        'hl.sweep("ada", grid, tournaments=400, **one_core)[["prize", "se", "difference"]]'
    ),
    "The vector environment, 256 tables": _Job("stepped(250)", "1.3"),
    "Three seats of a plain Python function": _Job("hl.simulate([calling] * 3, tournaments=300, **one_core).hands"),
    "`leaks` of Dara, without `blueprint`": _Job("leaks(**as_in_0_3)", "1.3", turns=3),
    "The same with it, as by default, which 0.3 lacks": _Job("leaks()", turns=1),
    "`learn`, on every core": _Job("learning()", "1.3", turns=3),
}


class _Contender(NamedTuple):
    folder: Path
    kernels: Path
    bytecode: Path

    def started(self, *arguments: str) -> "subprocess.Popen[str]":
        settings = os.environ | {"PYTHONPATH": str(self.folder), CACHE_VARIABLE: str(self.kernels)}
        settings |= {"PYTHONPYCACHEPREFIX": str(self.bytecode), "PYTHONDONTWRITEBYTECODE": ""}
        command, pipe = [sys.executable, *arguments], subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=self.folder, env=settings, text=True)

    def run(self, *arguments: str) -> None:
        process = self.started(*arguments)
        process.communicate()
        if process.returncode:
            raise SystemExit("a contender failed")

    def run_afresh(self) -> None:
        rmtree(self.kernels, ignore_errors=True)
        self.run(*_ONE_TOURNAMENT)


def _waits(contenders: Sequence[_Contender]) -> Iterator[Measure]:
    """Python's own bytecode is in place throughout, as it is after an installation."""
    for each in contenders:
        each.run("-c", "import holdem_lab.cli.app, holdem_lab.studies.leaks.finder, scipy.optimize, rich.table, joblib")
        each.run("-c", "import numba; numba.njit(lambda: 0)()")
    first = seconds_in_turns(*(each.run_afresh for each in contenders), repeats=3)
    yield _times_as_long("A first `simulate`", first, "at most 1")
    total = np.median(first, axis=1, keepdims=True)
    for name, line in _LATER_USES.items():
        taken = seconds_in_turns(*(partial(each.run, "-c", _BEGINNING + line) for each in contenders), repeats=1)
        yield _times_as_long(name, taken)
        total += taken
    yield _times_as_long("The five first uses together", total, "at most 0.6")
    warm = seconds_in_turns(*(partial(each.run, *_ONE_TOURNAMENT) for each in contenders), repeats=11)
    yield _times_as_long("A warm start of one tournament", warm, "at most 0.8")


def _times_as_long(name: str, taken: NDArray[np.float64], target: str = "") -> Measure:
    return Measure.of_runs(name, taken[1] / taken[0], f"× as long as 0.3, {_both(taken)}", target)


def _both(taken: NDArray[np.float64]) -> str:
    released, today = np.median(taken, axis=1)
    return f"{today:.2f} s to {released:.2f} s"


def _speeds(players: Sequence["subprocess.Popen[str]"]) -> Iterator[Measure]:
    checksums: set[str] = set()

    def ask(player: "subprocess.Popen[str]", line: str) -> None:
        assert player.stdin and player.stdout
        print(line, file=player.stdin, flush=True)
        if not (checksum := player.stdout.readline()):
            raise SystemExit("a contender failed")
        checksums.add(checksum)

    for player in players:  # so that nothing is compiled or imported while it is timed
        ask(player, 'hl.leaks("dara", tournaments=20, **one_core).table')
        ask(player, "stepped(1)")
    for name, (line, target, turns) in _JOBS.items():
        checksums.clear()
        taken = seconds_in_turns(*(partial(ask, each, line) for each in players), repeats=turns)
        if len(checksums) > 1:
            raise SystemExit(f"release 0.3 gives other results for {line}")
        yield Measure.of_runs(name, taken[0] / taken[1], f"× as fast as 0.3, {_both(taken)}", target)


def measures() -> Iterator[Measure]:
    with TemporaryDirectory() as temporary, ExitStack() as stack:
        scratch = Path(temporary)
        archive = subprocess.check_output(["git", "archive", _COMMIT, "holdem_lab"], cwd=_ROOT)
        subprocess.run(["tar", "-x", "-C", scratch], input=archive, check=True)
        folders = {"released": scratch, "today": _ROOT}
        contenders = [_Contender(folder, scratch / name, scratch / "bytecode") for name, folder in folders.items()]
        yield from _waits(contenders)
        yield from _speeds([stack.enter_context(each.started("-c", _BEGINNING + _PLAYER)) for each in contenders])
