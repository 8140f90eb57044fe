"""Tells the user something that is not an error, such as a guess that was made for them."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from holdem_lab.support.text import printable

_NOT_THE_USERS = ("holdem_lab", "contextlib", "pydantic")
MISSING_LETTER = "Glyph .* missing from|Matplotlib currently does not support"  # as matplotlib warns of each
_NO_FONT = "a plot shows boxes for letters that its fonts lack; install a Noto Sans font for the script"


class Notice(UserWarning):
    """The work went on, but there is something to know about it."""


def notify(message: str) -> None:
    """Warns from the user's own line that called the package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _NOT_THE_USERS:
        level, frame = level + 1, frame.f_back
    warnings.warn(printable(message), Notice, stacklevel=level)


@contextmanager
def notices_as_lines() -> Iterator[None]:
    """Prints each notice once, as a plain line on standard error. Other warnings keep their usual form."""
    show_warning, told = warnings.showwarning, set()

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if re.match(MISSING_LETTER, str(message)):
            message, category = _NO_FONT, Notice
        if not issubclass(category, Notice):
            show_warning(message, category, *where, **more)
        elif str(message) not in told:
            told.add(str(message))
            print(f"Note: {message}", file=sys.stderr)

    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show
        yield
