from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import holdem_lab as hl
from holdem_lab.analysis.plots import chips, play, results, studies, sweeps
from holdem_lab.analysis.plots.frames import MOST_BOTS, short_labels
from holdem_lab.analysis.plots.theme import PROFILE_COLOURS

BOTS = {"$x^$": "emil", "ada": "ada", "_bold": "bruno"}


@pytest.fixture(scope="module")
def run():
    return hl.simulate(BOTS, tournaments=30, log="actions", luck=True)


@pytest.fixture
def ax():
    return Figure(layout="constrained").subplots()


def sweep_frame(**grid):
    frame = pd.MultiIndex.from_product(grid.values(), names=list(grid)).to_frame(index=False).assign(tournaments=9)
    prize = frame[list(grid)].sum(axis=1)
    frame = frame.assign(prize=prize, se=0.01, low=prize - 0.02, high=prize + 0.02, difference=prize - 0.2)
    return frame.assign(difference_se=0.005, difference_low=prize - 0.21, difference_high=prize - 0.19)


def marks(ax):
    """Each drawn estimate's colour, position, and the two ends of its interval."""
    for line, _, (bars, *_) in ax.containers:
        yield to_hex(bars.get_color()[0]).upper(), line.get_xydata().astype(float), np.array(bars.get_segments())


@pytest.mark.slow
@pytest.mark.parametrize(
    "draw",
    [
        lambda run, ax: results.win_rates(run.win_rates(), ax, adjusted=run.win_rates(adjust=True)),
        lambda run, ax: results.prizes(run.prizes(), ax),
        lambda run, ax: results.places(run.places(), ax),
        lambda run, ax: chips.chips_won(run.chips_won(), ax),
        lambda run, ax: chips.chips_won(run.chips_won(by="position"), ax),
        lambda run, ax: chips.chips_won(run.chips_won(by="street"), ax),
        lambda run, ax: chips.chips_won(run.chips_won(by="depth"), ax),
        lambda run, ax: play.style_map(run.styles(detail=True), ax),
        lambda run, ax: play.bluffs(run.bluffs(), ax, measure="earned"),
    ],
)
def test_a_plot_is_titled_and_labelled_with_each_bot_in_its_colour(run, ax, draw):
    assert draw(run, ax) is ax.figure
    ax.figure.draw_without_rendering()
    names = {text.get_text().strip() for text in [*ax.get_yticklabels(), *ax.get_legend().get_texts()]}
    assert names >= {r"\$x^\$", "ada", "_bold"}
    assert "95%" in ax.get_title() and ax.get_xlabel()
    colours = {to_hex(bars.get_color()[0]).upper() for _, _, (bars, *_) in ax.containers}
    assert len(colours) == len(BOTS) and PROFILE_COLOURS["ada"] in colours


def test_marks_stand_at_the_frames_values_and_keep_their_colours_when_it_is_sorted(run, ax):
    rates, other = run.win_rates(), Figure().subplots()
    results.win_rates(rates, ax)
    results.win_rates(rates[::-1], other)
    for (_, point, ends), row in zip(marks(ax), rates.itertuples(), strict=True):
        assert [point[0, 0], *ends[0, :, 0]] == pytest.approx([row.win_rate, row.low, row.high])
    assert [colour for colour, *_ in marks(other)] == [colour for colour, *_ in marks(ax)][::-1]


def test_a_matrix_has_the_bot_down_the_side_and_the_opponent_along_the_bottom(ax):
    index = pd.MultiIndex.from_tuples([("a", "b"), ("b", "a")], names=["bot", "opponent"])
    frame = pd.DataFrame({"tournaments": 9, "prize": [0.3, 0.1], "se": 0.01, "fair_share": 1 / 6}, index=index)
    results.matchups(frame.assign(low=frame["prize"] - 0.02, high=frame["prize"] + 0.02), ax)
    assert [label.get_text() for label in ax.get_xticklabels() + ax.get_yticklabels()] == list("abab")
    written = {text.get_position(): text.get_text() for text in ax.texts}
    assert written == {(1.5, 0.5): "30.0%\n±2.0%", (0.5, 1.5): "10.0%\n±2.0%"}
    assert "table of 5" in ax.get_title()


def test_of_a_crowd_the_most_seen_are_drawn_even_if_they_never_met(ax):
    pairs = [(f"regular {number}", f"visitor {number}") for number in range(30)]
    index = pd.MultiIndex.from_tuples(pairs, names=["bot", "opponent"])
    chips.chip_flow(pd.DataFrame({"meetings": range(30), "chips": 1.0, "se": 1, "low": 0, "high": 2}, index), ax)
    assert [label.get_text() for label in ax.get_yticklabels()] == [bot for bot, _ in pairs[-MOST_BOTS:]]
    assert "of 30 players" in ax.get_title()


def test_the_grid_shows_the_bot_asked_for(run, ax):
    frame = run.played_hands()
    play.played_hands(frame, ax, bot="ada", measure="raised")
    written = dict(zip(*[iter(text.get_text() for text in ax.texts)] * 2, strict=True))
    expected = {hand: f"{share:.0%}" for hand, share in frame.loc["ada", "raised"].items()}
    assert {hand: share for hand, share in written.items() if share} == expected


def test_chips_by_starting_hand_are_a_grid_whose_colours_turn_at_zero(run, ax):
    frame = run.chips_won(by="starting_hand")
    chips.chips_won(frame, ax, bot="ada")
    written = dict(zip(*[iter(text.get_text() for text in ax.texts)] * 2, strict=True))
    expected = {hand: f"{gain:+z.1f}" for hand, gain in frame.loc["ada", "big_blinds"].items()}
    assert {hand: gain for hand, gain in written.items() if gain} == expected
    assert ax.collections[0].norm(0) == 0.5


def test_on_a_narrow_figure_the_legend_lies_beneath_and_leaves_the_plot_its_width(run):
    figure = results.places(run.places(), ax := Figure((4, 4), layout="constrained").subplots())
    figure.draw_without_rendering()
    legend = ax.get_legend().get_window_extent()
    assert 0 <= legend.y0 < legend.y1 <= ax.xaxis.label.get_window_extent().y0
    assert ax.bbox.width > 0.75 * figure.bbox.width


def test_on_a_narrow_figure_a_crowds_matrix_numbers_its_columns_and_keeps_their_labels_apart():
    names = [f"a long name for bot {letter}" for letter in "abcdefghij"]
    index = pd.MultiIndex.from_product([names, names], names=["bot", "opponent"])
    frame = pd.DataFrame({"meetings": 9, "chips": 1.0, "se": 1, "low": 0, "high": 2}, index)
    chips.chip_flow(frame, ax := Figure((4, 5), layout="constrained").subplots()).draw_without_rendering()
    boxes = [label.get_window_extent() for label in ax.get_xticklabels()]
    assert all(left.x1 < right.x0 for left, right in pairwise(boxes))
    assert (ax.get_yticklabels()[2].get_text(), ax.get_xticklabels()[2].get_text()) == (f"{names[2]} (3)", "3")


def test_long_names_that_differ_only_in_the_middle_stay_apart():
    labels = short_labels(["x" * 40 + middle + "y" * 40 for middle in "ab"]).values()
    assert len(set(labels)) == 2 and max(map(len, labels)) < 30


def test_one_swept_parameter_is_a_curve_in_order(ax):
    sweeps.sweep(sweep_frame(trap=[0], bluff=[0.3, 0.1]), ax, measure="difference")
    assert ax.get_xlabel() == "bluff"
    assert ax.lines[0].get_xydata() == pytest.approx(np.array([[0.1, -0.1], [0.3, 0.1]]))


def test_two_swept_parameters_are_a_heat_map(ax):
    sweeps.sweep(sweep_frame(trap=[0, 0.01, 0.02], bluff=[0.3, 0.1]), ax)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("trap", "bluff")
    assert {text.get_position(): text.get_text() for text in ax.texts}[2.5, 0.5] == "12.0%\n±2.0%"


def test_the_search_is_drawn_against_tournaments_with_a_95_percent_band(ax):
    history = pd.DataFrame({"tournaments": [100, 200], "prize": [0.2, 0.3], "se": 0.01}).rename_axis("generation")
    studies.tuning(history, ax)
    assert ax.lines[0].get_xydata().tolist() == [[100, 0.2], [200, 0.3]]
    assert ax.collections[0].get_paths()[0].vertices[:, 1].max() == pytest.approx(0.3196, abs=1e-5)


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda run: results.places(run), "run.places.*not a Run"),
        (lambda run: results.places(run.win_rates()), 'no column "share"'),
        (lambda run: play.style_map(run.styles()), "detail=True"),
        (lambda run: play.bluffs(run.bluffs(by="street")), "choose its rows"),
        (lambda run: chips.chips_won(run.chips_won(by=["level", "position"])), "choose its rows"),
        (lambda run: chips.chips_won(run.chips_won(min_players=9)), "nothing to draw"),
        (lambda run: play.played_hands(run.played_hands()), "name the one to draw"),
        (lambda run: play.played_hands(run.played_hands(), bot="adda"), 'did you mean "ada"'),
        (lambda run: sweeps.sweep(sweep_frame(a=[0, 1], b=[0, 1], c=[0, 1])), "one or two parameters"),
    ],
)
def test_the_wrong_frame_is_refused_with_the_way_out(run, draw, cause):
    with pytest.raises(hl.InputError, match=cause):
        draw(run)
