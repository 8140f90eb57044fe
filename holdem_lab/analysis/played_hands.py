"""Which starting hands each bot plays."""

from collections.abc import Iterable, Sequence

import pandas as pd

from holdem_lab.analysis.columns import side_by_side
from holdem_lab.analysis.estimates import estimates, pooled, ratio_sums

COLUMNS = ("starting_hand", "preflop_chances", "vpip", "pfr")


def played_hands(player_hands: Iterable[pd.DataFrame], by: Sequence[str], unit: Sequence[str]) -> pd.DataFrame:
    """VPIP and PFR for each bot, group and starting hand. Unknown cards and walks are left out."""

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        part = part[part["starting_hand"].notna() & (part["preflop_chances"] > 0)]
        ratios = {"played": (part["vpip"], 1), "raised": (part["pfr"], 1)}
        return ratio_sums(part, ["bot", *by, "starting_hand"], ratios, unit)

    return side_by_side(estimates(pooled(map(sums, player_hands)), is_share=True), "hands", "played", "raised")
