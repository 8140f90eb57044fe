"""What every study does alike."""

import inspect
import json
import re
import threading
import warnings

import pytest
from typer.main import get_command

import holdem_lab as hl
from holdem_lab.cli.app import app
from holdem_lab.studies.table import STUDIES
from holdem_lab.support.notices import Notice

slow = pytest.mark.slow
DUEL = {"field": ["ada"]}
SMALL = {
    "compare": lambda rules: hl.compare("maniac", "ada", **DUEL, tournaments=20, rules=rules),
    "sweep": lambda rules: hl.sweep("ada", {"aggression": [0, 1]}, **DUEL, tournaments=20, rules=rules),
    "tune": lambda rules: hl.tune("ada", ["aggression"], **DUEL, budget=400, rules=rules),
    "matchups": lambda rules: hl.matchups(["maniac", "ada"], tournaments=20, rules=rules),
    "league": lambda rules: hl.league(["maniac", "ada"], tournaments=30, rules=rules),
    "leaks": lambda rules: hl.leaks("maniac", **DUEL, tournaments=20, rules=rules),
    "learn": lambda rules: hl.learn(**DUEL, budget=40, rules=rules),
    "objective": lambda rules: hl.objective("maniac", **DUEL, tournaments=20, rules=rules),
}
EACH = [pytest.param(name, marks=[slow] if name in ("tune", "leaks", "learn") else []) for name in SMALL]


@pytest.mark.parametrize("name", [name for name in STUDIES if hasattr(hl, name)])
def test_a_studys_command_offers_the_usual_arguments_of_its_function(name):
    takes = inspect.signature(getattr(hl, name)).parameters
    flags = {flag for each in get_command(app).commands[name].params for flag in each.opts}
    usual = {f"--{key}" for key in ("field", "tournaments", "precision", "seed", "out", "jobs") if key in takes}
    if "rules" in takes:
        usual.add("--payouts" if name == "review" else "--max-hands")  # a review reads no other rule
    usual |= {"--scheduler"} if takes.keys() & {"field", "bots"} else set()  # those that seat bots
    assert usual | {"--format"} <= flags


@pytest.mark.slow
@pytest.mark.parametrize("name", EACH)
def test_a_study_says_when_max_hands_stopped_its_tournaments(name):
    with pytest.warns(Notice, match=r"max_hands stopped \d+ of \d+ tournaments after 1 hand.*favours"):
        result = SMALL[name](hl.Rules(stack=20_000, big_blind=100, max_hands=1))
    if name not in ("sweep", "matchups", "objective"):
        assert "max_hands stopped" in result.verdict


@pytest.mark.parametrize("name", ["compare", "league"])
def test_tournaments_that_are_played_out_bring_no_warning(name):
    with warnings.catch_warnings(action="error", category=Notice):
        assert "max_hands" not in SMALL[name](hl.Rules(stack=200)).verdict


def test_a_comparison_counts_the_stopped_tournaments_of_both_bots(command):
    words = "compare folder caller --field caller --max-hands 1 --tournaments 7 --format json"
    result = command(*words.split())  # none of them ever bets, so nobody is out after one hand
    assert json.loads(result.stdout)["comparison"][0]["capped"] == 14
    assert "max_hands stopped 14 of 14" in result.stderr


@slow
def test_a_finished_search_still_says_so_when_it_is_opened_again(tmp_path):
    for _ in range(2):
        with pytest.warns(Notice, match="max_hands stopped"):
            hl.tune("ada", ["bluff"], **DUEL, budget=400, rules=hl.Rules(max_hands=1), out=tmp_path)


def test_a_missed_precision_is_a_warning_in_python_and_from_a_file(tmp_path, command):
    with pytest.warns(Notice, match="before a precision of 0.0001"):
        hl.compare("ada", "maniac", tournaments=30, precision=0.0001)
    (tmp_path / "a.toml").write_text('tournaments = 30\n[compare]\nfirst = "ada"\nsecond = "maniac"\nprecision = 1e-4')
    assert "before a precision of 0.0001" in command("run", tmp_path / "a.toml").stderr


# With equal prizes for all, nothing that a bot does can matter.
EQUAL_PRIZES = {"field": ["maniac"], "rules": hl.Rules(seats=3, stack=333, payouts=(1, 1, 1))}


@slow
def test_rounding_is_no_leak():
    rules = hl.Rules(stack=100, payouts=(1, 1))
    assert hl.leaks("folder", field=["maniac"], tournaments=2_000, rules=rules).table.empty


def test_rounding_is_no_difference():
    comparison = hl.compare("folder", "caller", tournaments=300, **EQUAL_PRIZES)
    assert (comparison.difference, comparison.se, comparison.diverged) == (0, 0, 0)
    frame = hl.sweep("ada", {"push_width": [0.1, 0.9]}, tournaments=300, **EQUAL_PRIZES)
    assert not frame.filter(like="difference").to_numpy().any()


@pytest.mark.slow
@pytest.mark.parametrize("study", ["league", "matchups"])
@pytest.mark.parametrize("form", ["table", "json", "csv"])
def test_bots_may_be_named_like_columns(command, study, form):
    def printed(names):
        bots = [f"{bot}:name={name}" for bot, name in zip(["ada", "cleo", "dara", "emil"], names, strict=True)]
        result = command(study, *bots, "--tournaments", 30, "--stack", 200, "--format", form)
        assert result.returncode == 0
        return re.findall(r"\d+\.\d+", result.stdout)

    assert printed(["prize", "bot", "opponent", "low"]) == printed("abcd") != []


@slow
@pytest.mark.parametrize(
    "words",
    [
        "matchups ada:name=prize cleo:name=bot --tournaments 10",
        "league ada:name=prize cleo:name=opponent --tournaments 10",
        "tune ada:name=prize bluff --budget 400",
    ],
)
def test_a_command_draws_its_result(command, tmp_path, words):
    assert command(*words.split(), "--stack", 200, "--plot", tmp_path / "plot.png").returncode == 0
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("text", "option", "value"),
    [
        ('bots = ["ada", "cleo"]', "--out", "taken"),
        ('bots = ["ada", "cleo"]', "--out", "taken/notes.txt"),
        ("[matchups]", "--out", "taken"),
        ('[leaks]\nbot = "ada"', "--out", "mended.txt"),
        ('[leaks]\nbot = "ada"', "--out", "taken/notes.txt/mended.toml"),
        ('[leaks]\nbot = "ada"', "--tournaments", 3),
    ],
)
def test_an_error_in_an_option_does_not_blame_the_file(command, tmp_path, monkeypatch, text, option, value):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken/notes.txt").write_text("mine")
    (tmp_path / "study.toml").write_text(text)
    result = command("run", "study.toml", option, value)
    assert result.returncode == 2
    assert "study.toml" not in result.stderr
    (tmp_path / "study.toml").write_text(f"{option[2:]} = {json.dumps(value)}\n{text}")
    assert "study.toml" in command("run", "study.toml").stderr


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def __call__(self, view, rng):
        return hl.CALL


class LockedLater:
    def __call__(self, view, rng):
        self.lock = threading.Lock()
        return hl.CALL


@pytest.mark.parametrize(
    "study",
    [
        lambda: hl.compare(Locked(), "ada", tournaments=2, jobs=1),
        lambda: hl.matchups(["ada", Locked()], tournaments=2, jobs=1),
        pytest.param(lambda: hl.leaks(LockedLater(), tournaments=20, jobs=1), marks=slow),
    ],
)
def test_a_bot_that_cannot_be_copied_is_named_with_a_way_out(study):
    with pytest.raises(hl.InputError, match=r"^bot 'Locked(Later)?' cannot be copied.*lock.*__deepcopy__$"):
        study()


def shrugs(view, rng):
    return None


class Fussy(hl.Player):
    def start(self, game):
        raise ValueError


def off_the_menu(observations, masks, randoms):
    return [8] * len(masks)


@pytest.mark.parametrize(
    ("bot", "name"), [(shrugs, "shrugs"), (Fussy, "Fussy"), (hl.batched(off_the_menu), "off_the_menu")]
)
def test_a_studied_bot_that_fails_is_called_by_its_own_name(bot, name):
    for bots in ([bot, "caller"], ["caller", bot]):  # as the candidate, and as the opponent
        with pytest.raises(hl.InputError, match=f"^bot '{name}' in tournament 0"):
            hl.matchups(bots, tournaments=1, jobs=1)
