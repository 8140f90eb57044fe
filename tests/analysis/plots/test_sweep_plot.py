import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import holdem_lab as hl
from holdem_lab.analysis.plots.theme import save_figure


@pytest.fixture(autouse=True)
def closed():
    yield
    pyplot.close("all")


def swept(score="prize", **parameters):
    """Two table sizes against two fields. The gain is largest heads-up, and the highest bluff is tied with the best."""
    grid = {"rules.seats": [2, 6], "field": ["five", "$x^$"], "bluff": [0, 0.5, 1], **parameters}
    frame = pd.MultiIndex.from_product(grid.values(), names=list(grid)).to_frame(index=False).assign(tournaments=9)
    gain = 0.1 * frame["bluff"] / frame["rules.seats"]
    share = 1 / frame["rules.seats"] + gain
    frame = frame.assign(**{score: share}, se=0.001, low=share - 0.002, high=share + 0.002, difference=gain)
    frame = frame.assign(difference_se=0.001, difference_low=gain - 0.002, difference_high=gain + 0.002)
    return frame.assign(tied_with_best=frame["bluff"] == 1)


@pytest.mark.parametrize(("measure", "scale"), [("difference", (0, 0.05)), ("prize", (-0.05, 0))])
def test_each_game_is_a_panel_on_one_scale_with_its_tied_settings_outlined(measure, scale):
    *panels, _ = hl.plots.sweep(swept(trap=[0, 1]), measure=measure).axes
    assert [ax.get_title() for ax in panels[1:3]] == [r"seats 2, field \$x^\$", "seats 6, field five"]
    assert len(panels) == 4
    for ax in panels:
        assert ax.collections[0].get_clim() == pytest.approx(scale)
        assert {tuple(np.floor(box.get_xy())) for box in ax.patches} == {(2, 0), (2, 1)}


def test_in_grey_a_better_setting_is_always_darker():
    shades = hl.plots.sweep(swept(trap=[0, 1]), measure="difference").axes[0].collections[0].get_cmap()
    greys = shades(np.linspace(0, 1, 20))[:, :3] @ [0.299, 0.587, 0.114]
    assert (np.diff(greys) < 0).all() and greys[0] - greys[-1] > 0.4


def test_on_a_curve_the_tied_settings_are_the_filled_dots():
    for ax in hl.plots.sweep(swept()).axes:
        assert ax.collections[-1].get_facecolors()[:, 0].tolist() == [1, 1, 0]


def test_with_one_setting_the_games_are_what_is_drawn():
    ax = hl.plots.sweep(swept().query("bluff == 1")).axes[0]
    assert (ax.get_xlabel(), ax.get_ylabel(), len(ax.patches)) == ("rules.seats", "field", 0)


@pytest.mark.slow
def test_a_match_is_saved_for_print_in_its_own_unit(tmp_path):
    figure = hl.plots.sweep(swept("bb_per_100", trap=[0, 1]))
    for name in ("sweep.pdf", "sweep.svg"):
        save_figure(figure, tmp_path / name)
    assert (tmp_path / "sweep.pdf").read_bytes().startswith(b"%PDF")
    text = (tmp_path / "sweep.svg").read_text(encoding="utf-8")
    assert "bb/100" in text and "prize" not in text


def test_one_axes_cannot_hold_several_games():
    with pytest.raises(hl.InputError, match="4 games"):
        hl.plots.sweep(swept(), Figure().subplots())
