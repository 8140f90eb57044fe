"""On real Dask clusters, bound to the loopback address."""

import importlib
import json
import os
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import joblib
import psutil
import pytest

import holdem_lab as hl
from holdem_lab.support.parallel import cluster as connecting
from holdem_lab.support.parallel.cluster import on_cluster
from holdem_lab.support.parallel.workers import Workers
from tests.stored import PATIENCE_SECONDS, assert_same_frames, stored_count, wait_until

distributed = pytest.importorskip("distributed")
cluster_pool = importlib.import_module("holdem_lab.support.parallel.cluster_pool")


def local_cluster(workers, processes):
    # With no dashboard the scheduler still serves its health check, so that is kept on the loopback address too.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs=scheduler,
        silence_logs=50,
    )


@pytest.fixture(scope="module")
def client():
    with (
        local_cluster(2, processes=True) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.slow
def test_work_runs_on_the_cluster_in_order_on_every_call(client):
    with on_cluster(client.scheduler.address), Workers(jobs=1) as workers:
        assert workers.count() == 2
        for _ in range(3):
            numbers, pids = zip(*workers.map(lambda number: (number, os.getpid()), range(20)), strict=True)
            assert numbers == tuple(range(20))
            assert set(pids) <= set(client.run(os.getpid).values())


def test_few_tasks_run_ahead_of_the_reader(client):
    tasks = iter(range(1_000))
    with on_cluster(client.scheduler.address), Workers() as workers, closing(workers.map(abs, tasks)) as results:
        assert next(results) == 0
        assert next(tasks) < 20


@pytest.mark.slow
def test_joblib_s_own_configuration_gives_the_local_frames(client):
    settings = {"tournaments": 80, "seed": 6, "log": "actions", "luck": True}
    with joblib.parallel_config(backend="dask", client=client):
        run = hl.simulate(**settings)
    assert_same_frames(run, hl.simulate(**settings))


@pytest.mark.slow
def test_learning_and_leagues_of_learned_bots_give_the_local_results(client):
    def results():
        bot = hl.learn(["cleo"], rules=hl.Rules(stack=200), self_play=0.5, budget=80, progress=False).bot
        return bot, hl.league([bot, "fortress", "ada"], tournaments=30, progress=False).matrix.to_csv()

    with joblib.parallel_config(backend="dask", client=client):
        remote = results()
    assert remote == results()


@pytest.mark.slow
def test_the_commands_take_a_scheduler(client, command, tmp_path):
    (tmp_path / "small.toml").write_text("tournaments = 20")
    local = json.loads(command("simulate", "--tournaments=20", "--format=json").stdout)
    for arguments in (["simulate", "--tournaments=20"], ["run", tmp_path / "small.toml"]):
        assert json.loads(command(*arguments, "--format=json", "--scheduler", client.scheduler.address).stdout) == local


@pytest.mark.slow
def test_python_bots_play_on_workers_that_do_not_have_their_files(client, tmp_path, monkeypatch):
    source = "from holdem_lab import CALL, FOLD\ndef bot(view, rng):\n    return CALL if rng.random() < 0.8 else FOLD\n"
    (tmp_path / "only_here.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    bots = {
        "imported": importlib.import_module("only_here").bot,
        "from a file": f"{tmp_path / 'only_here.py'}:bot",
        "inline": lambda view, rng: hl.CALL,
        "ada": "ada",
    }
    with on_cluster(client.scheduler.address):
        run = hl.simulate(bots, tournaments=16, log="actions")
    assert_same_frames(run, hl.simulate(bots, tournaments=16, log="actions", jobs=1))


def test_what_cannot_be_sent_or_unpacked_is_an_error_and_not_a_wait(client):
    class NeedsAnAbsentPackage:
        def __reduce__(self):
            return importlib.import_module, ("no_such_package",)

    with on_cluster(client.scheduler.address), Workers() as workers:
        with pytest.raises(hl.InputError, match="cannot be sent"):
            list(workers.map(repr, [threading.Lock()]))
        with pytest.raises(hl.InputError, match=r"a worker lacks .*no_such_package"):
            list(workers.map(repr, [NeedsAnAbsentPackage()]))
        with pytest.raises(FileNotFoundError):
            list(workers.map(os.stat, [""]))


def test_a_worker_of_another_release_is_refused(client, monkeypatch):
    monkeypatch.setattr(cluster_pool, "__version__", "0.0.0")
    with on_cluster(client.scheduler.address), pytest.raises(hl.InputError, match=r"not 0\.0\.0"):
        hl.simulate(tournaments=2)


@pytest.mark.slow
def test_a_worker_killed_midway_changes_nothing(client, tmp_path, monkeypatch):
    from holdem_lab.runs.storage.streaming import PartWriter

    victims, add = [min(client.run(os.getpid).values())], PartWriter.add

    def add_and_kill(self, numbers, played):
        if numbers.start > 60 and victims:
            psutil.Process(victims.pop()).kill()
        add(self, numbers, played)

    monkeypatch.setattr(PartWriter, "add", add_and_kill)
    with on_cluster(client.scheduler.address):
        run = hl.simulate(tournaments=400, out=tmp_path)
    assert not victims
    assert_same_frames(run, hl.simulate(tournaments=400))


@pytest.mark.slow
def test_a_lost_scheduler_is_an_error_that_keeps_what_was_finished(tmp_path):
    def play(address):
        with on_cluster(address):
            hl.simulate(tournaments=10**6, log="standings", out=tmp_path)

    with ThreadPoolExecutor(1) as thread:
        with local_cluster(1, processes=False) as cluster:
            playing = thread.submit(play, cluster.scheduler_address)
            wait_until(lambda: playing.done() or stored_count(tmp_path))
        with pytest.raises(hl.InputError, match="was lost"):
            playing.result(PATIENCE_SECONDS)
    assert hl.load(tmp_path).tournaments > 0


def test_a_cluster_without_workers_is_an_error(monkeypatch):
    monkeypatch.setattr(cluster_pool, "WORKER_WAIT_SECONDS", 0)
    with (
        local_cluster(0, processes=False) as cluster,
        on_cluster(cluster.scheduler_address),
        pytest.raises(hl.InputError, match="has had no worker"),
    ):
        hl.simulate(tournaments=2)


@pytest.mark.slow
@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_or_silent_scheduler_is_a_clear_error(command, monkeypatch, tmp_path, listens):
    monkeypatch.setattr(connecting, "CONNECT_SECONDS", 0.5)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        if listens:
            reserved.listen()
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = command("simulate", "--scheduler", address, "--out", tmp_path / "run")
    assert result.returncode == 2
    assert f"no Dask scheduler could be reached at '{address}'" in result.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    "address", ["", "127.0.0.1", "tcp://127.0.0.1:port", "tcp://127.0.0.1:99999", "odd://127.0.0.1:0"]
)
def test_a_malformed_address_is_refused(address):
    with pytest.raises(hl.InputError, match="is not an address"), on_cluster(address):
        pass


@pytest.mark.slow
def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(hl.InputError, match=r"holdem-lab\[dask\]"), on_cluster("anywhere"):
        pass
