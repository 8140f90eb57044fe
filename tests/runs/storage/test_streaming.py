import errno
import json
import os
from pathlib import Path

import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.runs import dispatch
from holdem_lab.runs.storage import streaming
from holdem_lab.support import folders, memory
from tests.stored import assert_same_frames, snapshot

SETTINGS = {"seed": 4, "log": "actions", "luck": True}


@pytest.fixture(scope="module")
def in_memory():
    return hl.simulate(tournaments=60, **SETTINGS)


@pytest.fixture
def folder(tmp_path):
    """The same 60 tournaments, in three parts or more."""
    for tournaments in (20, 40, 60):
        hl.simulate(tournaments=tournaments, out=tmp_path / "run", **SETTINGS)
    return tmp_path / "run"


@pytest.fixture
def played(monkeypatch):
    """The numbers of the tournaments that are played from here on."""
    numbers, play = [], dispatch.play_columns
    monkeypatch.setattr(dispatch, "play_columns", lambda setup, batch: numbers.extend(batch) or play(setup, batch))
    return numbers


def test_a_stored_run_equals_one_in_memory(folder, in_memory):
    run = hl.load(folder)
    assert_same_frames(run, in_memory)
    assert (run.bots, run.rules, run.seed, run.partial) == (in_memory.bots, in_memory.rules, 4, False)
    pd.testing.assert_frame_equal(run.win_rates(adjust=True), in_memory.win_rates(adjust=True))
    pd.testing.assert_frame_equal(run.styles(by="position"), in_memory.styles(by="position"))


@pytest.mark.slow
def test_plain_pandas_reads_each_frame(folder, in_memory):
    for name in ("standings", "hands", "player_hands", "actions"):
        pd.testing.assert_frame_equal(pd.read_parquet(folder / name), getattr(in_memory, name), check_dtype=False)
    assert {path.suffix for path in folder.rglob("[!.]*") if path.is_file()} == {".parquet", ".json"}


def test_the_manifest_says_what_was_played(tmp_path):
    bots = [hl.profile("emil", name="bold", bluff=0.3), "maniac"]
    run = hl.simulate(bots, tournaments=3, seed=2**63 - 1, rules=hl.Rules(stack=700), out=tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert (manifest["format_version"], manifest["behaviour_version"]) == (1, run.behaviour_version)
    assert (manifest["seed"], manifest["rules"]["stack"]) == (2**63 - 1, 700)
    assert manifest["bots"] == [
        {"name": "bold", "profile": bots[0].model_dump(exclude={"name"})},
        {"name": "maniac", "baseline": "maniac"},
    ]
    assert manifest["preflop_table"]["equity_3"] == hl.preflop_table()["equity_3"].tolist()


def test_a_larger_number_plays_only_what_is_new(folder, played):
    assert hl.simulate(tournaments=75, out=folder, **SETTINGS).tournaments == 75
    assert sorted(played) == list(range(60, 75))


@pytest.mark.parametrize("tournaments", [60, 25])
def test_asking_for_what_is_there_plays_and_changes_nothing(folder, played, tournaments):
    before = snapshot(folder)
    run = hl.simulate(tournaments=tournaments, out=folder, **SETTINGS)
    assert run.standings["tournament"].unique().tolist() == list(range(tournaments))
    assert not played
    assert snapshot(folder) == before


def _edited_table():
    table = hl.preflop_table()
    table.loc["72o", "equity_1"] = 0.9
    return table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 5}, "its seed is 4, not 5"),
        ({"log": "hands"}, "its log is 'actions', not 'hands'"),
        ({"luck": False}, "its luck is True"),
        ({"rules": hl.Rules(payouts=(2, 1))}, "rules.payouts"),
        ({"bots": ["ada", "bruno"]}, "its bots are"),
        ({"bots": ["ada", "bruno", "cleo", "dara", hl.profile("emil", bluff=0.987)]}, "'emil'.bluff is .*, not 0.987"),
        ({"bots": {name: name for name in ("ada", "bruno", "cleo", "dara")} | {"emil": "caller"}}, "another kind"),
        ({"preflop_table": _edited_table()}, "another preflop_table"),
    ],
)
def test_a_different_run_is_refused_and_left_untouched(folder, change, cause):
    before = snapshot(folder)
    with pytest.raises(hl.InputError, match=f"holds a different run: .*{cause}"):
        hl.simulate(tournaments=80, out=folder, **SETTINGS | change)
    assert snapshot(folder) == before


@pytest.mark.parametrize(
    "name", ["notes.txt", "manifest.json", "hands/mine.parquet", "standings/000000000-000000009.parquet"]
)
def test_other_files_are_refused_and_left_untouched(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("{}")
    before = snapshot(tmp_path)
    with pytest.raises(hl.InputError, match=r"other files|not the manifest|no manifest"):
        hl.simulate(tournaments=2, out=tmp_path)
    assert snapshot(tmp_path) == before


def _flip_a_bit(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("harm", "word"),
    [(Path.unlink, "missing"), (lambda path: os.truncate(path, 99), "damaged"), (_flip_a_bit, "damaged")],
)
def test_a_harmed_part_is_named_on_load_and_played_again(folder, in_memory, played, harm, word):
    path = next(folder.glob("hands/000000020-*"))
    harm(path)
    with pytest.raises(hl.InputError, match=f"hands/{path.name} is {word}"):
        hl.load(folder)
    assert hl.load(folder, tournaments=range(40, 60)).tournaments == 20
    assert_same_frames(hl.simulate(tournaments=60, out=folder, **SETTINGS), in_memory)
    assert sorted(played) == list(range(20, int(path.stem[-9:]) + 1))


def test_a_part_harmed_after_loading_is_named_when_read(folder):
    run = hl.load(folder)
    _flip_a_bit(next(folder.glob("standings/000000040-*")))
    with pytest.raises(hl.InputError, match=r"standings/000000040-\d+.parquet is damaged"):
        run.win_rates()


@pytest.mark.slow
@pytest.mark.parametrize("writes_that_succeed", range(7))
def test_a_full_disk_is_a_clear_error_that_loses_no_part(folder, in_memory, monkeypatch, writes_that_succeed):
    writes = iter(range(writes_that_succeed))

    def fsync(descriptor):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        patch.setattr(streaming, "PART_BYTES", 1)
        with pytest.raises(hl.InputError, match="cannot be written: No space left on device"):
            hl.simulate(tournaments=70, out=folder, **SETTINGS)
    assert_same_frames(hl.load(folder, tournaments=range(60)), in_memory)
    assert len(pd.read_parquet(folder / "standings")) == 5 * hl.load(folder).tournaments
    assert not list(folder.rglob("*.partial"))
    assert not hl.simulate(tournaments=70, out=folder, **SETTINGS).partial


@pytest.mark.slow
@pytest.mark.parametrize(("owner", "step"), [(streaming, "write_part"), (folders, "write_text")])
def test_ctrl_c_in_the_middle_of_a_commit_keeps_that_part(tmp_path, in_memory, monkeypatch, owner, step):
    work, calls = getattr(owner, step), []

    def interrupted_once(*arguments):
        result = work(*arguments)
        calls.append(step)
        if len(calls) == 1 + (step == "write_text"):  # the first manifest lists no part
            raise KeyboardInterrupt
        return result

    monkeypatch.setattr(owner, step, interrupted_once)
    monkeypatch.setattr(streaming, "PART_BYTES", 1)
    with pytest.raises(KeyboardInterrupt):
        hl.simulate(tournaments=60, out=tmp_path, **SETTINGS)
    run = hl.load(tmp_path)
    assert (run.tournaments, run.partial) == (1, True)
    assert "partial, of 60 planned" in repr(run)
    monkeypatch.undo()
    assert_same_frames(hl.simulate(tournaments=60, out=tmp_path, **SETTINGS), in_memory)


@pytest.mark.parametrize(("tournaments", "log"), [(10**9, "standings"), (200_000, "actions")])
def test_a_run_too_large_for_memory_is_refused_at_the_outset(monkeypatch, played, tournaments, log):
    monkeypatch.setattr(memory, "free_bytes", lambda: 10**9)
    with pytest.raises(hl.InputError, match=r"GB of memory.* out=.* log="):
        hl.simulate(tournaments=tournaments, log=log, jobs=1)
    assert len(played) <= tournaments / 500


@pytest.mark.parametrize("name", ["../x", "=1+1", "[bold]", "Zoë", 'a"b\\'])
def test_a_name_is_never_a_path(tmp_path, name):
    hl.simulate({name: "ada", "other": "caller"}, tournaments=2, out=tmp_path / "run")
    assert set(hl.load(tmp_path / "run").standings["bot"]) == {name, "other"}
    assert {path.name for path in tmp_path.iterdir()} == {"run"}
    assert {path.name for path in (tmp_path / "run").glob("[!.]*")} == {
        *("manifest.json", "standings", "hands", "player_hands")
    }
