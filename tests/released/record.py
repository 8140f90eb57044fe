"""Has release 0.2 write the runs, searches and tables in `files`, and everything in `expected`.

A failing test is never a reason to run this; a new case is. From the project's root:

    git worktree add ../release-0.2 29e1bb4
    cd tests
    PYTHONPATH=../../release-0.2 python -m released.record
"""

import json
import shutil
import sys
from contextlib import chdir, contextmanager, suppress
from tempfile import TemporaryDirectory
from unittest.mock import patch

import holdem_lab as hl

from . import stored
from .facts import EXPECTED, printed
from .games import GAMES
from .interface import LISTS


@contextmanager
def interrupted_after_one(method):
    """Ctrl-C, just after the first call of one of release 0.2's methods."""

    def once(*arguments):
        original(*arguments)
        raise KeyboardInterrupt

    patcher = patch(method, once)
    original, _ = patcher.get_original()
    with patcher, suppress(KeyboardInterrupt):
        yield


def write_files():
    for name in (*stored.RUNS, *stored.SEARCHES):
        shutil.rmtree(name, ignore_errors=True)
    hl.profile("cleo", name="careful", trap=0.4).to_toml("all_parameters.toml")
    printed("preflop --se 0.01 --seed 1 --out preflop.csv")
    for name in set(stored.RUNS) - {"interrupted"}:
        stored.play(name, stored.BEGUN)
    with interrupted_after_one("holdem_lab.runs.storage.writer.PartWriter.add"):
        stored.play("interrupted", stored.INTERRUPTED)
    assert hl.load("interrupted").partial
    stored.searched("finished_search")
    with interrupted_after_one("holdem_lab.studies.tuning_store.TuningStore.add"):
        stored.searched("unfinished_search")


def save(topic, facts):
    """A line for each case, so that a change shows which."""
    lines = ",\n".join(f"{json.dumps(case)}: {json.dumps(value)}" for case, value in facts.items())
    (EXPECTED / f"{topic}.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")


def write_expected():
    save("play", {name: game() for name, game in GAMES.items()})
    profiles = {path: stored.profile_played(path) for path in stored.PROFILE_FILES}
    save("files", profiles | {"preflop.csv": stored.table_played()})
    for ask in (stored.loaded, stored.retold, stored.carried_on):
        save(ask.__name__, {name: ask(name) for name in stored.RUNS})
    save("searched", {name: stored.searched(name) for name in stored.SEARCHES})
    for topic, listed in LISTS.items():
        save(topic, listed())


if __name__ == "__main__":
    if hl.__version__ != "0.2.0":
        sys.exit(f"This is holdem-lab {hl.__version__}, and only release 0.2.0 may record.\n\n{__doc__}")
    with chdir(stored.FILES):
        write_files()
    with TemporaryDirectory() as scratch, chdir(shutil.copytree(stored.FILES, f"{scratch}/files")):
        write_expected()
