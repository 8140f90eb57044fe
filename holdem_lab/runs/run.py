"""`Run`: the results of a simulation, a stored run, or imported hands."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

import pandas as pd

from holdem_lab.bots.guests.faults import fault_lines
from holdem_lab.game.rules import Rules
from holdem_lab.runs.statistics import Statistics
from holdem_lab.support.files import PathLike
from holdem_lab.support.text import NO_TYPESETTING, counted

if TYPE_CHECKING:
    from holdem_lab.runs.replay import Replay
    from holdem_lab.studies.situations.situation import Situation


class Run(Statistics):
    """Tournaments and what was logged of them. `simulate`, `load` and `read_hands` make one."""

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
        """For imported hands: each hand that the rules pay otherwise than its history records."""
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
        """A row for each decision. It needs `log="actions"`. If any choice had a note, there is a column `note`."""
        actions, place = self._frame("actions"), ["tournament", "hand", "step"]
        if not self._source.is_imported and (choices := self._source.frame("choices"))["note"].ne("").any():
            return actions.merge(choices.loc[choices["note"] != "", [*place, "note"]], how="left", on=place)
        return actions

    @cached_property
    def faults(self) -> pd.DataFrame:
        """What the guests did wrong: a row for each bot and kind, with its count and first example."""
        return self._source.faults()

    def decisions(self, bot: str | None = None, *, equity: bool = True) -> pd.DataFrame:
        """A row for each decision, or each of one `bot`, whatever was logged: what a model needs to imitate it.

        Beside the cards, board, position and stacks are the `action`, the nearest item of the menu as `choice`, and
        what the hand went on to win. `filter(like="mask_")` says which items were offered, and `filter(like="obs_")`
        is what `view.observation(equity)` gave, with NaN for whatever depends on cards that are not known.
        """
        from holdem_lab.runs.decisions.frame import all_decisions

        return all_decisions(self._source, bot, equity)

    def decisions_in_parts(self, bot: str | None = None, *, equity: bool = True) -> Iterator[pd.DataFrame]:
        """The rows of `decisions` for up to 2,000 whole hands at a time, so that a run of any size fits in memory."""
        from holdem_lab.runs.decisions.frame import decision_parts

        return decision_parts(self._source, bot, equity)

    def report(self, path: PathLike | None = None) -> str:
        """One self-contained HTML page of settings, tables and plots. With `path`, it is saved there too.

        For imported hands it opens with a review of the player whose cards are known.
        """
        from holdem_lab.runs.report import report

        if not self._source.is_imported:
            return report(self._source, path)
        from holdem_lab.studies.review.report import review_section

        return report(self._source, path, lambda: review_section(self))

    def replay(self, tournament: int) -> "Replay":
        """One tournament hand by hand, whatever was logged. Print it, or let a notebook show it."""
        from holdem_lab.runs.replay import replay

        return replay(self._source, tournament)

    def situation(self, tournament: int, hand: int, step: int = 0, *, rules: Rules | None = None) -> "Situation":
        """The decision that `actions` numbers so, whatever was logged, with its cards, players and history.

        Imported hands do not say what the prizes are or how the blinds go on rising, so they take `rules`.
        """
        from holdem_lab.studies.situations.recorded import recorded_scene
        from holdem_lab.studies.situations.situation import Situation

        return Situation._of(recorded_scene(self._source, tournament, hand, step, rules))

    def to_phh(self, path: PathLike, tournaments: int | Iterable[int] | None = None) -> None:
        """Writes the hands, or those of some tournaments, in the PHH format: to a .phhs or .phh file, or a folder."""
        from holdem_lab.runs.exporting import export

        export(self._source, path, tournaments)

    def _frame(self, name: str) -> pd.DataFrame:
        self._source.require(name)
        # A shallow copy, so that sorting it in place or adding columns cannot upset the run's own statistics.
        return self._source.frame(name).copy(deep=False)

    def __repr__(self) -> str:
        faults = f"; guests made {counted(count, 'fault')}" if (count := self.faults["count"].sum()) else ""
        return f"<Run: {self._source.describe()}{faults}>"

    def _repr_html_(self) -> str:
        html = f"<p><b>Run</b>: {escape(self._source.describe())}</p>"
        html += "".join(f'<p class="{NO_TYPESETTING}">{escape(line)}</p>' for line in fault_lines(self.faults))
        if self._source.score.is_match:
            caption = "Winnings with 95% intervals" + (", luck taken out" if self._source.luck else "")
            html += _html_table(caption, self.winnings(adjust=self._source.luck).loc[:, :"high"], "{:,.1f}")
        elif self._source.has("standings"):
            caption = "Win rates with 95% intervals" + (", luck taken out" if self._source.luck else "")
            html += _html_table(caption, self.win_rates(adjust=self._source.luck))
        if self._source.has("player_hands"):
            html += _html_table("Styles over all hands", self.styles())
        return html


def _html_table(caption: str, frame: pd.DataFrame, form: str = "{:.1%}") -> str:
    formats = {"entries": "{:,}".format, "hands": "{:,}".format, "af": "{:.2f}".format}
    table = frame.to_html(float_format=form.format, formatters=formats, na_rep="-", classes=NO_TYPESETTING, border=0)
    return f"<p>{caption}</p>{table}"
