"""`Comparison`: the result of `compare`, and how it is put into words."""

import math
from dataclasses import dataclass

import pandas as pd

# Standard errors in a difference that a 95% interval finds four times out of five.
_DETECTABLE = 1.96 + 0.84
# With fewer pairs that differ, the standard error is itself too uncertain to call a winner by.
MIN_DIVERGED = 10


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two bots' shares of the prizes on the same cards.

    `difference` is the first's less the second's, with its standard error `se` and a 95% interval from `low` to
    `high`. Each bot played `tournaments` tournaments, and in `diverged` of those pairs their results were not the same.
    """

    first: str
    second: str
    first_prize: float
    second_prize: float
    difference: float
    se: float
    low: float
    high: float
    tournaments: int
    diverged: int

    @property
    def settled(self) -> bool:
        """Whether the interval is clear of zero, on enough pairs that differ."""
        return self.diverged >= MIN_DIVERGED and (self.low > 0 or self.high < 0)

    @property
    def tournaments_needed(self) -> int | None:
        """How many tournaments each would settle a difference of this size four times in five. None if it is zero."""
        if self.difference == 0 or math.isnan(self.se):
            return None
        for_the_interval = (_DETECTABLE * self.se / self.difference) ** 2
        return math.ceil(self.tournaments * max(for_the_interval, MIN_DIVERGED / self.diverged))

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        if self.diverged == 0:
            return f"{self.first} and {self.second} had the same result in all {self.tournaments:,} tournaments."
        if self.diverged < MIN_DIVERGED:
            return (
                f"Too few to call: {self.first} and {self.second} had different results in only {self.diverged} of "
                f"{self.tournaments:,} tournaments. Play more."
            )
        if self.settled:
            better, worse = (self.first, self.second) if self.difference > 0 else (self.second, self.first)
            least, most = sorted([abs(self.low), abs(self.high)])
            return (
                f"{better} is better than {worse} by {100 * abs(self.difference):.2f} points of prize share "
                f"(95% interval {100 * least:.2f} to {100 * most:.2f})."
            )
        needed = self.tournaments_needed
        return (
            f"Too close to call: {self.first} minus {self.second} is {100 * self.difference:+.2f} points of prize "
            f"share (95% interval {100 * self.low:+.2f} to {100 * self.high:+.2f})."
            + (
                f" A difference of this size would take about {_rounded(needed):,} tournaments to settle."
                if needed
                else ""
            )
        )

    def to_frame(self) -> pd.DataFrame:
        """All of the figures as one row."""
        return pd.DataFrame([vars(self) | {"settled": self.settled, "tournaments_needed": self.tournaments_needed}])

    def __repr__(self) -> str:
        return (
            f"{self.verdict}\nPrize shares {self.first_prize:.2%} and {self.second_prize:.2%} over "
            f"{self.tournaments:,} tournaments each; {self.diverged:,} of the pairs diverged."
        )


def _rounded(count: int) -> int:
    """Up, to two figures: it is a rough guide."""
    step = 10 ** max(len(str(count)) - 2, 0)
    return -(-count // step) * step
