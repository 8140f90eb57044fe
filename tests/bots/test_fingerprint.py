"""Python bots in stored runs."""

import itertools
import linecache
import os
import subprocess
import sys

import pytest

import holdem_lab as hl
from holdem_lab.bots.python.fingerprint import fingerprint
from tests.stored import PATIENCE_SECONDS, assert_same_frames, snapshot

_cell_numbers = itertools.count()


def from_cell(source, keeps_source=True):
    """The `bot` that a notebook's cell defines. At the plain Python prompt, no source is kept."""
    name, variables = f"/cells/{next(_cell_numbers)}.py", {"__name__": "__main__"}
    if keeps_source:
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), variables)
    return variables["bot"]


@pytest.mark.parametrize("keeps_source", [True, False])
@pytest.mark.parametrize(
    "source",
    [
        "def bot(view, rng):\n    return NUMBER\n",
        "bot = lambda view, rng: NUMBER\n",
        "def bot(view, rng, limit=NUMBER):\n    return limit\n",
        "LIMITS = {'call': NUMBER}\ndef bot(view, rng):\n    return LIMITS['call']\n",
        "def helper(n):\n    return helper(n) + NUMBER\ndef bot(view, rng):\n    return [helper(n) for n in view]\n",
        "def make(limit):\n    def bot(view, rng):\n        return limit\n    return bot\nbot = make(NUMBER)\n",
        "import functools\ndef play(view, rng, limit): pass\nbot = functools.partial(play, limit=NUMBER)\n",
        "import functools\n@functools.cache\ndef f():\n    return NUMBER\ndef bot(view, rng):\n    return f()\n",
        "import numpy\nWEIGHTS = numpy.full(5000, 1.0)\nWEIGHTS[2500] = NUMBER\nbot = lambda view, rng: WEIGHTS\n",
        "import holdem_lab as hl\nbold = hl.profile('ada', rollouts=NUMBER)\nbot = lambda view, rng: bold\n",
        "class Bot:\n    def __call__(self, view, rng):\n        return NUMBER\nbot = Bot()\n",
        "class Base:\n    limit = NUMBER\nclass Bot(Base):\n    def __call__(self, view, rng): pass\nbot = Bot()\n",
        "class Bot:\n    def play(self, view, rng): pass\nowner = Bot()\nowner.limit = NUMBER\nbot = owner.play\n",
        "import dataclasses\n@dataclasses.dataclass(slots=True)\nclass Bot:\n    limit: int\n"
        "    def __call__(self, view, rng): pass\nbot = Bot(NUMBER)\n",
        "import typing\nclass Bot(typing.NamedTuple):\n    limit: int\n"
        "    def __call__(self, view, rng):\n        return NUMBER\nbot = Bot(5)\n",
        "import pydantic\nclass Bot(pydantic.BaseModel):\n"
        "    def __call__(self, view, rng):\n        return NUMBER\nbot = Bot()\n",
        "import pydantic\nclass Bot(pydantic.BaseModel):\n    limit: int = NUMBER\n"
        "    def __call__(self, view, rng): pass\nbot = Bot()\n",
        "class Bot:\n    @classmethod\n    def limit(cls):\n        return NUMBER\n"
        "    def __call__(self, view, rng): pass\nbot = Bot()\n",
        "import functools\nclass Bot:\n    @functools.cached_property\n    def limit(self):\n        return NUMBER\n"
        "    def __call__(self, view, rng): pass\nbot = Bot()\n",
        "__name__, LIMIT = 'holdem_lab_bots', NUMBER\ndef bot(view, rng):\n    return LIMIT\n",
    ],
)
def test_the_hash_follows_code_and_settings_but_not_the_cell(source, keeps_source):
    one, again, other = (fingerprint(from_cell(source.replace("NUMBER", n), keeps_source)) for n in "112")
    assert one == again != other


def test_what_a_bot_notes_down_is_not_a_setting():
    bot = from_cell(
        "seen, cache, calls = [], {}, 0\ndef bot(view, rng):\n"
        "    global calls\n    calls += 1\n    seen.append(view)\n    cache[view] = rng\n"
    )
    before = fingerprint(bot)
    bot(1, 2)
    assert fingerprint(bot) == before


def test_a_variable_named_like_an_attribute_of_the_view_is_not_a_setting():
    source = "def bot(view, rng):\n    return view.actions\n"
    assert fingerprint(from_cell(source)) == fingerprint(from_cell(source + "actions = [1, 2]\n"))


def test_a_class_in_a_script_that_a_tool_runs_is_not_taken_for_the_tools(monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], "__file__", pytest.__file__, raising=False)
    source = "class Bot:\n    limit = {}\n    def __call__(self, view, rng): pass\nbot = Bot()\n"
    assert fingerprint(from_cell(source.format(1))) != fingerprint(from_cell(source.format(2)))


def test_compiling_a_helper_changes_no_hash():
    bot = from_cell("import numba\n@numba.njit\ndef f(x):\n    return x\ndef bot(view, rng):\n    return f(view)\n")
    before = fingerprint(bot)
    assert bot(1, None) == 1
    assert fingerprint(bot) == before


@pytest.mark.slow
def test_the_hash_is_the_same_in_every_process(tmp_path):
    (tmp_path / "script.py").write_text(
        "import logging, random, numpy\n"
        "from holdem_lab.bots.python.fingerprint import fingerprint\n"
        "HANDS, marker, log = {'AA', 'KK', 'QQ', 'AKs'}, object(), logging.getLogger('bot')\n"
        "logging.getLogger(str(random.random()))\n"
        "def bot(view, rng):\n    return view in HANDS, marker, log, random.random, numpy.mean\n"
        "print(fingerprint(bot))\n"
    )
    command = [sys.executable, tmp_path / "script.py"]
    hashes = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}, timeout=PATIENCE_SECONDS)
        for seed in "12"
    }
    assert len(hashes) == 1


CALLER = "import holdem_lab as hl\ndef bot(view, rng):\n    return hl.CALL\n"


def test_playing_on_needs_the_same_bot(tmp_path):
    def play(source, tournaments, out=tmp_path):
        return hl.simulate({"mine": from_cell(source), "ada": "ada"}, tournaments=tournaments, jobs=1, out=out)

    play(CALLER, 3)
    before = snapshot(tmp_path)
    with pytest.raises(hl.InputError, match=r"Python bot 'mine' .* other source code"):
        play(CALLER.replace("CALL", "FOLD"), 6)
    assert snapshot(tmp_path) == before
    assert_same_frames(play(CALLER, 6), play(CALLER, 6, out=None))


def test_replaying_needs_the_same_bot_and_reading_needs_none(tmp_path):
    run = hl.simulate([from_cell(CALLER), "ada"], tournaments=2, jobs=1, out=tmp_path)
    assert_same_frames(hl.load(tmp_path), run)
    with pytest.raises(hl.InputError, match=r"not among those supplied.*bots="):
        hl.load(tmp_path).replay(1)
    with pytest.raises(hl.InputError, match="other source code"):
        hl.load(tmp_path, bots=[from_cell(CALLER.replace("CALL", "FOLD"))]).replay(1)
    assert str(hl.load(tmp_path, bots=[from_cell(CALLER)]).replay(1)) == str(run.replay(1))


def test_a_bot_file_may_move_and_change_its_line_ends_but_not_its_function(tmp_path):
    source = CALLER + "def other(view, rng):\n    return hl.FOLD\n"
    (tmp_path / "one.py").write_text(source)
    (tmp_path / "two.py").write_text(source, encoding="utf-8-sig", newline="\r\n")

    def play(bot, tournaments):
        return hl.simulate({"mine": bot, "ada": "ada"}, tournaments=tournaments, jobs=1, out=tmp_path / "run")

    play(f"{tmp_path / 'one.py'}:bot", 1)
    assert play(f"{tmp_path / 'two.py'}:bot", 2).tournaments == 2
    with pytest.raises(hl.InputError, match=r"given as one\.py:bot"):
        play(f"{tmp_path / 'one.py'}:other", 3)


def test_a_bot_that_failed_at_once_can_be_mended_in_the_same_folder(tmp_path):
    with pytest.raises(Exception, match="ZeroDivisionError"):
        hl.simulate([from_cell(CALLER.replace("hl.CALL", "1 / 0")), "caller"], tournaments=2, jobs=1, out=tmp_path)
    assert hl.simulate([from_cell(CALLER), "caller"], tournaments=2, jobs=1, out=tmp_path).tournaments == 2
