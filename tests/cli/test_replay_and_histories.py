import json

import pytest

import holdem_lab as hl

OPTIONS = ("ada", "random", "--seed", 7, "--seats", 3, "--stack", 300)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    rules = hl.Rules(seats=3, stack=300)
    return hl.simulate(["ada", "random"], tournaments=4, seed=7, rules=rules, jobs=1, out="stored")


def test_replay_shows_the_same_from_options_and_from_a_stored_run(command, run):
    expected = f"{run.replay(3)}\n"
    assert command("replay", *OPTIONS, "--tournament", 3).stdout == expected
    assert command("replay", "stored", "--tournament", 3).stdout == expected
    assert command("replay", "stored", "--hand", 1).stdout == f"{run.replay(0).hand(1)}\n"


def test_a_colon_or_a_slash_does_not_confuse_a_folder_with_a_bot(command, run, tmp_path):
    expected = f"{run.replay(0)}\n"
    (tmp_path / "stored").rename(tmp_path / "at 06:30")
    assert command("replay", "at 06:30").stdout == expected
    assert ": ../x, after " in command("replay", "emil:name=../x", "maniac").stdout


@pytest.mark.parametrize("name", ["replay", "export"])
def test_the_hands_being_read_are_never_written_over(command, run, tmp_path, name):
    run.to_phh("hands.phhs")
    before = (tmp_path / "hands.phhs").read_bytes()
    done = command(name, "hands.phhs", "--tournament", 1, "--out", tmp_path / "hands.phhs")
    assert done.returncode == 2 and "name another file" in done.stderr
    assert (tmp_path / "hands.phhs").read_bytes() == before


def test_replay_writes_a_page(command, run, tmp_path):
    assert command("replay", "stored", "--hand", 0, "--out", "page.html").returncode == 0
    assert (tmp_path / "page.html").read_text(encoding="utf-8") == run.replay(0).hand(0).to_html()
    assert command("replay", "stored", "--hand", 0, "--step", 1, "--out", "page.html").returncode == 0
    assert (tmp_path / "page.html").read_text(encoding="utf-8") == run.replay(0).hand(0, 1).to_html()


def test_a_stored_run_plays_again_only_with_its_python_bot(command, tmp_path):
    (tmp_path / "mine.py").write_text("import holdem_lab as hl\ndef calls(view, rng): return hl.CALL")
    assert (
        command("simulate", "mine.py:calls", "maniac", "--tournaments", 2, "--jobs", 1, "--out", "own").returncode == 0
    )
    assert command("replay", "own").returncode == 2
    assert "1st: " in command("replay", "own", "mine.py:calls").stdout


@pytest.mark.slow
def test_export_writes_the_same_from_options_and_from_a_stored_run(command, run, tmp_path):
    for number, (chosen, flags) in enumerate([(range(2), ["--tournaments", 2]), ([3], ["--tournament", 3])]):
        run.to_phh("expected.phhs", chosen)
        for source in (OPTIONS, ["stored"]):
            assert command("export", *source, *flags, "--out", f"{number}.phhs").returncode == 0
            assert (tmp_path / f"{number}.phhs").read_text() == (tmp_path / "expected.phhs").read_text()


def test_import_prints_the_styles_and_lists_what_it_skipped(command, run, tmp_path):
    assert command("export", "stored", "--out", "hands").stdout == f"Wrote {len(run.hands)} hands to hands\n"
    (tmp_path / "hands" / "stud.phh").write_text('variant = "F7S"')
    refused = command("import", "hands")
    assert refused.returncode == 2 and "--skip-invalid" in refused.stderr
    done = command("import", "hands", "--skip-invalid", "--format", "json")
    assert "Skipped: " in done.stderr and "stud.phh: hand 1: variant 'F7S'" in done.stderr
    assert {row["bot"]: row["vpip"] for row in json.loads(done.stdout)["styles"]} == run.styles()["vpip"].to_dict()
    assert "Hand 0" in command("replay", "hands/tournament-000002.phhs").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["replay", "stored", "--seed", 1], "--seed: stored has its own settings"),
        (["replay", "stored", "--tournament", 4], "from 0 to 3, not 4"),
        (["replay", "stored", "--step", 1], "--step: opens a page at one decision"),
        (["replay", "runs/missing"], "is not a stored run"),
        (["replay", "--tournament", -1], "tournament: must be a whole number"),
        (["export", "stored", "--out", "a.phhs", "--tournaments", 5], "from 1 to 4, not 5"),
        (["export", "--out", "a.phhs", "--tournaments", 5, "--tournament", 1], "not both"),
        (["export", "stored", "--out", "stored"], "is not empty"),
        (["import", "missing.phh"], "cannot be read"),
    ],
)
def test_bad_input_is_one_message_and_status_2(command, run, arguments, cause):
    done = command(*arguments)
    assert done.returncode == 2 and cause in done.stderr and not done.stdout


def test_a_study_is_told_from_a_run(command, tmp_path):
    hl.compare("ada", "cleo", tournaments=2, jobs=1, out=tmp_path / "study")
    done = command("replay", tmp_path / "study")
    assert done.returncode == 2 and "but a study; hl.load opens" in done.stderr
