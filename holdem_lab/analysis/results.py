"""Who wins."""

from collections.abc import Iterable

import pandas as pd

from holdem_lab.analysis.columns import side_by_side
from holdem_lab.analysis.estimates import estimates, pooled, ratio_sums


def mean_by_bot(standings: Iterable[pd.DataFrame], column: str, adjust: bool, name: str) -> pd.DataFrame:
    """The mean `win` or `prize` of each bot's entries, under `name`, with entries, se, low and high."""

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        result = part[column] - part[f"{column}_luck"] if adjust else part[column]
        return ratio_sums(part, ["bot"], {name: (result, 1)})

    return side_by_side(estimates(pooled(map(sums, standings)), is_share=not adjust), "entries", name)


def win_rates(standings: Iterable[pd.DataFrame], adjust: bool) -> pd.DataFrame:
    return mean_by_bot(standings, "win", adjust, "win_rate")


def prizes(standings: Iterable[pd.DataFrame], adjust: bool, seats: int) -> pd.DataFrame:
    """Each entry pays one seat's share of the prizes, so the return on the buy-in follows from the prize."""
    table = mean_by_bot(standings, "prize", adjust, "prize")
    return table.assign(
        roi=table["prize"] * seats - 1,
        roi_se=table["se"] * seats,
        roi_low=table["low"] * seats - 1,
        roi_high=table["high"] * seats - 1,
    )


def places(standings: Iterable[pd.DataFrame], seats: int) -> pd.DataFrame:
    """A row for each bot and place, even one that it never took."""

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        return ratio_sums(part, ["bot"], {str(place): (part["place"] == place, 1) for place in range(1, seats + 1)})

    table = estimates(pooled(map(sums, standings)), is_share=True)
    table = table.rename(index=int, level="statistic").rename_axis(["bot", "place"])
    table = table.rename(columns={"chances": "entries", "value": "share"})
    return table.astype({"count": "int64", "entries": "int64"})
