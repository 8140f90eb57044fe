"""Cuts a run into batches and plays them on the workers."""

from collections.abc import Iterable, Iterator
from functools import partial
from time import monotonic

from holdem_lab.engine.batch import play_batch
from holdem_lab.engine.frames import Columns, columns_of
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.support.errors import InputError
from holdem_lab.support.parallel.workers import Workers

Played = dict[str, Columns]  # a batch: the columns of each logged frame

_LARGEST_BATCH = 100
_TAPER = 4  # a run's last batches are this many times smaller than its first
_FEWEST_BATCHES = 16  # so that a small run still keeps several workers busy

_BATCH_SECONDS = 0.2
_BATCH_BYTES = 2_000_000
_WAVE_BYTES = 128_000_000
_FEWEST_IN_A_WAVE, _MOST_IN_A_WAVE = 4, 64  # batches for each worker


def batches_of(numbers: range, setups: int = 1) -> Iterator[range]:
    """Batches for each of `setups` to play. They never change a result, as each tournament has its own streams."""
    return _cut(numbers, _batch_size(len(numbers) * setups))


def tapering_batches(numbers: range) -> Iterator[range]:
    """Batches that shrink towards the end, so that no worker waits long for another's last one."""
    smallest = -(-_batch_size(len(numbers)) // _TAPER)
    while numbers:
        size = max(_batch_size(len(numbers)), smallest)
        yield numbers[:size]
        numbers = numbers[size:]


def _batch_size(tournaments: int) -> int:
    return min(-(-tournaments // _FEWEST_BATCHES), _LARGEST_BATCH)


def _cut(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def play_columns(setup: Setup, numbers: range) -> Played:
    """One worker's task."""
    if (asked := setup.behaviour_version) != BEHAVIOUR_VERSION:
        raise InputError(f"a worker has behaviour version {BEHAVIOUR_VERSION}, not {asked}; install the same on all")
    return columns_of(play_batch(setup, numbers), setup.log, setup.luck)


def play_in_order(setup: Setup, batches: Iterable[range], workers: Workers) -> Iterator[tuple[range, Played]]:
    """Each batch's numbers, and what was played."""
    return workers.map(partial(_play_numbered, setup), batches)


def _play_numbered(setup: Setup, numbers: range) -> tuple[range, Played]:
    return numbers, play_columns(setup, numbers)


def bytes_of(played: Played) -> int:
    return sum(column.nbytes for columns in played.values() for column in columns.values())


def play_in_waves(setup: Setup, stretches: Iterable[range], workers: Workers) -> Iterator[tuple[range, Played]]:
    """Like `play_in_order`, in flat memory however slowly the batches are read.

    joblib lets results pile up, so the next wave of batches starts only when the last has been read. Each wave is
    sized by the one before, since a tournament may take a millisecond or a minute, and a kilobyte or ten megabytes.
    """
    size, rounds = 1, _FEWEST_IN_A_WAVE
    for left in stretches:
        while left:
            count = workers.count()
            wave, left = left[: size * rounds * count], left[size * rounds * count :]
            even_share = -(-len(wave) // (_FEWEST_IN_A_WAVE * count))
            started, total_bytes = monotonic(), 0
            for numbers, played in play_in_order(setup, _cut(wave, min(size, even_share)), workers):
                total_bytes += bytes_of(played)
                yield numbers, played
            bytes_each = total_bytes / len(wave)
            seconds_each = max(monotonic() - started, 1e-3) * count / len(wave)
            size = max(int(min(_BATCH_BYTES / bytes_each, _BATCH_SECONDS / seconds_each)), 1)
            fitting = int(_WAVE_BYTES / (bytes_each * size * count))
            rounds = max(min(fitting, 4 * rounds, _MOST_IN_A_WAVE), _FEWEST_IN_A_WAVE)
