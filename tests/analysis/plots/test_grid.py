import pandas as pd
import pytest
from matplotlib.figure import Figure

import holdem_lab as hl
from holdem_lab.analysis.plots.grid import hand_grid
from holdem_lab.analysis.plots.theme import PROFILE_COLOURS, bot_colours, save_figure


@pytest.fixture
def ax():
    return Figure().subplots()


def cell_texts(ax):
    cells = {}
    for text in ax.texts:
        column, row = text.get_position()
        cells.setdefault((int(row), int(column)), []).append(text.get_text())
    return cells


def test_suited_hands_lie_above_the_diagonal_whatever_the_order_of_the_series(ax):
    assert hand_grid(hl.preflop_table().equity_1.sort_values(), ax) is ax.figure
    cells = cell_texts(ax)
    assert ax.yaxis_inverted()
    assert [cells[0, 0], cells[0, 1], cells[1, 0], cells[12, 12]] == [
        ["AA", "85.2%"],
        ["AKs", "67.0%"],
        ["AKo", "65.3%"],
        ["22", "50.3%"],
    ]


def test_absent_hands_have_no_number(ax):
    hand_grid(pd.Series({"aks": 1200, 22: 3}), ax)
    assert {hand: number for hand, number in cell_texts(ax).values() if number} == {"AKs": "1,200", "22": "3"}


def test_a_title_that_looks_like_a_broken_formula_is_drawn(ax, tmp_path):
    save_figure(hand_grid(pd.Series({"AA": 0.5}, name="$x^$"), ax), tmp_path / "grid.png")
    assert (tmp_path / "grid.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"values": pd.Series({"AK": 1})}, "'AK' is not a starting hand"),
        ({"values": pd.Series({"AA": "high"})}, "must be numbers"),
        ({"number_format": "%d"}, "number_format"),
        ({"limits": (1, 0)}, "limits"),
        ({"ax": "left"}, "ax"),
    ],
)
def test_bad_input_is_refused_with_the_cause(ax, arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hand_grid(**{"values": pd.Series({"AA": 1}), "ax": ax} | arguments)


def test_a_profile_keeps_its_colour_and_no_two_bots_share_one():
    colours = bot_colours(["mine", *PROFILE_COLOURS, "yours", "mine"])
    assert colours["emil"] == bot_colours(["emil"])["emil"]
    assert len(set(colours.values())) == 8
