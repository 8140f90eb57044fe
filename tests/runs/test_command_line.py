import json
import shlex

import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.runs.command_line import rerun


@pytest.fixture
def played_again(command, monkeypatch, tmp_path):
    """Runs a run's command, and gives the new run."""
    monkeypatch.chdir(tmp_path)

    def play(run):
        made, simulate = [], hl.simulate
        with monkeypatch.context() as patch:
            patch.setitem(vars(hl), "simulate", lambda *a, **k: made.append(simulate(*a, **k)) or made[0])
            ended = command(*shlex.split(rerun(run._source).command)[1:], "--jobs", 1)
        assert ended.returncode == 0, ended.stderr
        return made[0]

    return play


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {
            "bots": {"<script>": "ada", "$x^$": hl.profile("emil", bluff=1 / 3), "-it's = me": hl.Profile()},
            "luck": True,
        },
        {"bots": ["ada", "ada", "random"], "seed": 2**63 - 1, "rules": {"seats": 4, "payouts": (2 / 3, 1 / 3)}},
        {"rules": {"small_blind": 20, "big_blind": 20, "ante": 5, "big_blind_ante": True, "blind_growth": 1.25}},
        {"rules": {"levels": [(5, 10), (50, 100, 10)], "hands_per_level": 3, "stack": 1_234_567, "max_hands": 9}},
        {"rules": {"stack": [500, 500, 250]}},
        {"bots": ["ada"], "rules": {"seats": 2}, "log": "actions"},
    ],
)
def test_the_command_plays_the_same_run(played_again, arguments):
    run = hl.simulate(tournaments=3, **arguments)
    again = played_again(run)
    pd.testing.assert_frame_equal(again.standings, run.standings)
    pd.testing.assert_frame_equal(again.player_hands, run.player_hands)
    assert (again.rules, again.log, rerun(run._source).caveats) == (run.rules, run.log, ())


def test_a_name_that_cannot_be_typed_is_replaced_and_said_to_be(played_again):
    run = hl.simulate({"a, b: c": "ada", "bot1": "dara", "station": "caller"}, tournaments=3)
    again = played_again(run)
    pd.testing.assert_frame_equal(again.player_hands.drop(columns="bot"), run.player_hands.drop(columns="bot"))
    assert len(again.bots) == 3
    assert [caveat.split("“")[1].split("”")[0] for caveat in rerun(run._source).caveats] == ["a, b: c", "station"]


def test_files_that_the_command_needs_are_named(played_again, tmp_path):
    (tmp_path / "mine.py").write_text("import holdem_lab as hl\ndef calls(view, rng):\n    return hl.CALL\n")
    table = hl.preflop_table()
    table.loc["72o", "equity_1"] = 0.9
    table.to_csv(tmp_path / "preflop.csv")
    hl.simulate(["ada", f"{tmp_path}/mine.py:calls"], tournaments=3, preflop_table=table, jobs=1, out="run")
    run = hl.load("run")
    pd.testing.assert_frame_equal(played_again(run).player_hands, run.player_hands)
    caveats = " ".join(rerun(run._source).caveats)
    assert "mine.py" in caveats and "preflop.csv" in caveats


def test_a_bot_with_no_file_is_said_to_need_one():
    run = hl.simulate({"ada": "ada", "mine": lambda view, rng: hl.CALL}, tournaments=1, jobs=1)
    assert "“mine” is written in Python" in rerun(run._source).caveats[0]


def test_part_of_a_run_from_another_release_says_both(tmp_path):
    hl.simulate(["ada", "dara"], tournaments=4, log="standings", out=tmp_path / "run")
    manifest = tmp_path / "run" / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"behaviour_version": 0}))
    found = rerun(hl.load(tmp_path / "run", tournaments=[2])._source)
    assert found.command == "holdem-lab simulate ada dara --tournaments 4 --seed 0 --log standings"
    assert "this page covers 1" in found.caveats[0] and "behaviour version 0" in found.caveats[1]
