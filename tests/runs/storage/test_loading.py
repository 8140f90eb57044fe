import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.runs.storage import stored
from holdem_lab.support import memory
from tests.stored import assert_same_frames, snapshot

FORMAT_1 = Path(__file__).with_name("format_1")
SETTINGS = {"seed": 2, "log": "actions", "rules": hl.Rules(seats=3, levels=[(10, 20), (100, 200, 20)], payouts=(2, 1))}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    for tournaments in (10, 20, 30):
        hl.simulate(tournaments=tournaments, out=folder, **SETTINGS)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "run")


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_format_1_always_opens():
    """Never write this run again: it stands for those on users' disks. Its facts were counted with plain pandas."""
    run, facts = hl.load(FORMAT_1 / "run"), json.loads((FORMAT_1 / "facts.json").read_text(encoding="utf-8"))
    assert (list(run.bots), run.tournaments, run.seed, run.rules.stack) == (facts["bots"], 6, 11, 300)
    assert {name: len(getattr(run, name)) for name in facts["rows"]} == facts["rows"]
    assert run.standings.query("place == 1")["bot"].tolist() == facts["winners"]
    assert run.hands["board"].tolist()[:10] == facts["first_boards"]
    assert run.player_hands["cards"].tolist()[:10] == facts["first_cards"]
    assert run.actions["action"].value_counts().to_dict() == facts["actions"]
    assert run.win_rates(adjust=True)["win_rate"].to_dict() == pytest.approx(facts["adjusted_win_rate"])
    assert run.styles()["vpip"].to_dict() == pytest.approx(facts["vpip"])


def test_loading_reads_no_frame_and_statistics_read_a_part_at_a_time(folder, monkeypatch):
    sizes, read = [], stored.read_part
    monkeypatch.setattr(stored, "read_part", lambda *given: sizes.append(len(given[1].numbers)) or read(*given))
    monkeypatch.setattr(stored.Stored, "frame", None)
    run = hl.load(folder)
    assert not sizes
    assert run.win_rates()["entries"].sum() == 90
    assert len(run.styles()) == 5
    assert sum(sizes) == 60
    assert max(sizes) <= 10


@pytest.mark.parametrize("numbers", [range(5, 25), range(28, 0, -9), [29, 3, 3], np.array([12]), iter([0, 10])])
def test_tournaments_can_be_selected(folder, numbers):
    whole, run = hl.load(folder), hl.load(folder, tournaments=numbers)
    kept = sorted(set(numbers)) or [0, 10]
    assert run.tournaments == len(kept)
    expected = whole.actions[whole.actions["tournament"].isin(kept)].reset_index(drop=True)
    pd.testing.assert_frame_equal(run.actions, expected)
    assert run.win_rates()["entries"].sum() == 3 * len(kept)


@pytest.mark.parametrize("numbers", [5, "5", [], [30], [-1], [1.5], range(10**12)])
def test_a_bad_selection_is_refused(folder, numbers):
    with pytest.raises(hl.InputError, match=r"^tournaments: must"):
        hl.load(folder, tournaments=numbers)


def test_a_run_with_a_gap_is_partial(folder):
    parts = json.loads((folder / "manifest.json").read_text())["parts"]
    edit_manifest(folder, parts=[part for part in parts if not 10 <= part["first"] < 20])
    run = hl.load(folder)
    assert (run.partial, run.tournaments) == (True, 20)
    assert run.standings["tournament"].unique().tolist() == [*range(10), *range(20, 30)]
    with pytest.raises(hl.InputError, match="10 to 19 are not played yet"):
        hl.load(folder, tournaments=[15])
    assert_same_frames(hl.simulate(tournaments=30, out=folder, **SETTINGS), hl.simulate(tournaments=30, **SETTINGS))


def test_a_run_with_no_part_yet_loads_empty(folder):
    edit_manifest(folder, parts=[])
    run = hl.load(folder)
    assert (run.partial, run.tournaments) == (True, 0)
    assert run.actions.empty and run.win_rates().empty and run.styles().empty


def test_a_loaded_run_replays_from_its_own_preflop_table(tmp_path):
    table = hl.preflop_table()
    table["equity_1"] = 1 - table["equity_1"]
    run = hl.simulate(tournaments=3, preflop_table=table, log="standings", out=tmp_path)
    assert str(hl.load(tmp_path).replay(2)) == str(run.replay(2))
    assert str(run.replay(2)) != str(hl.simulate(tournaments=3, log="standings").replay(2))


def test_another_behaviour_version_loads_replays_and_exports_but_never_plays(folder, tmp_path):
    edit_manifest(folder, behaviour_version=0)
    run, before = hl.load(folder), snapshot(folder)
    assert run.behaviour_version == 0
    assert run.player_hands.query("tournament == 25")["bot"].iloc[0] in str(run.replay(25))
    run.to_phh(tmp_path / "hands.phhs", [25])
    assert len(hl.read_phh(tmp_path / "hands.phhs").actions) == len(run.actions.query("tournament == 25"))
    with pytest.raises(hl.InputError, match="behaviour_version is 0"):
        hl.simulate(tournaments=40, out=folder, **SETTINGS)
    assert snapshot(folder) == before


def test_another_behaviour_version_without_actions_cannot_be_replayed(tmp_path):
    hl.simulate(tournaments=2, out=tmp_path)
    edit_manifest(tmp_path, behaviour_version=0)
    with pytest.raises(hl.InputError, match="behaviour version 0"):
        hl.load(tmp_path).replay(1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format_version": 2}, "format version 2"),
        ({"format": "other"}, "not the manifest"),
        ({"seed": "two"}, "damaged: seed"),
        ({"tournaments": 12}, "beyond the last"),
        ({"log": "hands"}, "frames listed"),
        ({"preflop_table": {"rank_1": [1, 2], "rank_3": [1]}}, "columns differ in length"),
    ],
)
def test_a_bad_manifest_is_explained(folder, changes, cause):
    edit_manifest(folder, **changes)
    with pytest.raises(hl.InputError, match=cause):
        hl.load(folder)


def test_a_cut_off_manifest_and_an_ordinary_folder_are_explained(tmp_path):
    with pytest.raises(hl.InputError, match="not a stored run"):
        hl.load(tmp_path)
    (tmp_path / "manifest.json").write_text('{"format": ')
    with pytest.raises(hl.InputError, match="not valid JSON"):
        hl.load(tmp_path)


def test_a_manifest_cannot_make_code_run(tmp_path):
    hl.simulate(["ada", "caller"], tournaments=1, log="standings", out=tmp_path / "run")
    (tmp_path / "bot.py").write_text("raise RuntimeError('it ran')")
    bots = [{"name": "ada", "baseline": "folder"}, {"name": "caller", "baseline": f"{tmp_path / 'bot.py'}:play"}]
    edit_manifest(tmp_path / "run", bots=bots)
    with pytest.raises(hl.InputError, match=r"baseline: .* is not known"):
        hl.load(tmp_path / "run").replay(0)


def test_a_frame_too_large_for_memory_is_refused(folder, monkeypatch):
    monkeypatch.setattr(memory, "_ALWAYS_FITS", 0)
    monkeypatch.setattr(memory, "free_bytes", lambda: 1_000)
    with pytest.raises(hl.InputError, match="load fewer with tournaments="):
        hl.load(folder).actions  # noqa: B018
