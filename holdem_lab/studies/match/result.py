"""`Match`: the result of a match, in frames and in words."""

from dataclasses import dataclass, replace
from functools import cached_property
from html import escape

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.columns import ERROR_COLUMNS, estimate_columns
from holdem_lab.analysis.estimates import CONFIDENCE
from holdem_lab.analysis.winnings import MBB, MBB_IN_A_POINT, RATE
from holdem_lab.engine.score import WINNINGS
from holdem_lab.runs.run import Run
from holdem_lab.studies.arena import Means
from holdem_lab.studies.guest_faults import MayHaveFaults
from holdem_lab.studies.stopping import (
    AT_THE_LIMIT,
    BETTER,
    DETECTABLE,
    MIN_DIVERGED,
    WITHIN_MARGIN,
    Until,
    always_valid,
    roughly,
)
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
    - `stopped`: with `until`, why: "better" if every bot is settled, "within margin" if the rest are that, or "limit".
    """

    table: pd.DataFrame
    run: Run
    stopped: str | None = None

    @property
    def unit(self) -> str:
        """That of its results: "bb/100"."""
        return WINNINGS.measure

    @property
    def hands(self) -> int:
        """How many were played, every rotation counted."""
        return _size_of(self.run)[1]

    @property
    def faults(self) -> pd.DataFrame:
        """What guests did wrong in the whole match, before any resuming too."""
        return self.run.faults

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
        return len(self.table) == len(self.run.bots) and bool(self.table["settled"].all())

    @property
    def hands_needed(self) -> int | None:
        """The length of match that would settle every bot's result. None if one is exactly zero, or has no error."""
        needed = self.table["hands_needed"].reindex(self.run.bots)
        return None if needed.isna().any() else int(needed.max())

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        return self._finding() + self._fault_caveat()

    def _finding(self) -> str:
        table, (sessions, hands) = self.table, _size_of(self.run)
        if len(self.run.bots) == 1:
            return f"{table.index[0]} played only itself, so it won nothing."
        if sessions < MIN_DIVERGED:
            return (
                f"Too few to call: {counted(sessions, 'session')}, where an interval needs {MIN_DIVERGED}. Play "
                f"{hands // sessions * MIN_DIVERGED:,} hands, or shorten the sessions with max_hands."
            )
        seldom = [bot for bot, own in _sessions_by_bot(self.run).items() if own < MIN_DIVERGED]
        if not seldom and (table[[RATE, "se"]].abs() <= _ROUNDING).all(axis=None):
            return "The bots came out exactly level in every session."
        close = "Level to within the margin" if self.stopped == WITHIN_MARGIN else "Too close to call"
        needed = None if self.stopped == WITHIN_MARGIN else self.hands_needed
        wait = f" A match of about {roughly(needed):,} hands would settle that." if needed and needed > hands else ""
        if not seldom and _is_heads_up(self.run):
            (best, other), (value, low, high) = table.index, table[[RATE, "low", "high"]].iloc[0]
            rate = f"{value:+z,.1f} bb/100 (95% interval {low:+z,.1f} to {high:+z,.1f})"
            if self.settled:
                return f"{best} beats {other}: {rate}, or {table[MBB].iloc[0]:+,.0f} mbb/hand."
            return f"{close}: {best} has {rate} against {other}.{wait}"
        sides = np.where(table["settled"], np.where(table[RATE] > 0, "Winning", "Losing"), close)
        named = {
            side: table.index[sides == side].difference(seldom, sort=False) for side in ("Winning", "Losing", close)
        }
        named[f"Seated in under {MIN_DIVERGED} sessions, too few to call"] = pd.Index(seldom)
        listed = " ".join(f"{side}: {', '.join(bots)}." for side, bots in named.items() if len(bots))
        return listed + ("" if self.settled else wait)

    def _caption(self) -> str:
        source = self.run._source
        notes = ["95% intervals" + " that hold at every look" * bool(self.stopped), *["luck taken out"] * source.luck]
        return f"{WINNINGS.title}: {source.describe()} ({', '.join(notes)})"

    def _readable(self) -> pd.DataFrame:
        table = self.table
        columns = {
            "hands": table["hands"].map("{:,}".format),
            "bb/100": _with_intervals(table, RATE),
            "mbb/hand": _with_intervals(table, MBB, "+z,.0f"),
        }
        if self.run._source.luck:
            columns["bb/100 with luck left in"] = _with_intervals(table, "plain")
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
        facts |= {"settled": self.settled, "hands_needed": self.hands_needed, "stopped": self.stopped}
        return Display(sections, facts, self.verdict)

    def __repr__(self) -> str:
        return f"{self._caption()}\n{self._readable().to_string(index_names=False)}\n{self.verdict}"

    def _repr_html_(self) -> str:
        table = self._readable().to_html(border=0, index_names=False)
        return f'<div class="{NO_TYPESETTING}"><p>{self._caption()}</p>{table}<p>{escape(self.verdict)}</p></div>'


def match_of(run: Run, until: Until | None = None) -> Match:
    table, plain, by_bot = run.winnings(adjust=run._source.luck), run.winnings(), _sessions_by_bot(run)
    sessions, stopped = by_bot[table.index], None
    if until:
        plain[["low", "high"]] = _ends_for_any_look(run, plain, sessions)
        table[["low", "high"]] = ends = _ends_for_any_look(run, table, sessions)
        table[[f"{MBB}_low", f"{MBB}_high"]] = MBB_IN_A_POINT * ends
        outcomes = {until.outcome(*each) for each in ends} if by_bot.min() >= MIN_DIVERGED else {None}
        stopped = AT_THE_LIMIT if None in outcomes else WITHIN_MARGIN if WITHIN_MARGIN in outcomes else BETTER
    table[estimate_columns("plain")] = plain[[RATE, *ERROR_COLUMNS]]
    is_known = (table[RATE].abs() > _ROUNDING) & table["se"].notna()
    table["settled"] = is_known & (table["low"] * table["high"] > 0) & (sessions >= MIN_DIVERGED)
    times = np.maximum((DETECTABLE * table["se"] / table[RATE]) ** 2, MIN_DIVERGED / sessions)
    table["hands_needed"] = np.ceil(_size_of(run)[1] * times.where(is_known)).clip(upper=1e18).astype("Int64")
    return Match(table.sort_values(RATE, ascending=False, kind="stable"), run, stopped)


def _ends_for_any_look(run: Run, table: pd.DataFrame, sessions: pd.Series) -> NDArray[np.float64]:
    """They hold for all the bots at once. Two bots' results mirror each other, so they count as one."""
    source, ends = run._source, np.empty((len(table), 2))
    score = replace(source.score, widest_gap=source.score.widest_gap / source.rotations)  # a session is their mean
    risk = (1 - CONFIDENCE) / (1 if _is_heads_up(run) else len(run.bots))
    for count in set(sessions):
        rates, se = table.loc[sessions == count, [RATE, "se"]].to_numpy().T
        means = Means(count, count * rates, count * (rates**2 + (count - 1) * se**2))
        ends[sessions == count] = always_valid(means, score, risk)[["low", "high"]]
    return ends


def _is_heads_up(run: Run) -> bool:
    return len(run.bots) == 2 == run._seats()


def _sessions_by_bot(run: Run) -> pd.Series:
    """With more bots than seats, each sits out some, and may not have played at all."""
    counts = (part.groupby("bot", observed=False)["tournament"].nunique() for part in run._won(by_hand=False))
    return pd.concat(counts, axis=1).sum(axis=1)


def _size_of(run: Run) -> tuple[int, int]:
    """In sessions, and in hands."""
    assert run.rules is not None
    return -(-run.tournaments // run._source.rotations), run.tournaments * run.rules.max_hands


def _with_intervals(table: pd.DataFrame, column: str, form: str = "+z,.1f") -> list[str]:
    prefix = "" if column == RATE else f"{column}_"
    return [
        f"{value:{form}}" + ("" if np.isnan(low) else f" ({low:{form}} to {high:{form}})")
        for value, low, high in table[[column, f"{prefix}low", f"{prefix}high"]].to_numpy()
    ]
