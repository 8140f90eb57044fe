"""Times this checkout beside release 0.3, which it takes from git, on one core. Both must give the same results."""

import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.benchmarks.timing import Measure, median_seconds

_COMMIT, _ROOT = "f394a13", Path(__file__).parents[2]
# Runs each line that it is sent, so that the contenders can take turns without starting again. It answers with a
# checksum of the frame that the line gives.
_PLAYER = """
import sys, zlib, gymnasium, numpy as np, pandas as pd, holdem_lab as hl, holdem_lab.envs
one_core = {"jobs": 1, "progress": False}
as_in_0_3 = {"blueprint": False} if hasattr(hl, "solve") else {}
grid = {"aggression": [0.4, 0.8], "bluff": [0, 0.2]}
bluffing = [hl.profile("ada", bluff=hl.profile("ada").bluff + change) for change in (-0.04, 0.04)]

def stepped(steps):
    env = gymnasium.make_vec("SitAndGo-v0", num_envs=256, jobs=1)
    observations, _ = env.reset(seed=0)
    for _ in range(steps):
        observations, *_ = env.step((observations[:, 0] > 0.4).astype(int))
    env.close()
    return pd.DataFrame(observations)

def calling(view, rng):
    return hl.CALL if view.to_call <= view.big_blind else hl.FOLD

for line in sys.stdin:
    figures = eval(line).select_dtypes("number").drop(columns="capped", errors="ignore")  # 0.3 has no such column
    print(zlib.crc32(figures.to_numpy(float).tobytes()), flush=True)
"""
# Each takes about a second.
_JOBS = {
    "The main job, at six seats": "hl.simulate(tournaments=1500, rules=hl.Rules(seats=6), **one_core).hands",
    "A comparison of `bluff` ± 0.04": "hl.compare(*bluffing, tournaments=1000, **one_core).to_frame()",
    "A sweep of four settings": 'hl.sweep("ada", grid, tournaments=400, **one_core)[["prize", "se", "difference"]]',
    "`leaks` of Dara": 'hl.leaks("dara", tournaments=200, **as_in_0_3, **one_core).holdout.to_frame()',
    "The vector environment, 256 tables": "stepped(250)",
    "Three seats of a plain Python function": "hl.simulate([calling] * 3, tournaments=300, **one_core).hands",
}
_REPEATS, _TARGET = 15, "0.97"


def _player(folder: Path) -> "subprocess.Popen[str]":
    settings, command = os.environ | {"PYTHONPATH": str(folder)}, [sys.executable, "-c", _PLAYER]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, env=settings, text=True)


def _ask(player: "subprocess.Popen[str]", line: str) -> str:
    assert player.stdin and player.stdout
    print(line, file=player.stdin, flush=True)
    if not (checksum := player.stdout.readline()):
        raise SystemExit("a contender stopped")
    return checksum


def measures() -> Iterator[Measure]:
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        archive = subprocess.check_output(["git", "archive", _COMMIT, "holdem_lab"], cwd=_ROOT)
        subprocess.run(["tar", "-x", "-C", scratch], input=archive, check=True)
        players = [stack.enter_context(_player(folder)) for folder in (Path(scratch), _ROOT)]
        for name, line in _JOBS.items():
            with ThreadPoolExecutor() as pool:  # untimed, so both may compile at once
                if len(set(pool.map(partial(_ask, line=line), players))) > 1:
                    raise SystemExit(f"release 0.3 gives other results for {line}")
            released, today = median_seconds(*(partial(_ask, each, line) for each in players), repeats=_REPEATS)
            yield Measure(name, released / today, f"× as fast as 0.3 ({today:.2f} s to {released:.2f} s)", _TARGET)
