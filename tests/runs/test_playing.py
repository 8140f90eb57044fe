import pytest

from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.setup import checked_setup
from holdem_lab.runs import playing
from holdem_lab.support.errors import InputError
from holdem_lab.support.parallel.workers import Workers


class EagerWorkers:
    """Two workers infinitely faster than their reader."""

    def __init__(self):
        self.most_bytes_waiting = 0

    def count(self):
        return 2

    def map(self, function, tasks):
        results = [function(task) for task in tasks]
        waiting = sum(playing.bytes_of(played) for _, played in results)
        self.most_bytes_waiting = max(self.most_bytes_waiting, waiting)
        return iter(results)


def test_waves_cover_each_tournament_once_and_bound_what_waits(monkeypatch):
    monkeypatch.setattr(playing, "_BATCH_BYTES", 50_000)
    monkeypatch.setattr(playing, "_WAVE_BYTES", 1_000_000)
    setup, workers = checked_setup(lineup(None), log="actions"), EagerWorkers()
    batches = list(playing.play_in_waves(setup, [range(3, 10), range(50, 500)], workers))
    assert [number for numbers, _ in batches for number in numbers] == [*range(3, 10), *range(50, 500)]
    assert sum(playing.bytes_of(played) for _, played in batches) > 5_000_000
    assert workers.most_bytes_waiting < 1_500_000


def test_a_worker_that_plays_differently_is_refused(monkeypatch):
    with Workers(1) as workers:
        batches = playing.play_in_order(checked_setup(lineup(None)), [range(1)], workers)
        monkeypatch.setattr(playing, "BEHAVIOUR_VERSION", -1)
        with pytest.raises(InputError, match="a worker has behaviour version -1"):
            next(batches)
