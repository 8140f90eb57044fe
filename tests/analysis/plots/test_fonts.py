import io
import warnings
from dataclasses import replace

import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

import holdem_lab as hl
from holdem_lab.analysis.plots import fonts
from holdem_lab.support.notices import Notice

NAME, CODES = "张三", r"\u5f20\u4e09"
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
    """The files of the computer's fonts: none but matplotlib's usual one, until a test adds some."""
    files, manager = [], font_manager.fontManager
    usual = [replace(font) for font in manager.ttflist if font.name.startswith(("DejaVu Sans", "Last Resort"))]
    monkeypatch.setattr(manager, "ttflist", usual)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: files)
    monkeypatch.setattr(fonts, "_fonts_in_use", [])
    remembered = fonts._family_with, fonts._installed_fonts, fonts._say_that_a_font_is_lacking
    for function in remembered:
        function.cache_clear()
    yield files
    for function in remembered:
        function.cache_clear()


def chinese_font(path):
    """Of medium weight alone, as some common ones are."""
    names = {ord(letter): f"uni{ord(letter):X}" for letter in "张三李四"}
    glyphs, builder = [".notdef", *names.values()], FontBuilder(1000)
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(names)
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in glyphs})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Test Hei", "styleName": "Medium"})
    builder.setupOS2(usWeightClass=500)
    builder.setupPost()
    builder.save(path)
    return str(path)


def saved_texts(plot, run):
    figure = PLOTS[plot](run, Figure(layout="constrained").subplots())
    figure.savefig(io.BytesIO(), format="png")
    return {text.get_text().strip() for text in figure.findobj(Text)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("plot", PLOTS)
def test_a_name_is_set_in_an_installed_font_that_has_its_letters(run, plot, installed, tmp_path, caplog):
    (tmp_path / "damaged.ttf").write_text("no font")
    installed += [str(tmp_path / "damaged.ttf"), chinese_font(tmp_path / "hei.ttf")]
    assert NAME in saved_texts(plot, run)
    assert not caplog.records


def test_with_no_such_font_names_stay_apart_and_that_is_said_once(run, installed):
    with warnings.catch_warnings(record=True, action="always") as said:
        assert all(CODES in saved_texts(plot, run) for plot in PLOTS)
        run.replay(0).to_html()
    assert [each.category for each in said] == [Notice]
