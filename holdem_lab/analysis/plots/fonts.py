"""Names the fonts that matplotlib falls back on, for a user's text in a script that its own font lacks."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec

from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from holdem_lab.support.notices import MISSING_LETTER

Arguments = ParamSpec("Arguments")
# How the names of the usual ones start, on Linux, Windows and macOS.
_FALLBACKS = (
    *("Noto Sans", "Source Han Sans", "WenQuanYi", "Droid Sans Fallback"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "Segoe UI"),
    *("Arial Unicode", "PingFang", "Hiragino Sans", "Apple SD Gothic"),
)
_OTHER_SCRIPT = re.compile(r"[^\0-\u052f\u2000-\u22ff]")  # than Latin, Greek, Cyrillic, punctuation and signs
_REGULAR = 400  # matplotlib complains of each family that lacks this weight


def add_fonts(figure: Figure) -> None:
    for text in figure.findobj(Text):
        if _OTHER_SCRIPT.search(text.get_text()):
            fonts = (font for font in fontManager.ttflist if font.name.startswith(_FALLBACKS))
            families = sorted({font.name for font in fonts if font.weight == _REGULAR})
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *families])))


def in_any_script(plot: Callable[Arguments, Figure]) -> Callable[Arguments, Figure]:
    """Decorates a plot that may show a user's text."""

    @wraps(plot)
    def drawn(*arguments: Arguments.args, **options: Arguments.kwargs) -> Figure:
        figure = plot(*arguments, **options)
        add_fonts(figure)
        return figure

    return drawn


@contextmanager
def text_left_to_the_browser() -> Iterator[None]:
    """For an SVG that keeps its text as text, where the reader's fonts count and this computer's do not."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING_LETTER)
        yield
