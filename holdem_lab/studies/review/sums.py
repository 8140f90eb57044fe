"""Adds up the costs of decisions: by street, position and depth, and by the kinds of spot in which they recur."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtrc, ndtri

from holdem_lab.analysis.estimates import estimates, ratio_sums
from holdem_lab.analysis.groups import depth_bands
from holdem_lab.cards.holdings import HOLDING_NAMES, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.engine.score import PRIZE_SHARE, WINNINGS
from holdem_lab.runs.source import Source
from holdem_lab.studies.review.grading import KINDS
from holdem_lab.studies.review.hands import PLACE

EVERYTHING, WELL_JUDGED = ("all", "all"), ("caution", "without")
OTHER_SIZES = " by other sizes"
_SHORT = 20  # big blinds
_FEWEST_TIMES, _MOST_EXAMPLES = 3, 3
_RISK = 0.025  # that chance alone gives a habit by its cost, in any of the spots; and the same by its frequency
_HABIT_COLUMNS = {"spot": str, "habit": str, "times": int, "expected": float, "examples": str, "example": int}
_HABIT_COLUMNS |= {"holds": bool}
_FACING = {"limpers": "after a limp", "all-in": "facing an all-in"}


class Sums:
    """Costs are for a tournament, or for 100 hands; and those are the independent units."""

    def __init__(self, hands: pd.DataFrame, decisions: pd.DataFrame, is_in_prizes: bool, source: Source) -> None:
        self._decisions, self._key = decisions, PLACE[:1] if is_in_prizes else PLACE
        entry = ["tournament"] if source.is_imported else ["tournament", "seat"]  # a person may change seats
        played = hands.drop_duplicates(entry).assign(played=1.0) if is_in_prizes else hands.assign(played=0.01)
        self._rows = pd.concat([decisions[[*PLACE, "cost"]], played[[*PLACE, "played"]]]).fillna(0).assign(all=0)
        self._rows["tournament"] //= source.rotations  # a duplicate hand counts once, with all its rotations
        self.unit = (PRIZE_SHARE if is_in_prizes else WINNINGS).measure

    def summary(self) -> pd.DataFrame:
        """The groups of each split add up to the whole."""
        decisions = self._decisions.assign(depth=depth_bands(self._decisions["depth"]))
        decisions["caution"] = pd.Categorical.from_codes(decisions["caution"].ne("").astype(int), ["without", "with"])
        groups = {EVERYTHING: decisions.index}
        for by in ("street", "position", "depth", "caution"):
            groups |= {(by, str(name)): rows.index for name, rows in decisions.groupby(by, observed=True)}
        index = pd.MultiIndex.from_tuples(groups, names=["by", "group"])
        return self._costs(groups).set_axis(index).assign(unit=self.unit)

    def habits(self) -> pd.DataFrame:
        """Spots are told apart only by what was known before the choice, so in each the reference's own mean is 0."""
        known = self._decisions[self._decisions["caution"] == ""]
        known = known.assign(usual=_usual_kinds(known))
        words = np.array([_spot_words(row) for row in known.itertuples()], dtype=str)
        spots = {spot: rows for spot, rows in known.groupby(words) if len(rows) >= _FEWEST_TIMES}
        found = {spot: habit for spot, rows in spots.items() if (habit := _habit(rows, _RISK / len(spots)))}
        table = pd.DataFrame([(spot, *habit) for spot, habit in found.items()], columns=list(_HABIT_COLUMNS))
        costs = self._costs({EVERYTHING: known.index} | {spot: spots[spot].index for spot in found}).iloc[1:]
        table = table.astype(_HABIT_COLUMNS).join(costs.reset_index(drop=True))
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


def _habit(rows: pd.DataFrame, risk: float) -> tuple[str, int, float, str, int, bool] | None:
    """The costliest way in which the player differs in a spot, if its cost or its frequency is beyond chance."""
    by_hand, usual = rows.groupby(PLACE)["cost"].sum(), rows["usual"].iloc[0]
    made = {kind: own for kind, own in rows.groupby("kind") if len(own) > rows[kind].sum() or kind == usual == "raise"}
    if by_hand.sum() <= 0 or not made:
        return None
    kind = max(made, key=lambda kind: made[kind]["cost"].sum())
    own, is_a_size = made[kind], kind == usual == "raise"
    holds = bool(by_hand.sum() > ndtri(1 - risk) * np.linalg.norm(by_hand))
    # A solved bot often limps where a raise is worth as much, so only its cost can tell against such a raise.
    is_style = is_a_size or (kind == "raise" and verb(usual, own.iloc[0]) == "limp")
    is_frequent = bdtrc(len(own) - 1, len(rows), min(rows[kind].mean(), 1)) < risk / len(KINDS)
    if len(own) < _FEWEST_TIMES or not (holds or (is_frequent and not is_style)):
        return None
    examples = ", ".join(list(dict.fromkeys(map(_cards_words, own.itertuples())))[:_MOST_EXAMPLES])
    habit = "moves all-in" if kind == "all_in" else f"{verb(kind, own.iloc[0])}s" + OTHER_SIZES * is_a_size
    return habit, len(own), rows[kind].sum(), examples, own.index[0], holds


def _usual_kinds(decisions: pd.DataFrame) -> NDArray[np.str_]:
    """The reference's likeliest of fold, call and raise, which includes an all-in."""
    chances = decisions["fold"], decisions["call"], decisions["raise"] + decisions["all_in"]
    return np.array(KINDS)[np.argmax(chances, axis=0)]


def _spot_words(row: Any) -> str:
    """Such as "preflop, facing a raise, with a hand to fold"."""
    is_preflop = row.street == "preflop"
    facing = _FACING.get(row.facing, f"facing a {row.facing}")
    words = [row.street, facing if row.facing != "nothing" else "first in" if is_preflop else "no bet yet"]
    words += [f"under {_SHORT} big blinds"] * (is_preflop and row.depth < _SHORT)
    return ", ".join([*words, f"with a hand to {verb(row.usual, row)}"])


def verb(kind: str, row: Any) -> str:
    """A player's word for a kind of choice, at one decision."""
    if kind == "call":
        return "check" if not row.to_call else "limp" if row.facing in ("nothing", "limpers") else "call"
    return "bet" if (kind, row.facing) == ("raise", "nothing") and row.board else kind.replace("_", "-")


def _cards_words(row: Any) -> str:
    if row.board:
        return f"{row.cards} on {row.board}"
    return STARTING_HANDS[STARTING_HAND_OF[HOLDING_NAMES.index(row.cards)]]
