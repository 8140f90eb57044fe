"""What the studies of release 0.4 stored keeps opening, and a file that is not such a result is refused."""

import json
import shutil
from dataclasses import fields, is_dataclass
from pkgutil import resolve_name

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.studies import arena, table
from holdem_lab.studies.keeping import RESULT_FILE
from holdem_lab.studies.keeping.forms import FORMS
from tests.released.results import FIGURES, STORED, STUDIES, asked_of, figures_of

RECORDED = json.loads(FIGURES.read_text())


def assert_holds(found, recorded):
    """A later release may add attributes."""
    if isinstance(recorded, dict):
        for name, each in recorded.items():
            assert_holds(found[name], each)
    else:
        assert found == recorded


@pytest.mark.parametrize("name", table.STUDIES)
def test_a_stored_result_opens_with_its_figures(name):
    result = hl.load(STORED / name)
    assert_holds({"asked": asked_of(result), "figures": figures_of(result)}, RECORDED[name])
    assert repr(result)
    shown = table.STUDIES[name].display(result, True)
    assert shown.sections or shown.opening


@pytest.mark.parametrize("name", ["compare", "sweep"])
def test_stored_work_is_not_played_again_and_its_file_repeats_it(name, tmp_path, monkeypatch):
    shutil.copytree(STORED / name, folder := tmp_path / name)
    assert_holds(figures_of(hl.run_experiment(folder / "experiment.toml", jobs=1)), RECORDED[name]["figures"])
    monkeypatch.setattr(arena, "candidate_results", None)
    assert_holds(figures_of(STUDIES[name](folder)), RECORDED[name]["figures"])


def test_a_stored_comparison_replays_a_pair():
    result = hl.load(STORED / "compare")
    assert result.replay(result.partings()["example"][0]).parting


@pytest.mark.parametrize("name", FORMS)
def test_a_form_holds_every_field_of_its_class(name):
    home, parts, attributes = FORMS[name]
    kind, not_stored = resolve_name(f"holdem_lab.{home}"), {"_hands"} if name == "review" else set()
    declared = {each.name for each in fields(kind)} if is_dataclass(kind) else set()
    assert declared - {attributes.get(part, part) for part in parts} == not_stored


def renamed(old, new):
    return lambda arrays: {"result": np.array(arrays["result"].item().replace(old.encode(), new.encode(), 1))}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda _: {"format_version": 2}, "has format version 2, and this release reads 1; upgrade it$"),
        (renamed('"comparison"', '"os:system"'), "holds a 'os:system' that cannot be read"),
        (renamed('"margin": 0.005}', '"margin": 0.005, "__class__": 1}'), "has an unknown '__class__'"),
        (renamed('"capped": 0, ', ""), "comparison has no 'capped'"),
        (renamed('"capped": 0', '"capped": "none"'), "the capped of its comparison is a 'text'"),
        (renamed('"int64"', '"S999999999"'), "a column of 'S999999999'"),
        (renamed('"array_0"', '"array_99"'), "damaged.*array_99"),
        (renamed('"rotations": 1', '"rotations": 0'), "not those of a game"),
        (renamed('"stack": 120', '"stack": -1'), "damaged.*stack"),
        (lambda _: {"result": np.array(b"[1]")}, "holds no result"),
        (lambda _: {"result": np.array(b"[" * 100_000)}, "damaged"),
        (lambda _: {"bots": np.array([1, 2])}, "damaged"),
    ],
)
def test_a_damaged_or_later_result_is_refused_by_name(change, cause, tmp_path):
    with np.load(STORED / "compare" / RESULT_FILE) as arrays:
        np.savez(tmp_path / RESULT_FILE, **dict(arrays) | change(arrays))
    with pytest.raises(hl.InputError, match=f"{RESULT_FILE}: .*{cause}"):
        hl.load(tmp_path)
