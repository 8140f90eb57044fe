import csv
import json
from pathlib import Path

import pytest

import holdem_lab as hl
from tests.stored import assert_same_frames

EXPERIMENTS = Path(__file__).parents[2] / "experiments" / "files"
TEXT = """\
bots = ["ada", "maniac", { base = "emil", name = "Zoë", bluff = 0.3 }]
tournaments = 12
seed = 5
log = "actions"

[rules]
seats = 4
payouts = [65, 35]
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "lab").mkdir()
    return tmp_path / "lab" / "trial.toml"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("ada", "Ada").replace("maniac", "MANIAC").replace("emil", "eMil").encode(),
    ],
)
def test_a_file_plays_what_the_same_call_does_however_it_was_saved(file, data):
    file.write_bytes(data)
    bots, rules = ["ada", "maniac", hl.profile("emil", name="Zoë", bluff=0.3)], hl.Rules(seats=4, payouts=(65, 35))
    assert_same_frames(hl.run_experiment(file), hl.simulate(bots, tournaments=12, seed=5, log="actions", rules=rules))


def test_paths_start_at_the_file_and_overrides_at_the_working_folder(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hl.profile("dara", name="sticky", trap=0.9).to_toml(file.with_name("sticky.toml"))
    hl.preflop_table().to_csv(file.with_name("table.csv"))
    file.with_name("mine.py").write_text("import holdem_lab as hl\ndef play(view, rng):\n    return hl.CALL\n")
    file.write_text(
        'tournaments = 3\nout = "kept"\npreflop_table = "table.csv"\n'
        '[bots]\nown = "mine.py:play"\nsaved = "sticky.toml"\nchanged = { base = "sticky.toml", bluff = 0.5 }\n'
    )
    assert hl.run_experiment("lab/trial.toml", jobs=1).bots == ("own", "saved", "changed")
    changed = json.loads((file.parent / "kept" / "manifest.json").read_text())["bots"][2]["profile"]
    assert (changed["trap"], changed["bluff"]) == (0.9, 0.5)
    hl.run_experiment("lab/trial.toml", jobs=1, tournaments=2, out="here")
    assert hl.load(tmp_path / "here").tournaments == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tournament = 5", 'tournament: no such parameter; did you mean "tournaments"?'),
        ("[rule]\nseats = 3", 'rule: no such parameter; did you mean "rules"?'),
        ("[rules]\nstacks = 3", 'rules.stacks: no such parameter; did you mean "stack"?'),
        ("stack = 3", "stack: belongs under [rules]"),
        ("[rules]\nseed = 3", "rules.seed: belongs at the top of the file, above [rules]"),
        ('bots = ["ada", "cleo", { bluf = 0.3 }]', 'bots[2].bluf: no such parameter; did you mean "bluff"?'),
        ('bots = ["ada", { bluff = 3 }]', "bots[1].bluff: must be less than or equal to 1"),
        ('bots = ["ada", { base = "emile" }]', "bots[1].base: no bot is called 'emile'; did you mean \"emil\"?"),
        ('bots = ["ada", { base = "absent.toml" }]', "bots[1].base: "),
        ('bots = ["ada", "brunno"]', "bots[1]: no bot is called 'brunno'; did you mean \"bruno\"?"),
        ('bots = ["ada", "absent.py:play"]', "bots[1]: "),
        ('bots = ["ada", 7]', "bots[1]: a bot is a name"),
        ('bots = "ada, bruno"', "bots: must list 1 to 100 bots"),
        ('bots = ["ada", { base = "ada", bluff = 0.9 }]', "two different bots are called 'ada'"),
        ("tournaments = 0", "tournaments: must be greater"),
        ("seed = true", "seed: must be a number"),
        ('log = "action"', "log: 'action' is not known; did you mean \"actions\"?"),
        ('out = ""', "out: must be a path"),
        ("# to do", "is empty"),
        ("bots = [ada]", "is not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(file, text, message):
    file.write_text(text)
    with pytest.raises(hl.InputError) as refusal:
        hl.run_experiment(file)
    assert str(refusal.value).startswith(f"{file}: {message}")


def test_the_command_prints_what_simulate_does(command, tmp_path):
    common = ["--tournaments=30", "--format=json"]
    result = command("run", EXPERIMENTS / "five_personalities.toml", *common, "--out", tmp_path)
    assert result.returncode == 0
    assert result.stdout == command("simulate", *common, "--seed=1", "--luck", "--out", tmp_path).stdout


def test_odd_names_stay_names_in_the_terminal_and_in_csv(command, file):
    names = ["../x", "=1+1", "[bold]", "Zoë"]
    file.write_text(
        'tournaments = 4\nout = "run"\n[bots]\n' + "".join(f'"{name}" = "ada"\n' for name in names), "utf-8"
    )
    table = command("run", file).stdout
    assert all(name in table for name in names)
    rows = csv.DictReader(command("run", file, "--format=csv").stdout.splitlines())
    assert {row["bot"] for row in rows} == {"../x", "'=1+1", "[bold]", "Zoë"}
    assert {path.name for path in file.parent.iterdir()} == {"trial.toml", "run"}
