"""Real processes, which are told to end or cannot print."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

WRITE = """
import signal, sys
from holdem_lab.support.files import replacing
path = sys.argv.pop()
def write():
    with replacing(path) as scratch:
        scratch.write_text("new")
        signal.raise_signal(signal.SIGTERM)
"""
AS_A_COMMAND = """
from holdem_lab.cli.app import app, main
app.command()(write)
sys.argv.append("write")
main()
"""


def python(*arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, *arguments], cwd=Path(__file__).parents[2], text=True, **streams)


@pytest.mark.parametrize(
    ("ending", "status", "said", "content"),
    [
        ("write()", -signal.SIGTERM, "", "old"),
        (AS_A_COMMAND, -signal.SIGTERM, "Stopped.\n", "old"),
        ("signal.signal(signal.SIGTERM, lambda *_: None); write()", 0, "", "new"),
    ],
    ids=["function", "command", "a handler of the user's own"],
)
def test_sigterm_leaves_no_scratch_file_and_still_ends_the_process(tmp_path, ending, status, said, content):
    (tmp_path / "page.html").write_text("old")
    done = python("-c", WRITE + ending, tmp_path / "page.html")
    assert (done.returncode, done.stderr) == (status, said)
    assert [file.read_text() for file in tmp_path.iterdir()] == [content]


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["equity", "AhKh", "QsQd", "--board=2h7h9c"]])
def test_a_full_disk_on_standard_output_is_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        done = python("-m", "holdem_lab", *arguments, stdout=full)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert done.stderr.splitlines()[-1].startswith("Error: standard output cannot be written")


def test_a_reader_that_has_left_is_no_error_to_report():
    reading, writing = os.pipe()
    os.close(reading)
    done = python("-m", "holdem_lab", "--version", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")
