"""`Run`: the results of a simulation, a stored run, or imported hands."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

import pandas as pd

from holdem_lab.analysis import results, styles
from holdem_lab.game.rules import Rules
from holdem_lab.game.table import MAX_CHIPS, MAX_SEATS, MIN_SEATS
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError, one_of, real_number, whole_number, yes_or_no
from holdem_lab.support.files import PathLike

if TYPE_CHECKING:
    from holdem_lab.runs.replay import Replay


class Run:
    """Tournaments and what was logged of them. `simulate`, `load` and `read_phh` make one."""

    def __init__(self, source: Source) -> None:
        self._source = source

    @property
    def bots(self) -> tuple[str, ...]:
        """The bots' names."""
        return tuple(self._source.names)

    @property
    def tournaments(self) -> int:
        """How many tournaments the run holds."""
        return len(self._source.numbers)

    @property
    def seed(self) -> int | None:
        """The seed; None for imported hands."""
        return self._source.seed

    @property
    def rules(self) -> Rules | None:
        """The rules played by; None for imported hands."""
        return self._source.rules

    @property
    def log(self) -> str:
        """How much was recorded: "standings", "hands" or "actions"."""
        return self._source.log

    @property
    def behaviour_version(self) -> int:
        """The engine's version of what a seed plays. Runs with the same one repeat exactly."""
        return self._source.behaviour_version

    @property
    def partial(self) -> bool:
        """Whether some of a stored run's tournaments are still to be played."""
        return self._source.partial

    @property
    def skipped(self) -> tuple[str, ...]:
        """For imported hands: each hand that was left out, with the cause."""
        return self._source.skipped

    @property
    def mismatches(self) -> tuple[str, ...]:
        """For imported hands: each hand whose computed stacks differ from the file's `finishing_stacks`."""
        return self._source.mismatches

    @cached_property
    def standings(self) -> pd.DataFrame:
        """A row for each seat of each tournament."""
        return self._frame("standings")

    @cached_property
    def hands(self) -> pd.DataFrame:
        """A row for each hand."""
        return self._frame("hands")

    @cached_property
    def player_hands(self) -> pd.DataFrame:
        """A row for each player dealt into each hand."""
        return self._frame("player_hands")

    @cached_property
    def actions(self) -> pd.DataFrame:
        """A row for each decision. It needs `log="actions"`."""
        return self._frame("actions")

    def win_rates(self, adjust: bool = False) -> pd.DataFrame:
        """By bot: entries, win_rate, its standard error se, and a 95% interval from low to high.

        `adjust=True` takes card luck out, for a narrower interval around the same true value. It needs `luck=True`.
        """
        return results.win_rates(self._standings_parts(adjust), adjust)

    def styles(
        self, min_players: int = 2, min_depth: float = 0, by: str | Sequence[str] | None = None, detail: bool = False
    ) -> pd.DataFrame:
        """By bot, a column for each style statistic: vpip, pfr, three_bet, steal, af, cbet and so on.

        Only hands count in which `min_players` were dealt in and the bot had `min_depth` big blinds. `by` splits the
        rows by "position", "level" or "players". `detail=True` gives a row for each statistic instead, with count,
        chances, value, se, low and high.
        """
        asked = by if isinstance(by, list | tuple) else [by]
        groups = list(dict.fromkeys(one_of("by", group, styles.GROUPINGS) for group in asked if group is not None))
        parts = self._player_hand_parts(styles.STYLE_COLUMNS, min_players, min_depth)
        details = styles.style_details(parts, groups, self._source.unit)
        return details if yes_or_no("detail", detail) else styles.one_column_each(details)

    def replay(self, tournament: int) -> "Replay":
        """One tournament hand by hand, whatever was logged. Print it, or let a notebook show it."""
        from holdem_lab.runs.replay import replay

        return replay(self._source, tournament)

    def to_phh(self, path: PathLike, tournaments: int | Iterable[int] | None = None) -> None:
        """Writes the hands, or those of some tournaments, in the PHH format: to a .phhs or .phh file, or a folder."""
        from holdem_lab.runs.phh.export import export

        export(self._source, path, tournaments)

    def _frame(self, name: str) -> pd.DataFrame:
        self._source.require(name)
        # A shallow copy, so that sorting it in place or adding columns cannot upset the run's own statistics.
        return self._source.frame(name).copy(deep=False)

    def _parts(self, name: str, columns: Sequence[str] | None = None) -> Iterator[pd.DataFrame]:
        self._source.require(name)
        return self._source.parts(name, columns)

    def _standings_parts(self, adjust: bool) -> Iterator[pd.DataFrame]:
        parts = self._parts("standings")
        if yes_or_no("adjust", adjust) and not self._source.luck:
            raise InputError("adjust: this run did not measure luck; simulate with luck=True")
        return parts

    def _player_hand_parts(self, columns: Sequence[str], min_players: int, min_depth: float) -> Iterator[pd.DataFrame]:
        min_players = whole_number("min_players", min_players, MIN_SEATS, MAX_SEATS)
        min_depth = real_number("min_depth", min_depth, 0, MAX_CHIPS)
        return (styles.deep_enough(part, min_players, min_depth) for part in self._parts("player_hands", columns))

    def __repr__(self) -> str:
        return f"<Run: {self._source.describe()}>"

    def _repr_html_(self) -> str:
        html = f"<p><b>Run</b>: {escape(self._source.describe())}</p>"
        if self._source.has("standings"):
            caption = "Win rates with 95% intervals" + (", luck taken out" if self._source.luck else "")
            html += _html_table(caption, self.win_rates(adjust=self._source.luck))
        if self._source.has("player_hands"):
            html += _html_table("Styles over all hands", self.styles())
        return html


def _html_table(caption: str, frame: pd.DataFrame) -> str:
    formats = {"entries": "{:,}".format, "af": "{:.2f}".format}
    # The classes stop a notebook from typesetting a name such as $x$ as mathematics.
    classes = "tex2jax_ignore mathjax_ignore"
    table = frame.to_html(float_format="{:.1%}".format, formatters=formats, na_rep="-", classes=classes, border=0)
    return f"<p>{caption}</p>{table}"
