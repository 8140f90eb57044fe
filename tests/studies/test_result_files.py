import re
import shutil
import warnings
from pathlib import Path

import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies.result_files import save_tuned
from holdem_lab.support.notices import Notice

SEARCH = "tune", "ada", "bluff", "--field", "maniac", "--stack", 100, "--budget", 400, "--jobs", 1, "--out"


@pytest.fixture
def repeat(command, tmp_path):
    assert "Note" not in command(*SEARCH, tmp_path).stderr
    return lambda *more: command(*SEARCH, tmp_path, *more).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("profile.toml", "trap = .*", "trap = 0.77"),
        ("profile.toml", "ada-tuned", "mine"),
        ("profile.toml", "trap = .*\n", ""),
        ("profile.toml", "trap = .*", "trap = half typed"),
        ("history.csv", "prize", "my prize"),
    ],
)
def test_repeating_a_search_keeps_an_edit_and_says_so(repeat, tmp_path, name, old, new):
    path = tmp_path / name
    original = path.read_text()
    path.write_text(edited := re.sub(old, new, original))
    assert f"Note: {path} was edited" in repeat() and path.read_text() == edited
    path.unlink()
    assert "Note" not in repeat() and path.read_text() == original


def test_a_new_name_is_saved_unless_that_would_lose_a_comment(repeat, tmp_path):
    path = tmp_path / "profile.toml"
    assert "Note" not in repeat("--name", "second") and hl.profile(path).name == "second"
    path.write_text(commented := "# mine\n" + path.read_text())
    assert "holds your edit" in repeat("--name", "third") and path.read_text() == commented


def test_a_file_that_lacks_only_parameters_added_since_is_not_an_edit(tmp_path):
    path = tmp_path / "profile.toml"
    path.write_text('name = "ada"\nbluff = 0.3\n')
    with warnings.catch_warnings(action="error", category=Notice):
        save_tuned(path, policy_of("ada:bluff=0.3"), "ada", recorded=["bluff"])


@pytest.mark.slow
def test_a_page_never_replaces_a_searchs_files(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "released/0.2/files/finished_search", tmp_path / "search")
    replay = hl.simulate(["maniac", "caller"], tournaments=1, jobs=1).replay(0)
    for name in ("search.json", "history.csv", "profile.toml"):
        with pytest.raises(hl.InputError, match="name another file"):
            replay.to_html(folder / name)
