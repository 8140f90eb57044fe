import io

import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

import holdem_lab as hl
from holdem_lab.support.notices import notices_as_lines

NAME = "张三"
PLOTS = {
    "rows": lambda run, ax: hl.plots.win_rates(run.win_rates(), ax),
    "legend": lambda run, ax: hl.plots.style_map(run.styles(detail=True), ax),
    "matrix": lambda run, ax: hl.plots.chip_flow(run.chip_flow(), ax),
    "title": lambda run, ax: hl.plots.hand_grid(pd.Series({"AA": 1}, name=NAME), ax),
    "replay": lambda run, ax: run.replay(0).plot(ax),
}


@pytest.fixture(scope="module")
def run():
    return hl.simulate({NAME: "ada", "李四": "dara"}, tournaments=3)


@pytest.fixture
def installed(monkeypatch):
    """The computer's fonts: none but matplotlib's usual one, until a test adds some."""
    manager = font_manager.fontManager
    usual = [font for font in manager.ttflist if font.name.startswith(("DejaVu Sans", "Last Resort"))]
    monkeypatch.setattr(manager, "ttflist", usual)
    return manager


def chinese_font(path):
    names = {ord(letter): f"uni{ord(letter):X}" for letter in "张三李四"}
    glyphs, builder = [".notdef", *names.values()], FontBuilder(1000)
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in glyphs})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Noto Sans Test", "styleName": "Regular"})
    builder.setupOS2(usWeightClass=400)
    builder.setupPost()
    builder.save(path)
    return str(path)


def saved_texts(plot, run):
    figure = PLOTS[plot](run, Figure(layout="constrained").subplots())
    figure.savefig(io.BytesIO(), format="png")
    return {text.get_text().strip() for text in figure.findobj(Text)}


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("plot", PLOTS)
def test_a_name_is_set_in_an_installed_font_that_has_its_letters(run, plot, installed, tmp_path, caplog):
    installed.addfont(chinese_font(tmp_path / "hei.ttf"))
    assert NAME in saved_texts(plot, run)
    assert not caplog.records


def test_with_no_such_font_a_command_says_so_once(run, installed, capsys):
    with notices_as_lines():
        assert NAME in saved_texts("rows", run)
        run.replay(0).to_html()
    (note,) = capsys.readouterr().err.splitlines()
    assert note.startswith("Note: ") and "Noto Sans" in note
