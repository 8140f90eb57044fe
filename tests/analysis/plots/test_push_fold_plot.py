import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import holdem_lab as hl


@pytest.fixture(scope="module")
def solved():
    yield hl.push_fold_icm([10, 20, 30], (50, 30, 20), exploitability=0.002)
    pyplot.close("all")


@pytest.mark.slow
def test_the_sheet_has_each_push_and_then_the_calls_of_it(solved):
    figure = hl.plots.push_fold(solved)
    figure.draw_without_rendering()
    titles = [ax.get_title().rpartition(" ")[0].removesuffix(" with") for ax in figure.axes]
    assert titles == ["BTN pushes", "SB calls BTN", "BB calls BTN", "BB calls BTN, SB", "SB pushes", "BB calls SB"]


def test_a_grid_is_filled_by_the_shares_and_numbered_by_the_gains(solved):
    ax, hands = Figure().add_subplot(), solved.hands("BB", "SB")
    assert hl.plots.push_fold(solved, ax, position="BB", after="SB") is ax.figure
    (calls,) = (each for each in ax.collections if each.get_label() == "call")
    assert [path.get_extents().height for path in calls.get_paths()] == pytest.approx(
        hands["share"][hands["share"] > 0].tolist()
    )
    texts = [each.get_text() for each in ax.texts]
    assert texts[::2] == list(hands.index)
    assert list(map(float, texts[1::2])) == pytest.approx(100 * hands["gain"].to_numpy(), abs=0.0051)


def test_a_rare_line_is_marked_and_shows_no_gains():
    solved = hl.push_fold_icm([25] * 4, (50, 30, 20), exploitability=0.01)
    ax = Figure().add_subplot()
    hl.plots.push_fold(solved, ax, after="CO, BTN, SB")
    assert "too rare" in " ".join(ax.get_title().split())
    assert len(ax.texts) == 169


def test_what_cannot_be_drawn_is_refused(solved):
    for arguments, cause in (
        ((solved, Figure().add_subplot()), "ax: holds one grid, but there are 6"),
        ((solved.summary,), "must be what push_fold_icm"),
        ((hl.push_fold_icm([5, 0.2]),), "no range to draw"),
    ):
        with pytest.raises(hl.InputError, match=cause):
            hl.plots.push_fold(*arguments)
