"""Has a release write its own folder here: the runs, searches and bots in `files`, and everything in `expected`.

A failing test is never a reason to run this; a new case or a new release is. A new release needs a row in `COMMITS`
(releases.py), and cases for what it brings. From the project's root, with that row's commit:

    git worktree add ../release f394a13
    cd tests
    PYTHONPATH=../../release python -m released.record

Topics given after that, such as `play`, are recorded alone, from the files as they are.
"""

import json
import shutil
import sys
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

import holdem_lab as hl

from . import stored
from .facts import printed
from .games import GAMES
from .interface import LISTS
from .releases import COMMITS, HERE, Release, offers
from .studies import BATCHED, SHORT, STUDIES


@contextmanager
def interrupted_after_one(method):
    """Ctrl-C, just after the first call of one of the release's methods."""

    def once(*arguments):
        original(*arguments)
        raise KeyboardInterrupt

    patcher = patch(method, once)
    original, _ = patcher.get_original()
    with patcher, suppress(KeyboardInterrupt):
        yield


def _write_what_0_3_brought():
    from holdem_lab.bots.learned.net import Net
    from holdem_lab.bots.learned.policy import Learned

    generator = np.random.default_rng(0)
    layers = tuple(generator.normal(0, 0.2, shape).astype(np.float32) for shape in ((91, 16), (17, 8)))
    Learned("small", Net(layers), 0.1).save("small.npz")  # a net of the usual size would be most of these files
    for bot, path in {"dara": "leaks.toml", BATCHED: "leaks_of_a_batched_bot.toml"}.items():
        assert (
            hl.leaks(bot, field=["bruno", "cleo"], rules=SHORT, tournaments=1_000, out=path, jobs=1)
            .table["holds"]
            .any()
        )
    stored.learning("finished_learning")
    with interrupted_after_one("holdem_lab.studies.learning.store.LearningStore.add_round"):
        stored.learning("unfinished_learning")
    hl.simulate(tournaments=1, seed=28, rules=SHORT, jobs=1).to_phh("exported.phhs")
    hl.read_hands(["exported.phhs", "site_hand.txt"], out="imported")
    for scratch in ("exported.phhs", "learned.npz"):
        Path(scratch).unlink()


def write_files(release):
    hl.profile("cleo", name="careful", trap=0.4).to_toml("all_parameters.toml")
    printed("preflop --se 0.01 --seed 1 --out preflop.csv")
    if offers("0.3"):
        _write_what_0_3_brought()
    for name in set(stored.RUNS) - {"interrupted"}:
        stored.play(name, stored.BEGUN)
    with interrupted_after_one("holdem_lab.runs.storage.writer.PartWriter.add"):
        stored.play("interrupted", stored.INTERRUPTED)
    assert hl.load("interrupted").partial
    stored.searched("finished_search", release)
    with interrupted_after_one("holdem_lab.studies.tuning_store.TuningStore.add"):
        stored.searched("unfinished_search", release)


def topics(release):
    def each(ask, cases, *more):
        return lambda: {case: ask(case, *more) for case in cases}

    games = GAMES | (STUDIES if offers("0.3") else {})
    return {
        "play": each(lambda name: games[name](release), games),
        "files": each(stored.file_played, [*stored.BOT_FILES, "preflop.csv"], release),
        **{ask.__name__: each(ask, stored.RUNS) for ask in (stored.loaded, stored.retold, stored.carried_on)},
        "searched": each(stored.searched, stored.SEARCHES, release),
        "learning": each(stored.learning, stored.LEARNINGS),
        "imported": each(stored.imported, stored.IMPORTS),
        **LISTS,
    }


def save(path, facts):
    """A line for each case, so that a change shows which."""
    lines = ",\n".join(f"{json.dumps(case)}: {json.dumps(value)}" for case, value in facts.items())
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")


def record(release, asked):
    if not asked:
        with TemporaryDirectory() as scratch, chdir(shutil.copytree(HERE / "inputs", f"{scratch}/files")):
            write_files(release)
            shutil.rmtree(release.files, ignore_errors=True)
            inputs = [path.name for path in (HERE / "inputs").iterdir()]
            shutil.copytree(".", release.files, ignore=shutil.ignore_patterns(*inputs, "__pycache__", "learned.npz"))
    for topic, ask in topics(release).items():
        if topic in asked or not asked:
            with TemporaryDirectory() as scratch, chdir(release.copied_to(scratch)):
                if facts := ask():
                    save(release.expected(topic), facts)


if __name__ == "__main__":
    number = hl.__version__.removesuffix(".0")
    if number not in COMMITS or Path(hl.__file__).is_relative_to(HERE.parents[1]):
        sys.exit(f"Only a release's own checkout may record, and this is {Path(hl.__file__).parent}.\n\n{__doc__}")
    record(Release(number), sys.argv[1:])
