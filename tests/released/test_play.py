"""What a seed plays is what it played in release 0.2."""

import zlib

import pytest

import holdem_lab as hl

from .facts import departures, recorded
from .games import FIVE, GAMES, bots


def test_what_a_seed_plays_changes_only_with_the_behaviour_version():
    """These are records of each version, not truths: add one for a new version, and never edit an old one."""
    run = hl.simulate(bots(*FIVE), tournaments=100, seed=7, log="actions", luck=True, jobs=1)
    played = run.actions[["seat", "amount"]].to_numpy("<i8").tobytes()
    luck = run.standings["win_luck"].abs().sum()
    assert (zlib.crc32(played), round(luck, 6)) == {2: (3141392079, 132.732871)}[run.behaviour_version]


@pytest.mark.parametrize("game", GAMES)
def test_the_released_bots_play_every_game_as_they_did(game):
    assert departures(GAMES[game](), recorded("play")[game]) == []
