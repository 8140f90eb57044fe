"""Adds up the costs of decisions: by street, position and depth, and by the kinds of spot in which they recur."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from holdem_lab.analysis.estimates import estimates, ratio_sums
from holdem_lab.analysis.groups import depth_bands
from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.cards.holdings import HOLDING_NAMES, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.studies.review.hands import PLACE

IN_PRIZES, IN_BIG_BLINDS = "prize share", "bb/100"
EVERYTHING = ("all", "all")
_SHORT = 20  # big blinds
_FEWEST_TIMES, _MOST_EXAMPLES, _RISK = 3, 3, 0.05
_HABIT_COLUMNS = {"spot": str, "habit": str, "times": int, "expected": float, "examples": str, "example": int}
_FACING = {"limpers": "after a limp", "all-in": "facing an all-in"}


class Ledger:
    """Costs are for a tournament, or for 100 hands; and those are the independent units."""

    def __init__(self, hands: pd.DataFrame, decisions: pd.DataFrame, is_in_prizes: bool, is_imported: bool) -> None:
        self._decisions, self._key = decisions, PLACE[:1] if is_in_prizes else PLACE
        entry = ["tournament"] if is_imported else ["tournament", "seat"]  # a person may be moved to another seat
        played = hands.drop_duplicates(entry).assign(played=1.0) if is_in_prizes else hands.assign(played=0.01)
        self._rows = pd.concat([decisions[[*PLACE, "cost"]], played[[*PLACE, "played"]]]).fillna(0).assign(all=0)
        self.unit = IN_PRIZES if is_in_prizes else IN_BIG_BLINDS

    def summary(self) -> pd.DataFrame:
        """The groups of each split add up to the whole."""
        decisions = self._decisions.assign(depth=depth_bands(self._decisions["depth"]))
        groups = {EVERYTHING: decisions.index}
        for by in ("street", "position", "depth"):
            groups |= {(by, str(name)): rows.index for name, rows in decisions.groupby(by, observed=True)}
        return self._costs(groups).set_axis(pd.MultiIndex.from_tuples(groups, names=["by", "group"]))

    def habits(self) -> pd.DataFrame:
        """Spots are told apart only by what was known before the choice, so in each the reference's own mean is 0.

        One `holds` if its cost is beyond what chance would give in any of the spots that were looked at.
        """
        known = self._decisions[self._decisions["caution"] == ""]
        usual = known[list(CHOICE_KINDS)].idxmax(axis=1)
        words = [_spot_words(row, kind) for row, kind in zip(known.itertuples(), usual, strict=True)]
        spots = {spot: rows for spot, rows in known.groupby(np.array(words, str)) if len(rows) >= _FEWEST_TIMES}
        found, groups, clear = [], {}, ndtri(1 - _RISK / max(len(spots), 1))
        for spot, rows in spots.items():
            by_hand, kind = rows.groupby(PLACE)["cost"].sum(), rows.groupby("kind")["cost"].sum().idxmax()
            made = rows[rows["kind"] == kind]
            if by_hand.sum() > 0 and (made["cost"] > 0).sum() >= _FEWEST_TIMES:
                examples = ", ".join(list(dict.fromkeys(map(_cards_words, made.itertuples())))[:_MOST_EXAMPLES])
                habit, holds = _kind_words(kind, made.iloc[0]), by_hand.sum() > clear * np.linalg.norm(by_hand)
                found.append((spot, habit, len(made), rows[kind].sum(), examples, made.index[0], holds))
                groups[spot] = rows.index
        table = pd.DataFrame(found, columns=[*_HABIT_COLUMNS, "holds"]).astype(_HABIT_COLUMNS | {"holds": bool})
        table = table.join(self._costs({EVERYTHING: known.index} | groups).iloc[1:].reset_index(drop=True))
        ranked = table.sort_values(["holds", "cost"], ascending=False, kind="stable")
        return ranked.set_axis(pd.RangeIndex(1, len(ranked) + 1, name="rank"))

    def _costs(self, groups: Mapping[Any, pd.Index]) -> pd.DataFrame:
        """A row for each group of decisions, which are given by their ranks."""
        rows, places = self._rows, np.arange(1, len(self._rows) + 1)  # the decisions come first, by rank
        ratios = {
            str(number): (rows["cost"] * np.isin(places, ranks), rows["played"])
            for number, ranks in enumerate(groups.values())
        }
        costs = estimates(ratio_sums(rows, ["all"], ratios, self._key))[["value", "se", "low", "high"]]
        costs.insert(0, "decisions", list(map(len, groups.values())))
        return costs.rename(columns={"value": "cost"})


def _spot_words(row: Any, usual: str) -> str:
    """Such as "preflop, facing a raise, with a hand to fold"."""
    is_preflop = row.street == "preflop"
    facing = _FACING.get(row.facing, f"facing a {row.facing}")
    words = [row.street, facing if row.facing != "nothing" else "first in" if is_preflop else "no bet yet"]
    words += [f"under {_SHORT} big blinds"] * (is_preflop and row.depth < _SHORT)
    return ", ".join([*words, f"with a hand to {_verb(usual, row)}"])


def _verb(kind: str, row: Any) -> str:
    if kind == "call":
        return "check" if not row.to_call else "limp" if row.facing in ("nothing", "limpers") else "call"
    return "bet" if kind == "raise" and row.facing == "nothing" and row.street != "preflop" else kind


def _kind_words(kind: str, row: Any) -> str:
    return _verb(kind, row) + "s"


def _cards_words(row: Any) -> str:
    if row.board:
        return f"{row.cards} on {row.board}"
    return STARTING_HANDS[STARTING_HAND_OF[HOLDING_NAMES.index(row.cards)]]
