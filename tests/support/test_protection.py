"""No output replaces an input, or a file that a run or search needs."""

import os
from pathlib import Path

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.support import files
from tests.stored import assert_same_frames, snapshot

SETTINGS = {"bots": ["ada", "maniac"], "seed": 2, "jobs": 1}
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return hl.simulate(tournaments=2, out="rr", **SETTINGS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["manifest.json", "MANIFEST.JSON", ".lock", "PART", "hands/a", "hands/../manifest.json"]
)
def test_nothing_is_written_over_a_runs_files_or_among_its_parts(run, command, tmp_path, name):
    path, before = next(Path("rr/hands").iterdir()) if name == "PART" else f"rr/{name}", snapshot(tmp_path)
    for save in (run.replay(0).to_html, hl.profile("ada").to_toml):
        with pytest.raises(hl.InputError, match="is part of the run"):
            save(path)
    for arguments in (["replay", "rr"], ["report", "rr"], ["preflop"], ["casino"], ["pushfold"]):
        done = command(*arguments, "--out", path)
        assert done.returncode == 2 and "is part of the run" in done.stderr
    assert snapshot(tmp_path) == before


@pytest.mark.slow
def test_a_report_an_export_or_another_run_cannot_land_among_a_runs_files(run, tmp_path):
    before = snapshot(tmp_path)
    for save in (
        lambda: run.report("rr/manifest.json"),
        lambda: run.to_phh("rr/hands/all.phhs"),
        lambda: run.to_phh("rr/hands/new"),
        lambda: hl.simulate(tournaments=1, out="rr/hands/new"),
    ):
        with pytest.raises(hl.InputError, match="is part of the run"):
            save()
    assert snapshot(tmp_path) == before


@needs_posix
def test_a_link_is_no_way_round(run):
    Path("link").symlink_to("rr")
    with pytest.raises(hl.InputError, match="is part of the run"):
        files.write_text("link/manifest.json", "lost")


def test_what_is_saved_beside_a_run_is_kept_and_does_not_block_extending_it(run):
    run.replay(0).to_html("rr/page.html")
    run.to_phh("rr/all.phhs")
    run.to_phh("rr/exported")
    saved = snapshot(Path("rr/exported")), Path("rr/page.html").read_bytes()
    assert_same_frames(hl.simulate(tournaments=3, out="rr", **SETTINGS), hl.simulate(tournaments=3, **SETTINGS))
    assert (snapshot(Path("rr/exported")), Path("rr/page.html").read_bytes()) == saved
    with pytest.raises(hl.InputError, match="holds other work"):
        hl.tune("ada", ["bluff"], budget=500, out="rr")


def test_an_input_is_never_written_over(run, command, tmp_path):
    hl.preflop_table().to_csv("table.csv")
    Path("bold.toml").write_text("bluff = 0.3")
    Path("mine.py").write_text("import holdem_lab as hl\ndef calls(view, rng): return hl.CALL")
    run.to_phh("hands.phhs")
    before = snapshot(tmp_path)
    for name in ("table.csv", "bold.toml", "mine.py"):
        done = command("replay", "bold.toml", "mine.py:calls", "--preflop-table", "table.csv", "--out", name)
        assert done.returncode == 2 and "name another file" in done.stderr
    imported = hl.read_phh(".")
    for save in (imported.to_phh, imported.replay(0).to_html):
        with pytest.raises(hl.InputError, match="name another file"):
            save(tmp_path / "hands.phhs")
    assert snapshot(tmp_path) == before


def test_an_earlier_output_may_be_replaced_even_after_it_was_read_back(run):
    for number in (0, 1):
        run.to_phh("hands.phhs", number)
        assert len(hl.read_phh("hands.phhs").hands) == (run.hands["tournament"] == number).sum()
        hl.profile("ada", bluff=number).to_toml("bot.toml")
        assert hl.profile("bot.toml").bluff == number
        files.write_text("manifest.json", f"another program's {number}")


def test_a_learned_bot_is_saved_over_a_bot_but_not_over_a_data_set(tmp_path):
    for name in ("shark", "fortress"):
        policy_of(name).save(tmp_path / "bot.npz")
        assert policy_of(tmp_path / "bot.npz").name == name
    np.savez(tmp_path / "data.npz", rows=[1, 2])
    before = snapshot(tmp_path)
    with pytest.raises(hl.InputError, match=r"data\.npz: holds something other than a"):
        policy_of("shark").save(tmp_path / "data.npz")
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("text", ["[project]\nname = 'mine'", "base = 'ada'\nmends = []", "half = typed"])
def test_a_profile_is_not_saved_over_other_toml(tmp_path, text):
    (path := tmp_path / "other.toml").write_text(text)
    with pytest.raises(hl.InputError, match="holds something other than a profile"):
        hl.profile("ada").to_toml(path)
    assert path.read_text() == text


@needs_posix
def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(hl.InputError, match="a device or a pipe"):
        files.write_text(tmp_path / "pipe", "text")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize(("refusals", "content"), [(3, "new"), (99, "old")])
def test_a_file_that_is_held_open_is_tried_again_briefly(tmp_path, monkeypatch, refusals, content):
    replace, waits, path = Path.replace, [], tmp_path / "page.html"

    def held_open(source, target):
        if len(waits) < refusals:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    path.write_text("old")
    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(files.time, "sleep", waits.append)
    if content == "new":
        files.write_text(path, "new")
    else:
        with pytest.raises(hl.InputError, match="cannot be written: Access is denied"):
            files.write_text(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == [content] and sum(waits) < 2
