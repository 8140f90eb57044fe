"""A run that is only described. Any of its tournaments can be played without those before it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from holdem_lab.bots.guests.policy import guests_among
from holdem_lab.engine.frames import frames_of
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.dispatch import batches_of, play_columns
from holdem_lab.runs.source import Source, blank_side_frames


class PlayedOnDemand(Source):
    numbers: range

    def __init__(self, setup: Setup, numbers: range) -> None:
        if guests_among(setup.bots):  # which might not choose the same if it were played again for its actions
            setup = replace(setup, log="actions")
        self.names, self.log, self.rules, self.seed = setup.names, setup.log, setup.rules, setup.seed
        self.numbers, self._setup = numbers, setup
        self._kept: dict[range, dict[str, pd.DataFrame]] = {}

    def frame(self, name: str) -> pd.DataFrame:
        return self._played(self.numbers)[name]

    def parts(self, name: str, columns: Sequence[str] | None = None) -> Iterator[pd.DataFrame]:
        for batch in batches_of(self.numbers, [self._setup]):
            part = self._played(batch)[name]
            yield part if columns is None else part[list(columns)]

    def tournament(self, name: str, number: int) -> pd.DataFrame:
        return self._played(range(number, number + 1))[name]

    def playable_setup(self) -> Setup:
        return self._setup

    def _played(self, numbers: range) -> dict[str, pd.DataFrame]:
        """The last two are kept, so that the frames of a guest that does not repeat itself fit together."""
        if numbers not in self._kept:
            frames = blank_side_frames(self.names) | frames_of([play_columns(self._setup, numbers)], self.names)
            self._kept = dict(list(self._kept.items())[-1:]) | {numbers: frames}
        return self._kept[numbers]
