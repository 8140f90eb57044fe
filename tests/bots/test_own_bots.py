import pickle
import subprocess
import sys

import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of

SOURCE = """\
from __future__ import annotations
import dataclasses, functools
import holdem_lab as hl

@functools.cache
def likes(hand):
    return hand[0] in "AK"

def picky(view, rng):
    return hl.CALL if likes(view.starting_hand) else hl.FOLD

@dataclasses.dataclass
class Tiring:
    decisions: int = 0

    def __call__(self, view, rng):
        self.decisions += 1
        return hl.CALL if self.decisions < 5 else hl.FOLD

number = 3
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "my bot=1.py"
    path.write_bytes(b"\xef\xbb\xbf" + SOURCE.replace("\n", "\r\n").encode())
    return path


def test_a_bot_in_a_file_plays_as_the_same_bot_in_memory(file):
    def picky(view, rng):
        return hl.CALL if view.cards[0] in "AK" else hl.FOLD

    runs = [hl.simulate([bot, "random", bot], tournaments=5, jobs=1) for bot in (f"{file}:picky", picky)]
    pd.testing.assert_frame_equal(runs[0].player_hands, runs[1].player_hands)


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_bot_file_gets_the_helpers_beside_it(tmp_path, jobs):
    bots = {}
    for name, choice in (("calls", "CALL"), ("folds", "FOLD")):
        (folder := tmp_path / name).mkdir()
        (folder / "helpers.py").write_text(f"from holdem_lab import {choice} as ALWAYS")
        (folder / "bot.py").write_text("import helpers\ndef play(view, rng):\n    return helpers.ALWAYS")
        bots[name] = f"{folder / 'bot.py'}:play"
    actions = hl.simulate(bots, tournaments=2, log="actions", jobs=jobs).actions
    assert ((actions["action"] == "fold") == (actions["bot"] == "folds")).all()


def test_a_file_beside_a_bot_hides_nothing_that_is_installed(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    (tmp_path / "colorsys.py").write_text("raise RuntimeError('hid the standard library')")
    (tmp_path / "bot.py").write_text("import colorsys\ndef play(view, rng):\n    pass")
    assert policy_of(f"{tmp_path / 'bot.py'}:play").name == "play"


def test_a_bots_own_helper_comes_before_one_in_the_working_folder(tmp_path, monkeypatch):
    (tmp_path / "bots").mkdir()
    (tmp_path / "whose.py").write_text("NAME = 'outer'")
    (tmp_path / "bots/whose.py").write_text("NAME = 'inner'")
    (tmp_path / "bots/bot.py").write_text("import whose\ndef play(view, rng):\n    pass\nplay.name = whose.NAME")
    monkeypatch.syspath_prepend(tmp_path)
    assert policy_of(f"{tmp_path / 'bots/bot.py'}:play").name == "inner"
    assert sys.path[0] == str(tmp_path)


def test_a_class_in_a_file_gives_each_tournament_a_fresh_object(file):
    run = hl.simulate([f"{file}:Tiring", "caller"], tournaments=40, log="actions", jobs=1)
    calls = run.actions.query("bot == 'Tiring' and action != 'fold'").groupby("tournament").size()
    assert calls.tolist() == [4] * 40


@pytest.mark.slow
def test_a_bot_in_a_file_reaches_a_process_that_cannot_read_the_file(file):
    sent = pickle.dumps(policy_of(f"{file}:picky").bot)
    file.unlink()
    worker = "import pickle, sys; print(pickle.load(sys.stdin.buffer)(type('View', (), {'starting_hand': 'AA'}), None))"
    assert subprocess.run([sys.executable, "-c", worker], input=sent, capture_output=True).stdout.strip() == b"CALL"


def test_an_edited_file_is_read_again(file):
    before = policy_of(f"{file}:picky")
    file.write_text("def picky(view, rng): return 'edited'")
    assert policy_of(f"{file}:picky").bot(None, None) == "edited"
    assert policy_of(f"{file}:picky") != before


def test_the_command_line_takes_a_bot_in_a_file(file, command):
    done = command("simulate", f"{file}:picky", "caller", "--tournaments", 3, "--jobs", 1)
    assert done.returncode == 0 and "picky" in done.stdout


@pytest.mark.parametrize(
    ("source", "suffix", "cause"),
    [
        (SOURCE, "", "name the function or class after the file.*setup_ai"),
        (SOURCE, ":", "name the function or class after the file"),
        (SOURCE, ":pikcy", 'no bot called .pikcy.; did you mean "picky"'),
        (SOURCE, ":number", "no bot called 'number'"),
        ("def bot(view): pass", ":bot", r"called as bot\(view, rng\)"),
        ("def bot(:", ":bot", r"SyntaxError.*line 1"),
        ("\nimport no_such_module", ":bot", r"ModuleNotFoundError.*\(bot.py, line 2\)"),
        ("raise SystemExit", ":bot", "cannot be loaded: SystemExit"),
        (None, ":bot", "cannot be read"),
    ],
)
def test_a_file_that_gives_no_bot_is_refused_with_the_cause(tmp_path, source, suffix, cause):
    if source is not None:
        (tmp_path / "bot.py").write_text(source)
    with pytest.raises(hl.InputError, match=cause):
        policy_of(f"{tmp_path / 'bot.py'}{suffix}")
