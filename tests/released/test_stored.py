"""What release 0.2 wrote still opens, replays and resumes, to the very result that it would have given."""

import shutil

import pytest

from holdem_lab.bots.lineup import policy_of

from . import stored
from .facts import departures, recorded

pytestmark = pytest.mark.filterwarnings("ignore:.*was begun by release 0.2")
each_run = pytest.mark.parametrize("name", stored.RUNS)


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(stored.FILES, tmp_path / "files"))


@each_run
def test_a_run_loads_whole(name):
    assert departures(stored.loaded(name), recorded("loaded")[name]) == []


@each_run
def test_a_run_replays_and_exports_the_same_hands_whatever_it_logged(name):
    assert departures(stored.retold(name), recorded("retold")[name]) == []


@each_run
def test_the_call_that_began_a_run_carries_it_on(name):
    assert departures(stored.carried_on(name), recorded("carried_on")[name]) == []


def test_carrying_on_with_an_earlier_releases_bots_is_said():
    with pytest.warns(UserWarning, match='"ada" means ada@0.2'):
        stored.carried_on("hands")


@pytest.mark.parametrize("name", stored.SEARCHES)
def test_the_call_that_began_a_search_gives_the_same_profile_and_holdout(name):
    assert departures(stored.searched(name), recorded("searched")[name]) == []


@pytest.mark.parametrize("path", stored.PROFILE_FILES)
def test_a_profile_file_that_lists_its_parameters_plays_as_it_did(path):
    assert departures(stored.profile_played(path), recorded("files")[path]) == []


def test_a_preflop_table_plays_as_it_did():
    assert departures(stored.table_played(), recorded("files")["preflop.csv"]) == []


def test_the_bot_that_the_command_names_after_an_old_search_is_the_one_that_it_saved(command):
    done = command(
        *[
            "tune",
            "ada",
            "--seed",
            "21",
            "--budget",
            "400",
            "--tournaments",
            "2",
            "--jobs",
            "1",
            "--out",
            "finished_search",
        ]
    )
    typed = done.stderr.partition("The tuned bot is ")[2].splitlines()[0]
    assert policy_of(typed, "tuned") == policy_of("finished_search/profile.toml", "tuned")
