"""Who wins."""

from collections.abc import Iterable

import pandas as pd

from holdem_lab.analysis.estimates import estimates, pooled, ratio_sums


def mean_by_bot(standings: Iterable[pd.DataFrame], column: str, adjust: bool, name: str) -> pd.DataFrame:
    """The mean `win` or `prize` of each bot's entries, under `name`, with entries, se, low and high."""

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        result = part[column] - part[f"{column}_luck"] if adjust else part[column]
        return ratio_sums(part, ["bot"], {name: (result, 1)})

    table = estimates(pooled(map(sums, standings)), is_share=not adjust).droplevel("statistic")
    table = table.rename(columns={"chances": "entries", "value": name}).astype({"entries": "int64"})
    return table[["entries", name, "se", "low", "high"]]


def win_rates(standings: Iterable[pd.DataFrame], adjust: bool) -> pd.DataFrame:
    return mean_by_bot(standings, "win", adjust, "win_rate")
