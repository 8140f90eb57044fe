"""Lays estimates out as the columns of a public frame."""

import pandas as pd

ERROR_COLUMNS = ("se", "low", "high")
TIED = "tied_with_best"


def is_game_axis(name: object) -> bool:
    """Whether an axis of a sweep, or its column, varies the game and not the bot."""
    return isinstance(name, str) and (name in ("field", "rules") or name.startswith("rules."))


def estimate_columns(name: str) -> list[str]:
    """The columns of an estimate that is not its frame's first."""
    return [name, *(f"{name}_{column}" for column in ERROR_COLUMNS)]


def side_by_side(details: pd.DataFrame, chances: str, first: str, *others: str) -> pd.DataFrame:
    """A row for each group of `estimates`, whose statistics share their chances.

    The columns are the chances, the first statistic with se, low and high, then each other with NAME_se and so on.
    """
    statistics = details.index.get_level_values("statistic")
    by_name = {name: details[statistics == name].droplevel("statistic") for name in (first, *others)}
    table = by_name[first][["chances"]].astype("int64").rename(columns={"chances": chances})
    for name, rows in by_name.items():
        table[name] = rows["value"]
        for column in ERROR_COLUMNS:
            table[column if name == first else f"{name}_{column}"] = rows[column]
    # Rebuilt, so that unstack() lays the groups out in their own order and not as they first came up.
    return table.set_axis(pd.MultiIndex.from_frame(table.index.to_frame())) if table.index.nlevels > 1 else table


def most_seen(frame: pd.DataFrame, column: str, limit: int) -> pd.DataFrame:
    """The rows of the `limit` bots with the largest total of `column`, in the order that they had."""
    totals = frame[column].groupby(level="bot", observed=True).sum()
    return frame[frame.index.get_level_values("bot").isin(totals.nlargest(limit).index)]
