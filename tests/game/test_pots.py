import numpy as np
import pytest

from holdem_lab.game.places import place_after_hand
from holdem_lab.game.pots import pay_pots, return_uncalled_bet
from tests.spots import table_after


def settled(stacks, script, values, **options):
    table = table_after(stacks, script, **options)
    return_uncalled_bet(table)
    pay_pots(table, np.array(values, dtype=np.uint32))
    return table


@pytest.mark.parametrize(
    ("stacks", "script", "values", "options", "expected"),
    [
        pytest.param([300, 1000, 1000], "300 1000 c", [3, 2, 1], {}, [900, 1400, 0], id="main pot and side pot"),
        pytest.param([2400, 600], "2400 c", [1, 2], {}, [1800, 1200], id="an uncalled bet goes back"),
        pytest.param([500] * 3, "f f", [9, 9, 1], {}, [500, 490, 510], id="a folded hand wins nothing"),
        pytest.param(
            [500] * 4,
            "c c f c",
            [1] * 4,
            {"blinds": (5, 10)},
            [501, 495, 502, 502],
            id="odd chips start left of the button",
        ),
        pytest.param(
            [101, 101, 202, 202, 202],
            "202 c c c c",
            [1, 1, 5, 5, 1],
            {},
            [0, 0, 405, 403, 0],
            id="each pot is split by itself",
        ),
        pytest.param(
            [3, 500, 500], "c c", [3, 2, 1], {"ante": 5}, [9, 519, 475], id="a short ante wins only its share"
        ),
        pytest.param(
            [15, 500, 500],
            "c c c",
            [3, 2, 1],
            {"ante": 20, "big_blind_ante": True},
            [65, 490, 460],
            id="a big-blind ante is dead money in the main pot",
        ),
    ],
)
def test_stacks_after_the_hand(stacks, script, values, options, expected):
    assert settled(stacks, script, values, **options)["players"]["stack"][: len(stacks)].tolist() == expected


def test_of_those_who_go_out_together_the_larger_stack_places_higher_and_equal_stacks_share():
    table = settled([900, 100, 200, 200], "200 c c c", [9, 3, 2, 1])
    assert [place_after_hand(table, seat) for seat in range(4)] == [(1, 1), (4, 1), (2, 2), (2, 2)]
