"""The rules that every folder of stored work follows: runs, imports, searches and learning."""

import errno
import json
import os
import shutil
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.studies.learning.store import LearningStore
from holdem_lab.studies.tuning_store import TuningStore
from tests.stored import snapshot

SMALL = {"rules": hl.Rules(stack=60), "jobs": 1}
HAND = """variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [{stack}, {stack}]
actions = ["d dh p1 AhKh", "d dh p2 7c2d", "p2 f"]
"""


def imported(out, stack=100):
    (path := out.parent / "hand.phh").write_text(HAND.format(stack=stack))
    return hl.read_hands(path, out=out)


WORK = {
    "run": lambda out, bot="caller": hl.simulate([bot, "maniac"], tournaments=2, out=out, **SMALL),
    "search": lambda out, bot="caller": hl.tune("ada", ["bluff"], field=[bot], budget=400, out=out, **SMALL),
    "learning": lambda out, bot="caller": hl.learn([bot], budget=40, out=out, **SMALL),
    "import": imported,
}


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    """A folder of each kind. The studies are stopped after their first step."""
    root = tmp_path_factory.mktemp("begun")
    WORK["run"](root / "run")
    WORK["import"](root / "import")
    for kind, store, method in (("search", TuningStore, "add"), ("learning", LearningStore, "add_round")):

        def once(*arguments, original=getattr(store, method)):  # noqa: B008
            original(*arguments)
            raise KeyboardInterrupt

        with patch.object(store, method, once), pytest.raises(KeyboardInterrupt):
            WORK[kind](root / kind)
    return root


@pytest.fixture
def folder(begun, tmp_path, kind):
    return shutil.copytree(begun / kind, tmp_path / kind)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["run", "search", "learning"])
def test_work_that_failed_before_its_first_step_gives_way_to_the_mended_call(tmp_path, kind):
    with pytest.raises(Exception, match="division by zero"):
        WORK[kind](tmp_path, lambda view, rng: 1 / 0)
    WORK[kind](tmp_path)
    with pytest.raises(hl.InputError, match=f"holds a different {kind}: its bots are"):
        WORK[kind](tmp_path, "random")


@pytest.mark.parametrize("kind", WORK)
def test_no_work_takes_the_folder_of_another_kind(folder, kind):
    before = snapshot(folder)
    for other in WORK.keys() - {kind}:
        with pytest.raises(hl.InputError, match=r"out: .* holds other work.* new folder"):
            WORK[other](folder)
    assert snapshot(folder) == before


@pytest.mark.parametrize("kind", WORK)
@pytest.mark.parametrize(
    "name", ["rounds/round-1-mine.npz", "rounds/round-0000-settled.npz", "hands/000000000-000000000.parquet", "bot.npz"]
)
def test_with_no_index_even_a_file_named_like_ours_is_the_users(tmp_path, kind, name):
    (path := tmp_path / "mine" / name).parent.mkdir(parents=True)
    path.write_text("mine")
    before = snapshot(tmp_path / "mine")
    with pytest.raises(hl.InputError, match="holds other files"):
        WORK[kind](tmp_path / "mine")
    assert snapshot(tmp_path / "mine") == before


@pytest.mark.parametrize("kind", ["learning"])
def test_a_users_file_among_a_learners_rounds_is_kept(folder, kind):
    (path := folder / "rounds/round-1-mine.npz").write_text("mine")
    with pytest.raises(hl.InputError, match="such as rounds/round-1-mine"):
        WORK[kind](folder)
    assert path.read_text() == "mine"


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["import"])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("writes_that_succeed", range(4))
def test_a_second_import_that_fails_leaves_the_first_whole(folder, kind, error, writes_that_succeed):
    before = snapshot(folder)
    with (
        patch.object(os, "fsync", side_effect=[None] * writes_that_succeed + [error]),
        pytest.raises((hl.InputError, KeyboardInterrupt)),
    ):
        imported(folder, stack=300)
    assert snapshot(folder) == before
    for stack in (300, 500):
        imported(folder, stack)
        for rows in (hl.load(folder).player_hands, pd.read_parquet(folder / "player_hands")):
            assert rows["stack_before"].tolist() == [stack, stack]


@pytest.mark.parametrize("kind", WORK)
def test_a_later_releases_folder_is_refused_and_left_alone(folder, kind):
    index = next(folder.glob("*.json"))
    index.write_text(json.dumps(json.loads(index.read_text()) | {"format_version": 2}))
    before = snapshot(folder)
    with pytest.raises(hl.InputError, match=rf"{index.name}: has format version 2.*upgrade"):
        WORK[kind](folder)
    assert snapshot(folder) == before


@pytest.mark.parametrize("kind", ["import"])
def test_importing_again_cures_a_damaged_manifest(folder, kind):
    os.truncate(folder / "manifest.json", 80)
    with pytest.raises(hl.InputError, match="is damaged"):
        hl.load(folder)
    imported(folder)
    assert len(hl.load(folder).hands) == 1


@pytest.mark.parametrize("kind", ["import"])
def test_an_import_has_the_columns_of_its_files_whatever_the_manifest_lists(folder, kind):
    whole, manifest = hl.load(folder).hands, json.loads((folder / "manifest.json").read_text())
    manifest["columns"]["hands"] = []
    (folder / "manifest.json").write_text(json.dumps(manifest))
    pd.testing.assert_frame_equal(hl.load(folder).hands, whole)


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("learning", {"prizes": []}),
        ("learning", {"prizes": [float("nan")]}),
        ("learning", {"remembered": []}),
        ("learning", {"remembered": [0, 7]}),
        ("learning", {"history": [{}]}),
        ("learning", {"games": []}),
        ("search", {"plan": {}}),
        ("search", {"generations": [{"scores": [float("nan")], "se": 0, "centre": {}}]}),
    ],
)
def test_an_edited_index_is_refused_in_one_line(folder, kind, changes):
    index = next(folder.glob("*.json"))
    index.write_text(json.dumps(json.loads(index.read_text()) | changes))
    with pytest.raises(hl.InputError, match=rf"{index.name}: is damaged: [^\n]* new folder$"):
        WORK[kind](folder)


@pytest.mark.parametrize("kind", ["learning"])
@pytest.mark.parametrize("spoil", [lambda array: array * np.nan, lambda array: array[1:]], ids=["NaN", "short"])
@pytest.mark.parametrize(
    ("part", "name"),
    [("settled", "layer_0"), ("fitter", "layer_1"), ("fitter", "weights"), ("fitter", "square"), ("lessons", "values")],
)
def test_a_spoilt_round_is_refused_by_name(folder, kind, part, name, spoil):
    with np.load(path := folder / f"rounds/round-0000-{part}.npz") as archive:
        arrays = dict(archive)
    np.savez(path, **arrays | {name: spoil(arrays[name])})
    with pytest.raises(hl.InputError, match=f"{path.name}: is damaged: {name}"):
        WORK[kind](folder)
