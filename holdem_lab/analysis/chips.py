"""Where chips are won, and from whom."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd

from holdem_lab.analysis.columns import side_by_side
from holdem_lab.analysis.estimates import estimates, pooled, ratio_sums
from holdem_lab.analysis.parts import HAND_KEY, in_step, rows_of

WON_COLUMNS = ("stack_after", "starting_hand")
FLOW_COLUMNS = (*HAND_KEY, "bot", "stack_before", "stack_after", "ante", "won")
FLOW_HAND_COLUMNS = (*HAND_KEY, "dead_antes")


def in_big_blinds(chips: pd.Series, big_blind: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The ratio that averages `chips` in big blinds. An imported hand that was played for antes alone has none."""
    has_blind = big_blind > 0
    return (chips / big_blind).where(has_blind, 0), has_blind


def chips_won(player_hands: Iterable[pd.DataFrame], by: Sequence[str], unit: Sequence[str]) -> pd.DataFrame:
    """The mean gain in a hand, for each bot and group. Unknown cards belong to no starting hand."""

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        part = part.dropna(subset=by) if "starting_hand" in by else part
        gain = part["stack_after"] - part["stack_before"]
        ratios = {"chips": (gain, 1), "big_blinds": in_big_blinds(gain, part["big_blind"])}
        return ratio_sums(part, ["bot", *by], ratios, unit)

    return side_by_side(estimates(pooled(map(sums, player_hands))), "hands", "chips", "big_blinds")


def chip_flow(player_hands: Iterable[pd.DataFrame], hands: Iterable[pd.DataFrame], unit: Sequence[str]) -> pd.DataFrame:
    """What each bot takes from each other, less what it gives, for each unit in which they meet."""

    def sums(players: pd.DataFrame, dealt: pd.DataFrame) -> pd.DataFrame:
        seated = players[[*unit, "bot"]].drop_duplicates()
        pieces = [seated.merge(seated.rename(columns={"bot": "opponent"}), on=list(unit)).assign(chips=0.0, met=1)]
        for taken in _takings(players, dealt):
            taken = taken.groupby([*unit, "bot", "opponent"], observed=True)["chips"].sum().reset_index().assign(met=0)
            pieces += [taken, taken.assign(bot=taken["opponent"], opponent=taken["bot"], chips=-taken["chips"])]
        pairs = pd.concat(pieces)
        pairs = pairs[pairs["bot"] != pairs["opponent"]]
        return ratio_sums(pairs, ["bot", "opponent"], {"chips": (pairs["chips"], pairs["met"])}, unit)

    total = pooled(sums(*frames) for frames in in_step(player_hands, hands))
    return side_by_side(estimates(total), "meetings", "chips")


def _takings(players: pd.DataFrame, hands: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """The chips that each hand's first winner (`bot`) took from each player (`opponent`), then its second, and so on.

    Winners collect in order of what they paid, each evenly from the chips left that they matched. That follows side
    pots and split pots to within an odd chip.
    """
    hand, won = rows_of(hands, players), players["won"].to_numpy(float)
    left = players["stack_before"].to_numpy(float) - players["stack_after"].to_numpy(float) + won
    paid = left - players["ante"].to_numpy() * hands["dead_antes"].to_numpy()[hand]

    winners = np.flatnonzero(won > 0)
    winners = winners[np.lexsort((paid[winners], hand[winners]))]
    while len(winners):
        is_next = np.diff(hand[winners], prepend=-1) != 0
        winner_of_hand = np.full(len(hands), -1)
        winner_of_hand[hand[winners[is_next]]] = winners[is_next]
        winners = winners[~is_next]

        payer = np.flatnonzero(winner_of_hand[hand] >= 0)
        winner = winner_of_hand[hand[payer]]
        # The last winner takes all that is left, even from a player who paid more and then folded.
        out_of_reach = np.maximum(paid[payer] - paid[winner], 0) * np.isin(hand[payer], hand[winners])
        matched = left[payer] - out_of_reach
        chips = won[winner] * matched / np.bincount(hand[payer], matched)[hand[payer]]
        left[payer] -= chips
        taken = players.iloc[payer][[*HAND_KEY, "bot"]].rename(columns={"bot": "opponent"})
        yield taken.assign(bot=players["bot"].array[winner], chips=chips)
