"""What a seed plays is what it played in each release."""

import zlib

import pytest

import holdem_lab as hl

from .facts import departures, less_the_recounted
from .games import FIVE, GAMES
from .releases import RELEASES, Release
from .studies import STUDIES

CASES = [
    pytest.param(release, game, id=f"{release.number}-{game}", marks=[pytest.mark.slow] * (game in STUDIES))
    for release in RELEASES
    for game in release.recorded("play")
]


def test_what_a_seed_plays_changes_only_with_the_behaviour_version():
    """These are records of each version, not truths: add one for a new version, and never edit an old one."""
    run = hl.simulate(Release("0.2").bots(*FIVE), tournaments=100, seed=7, log="actions", luck=True, jobs=1)
    played = run.actions[["seat", "amount"]].to_numpy("<i8").tobytes()
    luck = run.standings["win_luck"].abs().sum()
    assert (zlib.crc32(played), round(luck, 6)) == {2: (3141392079, 132.732871)}[run.behaviour_version]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("release", "game"), CASES)
def test_the_released_bots_play_every_game_as_they_did(release, game, tmp_path, monkeypatch):
    monkeypatch.chdir(release.copied_to(tmp_path))
    assert departures((GAMES | STUDIES)[game](release), less_the_recounted(release.recorded("play")[game])) == []


def test_every_game_is_recorded():
    assert {game for release in RELEASES for game in release.recorded("play")} == {*GAMES, *STUDIES}


def test_a_new_run_is_excused_only_the_counts_that_were_corrected():
    then = {"player_hands": {"bluffs": 1, "bluff_chances": 2, "vpip": 3}, "actions": {"bluffs": 4}}
    assert less_the_recounted(then) == {"player_hands": {"vpip": 3}, "actions": {"bluffs": 4}}
