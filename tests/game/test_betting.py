import pytest

from holdem_lab.game.betting import max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.game.table import NOBODY, POSITIONS
from tests.spots import table_after

FLOP = "2c7d9h"


def offer(table):
    seat = table["to_act"]
    raises = (min_raise_to(table, seat), max_raise_to(table, seat)) if may_raise(table, seat) else None
    return seat, to_call(table, seat), raises


@pytest.mark.parametrize(
    ("stacks", "script", "expected"),
    [
        pytest.param([500] * 4, "", (3, 20, (40, 500)), id="the player after the big blind starts"),
        pytest.param([500] * 2, "", (0, 10, (40, 500)), id="heads-up the button starts"),
        pytest.param([500] * 2, f"c c {FLOP}", (1, 0, (20, 480)), id="heads-up the button is last after the flop"),
        pytest.param([500] * 3, "c c", (2, 0, (40, 500)), id="the big blind may raise an unraised pot"),
        pytest.param([500] * 3, "70", (1, 60, (120, 500)), id="a raise adds at least the last one"),
        pytest.param([500, 90, 500], "70", (1, 60, (90, 90)), id="anyone may go all-in for less"),
        pytest.param([500, 90, 500], "70 90", (2, 70, (140, 500)), id="a short all-in leaves the smallest raise"),
        pytest.param([500, 90, 500], "70 90 c", (0, 20, None), id="a short all-in does not reopen the betting"),
        pytest.param([500, 90, 120, 500], "70 c 90 120", (3, 50, (170, 500)), id="short all-ins add up"),
        pytest.param([500, 25, 500], f"c c c {FLOP} 5", (2, 5, (25, 480)), id="over an opening all-in add a big blind"),
        pytest.param([25, 500, 500], f"c c c {FLOP} c c 5", (1, 5, None), id="who checked cannot raise a short bet"),
        pytest.param([100, 500], "100", (1, 80, None), id="a raise that nobody can answer is not offered"),
        pytest.param([500, 500, 8], "", (0, 20, (40, 500)), id="behind a short big blind the price is full"),
        pytest.param([500, 15], "", (0, 10, None), id="the last player with chips folds or calls"),
    ],
)
def test_what_is_offered(stacks, script, expected):
    assert offer(table_after(stacks, script)) == expected


@pytest.mark.parametrize(("stacks", "script"), [([500, 8], ""), ([15, 500], "c"), ([500, 500, 8], "f")])
def test_the_last_player_with_chips_is_not_asked_when_nobody_has_bet_more(stacks, script):
    assert table_after(stacks, script)["to_act"] == NOBODY


def test_a_short_player_posts_the_ante_first():
    player = table_after([500, 500, 22], ante=5)["players"][2]
    assert (player["ante"], player["bet"], player["stack"]) == (5, 17, 0)


def test_a_big_blind_ante_comes_from_what_the_blind_leaves():
    players = table_after([500, 500, 22], ante=5, big_blind_ante=True)["players"]
    assert (players["ante"][:3].tolist(), players["bet"][2]) == ([0, 0, 2], 20)


@pytest.mark.parametrize(
    ("stacks", "expected"),
    [
        ([500] * 2, "BTN BB"),
        ([500] * 3, "BTN SB BB"),
        ([500, 0, 500, 500, 0, 500], "BTN SB BB CO"),
        ([500] * 9, "BTN SB BB EP EP EP LJ HJ CO"),
    ],
)
def test_positions_count_back_from_the_button(stacks, expected):
    players = table_after(stacks)["players"]
    assert [POSITIONS[player["position"]] for player in players if player["live"]] == expected.split()
