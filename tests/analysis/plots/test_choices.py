import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import holdem_lab as hl

SPOT = "flop, facing a bet, one opponent, under 30% equity, with a flush draw, at $10 to $20 big blinds"


@pytest.fixture
def ax():
    return Figure((8, 5), layout="constrained").subplots()


def with_intervals(column, shares, **others):
    shares = np.array(shares)
    return pd.DataFrame({**others, column: shares, "se": 0.002, "low": shares - 0.004, "high": shares + 0.005})


def leak_table(gains, holds):
    return with_intervals("gain", gains, spot=SPOT, street="flop", took="calls", better="folds", times=2.1, holds=holds)


def drawn(ax):
    """Each row's value, low and high."""
    return np.array([[line.get_xdata()[0], *bars[0].get_segments()[0][:, 0]] for line, _, bars in ax.containers], float)


def colours(ax):
    return [line.get_color() for line, *_ in ax.containers]


def test_each_choice_is_drawn_in_points_with_its_interval_and_verdict(ax):
    frame = with_intervals(
        "difference",
        [0, -0.02, 0.001, 0.03],
        action=["own choice", "fold", "call", "raise"],
        amount=[None, 0, 40, 1200],
    )
    assert hl.plots.values(frame, ax) is ax.figure
    assert [label.get_text() for label in ax.get_yticklabels()] == ["own choice", "fold", "call", "raise to 1,200"]
    assert drawn(ax)[1:] == pytest.approx(np.array([[-2, -2.4, -1.5], [0.1, -0.3, 0.6], [3, 2.6, 3.5]]))
    legend = ax.get_legend()
    meaning = {
        mark.get_color(): text.get_text().strip() for mark, text in zip(legend.get_lines(), legend.texts, strict=True)
    }
    assert [meaning[colour] for colour in colours(ax)] == ["own choice", "worse", "no clear difference", "better"]


def test_leaks_keep_their_rank_and_their_whole_phrase_and_those_that_failed_are_muted(ax):
    hl.plots.leaks(leak_table([0.012, 0.02, 0.001], [True, False, True]), ax).draw_without_rendering()
    assert ax.yaxis_inverted() and drawn(ax)[:, 0] == pytest.approx([1.2, 2, 0.1])
    label = " ".join(ax.get_yticklabels()[0].get_text().replace(r"\$", "$").split())
    assert label == f"{SPOT} calls → folds (2.1 a tournament)"
    held, failed, held_too = colours(ax)
    assert held == held_too != failed


def test_of_many_leaks_the_first_are_drawn_and_the_title_says_so(ax):
    hl.plots.leaks(leak_table([0.01] * 30, True), ax)
    assert len(ax.containers) == 12 and "the first 12 of 30" in ax.get_title()


@pytest.mark.parametrize("frame", [leak_table([], []), pd.DataFrame()])
def test_no_leaks_is_a_picture_that_says_so(ax, frame):
    hl.plots.leaks(frame, ax).draw_without_rendering()
    assert [text.get_text() for text in ax.texts] == ["No leaks were found"]


@pytest.mark.parametrize("plot", [hl.plots.values, hl.plots.leaks, hl.plots.strategy])
def test_another_frame_is_refused(plot):
    with pytest.raises(hl.InputError, match="has no column"):
        plot(pd.DataFrame({"prize": [0.2]}))
