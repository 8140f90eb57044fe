"""Cuts a run into batches and plays them on the workers."""

from collections.abc import Iterator

from holdem_lab.engine.batch import play_batch
from holdem_lab.engine.frames import Columns, columns_of
from holdem_lab.engine.setup import Setup

_LARGEST_BATCH = 100
_FEWEST_BATCHES = 16  # so that a small run still keeps several workers busy


def batches_of(numbers: range) -> Iterator[range]:
    """Batching never changes a result, since each tournament has its own random streams."""
    size = min(-(-len(numbers) // _FEWEST_BATCHES), _LARGEST_BATCH)
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def play_columns(setup: Setup, numbers: range) -> dict[str, Columns]:
    """One worker's task."""
    return columns_of(play_batch(setup, numbers), setup.log, setup.luck)
