"""Streams large runs to disk from the command line: their memory, how their time grows, and how soon they stop."""

import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, seconds

TOURNAMENTS_BY_LOG = {"standings": 1_000_000, "actions": 100_000}
_SAMPLE_SECONDS = 0.02


@dataclass(frozen=True)
class _Cost:
    seconds: float
    peak_bytes: int
    disk_bytes: int


def measures() -> Iterator[Measure]:
    """Each run is a process of its own, so its figures include starting up and printing the results."""
    hl.simulate(tournaments=2, progress=False)  # compiles, if need be
    for log, tournaments in TOURNAMENTS_BY_LOG.items():
        tenth, whole = (_streamed(size, log) for size in (tournaments // 10, tournaments))
        name = f'{tournaments:,} tournaments streamed with log="{log}"'
        yield Measure(f"{name}: peak memory", whole.peak_bytes / 1e6, "MB", "under 1,000")
        yield Measure(f"{name}: time against a tenth as many", whole.seconds / tenth.seconds, "x", "at most 11")
        yield Measure(f"{name}: rate", tournaments / whole.seconds, "tournaments/s")
        yield Measure(f"{name}: disk", whole.disk_bytes / tournaments, "bytes a tournament")
    yield Measure("Stopping a streamed run with Ctrl-C", _seconds_to_stop(), "s", "at most 2")
    yield Measure("Reporting an unreachable scheduler", _seconds_to_give_up(), "s", "at most 15")


def _start(*arguments: object) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "holdem_lab", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def _expect(child: subprocess.Popen[bytes], status: int) -> None:
    _, errors = child.communicate()
    if child.returncode != status:
        raise RuntimeError(f"{child.args!r} ended with status {child.returncode}: {errors.decode()}")


def cost_of(*arguments: object) -> tuple[float, int]:
    """The seconds and the peak bytes of memory that a `holdem-lab` command takes."""
    start, peak = perf_counter(), 0
    child = _start(*arguments)
    watched = psutil.Process(child.pid)  # its workers are threads
    while child.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, watched.memory_info().rss)
        sleep(_SAMPLE_SECONDS)
    _expect(child, 0)
    return perf_counter() - start, peak


def _streamed(tournaments: int, log: str) -> _Cost:
    with TemporaryDirectory() as folder:
        taken, peak = cost_of("simulate", "--tournaments", tournaments, "--log", log, "--out", folder)
        return _Cost(taken, peak, sum(path.stat().st_size for path in Path(folder).rglob("*.parquet")))


def _seconds_to_stop() -> float:
    """The worst of several moments, which find the part in hand at different sizes."""
    times = []
    for delay in (0.3, 2.1, 7.7):
        with TemporaryDirectory() as folder:
            child = _start("simulate", "--tournaments", 10_000_000, "--log", "actions", "--out", folder)
            while child.poll() is None and not any(Path(folder).glob("actions/*.parquet")):
                sleep(_SAMPLE_SECONDS)
            sleep(delay)
            child.send_signal(signal.SIGINT)
            times.append(seconds(child.wait))
            _expect(child, 130)
    return max(times)


def _seconds_to_give_up() -> float:
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        return seconds(lambda: _expect(_start("simulate", "--scheduler", address), 2))
