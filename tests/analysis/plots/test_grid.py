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


def rectangles(ax, label):
    """The left, top and height of each shape in the collection of that name."""
    (collection,) = (each for each in ax.collections if each.get_label() == label)
    return [(box.x0, box.y0, box.height) for box in (path.get_extents() for path in collection.get_paths())]


def test_a_missing_hand_is_hatched_and_zero_is_not(ax):
    hand_grid(pd.Series({"AA": 0, "AKs": float("nan"), "22": 1}), ax)
    hatched = {(left, top) for left, top, _ in rectangles(ax, "no data")}
    assert len(hatched) == 167 and not hatched & {(0, 0), (12, 12)}
    assert [each.get_label() for each in ax.collections if each.get_hatch()] == ["no data"]
    assert [text.get_text() for text in ax.get_legend().texts] == ["no data"]


def test_text_keeps_to_the_size_of_the_cells(ax):
    hand_grid(pd.Series({"AA": 1}), ax)
    for inches in (3, 9):
        ax.figure.set_size_inches(inches, inches)
        ax.figure.draw_without_rendering()
        assert ax.texts[0].get_size() / (ax.bbox.width * 72 / ax.figure.dpi / 13) == pytest.approx(0.33)


def strategy_frame(**rows):
    return pd.DataFrame(rows.values(), pd.Index(rows, name="starting_hand"), ["fold", "call", "raise", "amount"])


def test_a_strategys_cell_is_filled_by_its_shares_and_a_hand_that_is_ruled_out_by_none(ax):
    frame = strategy_frame(AKo=[0.25, 0.25, 0.5, 800], AA=[0, 0, 1, 1200], KK=[None] * 4, Q2s=[1, 0, 0, None])
    hl.plots.strategy(frame, ax, title="$x^$").draw_without_rendering()
    assert rectangles(ax, "fold") == [(0, 1, 0.25), (12, 2, 1)]
    assert rectangles(ax, "call") == [(0, 1.25, 0.25)]
    assert rectangles(ax, "raise") == [(0, 0, 1), (0, 1.5, 0.5)]
    assert len(rectangles(ax, "ruled out")) == 166 and (1, 1, 1) in rectangles(ax, "ruled out")
    assert [text.get_text() for text in ax.get_legend().texts] == ["fold", "call", "raise to 800–1,200", "ruled out"]


def test_a_strategys_title_names_the_bot_that_plays_it(ax):
    frame = strategy_frame(AA=[0, 0, 1, 1200])
    frame.attrs["bot"] = "dara"
    hl.plots.strategy(frame, ax)
    assert ax.get_title().startswith("dara: ")


def test_shares_that_do_not_sum_to_one_are_refused(ax):
    with pytest.raises(hl.InputError, match=r"AA: .* sum to 1, not 20, 30, 50"):
        hl.plots.strategy(strategy_frame(AA=[20, 30, 50, 800]), ax)
