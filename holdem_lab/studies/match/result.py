"""`Match`: the result of a match, in frames and in words."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, Self

import numpy as np
import pandas as pd

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.winnings import MBB, RATE
from holdem_lab.bots.guests.faults import Tally
from holdem_lab.engine.score import WINNINGS
from holdem_lab.runs.run import Run
from holdem_lab.studies.compare import _DETECTABLE, MIN_DIVERGED, _rounded
from holdem_lab.studies.guest_faults import MayHaveFaults
from holdem_lab.support.display import Display, Section
from holdem_lab.support.text import NO_TYPESETTING, counted, printable

_ROUNDING = 1e-6  # in bb/100


@dataclass(frozen=True, repr=False, eq=False)
class Match(MayHaveFaults):
    """What each bot won. `plots.match` draws it.

    - `table`: a row for each bot, the best first: its `hands`, `bb_per_100` (with `se`, `low`, `high`), the same as
      `mbb_per_hand`, and as `plain`, with its luck left in. `settled` says whether it surely wins or surely loses, and
      `hands_needed` is the length of match that would show a rate of that size four times in five.
    - `run`: the hands, to replay, export or report. Each rotation of a session is one of its tournaments.
    """

    table: pd.DataFrame
    run: Run
    _tallies: tuple[Tally, ...] = ()

    @classmethod
    def of(cls, run: Run) -> Self:
        """The result of any run that was played with `reset_stacks`, such as one that `load` opened."""
        table, plain = run.winnings(adjust=run._source.luck), run.winnings()
        table[estimate_columns("plain")] = plain[[RATE, *ERROR_COLUMNS]]
        sessions, hands = _size_of(run)
        is_known = (table[RATE].abs() > _ROUNDING) & table["se"].notna()
        table["settled"] = is_known & (table["low"] * table["high"] > 0) & (sessions >= MIN_DIVERGED)
        times = np.maximum((_DETECTABLE * table["se"] / table[RATE]) ** 2, MIN_DIVERGED / sessions)
        table["hands_needed"] = np.ceil(hands * times.where(is_known)).clip(upper=1e18).astype("Int64")
        tallies = tuple(Tally(0, *row) for row in run.faults.itertuples(index=False, name=None))
        return cls(table.sort_values(RATE, ascending=False, kind="stable"), run, tallies)

    @property
    def unit(self) -> str:
        """That of its results: "bb/100"."""
        return WINNINGS.measure

    @property
    def hands(self) -> int:
        """How many were played, every rotation counted."""
        return _size_of(self.run)[1]

    @cached_property
    def positions(self) -> pd.DataFrame:
        """The rates of `table`, by bot and position."""
        return self.run.winnings(adjust=self.run._source.luck, by="position")

    @cached_property
    def curve(self) -> pd.DataFrame:
        """By bot and its `hands` so far, at up to 500 points: big blinds `won`, and with luck taken out, `adjusted`."""
        return self.run._curve()

    @property
    def settled(self) -> bool:
        """Whether every bot surely wins or surely loses."""
        return bool(self.table["settled"].all())

    @property
    def hands_needed(self) -> int | None:
        """The length of match that would settle every bot's result. None if one is exactly zero, or has no error."""
        needed = self.table["hands_needed"]
        return None if needed.isna().any() else int(needed.max())

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        return self._finding() + self._fault_caveat()

    def _finding(self) -> str:
        table, (sessions, hands) = self.table, _size_of(self.run)
        if len(table) == 1:
            return f"{table.index[0]} played only itself, so it won nothing."
        if sessions < MIN_DIVERGED:
            return (
                f"Too few to call: {counted(sessions, 'session')}, where an interval needs {MIN_DIVERGED}. Play "
                f"{hands // sessions * MIN_DIVERGED:,} hands, or shorten the sessions with max_hands."
            )
        if (table[[RATE, "se"]].abs() <= _ROUNDING).all(axis=None):
            return "The bots came out exactly level in every session."
        wait = f" That would take about {_rounded(self.hands_needed):,} hands to settle." if self.hands_needed else ""
        if len(table) == 2 == self.run._seats():
            (best, other), rate = table.index, _with_interval(table.iloc[0], " bb/100", "95% interval ")
            if self.settled:
                return f"{best} beats {other}: {rate}, or {table[MBB].iloc[0]:+,.0f} mbb/hand."
            return f"Too close to call: {best} has {rate} against {other}.{wait}"
        sides = np.where(table["settled"], np.where(table[RATE] > 0, "Winning", "Losing"), "Too close to call")
        named = {side: ", ".join(table.index[sides == side]) for side in ("Winning", "Losing", "Too close to call")}
        return " ".join(f"{side}: {bots}." for side, bots in named.items() if bots) + ("" if self.settled else wait)

    def _caption(self) -> str:
        source = self.run._source
        return f"{WINNINGS.title}: {source.describe()} (95% intervals{', luck taken out' * source.luck})"

    def _readable(self) -> pd.DataFrame:
        table = self.table
        columns = {
            "hands": table["hands"].map("{:,}".format),
            "bb/100": table.apply(_with_interval, axis=1),
            "mbb/hand": [_range(*row, "+z,.0f") for row in table[[MBB, f"{MBB}_low", f"{MBB}_high"]].to_numpy()],
        }
        if self.run._source.luck:
            plain = table[["plain", "plain_low", "plain_high"]].to_numpy()
            columns["bb/100 with luck left in"] = [_range(*row, "+z,.1f") for row in plain]
        return pd.DataFrame(columns).rename(index=printable)

    def _display(self, for_people: bool) -> Display:
        sections = [Section("table", self._caption(), self._readable() if for_people else self.table)]
        if self.run._source.has("player_hands"):
            positions = self.positions
            if for_people:
                cells = [
                    f"{rate:+z,.0f}" + f" ±{high - rate:,.0f}" * bool(high >= rate)
                    for rate, high in positions[[RATE, "high"]].to_numpy()
                ]
                positions = pd.Series(cells, positions.index).unstack(fill_value="-").loc[self.table.index]
            sections.append(Section("positions", "By position, in bb/100", positions))
        facts = {"verdict": self.verdict, "unit": self.unit, "hands": self.hands, "seed": self.run.seed}
        return Display(sections, facts | {"settled": self.settled, "hands_needed": self.hands_needed}, self.verdict)

    def __repr__(self) -> str:
        return f"{self._caption()}\n{self._readable().to_string(index_names=False)}\n{self.verdict}"

    def _repr_html_(self) -> str:
        table = self._readable().to_html(border=0, index_names=False)
        return f'<div class="{NO_TYPESETTING}"><p>{self._caption()}</p>{table}<p>{escape(self.verdict)}</p></div>'


def _size_of(run: Run) -> tuple[int, int]:
    """In sessions, and in hands."""
    assert run.rules is not None
    return -(-run.tournaments // run._source.rotations), run.tournaments * run.rules.max_hands


def _with_interval(row: Any, unit: str = "", opening: str = "") -> str:
    return _range(row[RATE], row["low"], row["high"], "+z,.1f", unit, opening)


def _range(value: float, low: float, high: float, form: str, unit: str = "", opening: str = "") -> str:
    return f"{value:{form}}{unit}" + ("" if np.isnan(low) else f" ({opening}{low:{form}} to {high:{form}})")
