"""What a release wrote still opens, replays and resumes, to the very result that it would have given."""

import subprocess
import sys

import pytest

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import EARLIER_RELEASES

from . import stored
from .facts import departures, less_the_recounted
from .releases import HERE, RELEASES

pytestmark = pytest.mark.filterwarnings("ignore:.*was begun by release")


@pytest.fixture
def release(request, tmp_path, monkeypatch):
    monkeypatch.chdir(request.param.copied_to(tmp_path))
    return request.param


def each(topic):
    cases = [
        pytest.param(release, name, then, id=f"{release.number}-{name}")
        for release in RELEASES
        for name, then in release.recorded(topic).items()
    ]
    assert cases
    return pytest.mark.parametrize(("release", "name", "then"), cases, indirect=["release"])


def each_of(releases):
    return pytest.mark.parametrize("release", releases, indirect=True, ids=lambda release: release.number)


@pytest.mark.slow
@each("loaded")
def test_a_run_loads_whole(release, name, then):
    assert departures(stored.loaded(name), then) == []


@pytest.mark.slow
@each("retold")
def test_a_run_replays_and_exports_the_same_hands_whatever_it_logged(release, name, then):
    assert departures(stored.retold(name), then) == []


@pytest.mark.slow
@each("carried_on")
def test_the_call_that_began_a_run_carries_it_on(release, name, then):
    assert departures(stored.carried_on(name), then) == []


@each_of([release for release in RELEASES if release.number in EARLIER_RELEASES])
def test_carrying_on_with_an_earlier_releases_bots_is_said(release):
    with pytest.warns(UserWarning, match=f'"ada" means ada@{release.number}'):
        stored.carried_on("hands")


@pytest.mark.slow
@each("searched")
def test_the_call_that_began_a_search_gives_the_same_profile_and_holdout(release, name, then):
    assert departures(stored.searched(name, release), then) == []


@each("learning")
def test_the_call_that_began_a_learning_gives_the_same_bot_and_holdout(release, name, then):
    assert departures(stored.learning(name), then) == []


@each("imported")
def test_an_import_loads_whole_and_replays(release, name, then):
    assert departures(stored.imported(name), then) == []


@pytest.mark.slow
@each("files")
def test_a_saved_bot_or_preflop_table_plays_as_it_did(release, name, then):
    assert departures(stored.file_played(name, release), less_the_recounted(then)) == []


@pytest.mark.slow
@each_of(RELEASES)
def test_the_bot_that_the_command_names_after_an_old_search_is_the_one_that_it_saved(release, command):
    done = command("tune", "ada", "--seed=21", "--budget=400", "--tournaments=2", "--jobs=1", "--out=finished_search")
    typed = done.stderr.partition("The tuned bot is ")[2].splitlines()[0]
    assert policy_of(typed, "tuned") == policy_of("finished_search/profile.toml", "tuned")


@pytest.mark.slow
def test_all_this_holds_in_a_next_release_that_changes_every_profile():
    tests = [__file__, "-q", "-k", "not next_release", "-p", "no:cacheprovider"]
    line = [sys.executable, "-m", "tests.released.next_release", *tests]
    done = subprocess.run(line, cwd=HERE.parents[1], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
