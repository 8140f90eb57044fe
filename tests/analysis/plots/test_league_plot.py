from dataclasses import replace

import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import holdem_lab as hl

QUICK = {"stack": 100, "hands_per_level": 2}


@pytest.fixture(scope="module")
def league():
    played = hl.league({"$x^$": "caller", "folder": "folder", "maniac": "maniac"}, tournaments=30, rules=QUICK)
    taken = {"exploitability": [0.1, 0.2, 0.3], "exploitability_se": 0.01}
    table = played.table.assign(**taken, exploitability_low=0.05, exploitability_high=0.35)
    return replace(played, table=table, cycles=[list(table.index)])


@pytest.fixture
def ax():
    yield Figure(layout="constrained").add_subplot()
    pyplot.close("all")


def marks(ax):
    return [tuple(each.lines[0].get_xydata()[0]) for each in ax.containers]


@pytest.mark.slow
def test_one_figure_has_a_panel_for_all_that_was_measured(league, ax):
    figure = hl.plots.league(league)
    figure.canvas.draw()
    assert [each.get_title().split()[0] for each in figure.axes if each.get_title()].count("Heads-up,") == 1
    assert len(figure.subfigs) == 3 and len(hl.plots.league(league.table).subfigs) == 2


def test_the_standings_mark_both_results_and_name_the_worst_opponent(league, ax):
    hl.plots.league(league, ax)
    assert [x for x, _ in marks(ax)] == [*league.table["prize"], *league.table["worst"]]
    notes = [label.get_text().replace("\\", "") for label in ax.child_axes[0].get_yticklabels()]
    assert [note.splitlines()[0] for note in notes] == [f"worst: {name}" for name in league.table["worst_opponent"]]


def test_a_cycles_wins_are_outlined_in_the_winners_row(league, ax):
    hl.plots.league(league, ax, panel="matrix")
    assert {tuple(map(int, patch.get_xy())) for patch in ax.patches} == {(1, 0), (2, 1), (0, 2)}
    assert [label.get_text().replace("\\", "") for label in ax.get_yticklabels()] == list(league.table.index)


def test_strength_is_drawn_against_exploitability(league, ax):
    hl.plots.league(league, ax, panel="exploitability")
    assert marks(ax) == list(zip(league.table["exploitability"], league.table["prize"], strict=True))


def test_of_a_crowd_the_strongest_are_drawn(ax):
    bots = {"folder": "folder"} | {f"maniac {number}": "maniac" for number in range(12)}
    hl.plots.league(hl.league(bots, tournaments=30, rules=QUICK), ax, panel="matrix")
    assert "the first 12 of 13" in ax.get_title()
    assert "folder" not in [label.get_text() for label in ax.get_yticklabels()]


def test_what_cannot_be_drawn_is_refused_with_the_way_out(league):
    with pytest.raises(hl.InputError, match="exploit=True"):
        hl.plots.league(league.table.drop(columns="exploitability"), panel="exploitability")
    with pytest.raises(hl.InputError, match=r"from league\(\)"):
        hl.plots.league(league.matrix)
