"""Every study resumes, extends, opens, and writes the file that repeats it."""

import inspect
import json
import math
import pickle
import sys
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.mended.mend import Mend
from holdem_lab.bots.mended.policy import Mended
from holdem_lab.studies import arena
from holdem_lab.studies.fitting import searching
from holdem_lab.studies.keeping import ledger
from holdem_lab.studies.table import STUDIES
from holdem_lab.support.notices import Notice
from tests.released.results import STORED

pytestmark = pytest.mark.filterwarnings("ignore::holdem_lab.support.notices.Notice")
slow = pytest.mark.slow
SHORT = "[rules]\nstack = 120\nsmall_blind = 10\nbig_blind = 30\n"
FILES = {
    "compare": f'tournaments = 40\n{SHORT}[compare]\nfirst = "emil:bluff=0.9"\nsecond = "maniac"\npartings = true',
    "sweep": f'tournaments = 30\n{SHORT}[sweep]\nbase = "ada"\nfield = ["cleo"]\ngrid = {{ push_width = [0.2, 0.9] }}',
    "tune": f'{SHORT}[tune]\nbase = "ada"\nfield = ["cleo"]\nparameters = ["push_width"]\nbudget = 500',
    "match": 'bots = ["ada", "maniac"]\n[rules]\nmax_hands = 10\n[match]\nhands = 400',
    "matchups": f'bots = ["ada", "maniac", "caller"]\ntournaments = 20\n{SHORT}[matchups]',
    "league": f'bots = ["folder", "caller"]\ntournaments = 30\n{SHORT}[league]\nexploit = true\nbudget = 40',
    "leaks": f'tournaments = 60\n{SHORT}[leaks]\nbot = "folder"\nfield = ["caller"]',
    "learn": '[learn]\nbudget = 40\ngames = [{ field = ["caller"], seats = [2, 3], rules = { stack = 90 } }]',
    "solve": "[rules]\nseats = 2\nstack = 100\nblind_growth = 1\n[solve]\nbudget = 1000",
    "fit": '[fit]\nhands = "hands"\nplayer = "ada"',
    "review": '[review]\nrun = "hands"\nplayer = "ada"\nhands = 30\ndeals = 10',
    "situation": '[situation]\nbot = "ada"\nstacks = [90, 60, 80]\nactions = "fold"\ncards = "AhKd"\ndeals = 450',
    "pushfold": "[pushfold]\nstacks = [3, 4]\nante = 0.1",
}
# These have a folder of their own, whose tests kill them. An equilibrium is not solved in batches.
NOT_BY_THE_LEDGER = ("tune", "learn", "solve", "match", "pushfold")


def assert_same(one, other):
    """In all that a user can read of them."""
    assert type(one) is type(other)
    if isinstance(one, pd.DataFrame):
        pd.testing.assert_frame_equal(one, other, check_exact=True)
        assert one.attrs == other.attrs
    elif hasattr(one, "experiment"):
        assert repr(one) == repr(other)
        for name in dir(one):
            if name[0] != "_" and name not in ("experiment", "run") and not callable(getattr(one, name)):
                assert_same(getattr(one, name), getattr(other, name))
    else:
        np.testing.assert_equal(one, other)


def stop_after(monkeypatch, batches):
    """As a kill would: only what was saved by then is kept."""
    add, save, left = ledger.Ledger._add, ledger.Ledger.save, [batches]

    def add_or_die(self, *arguments):
        left[0] -= 1
        if left[0] < 0:
            raise KeyboardInterrupt
        add(self, *arguments)
        self.save()

    monkeypatch.setattr(ledger.Ledger, "_add", add_or_die)
    monkeypatch.setattr(ledger.Ledger, "save", lambda self: left[0] < 0 or save(self))


@slow
@pytest.mark.parametrize("name", STUDIES)
def test_a_study_resumes_opens_and_repeats_from_the_file_that_it_wrote(name, tmp_path, monkeypatch):
    monkeypatch.setattr(searching, "_STAGES", [each._replace(generations=1) for each in searching._STAGES])
    if name in ("fit", "review"):
        hl.simulate(["ada", "cleo"], tournaments=4, log="actions", out=tmp_path / "hands")
    (file := tmp_path / "study.toml").write_text("seed = 3\n" + FILES[name])
    folder = tmp_path / "folder"
    if name not in NOT_BY_THE_LEDGER:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            stop_after(patch, 2)
            hl.run_experiment(file, out=folder, jobs=1)
        with pytest.raises(hl.InputError, match="repeat the call"):
            hl.load(folder)
    result = hl.run_experiment(file, out=folder, jobs=1)
    opened = hl.load(folder)
    assert_same(opened, result)
    assert (opened.experiment.study, opened.experiment.seed, opened.experiment.version) == (name, 3, hl.__version__)
    assert opened.experiment.bots == result.experiment.bots
    opened.experiment.save(again := folder / "again.toml")
    assert again.read_text() == (folder / "experiment.toml").read_text()
    assert_same(hl.run_experiment(again, jobs=2), result)


DUEL = {"field": ["ada"], "rules": hl.Rules(stack=120)}


def test_a_result_knows_its_bots_field_rules_and_seed():
    asked = hl.compare("emil:name=bold,bluff=1", "cleo", **DUEL, tournaments=5, seed=7).experiment
    assert [each.name for each in asked.bots] == ["bold", "cleo"]
    assert ([each.name for each in asked.field], asked.rules.stack, asked.seed) == (["ada"], 120, 7)


def test_a_larger_budget_plays_only_what_is_new(tmp_path, monkeypatch):
    hl.compare("maniac", "cleo", **DUEL, tournaments=70, out=tmp_path)
    played, play = [], arena.candidate_results
    monkeypatch.setattr(arena, "candidate_results", lambda *task: played.extend(task[1]) or play(*task))
    longer = hl.compare("maniac", "cleo", **DUEL, tournaments=190, out=tmp_path, jobs=1)
    assert played == list(range(70, 190))
    assert json.loads((tmp_path / "study.json").read_text())["arguments"]["tournaments"] == 190
    assert_same(longer, hl.compare("maniac", "cleo", **DUEL, tournaments=190))
    assert hl.load(tmp_path) == longer == hl.run_experiment(tmp_path / "experiment.toml", out=tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, "its seed is 0, not 1"),
        ({"rules": hl.Rules(stack=140)}, "its rules.stack is 120, not 140"),
        ({"field": ["ada:bluff=1"]}, "ada.*bluff"),
        ({"field": ["ada", "ada"]}, "field"),
        ({"luck": False}, "luck"),
    ],
)
def test_another_study_is_refused_and_the_folder_is_kept(tmp_path, change, cause):
    first = hl.compare("maniac", "cleo", **DUEL, tournaments=5, out=tmp_path)
    with pytest.raises(hl.InputError, match=f"holds a different study: .*{cause}"):
        hl.compare("maniac", "cleo", **DUEL | change, tournaments=5, out=tmp_path)
    with pytest.raises(hl.InputError, match="holds a different study"):
        hl.matchups(["maniac", "cleo"], tournaments=5, out=tmp_path)
    assert hl.load(tmp_path) == first


@pytest.mark.parametrize("file", ["study-result.npz", "rounds/round-000000.npz", "study.json"])
def test_a_damaged_file_is_named(tmp_path, file):
    hl.compare("maniac", "cleo", **DUEL, tournaments=5, out=tmp_path)
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes()[:-30])
    with pytest.raises(hl.InputError, match=f"{file}: is damaged"):
        hl.load(tmp_path)
        hl.compare("maniac", "cleo", **DUEL, tournaments=5, out=tmp_path)


def test_an_edited_file_and_a_file_of_another_kind_are_kept(tmp_path):
    result = hl.compare("maniac", "cleo", **DUEL, tournaments=5, out=tmp_path)
    (tmp_path / "experiment.toml").write_text("bluff = 1")
    with pytest.warns(Notice, match="experiment.toml was edited"):
        hl.compare("maniac", "cleo", **DUEL, tournaments=9, out=tmp_path)
    with pytest.raises(hl.InputError, match="something other than"):
        result.experiment.save(tmp_path / "experiment.toml")
    assert (tmp_path / "experiment.toml").read_text() == "bluff = 1"


def tight(view, rng, limit=40):
    return hl.CALL if view.to_call <= limit else hl.FOLD


def clumsy(view, rng):
    return "what?" if view.tournament % 4 == 3 and view.hand == 0 else hl.CALL


def small_net():
    shark = policy_of("shark")
    return type(shark)("own net", type(shark.net)(tuple(layer / 2 for layer in shark.weights())), 0.1)


PROGRAM = 'import sys\nfor line in sys.stdin:\n    if \'"act"\' in line[:20]: print(\'{"action": "call"}\', flush=True)'
BOTS = {
    "profile": lambda folder: hl.profile("dara", name='Zoë "2"', bluff=0.123456789),
    "file": lambda folder: f"{folder}/mine.py:tight:limit=10",
    "guest": lambda folder: hl.guest(f"{folder}/mine.py:tight", name="visitor", timeout=9),
    "program": lambda folder: hl.guest([sys.executable, str(folder / "program.py")]),
    "learned": lambda folder: small_net(),
    "solved": lambda folder: "blueprint:name=plan",
    "mended": lambda folder: Mended.of(policy_of(f"{folder}/mine.py:tight"), [Mend(better="all-in")], "fixed"),
}


@slow
@pytest.mark.parametrize("kind", BOTS)
def test_a_file_names_every_kind_of_bot(kind, tmp_path):
    (tmp_path / "mine.py").write_text("import holdem_lab as hl\n" + inspect.getsource(tight))
    (tmp_path / "program.py").write_text(PROGRAM)
    result = hl.compare(BOTS[kind](tmp_path), "maniac", **DUEL, tournaments=6, jobs=1)
    result.experiment.save(tmp_path / "files/again.toml")
    again = hl.run_experiment(tmp_path / "files/again.toml", jobs=1)
    assert again == result
    assert again.experiment.bots[0].record() == result.experiment.bots[0].record()


def test_a_bot_without_a_file_is_stored_and_pickled_but_not_named(tmp_path):
    bot = lambda view, rng: hl.CALL  # noqa: E731
    result = hl.compare(bot, "maniac", **DUEL, tournaments=6, jobs=1, out=tmp_path)
    assert hl.load(tmp_path) == result == pickle.loads(pickle.dumps(result))
    with pytest.raises(hl.InputError, match=r"^first: an experiment file cannot name '<lambda>'.*my_bots\.py"):
        result.experiment.save(tmp_path / "again.toml")
    assert not list(tmp_path.glob("*.toml"))
    with pytest.raises(hl.InputError, match=r"load\(folder, bots="):
        hl.load(tmp_path).replay(0)
    with pytest.raises(hl.InputError, match=r"load\(folder, bots="):
        hl.compare(*hl.load(tmp_path).experiment.bots, **DUEL, out=tmp_path)
    assert repr(hl.load(tmp_path, bots=[bot]).replay(0)) == repr(result.replay(0))


@dataclass
class Weighted:
    weights: np.ndarray

    def __call__(self, view, rng):
        return hl.CALL if self.weights[0] else hl.FOLD


def test_bots_that_cannot_be_told_equal_are_compared_and_stored(tmp_path):
    asked = {**DUEL, "tournaments": 6, "precision": 1, "jobs": 1}
    hl.compare(Weighted(np.ones(2)), Weighted(np.zeros(2)), **asked, out=tmp_path)
    assert hl.load(tmp_path).pairs.equals(hl.compare("caller", lambda view, rng: hl.FOLD, **asked).pairs)


def test_a_sweep_over_infinity_resumes(tmp_path):
    def capped(view, rng, limit=None):
        return tight(view, rng, limit or 0)

    first, again = (
        hl.sweep(capped, {"limit": [10, math.inf]}, **DUEL, tournaments=3, jobs=1, out=tmp_path) for _ in "12"
    )
    assert_same(again, first)


def test_a_book_is_stored_once_and_not_in_the_index(tmp_path):
    mine = hl.load(STORED / "solve").bot
    mended = Mended.of(mine, [Mend(better="all-in")], "fixed")
    for tournaments in (2, 3):
        hl.compare(mended, mine, **DUEL, tournaments=tournaments, out=tmp_path)
    book = mine.record()["npz"]
    with np.load(tmp_path / "study-result.npz") as arrays:
        assert sum(each.tobytes().count(book.encode()) for each in arrays.values()) == 1
    assert book not in (tmp_path / "study.json").read_text()
    assert hl.load(tmp_path).experiment.bots == [mended, mine]
    with pytest.raises(hl.InputError, match="another solved bot"):
        hl.compare(mended, replace(mine, book=policy_of("blueprint").book), **DUEL, out=tmp_path)


def test_faults_are_counted_once_when_a_study_resumes(tmp_path, monkeypatch):
    def compared(**more):
        return hl.compare(hl.guest(clumsy), "maniac", **DUEL, tournaments=40, jobs=1, **more)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        stop_after(patch, 3)
        compared(out=tmp_path)
    whole = compared().faults
    assert whole["count"].sum() >= 5
    for faults in (compared(out=tmp_path).faults, hl.load(tmp_path).faults):
        pd.testing.assert_frame_equal(faults, whole)


def test_a_typed_situation_repeats_from_its_file(tmp_path):
    spot = hl.Situation(iter([90, 60, 80]), actions=iter([hl.raise_to(40), hl.FOLD]), rules={"payouts": [2, 1]})
    frame = spot.values("ada", "AhKd", ranges={0: "22+"}, choices=[hl.CALL, "all-in"], deals=20)
    frame.experiment.save(tmp_path / "spot.toml")
    assert_same(hl.run_experiment(tmp_path / "spot.toml"), frame)


@slow
def test_a_learners_games_may_be_generators():
    games = iter([{"field": iter(["caller"]), "seats": iter([2])}])
    [game] = hl.learn(games=games, rules=hl.Rules(stack=60), budget=40).experiment.arguments["games"]
    assert ([each.name for each in game["field"]], game["seats"]) == (["caller"], [2])


def test_a_command_stores_its_study(command, tmp_path):
    words = "league ada maniac --stack 120 --tournaments 10 --format json --out"
    assert json.loads(command(*words.split(), tmp_path).stdout)["verdict"] == hl.load(tmp_path).verdict
