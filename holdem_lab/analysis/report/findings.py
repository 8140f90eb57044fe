"""What a run shows, in sentences.

The best of many estimates looks better than it is. So each finding widens its intervals until all those that it chose
among hold together, and claims only what the widened intervals leave no doubt of.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from holdem_lab.analysis.estimates import CONFIDENCE
from holdem_lab.analysis.plots.intervals import interval_of
from holdem_lab.support.text import printable

FEWEST_UNITS = 30  # below this, an interval rests on a guess at the spread
_FEWEST_HANDS = 300  # most hands win little and a few win a stack, so their mean settles slowly
_RISK = 0.01  # of a false claim, for each finding
_MOST_NAMED = 5
_STYLES = {
    "vpip": ("The share of hands played runs", ".0%"),
    "af": ("After the flop, bets and raises for each call run", ".2f"),
}
_PLACES = {
    "position": "By position, the clearest gap is at {}",
    "depth": "By depth, the clearest gap is at {} big blinds",
}

METHOD = (
    f"The ranges in these findings are wider than those below. Each finding picks from many figures, so its ranges are "
    f"widened until all of them hold together {1 - _RISK:.0%} of the time."
)


class Findings:
    """The findings of a run with so many independent `units`, each a tournament, a session or a hand."""

    def __init__(self, units: int, unit: str) -> None:
        self._units, self._unit = units, unit
        self._fewest_meetings = _FEWEST_HANDS if unit == "hand" else FEWEST_UNITS

    def too_few(self) -> str | None:
        if self._units >= self._fewest_meetings:
            return None
        count = f"{self._units:,} {self._unit}{' is' if self._units == 1 else 's are'}"
        return f"{count} too few to tell skill from luck. Findings need at least {self._fewest_meetings}."

    def who_wins(self, prizes: pd.DataFrame, seats: int, luck: bool) -> Iterator[str]:
        ranges = self._ranges(prizes, "prize", "entries", FEWEST_UNITS).clip(0, 1)
        measure = " of the prizes" + " with card luck taken out" * luck
        yield from _ranking(ranges, ".1%", measure, 1 / seats, f"a fair share ({1 / seats:.1%})")

    def who_wins_a_match(self, winnings: pd.DataFrame, luck: bool) -> Iterator[str]:
        ranges = self._ranges(winnings, "bb_per_100", "hands", _FEWEST_HANDS)
        yield from _ranking(ranges, "+z,.1f", " bb/100" + " with luck taken out" * luck, 0, "breaking even")

    def who_gains(self, chips_won: pd.DataFrame) -> Iterator[str]:
        ranges = self._ranges(chips_won, "big_blinds", "hands", _FEWEST_HANDS)
        yield from _ranking(ranges, "+z.2f", " big blinds a hand", 0, "breaking even")

    def styles(self, details: pd.DataFrame) -> Iterator[str]:
        rows = details[details.index.get_level_values("statistic").isin(list(_STYLES))]
        ranges = self._ranges(rows, "value", "chances", _FEWEST_HANDS).clip(lower=0)
        for statistic, (opening, number_format) in _STYLES.items():
            own = ranges.xs(statistic, level="statistic")
            if _gap(own) > 0:
                yield f"{opening} {_from_lowest_to_highest(own, number_format)}."

    def where_chips_go(self, splits: Iterable[pd.DataFrame]) -> Iterator[str]:
        """`splits` are the chips won by position or by depth."""
        for split in splits:
            group = split.index.names[1]
            by_group = self._ranges(split, "big_blinds", "hands", _FEWEST_HANDS).groupby(level=group, observed=True)
            name, rows = max(by_group, key=lambda each: _gap(each[1]))
            if _gap(rows) > 0:
                results = _from_lowest_to_highest(rows.droplevel(group), "+z.2f", " big blinds a hand")
                yield f"{_PLACES[group].format(name)}, where results run {results}."

    def chip_flow(self, flow: pd.DataFrame) -> Iterator[str]:
        ranges = self._ranges(flow, "chips", "meetings", self._fewest_meetings)
        if (ranges["low"] > 0).any():
            taker, giver = pair = ranges["low"].idxmax()
            chips = _figure(ranges.loc[pair], ",.0f" if ranges.loc[pair, "low"] >= 10 else ".2f", " chips")
            route = f"from {_name(giver)} to {_name(taker)}"
            yield f"The clearest flow of chips is {route}: {chips} for each {self._unit} that both play."

    def bluffs(self, bluffs: pd.DataFrame) -> Iterator[str]:
        pure = bluffs[bluffs.index.get_level_values("kind") == "bluff"].droplevel("kind")
        ranges = self._ranges(pure, "earned", "bets", _FEWEST_HANDS)
        for is_clear, verdict in ((ranges["low"] > 0, "more"), (ranges["high"] < 0, "less")):
            if is_clear.any():
                bots = _names(ranges.index[is_clear])
                yield f"Bets with no made hand or draw earn {verdict} than giving up the pot for {bots}."

    def _ranges(self, frame: pd.DataFrame, column: str, count: str, fewest: int) -> pd.DataFrame:
        """value, and a low and high that hold for all rows at once (Bonferroni). A thin row has NaN for both."""
        interval = interval_of(frame, column)
        is_known = (frame[count] >= fewest) & (interval["high"] > interval["low"])
        freedom = np.maximum(np.minimum(frame[count], self._units) - 1, 1)
        stretch = stdtrit(freedom, 1 - _RISK / 2 / max(is_known.sum(), 1)) / stdtrit(freedom, (1 + CONFIDENCE) / 2)
        value = interval["value"]
        ends = {end: (value + (interval[end] - value) * stretch).where(is_known) for end in ("low", "high")}
        return pd.DataFrame({"value": value, **ends})


def _ranking(ranges: pd.DataFrame, number_format: str, measure: str, par: float, par_name: str) -> Iterator[str]:
    """Whether one bot is ahead of all the others, and which are clear of `par`."""
    known = ranges.dropna().sort_values("value", ascending=False, kind="stable")
    if len(ranges) == 1:
        yield "Only one bot played, so there is nobody to compare it with."
        return
    if len(known) < 2:
        yield "Too few of these players have played enough to be compared."
        return
    best, others = known.iloc[0], known.iloc[1:]
    leader, result = _name(known.index[0]), _figure(best, number_format, measure)
    scope = "" if len(known) == len(ranges) else f" of the {len(known):,} who played enough to judge"
    above, below = known.index[known["low"] > par], known.index[known["high"] < par][::-1]
    if len(rivals := others.index[others["high"] >= best["low"]]):
        yield (
            f"Nobody is clearly the best{scope}. The highest figure is {leader}'s, {result}, "
            f"but that range overlaps {'those' if len(rivals) > 1 else 'that'} of {_names(rivals)}."
        )
    else:
        yield f"The best{scope} is {leader}, clear of every other: {result}."
    sides = [
        f"Clearly {side} {par_name}: {_names(bots)}."
        for side, bots in (("above", above), ("below", below))
        if len(bots)
    ]
    yield " ".join(sides) or f"Nobody is clearly above or below {par_name}."


def _gap(ranges: pd.DataFrame) -> float:
    """The room between the ranges of the lowest and the highest estimate. It is negative where they overlap."""
    known = ranges.dropna().sort_values("value")
    return float(known["low"].iloc[-1] - known["high"].iloc[0]) if len(known) else -np.inf


def _from_lowest_to_highest(ranges: pd.DataFrame, number_format: str, measure: str = "") -> str:
    known = ranges.dropna().sort_values("value")
    lowest, highest = _figure(known.iloc[0], number_format, measure), _figure(known.iloc[-1], number_format, "")
    return f"from {lowest} for {_name(known.index[0])} to {highest} for {_name(known.index[-1])}"


def _figure(row: pd.Series, number_format: str, measure: str) -> str:
    value, low, high = (format(row[column], number_format) for column in ("value", "low", "high"))
    return f"{value}{measure} ({low} to {high})"


def _name(bot: object) -> str:
    return printable(str(bot))


def _names(bots: pd.Index) -> str:
    *first, last = [*map(_name, bots[:_MOST_NAMED]), *[f"{len(bots) - _MOST_NAMED:,} more"] * (len(bots) > _MOST_NAMED)]
    return f"{', '.join(first)} and {last}" if first else last
