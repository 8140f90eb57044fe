import pytest

from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.setup import checked_setup
from holdem_lab.runs import dispatch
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
        waiting = sum(dispatch.bytes_of(played) for _, played, _ in results)
        self.most_bytes_waiting = max(self.most_bytes_waiting, waiting)
        return iter(results)


def test_waves_cover_each_tournament_once_and_bound_what_waits(monkeypatch):
    monkeypatch.setattr(dispatch, "_BATCH_BYTES", 50_000)
    monkeypatch.setattr(dispatch, "_UNREAD_BYTES", 1_000_000)
    setup, workers = checked_setup(lineup(None), log="actions"), EagerWorkers()
    batches = list(dispatch.play_in_waves(setup, [range(3, 10), range(50, 500)], workers))
    assert [number for numbers, _ in batches for number in numbers] == [*range(3, 10), *range(50, 500)]
    assert sum(dispatch.bytes_of(played) for _, played in batches) > 5_000_000
    assert workers.most_bytes_waiting < 1_500_000


class KeptUpWorkers(EagerWorkers):
    """Two workers whose reader never lags."""

    waves = 0

    def map(self, function, tasks):
        self.waves += 1
        return map(function, tasks)


def test_batches_start_at_one_grow_and_taper_with_no_pause_for_a_reader_that_keeps_up(monkeypatch):
    monkeypatch.setattr(dispatch, "_BATCH_SECONDS", 1e9)
    setup, workers = checked_setup(lineup(["caller", "caller"]), log="standings"), KeptUpWorkers()
    sizes = [len(numbers) for numbers, _ in dispatch.play_in_waves(setup, [range(400)], workers)]
    peak = sizes.index(max(sizes))
    assert (sizes[0], sizes[-1], sum(sizes), workers.waves) == (1, 1, 400, 1)
    assert 50 < sizes[peak] <= 100
    assert sizes[peak:] == sorted(sizes[peak:], reverse=True)


@pytest.mark.parametrize(
    ("tournaments", "setups", "sizes"),
    [(3, 1, [1, 1, 1]), (50, 1, [4] * 12 + [2]), (50, 7, [22, 22, 6]), (250, 12, [100, 100, 50])],
)
def test_studies_get_the_batches_that_stored_searches_were_added_up_by(tournaments, setups, sizes):
    assert [len(batch) for batch in dispatch.batches_of(range(10, 10 + tournaments), setups)] == sizes


def test_a_worker_that_plays_differently_is_refused(monkeypatch):
    with Workers(1) as workers:
        batches = dispatch.play_in_waves(checked_setup(lineup(None)), [range(1)], workers)
        monkeypatch.setattr(dispatch, "BEHAVIOUR_VERSION", -1)
        with pytest.raises(InputError, match="a worker has behaviour version -1"):
            next(batches)
