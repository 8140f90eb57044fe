"""Where a run's frames come from."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from holdem_lab.bots.guests.faults import Faults, Tally
from holdem_lab.engine.frames import FRAMES_LOGGED, frames_of
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.score import PRIZE_SHARE, Score, score_for
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.game.rules import Rules
from holdem_lab.support.errors import InputError
from holdem_lab.support.text import counted

_ROWS_PER_PART = 500_000


class Source(ABC):
    """A run's settings and frames, in memory or on disk. `Run` is the public face of one."""

    names: Sequence[str]
    log: str
    numbers: Sequence[int]  # of the tournaments that it holds, in order
    rules: Rules | None = None
    seed: int | None = None
    luck: bool = False
    rotations: int = 1  # in a duplicate match, so many tournaments running are one session
    partial: bool = False
    board_makes_a_hand: bool = False  # in its count of bluffs, as 0.2 and 0.3 had it
    files: tuple[Path, ...] = ()  # the hand histories that it was read from
    origin: tuple[Path, ...] = ()  # what gives just this run again: those, or its folder
    encoding: str | None = None  # that those were said to have
    skipped: tuple[str, ...] = ()
    mismatches: tuple[str, ...] = ()
    behaviour_version: int = BEHAVIOUR_VERSION
    unit: tuple[str, ...] = ("tournament",)  # the columns that mark out one independent observation

    @abstractmethod
    def frame(self, name: str) -> pd.DataFrame:
        """The whole of a logged frame."""

    @abstractmethod
    def parts(self, name: str, columns: Sequence[str] | None = None) -> Iterator[pd.DataFrame]:
        """A logged frame in one or more pieces, each of whole tournaments."""

    @abstractmethod
    def tournament(self, name: str, number: int) -> pd.DataFrame:
        """One tournament's rows of a logged frame."""

    @abstractmethod
    def playable_setup(self) -> Setup:
        """What plays this run's tournaments again. Raises `InputError`, with the reason, when nothing can."""

    @property
    def is_imported(self) -> bool:
        return self.rules is None

    @property
    def score(self) -> Score:
        return score_for(self.rules) if self.rules else PRIZE_SHARE

    def parts_of(self, name: str, numbers: Sequence[int] | None) -> Iterator[pd.DataFrame]:
        """`parts`, or one for each of the tournaments `numbers`."""
        return self.parts(name) if numbers is None else (self.tournament(name, number) for number in numbers)

    def has(self, name: str) -> bool:
        return name in FRAMES_LOGGED[self.log]

    def require(self, name: str) -> None:
        if not self.has(name):
            needed = next(log for log, frames in FRAMES_LOGGED.items() if name in frames)
            raise InputError(f'{name} were not logged, as this run has log="{self.log}"; simulate with log="{needed}"')

    def capped(self) -> int:
        """How many tournaments reached the limit on hands."""
        parts = () if self.score.is_match else self.parts("standings", ["tournament", "capped"])
        return sum(part.loc[part["capped"], "tournament"].nunique() for part in parts)

    def faults(self) -> pd.DataFrame:
        """By guest and kind."""
        parts = () if self.is_imported else self.parts("faults")
        return Faults(Tally(*row) for part in parts for row in part.itertuples(index=False, name=None)).frame()

    def called(self, tournament: int) -> str:
        """Such as "tournament 7", or in a duplicate match "rotation 1 of session 3"."""
        game, rotation = divmod(tournament, self.rotations)
        return f"rotation {rotation} of " * (self.rotations > 1) + f"{self.score.game} {game}"

    def describe(self) -> str:
        """One line that says what the run is."""
        assert self.rules is not None
        size, rules = counted(len(self.numbers), "tournament"), self.rules
        if rules.reset_stacks:
            depths = "/".join(f"{stack / rules.big_blind:,.4g}" for stack in np.atleast_1d(rules.stack))
            hands = counted(len(self.numbers) * rules.max_hands, "duplicate hand" if self.rotations > 1 else "hand")
            size = f"{hands} at {depths} big blinds"
        return f"{size}, {rules.seats} seats, seed {self.seed}"


def blank_side_frames(names: Sequence[str]) -> dict[str, pd.DataFrame]:
    """Any run that was played has these beside its log. Most have no rows in them."""
    return frames_of([Journal().columns(names)], names)


class FramesInMemory(Source):
    frames: dict[str, pd.DataFrame]

    def frame(self, name: str) -> pd.DataFrame:
        return self.frames[name]

    def parts(self, name: str, columns: Sequence[str] | None = None) -> Iterator[pd.DataFrame]:
        frame = self.frames[name]
        tournaments = frame["tournament"].to_numpy()
        starts = sorted({0, *tournaments.searchsorted(tournaments[::_ROWS_PER_PART]).tolist()})
        for start, stop in zip(starts, [*starts[1:], len(frame)], strict=True):
            part = frame.iloc[start:stop]
            yield part if columns is None else part[list(columns)]

    def tournament(self, name: str, number: int) -> pd.DataFrame:
        frame = self.frames[name]
        start, stop = frame["tournament"].searchsorted([number, number + 1])
        return frame.iloc[start:stop]


class Simulated(FramesInMemory):
    def __init__(self, setup: Setup, numbers: range, frames: dict[str, pd.DataFrame]) -> None:
        self.names, self.log, self.luck = setup.names, setup.log, setup.luck
        self.rules, self.seed, self.rotations = setup.rules, setup.seed, setup.rotations
        self.numbers, self.frames, self._setup = numbers, blank_side_frames(self.names) | frames, setup

    def playable_setup(self) -> Setup:
        return self._setup
