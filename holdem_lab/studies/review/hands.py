"""Chooses the hands of a player that can be reviewed, and strips them of the cards that the player could not see."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.groups import FAIR_SHARE
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.runs.decisions.logged import hand_keys
from holdem_lab.runs.decisions.walk import best_known, walk
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError, shown

PLACE = ["tournament", "hand"]


class Chosen(NamedTuple):
    hands: pd.DataFrame  # the tournament, hand and seat of each, in order
    cautions: list[str]


def chosen_hands(source: Source, player: str, most: int) -> Chosen:
    chosen = _imported(source, player, most) if source.is_imported else _played(source, player, most)
    if chosen.hands.empty:
        raise InputError(f"player: {shown(player)} has played no hand in this run, so there is nothing to review")
    return chosen


def _imported(source: Source, player: str, most: int) -> Chosen:
    """A person's play changes, so theirs are the last."""
    own, cautions = source.frame("player_hands").query("bot == @player"), []
    if own["cards"].isna().all():
        best = ", ".join(best_known(source)[:3])
        way_out = f"those with most known cards are {best}" if best else "bring histories that give them"
        raise InputError(f"player: the cards of {shown(player)} are never known; {way_out}")
    if away := own["sitting_out"].sum():
        cautions.append(f"Hands in which {player} sat out or timed out are left out ({away:,}).")
    present = own[~own["sitting_out"]]
    known = present[present["cards"].notna()]
    if len(known) < FAIR_SHARE * len(present):
        cautions.append(
            f"The cards of {player} are known in only {len(known):,} of {len(present):,} hands. Each grade stands, but "
            "hands that were shown are no fair sample, so the sums are not."
        )
    if len(known) > most:
        cautions.append(_cut(f"last {most:,}", len(known)))
    return Chosen(known[[*PLACE, "seat"]].tail(most), cautions)


def _played(source: Source, player: str, most: int) -> Chosen:
    """A sit-and-go's costs are added up by tournament, so none of those is cut short."""
    parts = source.parts("standings", ["tournament", "seat", "bot", "hands_played"])
    entries = pd.concat([part[part["bot"] == player] for part in parts], ignore_index=True)
    before = entries["hands_played"].cumsum() - entries["hands_played"]
    kept = entries[entries["tournament"].isin(entries.loc[before < most, "tournament"])]
    hands = kept.loc[kept.index.repeat(kept["hands_played"]), ["tournament", "seat"]]
    hands = hands.assign(hand=hands.groupby(level=0).cumcount()).sort_values([*PLACE, "seat"])
    if source.score.is_match and len(hands) > most:
        hands = hands[hand_keys(hands) <= hand_keys(hands)[most - 1]]
    everything = entries["hands_played"].sum()
    return Chosen(hands, [_cut(f"first {len(hands):,}", everything)] * int(len(hands) < everything))


def _cut(which: str, everything: int) -> str:
    return f"Only the {which} of {everything:,} hands are reviewed; hands= (--hands) of review sets another limit."


def seen_hands(source: Source, hands: pd.DataFrame) -> Iterator[NDArray[np.void]]:
    """Each one's moments up to the player's last decision, so none for a walk. Only the player's have a holding."""
    wanted, keys = pd.MultiIndex.from_frame(hands[[*PLACE, "seat"]]), np.unique(hand_keys(hands))
    for logged, moments in walk(source):
        is_own = pd.MultiIndex.from_frame(logged.actions[[*PLACE, "seat"]]).isin(wanted)
        moments["holding"][~is_own] = UNKNOWN_HOLDING
        here, places = np.intersect1d(keys, hand_keys(logged.hands)), hand_keys(moments)
        for start, stop in zip(places.searchsorted(here), places.searchsorted(here, side="right"), strict=True):
            yield moments[start : start + np.flatnonzero(is_own[start:stop]).max(initial=-1) + 1]
