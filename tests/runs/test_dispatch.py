import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.setup import checked_setup
from holdem_lab.runs import dispatch
from holdem_lab.support.errors import InputError


class EagerWorkers:
    """Two workers infinitely faster than their reader."""

    def __init__(self):
        self.most_bytes_waiting = 0

    def count(self):
        return 2

    def map(self, function, tasks):
        results = [function(task) for task in tasks]
        waiting = sum(dispatch.bytes_of(played) for (_, played, _), _ in results)
        self.most_bytes_waiting = max(self.most_bytes_waiting, waiting)
        return iter(results)


@pytest.mark.slow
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


@pytest.mark.parametrize("tournaments", [1, 3, 50, 1_001])
@pytest.mark.parametrize("bot", ["ada", hl.batched(lambda observations, masks, randoms: 1, name="wide")])
def test_batches_hold_every_tournament_once_and_in_order(tournaments, bot):
    numbers, setups = range(10, 10 + tournaments), [checked_setup(lineup([bot, "cleo"]))] * 3
    assert [number for batch in dispatch.batches_of(numbers, setups) for number in batch] == list(numbers)


@pytest.mark.parametrize(("most", "precision", "needed"), [(10**6, 0.01, 10_000), (4_000, 0.01, 4_000), (70, None, 70)])
def test_rounds_stop_soon_after_the_precision_is_reached_or_at_the_limit(most, precision, needed):
    played = 0  # an interval that reaches 1 / sqrt(played) each way
    for numbers in dispatch.Goal(most, precision).rounds(100, lambda asked: 1 / played / asked**2, multiple=50):  # noqa: B023
        assert numbers.start == played
        played = numbers.stop
    assert needed <= played <= min(1.1 * needed, most)


def test_a_worker_that_plays_differently_is_refused(monkeypatch):
    class Elsewhere:
        def map(self, work, tasks):
            monkeypatch.setattr(dispatch, "BEHAVIOUR_VERSION", -1)
            return map(work, tasks)

    with pytest.raises(InputError, match="a worker has behaviour version -1"):
        next(dispatch.hand_out(Elsewhere(), print, [()]))
