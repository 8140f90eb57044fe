"""`Sample`: the decisions of one player that a profile can fairly be fitted to."""

from collections import deque
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.python.choices import kinds_of
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.betting import FOLD
from holdem_lab.runs.decisions.logged import hand_keys
from holdem_lab.runs.decisions.walk import MOMENT, best_known, charts_of, walk
from holdem_lab.runs.source import Source
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.errors import InputError, shown

FEWEST_HANDS, ENOUGH_HANDS, MOST_HANDS = 50, 1_000, 20_000
_KEPT_OUT_SHARE = 0.25
# Cards that are known in folded hands less than this many times as often as in others come from showdowns.
_FAIR_RATIO = 0.5


@dataclass(frozen=True, eq=False)
class Sample:
    """Decisions with known cards, in the order played."""

    moments: NDArray[np.void]
    hand: NDArray[np.intp]  # a number for each moment's hand
    charts: One

    @property
    def hands(self) -> int:
        return len(np.unique(self.hand))

    @property
    def taken(self) -> NDArray[np.intp]:
        """The kind of each choice."""
        return kinds_of(self.moments["choice"])

    def only(self, rows: NDArray[np.bool_]) -> "Sample":
        return Sample(self.moments[rows], self.hand[rows], self.charts)

    def kept_out(self, seed: int) -> NDArray[np.bool_]:
        """For each decision, whether it is in the random quarter of the hands that the search may not see."""
        hands = np.random.default_rng(seed).permutation(np.unique(self.hand))
        return np.isin(self.hand, hands[: int(_KEPT_OUT_SHARE * len(hands))])


def sample_of(source: Source, player: str) -> tuple[Sample, list[str]]:
    """With what the user should know about it. One that could only mislead is refused."""
    away = _hands_sat_out(source, player)
    moments, is_cut = _moments(source, player, away)
    everything = Sample(moments, _hand_numbers(moments), charts_of(source))
    is_known = moments["holding"] != UNKNOWN_HOLDING
    hands = pd.DataFrame({"tournament": moments["tournament"], "known": is_known, "folded": moments["choice"] == FOLD})
    hands = hands.groupby(everything.hand).max()
    is_fair = ~_is_from_showdowns(hands, hands["tournament"])
    is_fair[is_fair] = ~_is_from_showdowns(hands[is_fair], np.zeros(is_fair.sum()))  # as with a file for each hand
    sample = everything.only(is_known & is_fair[everything.hand])
    known, shown_down = int(hands["known"].sum()), int(hands["known"][~is_fair].sum())

    if sample.hands < FEWEST_HANDS:
        aside = f" ({len(away):,} in which they sat out do not count)" if len(away) else ""
        raise InputError(f"player: {_lack(source, player, len(hands), known, shown_down)}{aside}")
    cautions = []
    if len(away):
        cautions.append(f"Hands in which {player} sat out or timed out are left out ({len(away):,}).")
    if is_cut:
        cautions.append(
            f"Only the {'last' if source.is_imported else 'first'} {MOST_HANDS:,} hands of {player} are used."
        )
    if shown_down:
        cautions.append(
            f"{shown_down:,} of the hands are left out: in their tournaments the cards of {player} are known only at "
            "showdowns, which would mislead the fit."
        )
    if sample.hands < ENOUGH_HANDS:
        cautions.append(
            f"{sample.hands:,} hands are too few to pin a profile down, so the fit stays near a shipped one; "
            f"it takes {ENOUGH_HANDS:,} or more."
        )
    return sample, cautions


def _hands_sat_out(source: Source, player: str) -> NDArray[np.int64]:
    if not source.is_imported:
        return np.empty(0, dtype=np.int64)
    players = source.frame("player_hands")
    return hand_keys(players[players["sitting_out"] & (players["bot"] == player)])


def _moments(source: Source, player: str, left_out: NDArray[np.int64]) -> tuple[NDArray[np.void], bool]:
    """Of at most MOST_HANDS, and whether there were more. A person's play changes, so theirs are the last."""
    parts: deque[tuple[NDArray[np.void], int]] = deque([(np.empty(0, dtype=MOMENT), 0)])
    held = 0
    for stretch in walk(source, player):
        moments = stretch.moments[~np.isin(hand_keys(stretch.moments), left_out)]
        parts.append((moments, int(_hand_numbers(moments).max(initial=-1)) + 1))
        held += parts[-1][1]
        if not source.is_imported and held > MOST_HANDS:
            break
        while held - parts[0][1] > MOST_HANDS:
            held -= parts.popleft()[1]
    moments = np.concatenate([part for part, _ in parts], dtype=MOMENT)
    if held <= MOST_HANDS:
        return moments, False
    hand = _hand_numbers(moments)
    return moments[hand >= held - MOST_HANDS if source.is_imported else hand < MOST_HANDS], True


def _hand_numbers(moments: NDArray[np.void]) -> NDArray[np.intp]:
    return pd.factorize(hand_keys(moments))[0]


def _is_from_showdowns(hands: pd.DataFrame, groups: object) -> NDArray[np.bool_]:
    """For each hand, whether in its group the cards are known far less often when the player folded."""
    known = hands["known"].astype(float)
    folded, others = (known.where(hands["folded"] == each).groupby(groups).transform("mean") for each in (True, False))
    return np.array(folded < _FAIR_RATIO * others)


def _lack(source: Source, player: str, hands: int, known: int, shown_down: int) -> str:
    if shown_down or (hands >= FEWEST_HANDS and not known):
        cause = "known only at showdowns, which would mislead the fit" if shown_down else "never known"
        best = best_known(source)[:1]
        example = f", such as {shown(best[0])}" if best and best[0] != player else ""
        return (
            f"the cards of {shown(player)} are {cause} ({known:,} of {hands:,} hands); "
            f"fit a player whose own histories these are{example}"
        )
    return (
        f"too few hands: {shown(player)} has {known:,} with a decision and known cards, and a fit needs at least "
        f"{FEWEST_HANDS}; bring {ENOUGH_HANDS:,} or more for a good one"
    )
