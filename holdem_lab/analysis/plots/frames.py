"""Checks the frame that a plot is given, and chooses and labels the bots that it shows."""

from collections.abc import Iterable, Sequence

import pandas as pd

from holdem_lab.analysis.columns import most_seen
from holdem_lab.analysis.plots.theme import bot_colours, literal
from holdem_lab.support.errors import InputError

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
        in_order = list(getattr(everyone, "categories", self.names))
        self.colours = bot_colours(in_order if len(in_order) <= MOST_BOTS else self.names)
        is_cut = everyone.nunique() > len(self.names)
        self.note = f"\nthe {len(self.names)} most seen of {everyone.nunique():,} players" if is_cut else ""

    def rows_of(self, name: str) -> pd.DataFrame:
        rows = self.frame[self.frame.index.get_level_values("bot") == name]
        return rows.droplevel("bot") if rows.index.nlevels > 1 else rows


def short_labels(names: Sequence[str]) -> dict[str, str]:
    """Each name as literal text. A long one loses its middle, and is numbered if it then reads like another."""
    half = _LONGEST_LABEL // 2
    texts = [text if len(text) <= _LONGEST_LABEL else f"{text[:half]}…{text[1 - half :]}" for text in map(str, names)]
    return {
        name: literal(text if texts.count(text) == 1 else f"{text} ({number})")
        for number, (name, text) in enumerate(zip(names, texts, strict=True), start=1)
    }
