"""Grades the decisions of whole hands: each choice is played to the end of the hand, on the same deals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.history import History
from holdem_lab.bots.seated import new_thinking
from holdem_lab.bots.solved.book import Book
from holdem_lab.cards.deck import board_text
from holdem_lab.cards.holdings import HOLDING_MASKS, HOLDING_NAMES
from holdem_lab.engine.forks.tables import SituationForks
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.engine.setup import MAX_TOURNAMENTS, Setup
from holdem_lab.engine.state import STATE
from holdem_lab.game.betting import CALL, FOLD, at_stake, max_raise_to, to_call
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, FOLD_ITEM, MIN_RAISE_ITEM
from holdem_lab.game.prices import depth
from holdem_lab.game.rules import prize_shares
from holdem_lab.game.table import POSITIONS, PREFLOP, STREETS, Table
from holdem_lab.odds.notation import Weights
from holdem_lab.reading.description import FACED, TAKEN, facing, kind_taken
from holdem_lab.studies.review.ranges import Play, read_along
from holdem_lab.studies.situations.hidden_cards import Ranges, can_be_dealt, dealt
from holdem_lab.support.compiling.kernel import One

DEEP_STACKS, RARE_SPOT, ODD_LINE = "deep stacks", "rare spot", "odd line"
KINDS = tuple(kind.replace("-", "_") for kind in TAKEN)  # the columns of the reference's chances
# By street, of a spot's levels of facts. With fewer the reference knows no position before the flop, and little of the
# earlier betting after it.
_FEWEST_LEVELS = (2, 3, 3, 3)
_DEEPEST = 400  # big blinds: far beyond the depths that a solved bot tells apart
_CHOOSING_SHARE = 0.25  # of the deals
_FIRST_OF_EACH_KIND = FOLD_ITEM, CALL_ITEM, MIN_RAISE_ITEM, ALL_IN_ITEM

Grade = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Grader:
    """One worker's task is to call it with some hands: their moments, with no cards but at those to be graded."""

    setup: Setup  # with the reference in every seat
    book: Book
    deals: int
    is_in_prizes: bool  # or else in big blinds

    def __call__(self, hands: list[NDArray[np.void]]) -> tuple[int, list[Grade]]:
        thinking = new_thinking(self.setup.charts)
        return len(hands), [grade for moments in hands for grade in self._grades(moments, thinking)]

    def _grades(self, moments: NDArray[np.void], thinking: One) -> Iterator[Grade]:
        moments = moments.copy()
        moments["spot"]["table"]["prizes"] = prize_shares(self.setup.rules)  # imported hands come with none
        for step, (play, weights, has_odd_rival) in enumerate(read_along(moments, self.book, thinking)):
            if (moment := moments[step])["holding"] != UNKNOWN_HOLDING:
                caution = _caution(moment["spot"]["table"], play, has_odd_rival)
                yield _described(moment, step, play) | self._valued(moment, step, play, weights) | {"caution": caution}

    def _valued(self, moment: np.void, step: int, play: Play, weights: Weights) -> Grade:
        """The cost goes by the reference's exact chances, and needs no choosing, so it has all the deals."""
        table, chances = moment["spot"]["table"], play.chances[moment["holding"]]
        took = int(moment["choice"])
        if TAKEN[kind_taken(table, took)] == "all-in":  # chips that nobody can match make no other choice
            took = max_raise_to(table, table["to_act"])
        choices = list(dict.fromkeys([took, *play.menu[chances > 0].tolist()]))
        shares = np.array([chances[play.menu == choice].sum() for choice in choices])
        if len(choices) == 1:
            figures = dict.fromkeys(("cost", "se", "gain", "gain_se", "big_blinds"), 0.0)
            return {"took": _words(table, took), "better": _words(table, took), **figures}

        rows = self._played(moment, step, _ranges(moment, weights), choices)
        big_blinds = rows["chips"][:, : len(choices)] / table["big_blind"]
        values = rows["score"][:, : len(choices)] if self.is_in_prizes else big_blinds
        gains, choosing = values - values[:, :1], math.ceil(_CHOOSING_SHARE * self.deals)
        best = gains[:choosing].mean(axis=0).argmax()
        (cost, se), (gain, gain_se) = _mean(gains @ shares), _mean(gains[choosing:, best])
        figures = {"cost": cost, "se": se, "gain": gain, "gain_se": gain_se}
        figures["big_blinds"] = (big_blinds - big_blinds[:, :1]).mean(axis=0) @ shares
        return {"took": _words(table, took), "better": _words(table, choices[best]), **figures}

    def _played(self, moment: np.void, step: int, ranges: Ranges, choices: list[int]) -> NDArray[np.void]:
        """On deals of the decision's own, so that its grade is the same whatever else is reviewed."""
        place = [self.setup.seed, moment["tournament"], moment["hand"], step]
        first = int(np.random.default_rng(place).integers(MAX_TOURNAMENTS))
        numbers, state = range(first, first + self.deals), np.zeros(1, dtype=STATE)[0]
        state["spot"], state["in_hand"], state["level"] = moment["spot"], True, 1
        holdings = dealt(ranges, self.setup.seed, numbers)
        return SituationForks(self.setup, numbers, state, History(()), holdings, choices, plays_on=False).forked()


def _caution(table: Table, play: Play, has_odd_rival: bool) -> str:
    if depth(table, table["to_act"]) > _DEEPEST:
        return DEEP_STACKS
    return RARE_SPOT if play.levels < _FEWEST_LEVELS[table["street"]] else ODD_LINE if has_odd_rival else ""


def _ranges(moment: np.void, weights: Weights) -> Ranges:
    """Where several lines all point to the same few cards, they are widened until they can be dealt."""
    table, own = moment["spot"]["table"], HOLDING_MASKS[moment["holding"]]
    seats = np.flatnonzero(table["players"]["stack_before"][: table["seats"]]).tolist()
    ranges = {seat: weights[seat] * (HOLDING_MASKS & own == 0) for seat in seats}
    ranges[int(table["to_act"])] = np.equal(HOLDING_MASKS, own).astype(float)
    while not can_be_dealt(ranges):
        ranges = {seat: np.sqrt(each) for seat, each in ranges.items()}
    return ranges


def _mean(values: NDArray[np.float64]) -> tuple[float, float]:
    return values.mean(), values.std(ddof=1) / math.sqrt(len(values))


def _described(moment: np.void, step: int, play: Play) -> Grade:
    table = moment["spot"]["table"]
    seat, chances = table["to_act"], np.add.reduceat(play.chances[moment["holding"]], _FIRST_OF_EACH_KIND)
    return {
        "tournament": moment["tournament"],
        "hand": moment["hand"],
        "step": step,
        "street": STREETS[table["street"]],
        "position": POSITIONS[table["players"][seat]["position"]],
        "depth": depth(table, seat),
        "facing": FACED[facing(table)],
        "cards": HOLDING_NAMES[moment["holding"]],
        "board": board_text(table["board_cards"].tolist()),
        "pot": table["pot"],
        "to_call": to_call(table, seat),
        **dict(zip(KINDS, chances, strict=True)),
        "kind": KINDS[kind_taken(table, moment["choice"])],
    }


def _words(table: Table, choice: int) -> str:
    seat = table["to_act"]
    if choice <= CALL:
        return "fold" if choice == FOLD else f"call {owed:,}" if (owed := to_call(table, seat)) else "check"
    if choice >= at_stake(table, seat):
        return "all-in"
    return f"raise to {choice:,}" if table["top_bet"] or table["street"] == PREFLOP else f"bet {choice:,}"
