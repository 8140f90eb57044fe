"""Checks the frame that a plot is given, and chooses and labels the bots that it shows."""

from collections.abc import Iterable, Sequence

import pandas as pd
from rich.cells import cell_len

from holdem_lab.analysis.columns import most_seen
from holdem_lab.analysis.plots.theme import bot_colours, literal
from holdem_lab.support.errors import InputError, shown, suggestion
from holdem_lab.support.text import printable

MOST_BOTS = 12
INTERVALS = "95% intervals"
_LONGEST_LABEL = 22


def checked_frame(frame: object, maker: str, levels: Sequence[str], columns: Iterable[str]) -> pd.DataFrame:
    """`frame`, if it has rows, exactly these index levels (unless there are none) and at least these columns."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"this plot draws the frame from {maker}, not a {type(frame).__name__}")
    if missing := [column for column in columns if column not in frame.columns]:
        raise InputError(f'this plot draws the frame from {maker}, and this one has no column "{missing[0]}"')
    if levels and list(frame.index.names) != list(levels):
        raise InputError(
            f"this plot draws the frame from {maker}, indexed by {' and '.join(levels)}, and this one is indexed by "
            f"{' and '.join(map(str, frame.index.names))}; choose its rows with .xs() or .query()"
        )
    if frame.empty:
        raise InputError(f"there is nothing to draw: the frame from {maker} has no rows")
    if levels and frame.index.has_duplicates:
        raise InputError(f"this plot needs one row for each {' and '.join(levels)}, and this frame repeats some")
    return frame


class Cast:
    """The bots of a plot, with their rows, labels and colours. Of a crowd, only those with most `weight` are kept."""

    def __init__(self, frame: pd.DataFrame, weight: str) -> None:
        self.frame = most_seen(frame, weight, MOST_BOTS)
        everyone = frame.index.get_level_values("bot")
        self.names = list(self.frame.index.get_level_values("bot").unique())
        self.labels = short_labels(self.names)
        # The run's own order settles the colours, so that sorting or filtering a frame leaves them alone.
        self.colours = bot_colours(getattr(everyone, "categories", self.names))
        is_cut = everyone.nunique() > len(self.names)
        self.note = f"\nthe {len(self.names)} most seen of {everyone.nunique():,} players" if is_cut else ""

    def rows_of(self, name: str) -> pd.DataFrame:
        rows = self.frame[self.frame.index.get_level_values("bot") == name]
        return rows.droplevel("bot") if rows.index.nlevels > 1 else rows


def one_bot(frame: pd.DataFrame, bot: str | None) -> tuple[str, pd.DataFrame]:
    """The label and the rows of `bot`, which need not be named if it is alone in the frame."""
    bots = frame.index.get_level_values("bot")
    names = list(bots.unique())
    if bot is None and len(names) == 1:
        bot = names[0]
    if not isinstance(bot, str) or bot not in names:
        cause = "name the one to draw" if bot is None else f"{shown(bot)} is not in the frame"
        raise InputError(f"bot: {cause}; {suggestion(bot or '', names[:20])}")
    return short_labels([bot])[bot], frame[bots == bot]


def _shortened(text: str) -> str:
    if cell_len(text) <= _LONGEST_LABEL:
        return text
    half = max(2, _LONGEST_LABEL * len(text) // cell_len(text) // 2)  # a Chinese letter is as wide as two
    return f"{text[:half]}…{text[1 - half :]}"


def short_labels(names: Sequence[str]) -> dict[str, str]:
    """Each name as literal text. A long one loses its middle, and is numbered if it then reads like another."""
    texts = [_shortened(printable(str(name))) for name in names]
    return {
        name: literal(text if texts.count(text) == 1 else f"{text} ({number})")
        for number, (name, text) in enumerate(zip(names, texts, strict=True), start=1)
    }
