"""Real processes, stopped with real signals."""

import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

import holdem_lab as hl
from tests.stored import PATIENCE_SECONDS, assert_same_frames, stored_count, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

# With a part for every batch, most of the time goes into writing, which is where a kill can do harm.
ENDLESS_RUN = """
import signal
from holdem_lab.cli.app import main
from holdem_lab.runs import dispatch
from holdem_lab.runs.storage import streaming
signal.signal(signal.SIGINT, signal.default_int_handler)
{changes}
main()
"""
TINY_PARTS = "streaming.PART_BYTES = dispatch._BATCH_BYTES = 1"
NO_PART_UNTIL_THE_END = """
import sys
streaming.PART_BYTES = streaming._SHORTEST_SECONDS = streaming._LONGEST_SECONDS = 1e12
add = streaming.PartWriter.add
streaming.PartWriter.add = lambda self, batch, played: add(self, batch, played) or print(batch.stop, flush=True)
"""


@contextmanager
def writing(folder, changes):
    arguments = ["simulate", "--tournaments=1000000", "--seed=8", "--log=actions", f"--out={folder}"]
    command = [sys.executable, "-c", ENDLESS_RUN.format(changes=changes), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as child:
        try:
            yield child
        finally:
            child.kill()


def assert_resumes(folder):
    settings = {"tournaments": stored_count(folder) + 30, "seed": 8, "log": "actions"}
    assert_same_frames(hl.simulate(out=folder, **settings), hl.simulate(**settings))
    assert not hl.load(folder).partial


@pytest.mark.slow
def test_a_run_killed_at_random_moments_resumes_to_the_same_frames(tmp_path):
    moments = random.Random(1)
    for _ in range(3):
        before = stored_count(tmp_path)
        with writing(tmp_path, TINY_PARTS) as child:
            wait_until(lambda: child.poll() is not None or stored_count(tmp_path) > before)  # noqa: B023
            time.sleep(moments.uniform(0, 0.2))
            assert child.poll() is None, child.stderr.read()
        assert hl.load(tmp_path).partial
    assert_resumes(tmp_path)
    assert not list(tmp_path.rglob("*.partial"))


@pytest.mark.slow
def test_a_live_writer_is_refused_and_ctrl_c_keeps_its_finished_batches(tmp_path):
    with writing(tmp_path, NO_PART_UNTIL_THE_END) as child:
        finished = int(child.stdout.readline())
        with pytest.raises(hl.InputError, match="another process is writing"):
            hl.simulate(tournaments=5, seed=8, log="actions", out=tmp_path)
        child.send_signal(signal.SIGINT)
        _, errors = child.communicate(timeout=PATIENCE_SECONDS)
    assert (child.returncode, errors.strip()) == (130, "Stopped.")
    assert stored_count(tmp_path) >= finished > 0
    assert_resumes(tmp_path)
