"""How each bot plays, and which starting hands."""

from collections.abc import Iterable, Sequence

import pandas as pd

from holdem_lab.analysis.columns import side_by_side
from holdem_lab.analysis.estimates import estimates, pooled, ratio_sums

# Each statistic's count, and the chances that it is out of, as columns of `player_hands`.
STATISTICS = {
    "vpip": ("vpip", "preflop_chances"),
    "pfr": ("pfr", "preflop_chances"),
    "three_bet": ("three_bet", "three_bet_chances"),
    "steal": ("steal", "steal_chances"),
    "af": ("postflop_raises", "postflop_calls"),
    "cbet": ("cbet", "cbet_chances"),
    "fold_to_bet": ("postflop_folds", "bets_faced"),
    "check_raise": ("check_raise", "check_raise_chances"),
    "bluff_rate": ("bluffs", "bluff_chances"),
    "wtsd": ("showdown", "saw_flop"),
    "wsd": ("showdown_won", "showdown"),
}
COLUMNS = tuple(dict.fromkeys(column for pair in STATISTICS.values() for column in pair))
PLAYED_COLUMNS = ("starting_hand", "preflop_chances", "vpip", "pfr")


def style_details(player_hands: Iterable[pd.DataFrame], by: Sequence[str], unit: Sequence[str]) -> pd.DataFrame:
    """A row for each bot, group and statistic."""

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        ratios = {name: (part[count], part[chances]) for name, (count, chances) in STATISTICS.items()}
        return ratio_sums(part, ["bot", *by], ratios, unit)

    total = pooled(map(sums, player_hands))
    is_share = total.index.get_level_values("statistic") != "af"
    details = estimates(total, is_share).astype({"count": "int64", "chances": "int64"})
    return details.assign(low=details["low"].clip(lower=0))


def one_column_each(details: pd.DataFrame) -> pd.DataFrame:
    rows = details.index.droplevel("statistic").unique()
    values = details["value"].to_numpy().reshape(len(rows), len(STATISTICS))
    return pd.DataFrame(values, index=rows, columns=list(STATISTICS))


def played_hands(player_hands: Iterable[pd.DataFrame], by: Sequence[str], unit: Sequence[str]) -> pd.DataFrame:
    """VPIP and PFR for each bot, group and starting hand. Unknown cards and walks are left out."""

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        part = part[part["starting_hand"].notna() & (part["preflop_chances"] > 0)]
        ratios = {"played": (part["vpip"], 1), "raised": (part["pfr"], 1)}
        return ratio_sums(part, ["bot", *by, "starting_hand"], ratios, unit)

    return side_by_side(estimates(pooled(map(sums, player_hands)), is_share=True), "hands", "played", "raised")
