"""Finds a font for every letter of a user's text, so that matplotlib has no missing glyph to warn of."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cache, wraps
from typing import ParamSpec

from matplotlib import font_manager, rcParams
from matplotlib.figure import Figure
from matplotlib.text import Text

from holdem_lab.support.notices import notify

Arguments = ParamSpec("Arguments")
_REGULAR = 400  # as a weight
_browser_draws_text = ContextVar("browser_draws_text", default=False)


def drawable(text: str) -> str:
    """`text`, with an escape for each letter that no installed font has. Boxes would make all such names alike."""
    lacking = {letter for letter in _beyond_the_usual_font(text) if _family_with(letter) is None}
    if lacking:
        _say_that_a_font_is_lacking()
    return "".join(letter.encode("unicode_escape").decode() if letter in lacking else letter for letter in text)


def add_fonts(figure: Figure) -> None:
    """Gives each text the installed fonts that its letters need, behind its own."""
    for text in figure.findobj(Text):
        needed = dict.fromkeys(filter(None, map(_family_with, _beyond_the_usual_font(text.get_text()))))
        if needed:
            text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *needed])))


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
    token = _browser_draws_text.set(True)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
            yield
    finally:
        _browser_draws_text.reset(token)


def _beyond_the_usual_font(text: str) -> list[str]:
    if text.isascii() or _browser_draws_text.get():
        return []
    usual = [font_manager.findfont(font_manager.FontProperties(family=[name])) for name in rcParams["font.family"]]
    return [letter for letter in text if letter != "\n" and not any(_has(path, letter) for path in usual)]


def _has(path: str, letter: str) -> bool:
    try:
        return bool(font_manager.get_font(path).get_char_index(ord(letter)))
    except (OSError, RuntimeError):  # removed or damaged since matplotlib listed it
        return False


_fonts_in_use: list[font_manager.FontEntry] = []


@cache
def _family_with(letter: str) -> str | None:
    """A font that already serves another letter comes first, so that a name is set in one."""
    font = next((font for font in [*_fonts_in_use, *_installed_fonts()] if _has(font.fname, letter)), None)
    if font is not None and font not in _fonts_in_use:
        _fonts_in_use.append(font)
        if _oddness(font)[1]:  # matplotlib would log, for each size of text, that the family has no regular weight
            font_manager.fontManager.ttflist.append(replace(font, weight=_REGULAR))
    return None if font is None else font.name


@cache
def _installed_fonts() -> list[font_manager.FontEntry]:
    """The plainest face of each family, sans-serif ones first."""
    manager = font_manager.fontManager
    # Matplotlib lists the fonts once and keeps that list, so it misses any that were installed later.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):  # a bitmap or damaged font
            manager.addfont(path)
    families: dict[str, font_manager.FontEntry] = {}
    for font in sorted(manager.ttflist, key=lambda font: ("Sans" not in font.name, font.name, _oddness(font))):
        # These have a box for every letter, or TeX's symbols in the letters' places.
        if not font.name.replace(" ", "").lstrip(".").startswith(("LastResort", "cm")):
            families.setdefault(font.name, font)
    return list(families.values())


def _oddness(font: font_manager.FontEntry) -> tuple[bool, int]:
    return font.style != "normal", abs(int(font_manager.weight_dict.get(str(font.weight), font.weight)) - _REGULAR)


@cache
def _say_that_a_font_is_lacking() -> None:
    notify(
        r"no installed font has every letter of these names, so plots write some as codes such as \u674e; "
        "install a font for the script (Noto has them all) and start again"
    )
