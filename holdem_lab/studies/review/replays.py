"""Opens a reviewed hand, with the ranges that its grades assumed."""

from collections.abc import Iterator, Mapping

import numpy as np

from holdem_lab.bots.seated import new_thinking
from holdem_lab.cards.holdings import HOLDING_MASKS, HOLDING_NAMES, STARTING_HAND_OF
from holdem_lab.engine.scripted import ScriptedTable
from holdem_lab.game.rules import prize_shares
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.histories.records import HandRecord
from holdem_lab.runs.decisions.walk import MOMENT
from holdem_lab.runs.replay import Replay
from holdem_lab.runs.replay.ranges import grids
from holdem_lab.runs.replay.states import choice_in, walk_through
from holdem_lab.runs.source import Source
from holdem_lab.studies.review.grading import Grader
from holdem_lab.studies.review.ranges import read_along


class HandsInMemory:
    """What a review replays. Its folder holds no copy of them."""

    def __init__(self, source: Source, grader: Grader) -> None:
        self.source, self._grader = source, grader

    def with_ranges(self, whole: Replay, hand: int, cards: Mapping[int, str]) -> Replay:
        """`cards` are the player's, by the steps of that hand that were graded."""
        return whole._with("ranges", {(hand, step): each for step, each in self._grids(whole._record(hand), cards)})

    def _grids(self, record: HandRecord, cards: Mapping[int, str]) -> Iterator[tuple[int, list[tuple[int, str]]]]:
        engine, moments = ScriptedTable(), np.zeros(len(record.actions), dtype=MOMENT)
        moments["choice"], coming = list(map(choice_in, record.actions)), 0
        for made in walk_through(record, engine):
            coming += made is not None
            moments["spot"][coming : coming + 1] = engine.states["spot"]
        setup = self._grader.setup
        moments["spot"]["table"]["prizes"] = prize_shares(setup.rules)
        for step, read in enumerate(read_along(moments, self._grader.book, new_thinking(setup.charts))):
            if step in cards:
                table = moments[step]["spot"]["table"]
                is_left = HOLDING_MASKS & (HOLDING_MASKS[HOLDING_NAMES.index(cards[step])] | table["board"]) == 0
                is_rival = table["players"]["live"] & (np.arange(MAX_SEATS) != table["to_act"])
                sums = [np.bincount(STARTING_HAND_OF, each) for each in read.weights * np.outer(is_rival, is_left)]
                yield step, grids(np.array(sums), np.bincount(STARTING_HAND_OF, is_left).astype(float))
