"""`Setup`: everything that decides what a run plays and records, checked."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.batched import BatchedBot
from holdem_lab.bots.policy import RELEASE, Extras, Numbers, Policy, bot_names
from holdem_lab.bots.seated import seated
from holdem_lab.engine.rows import LOG_LEVELS
from holdem_lab.engine.score import Score, score_for
from holdem_lab.game.rules import Rules, blind_levels, seated_rules
from holdem_lab.odds.tables.preflop_table import checked_preflop_table
from holdem_lab.reading.charts import make_charts
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.errors import checked_seed, one_of, whole_number, yes_or_no

MAX_TOURNAMENTS = 1_000_000_000


@dataclass(frozen=True, eq=False)
class Setup:
    bots: tuple[Policy, ...]
    rules: Rules  # with `seats` set
    seed: int
    log: str
    luck: bool
    preflop_table: pd.DataFrame = field(repr=False)
    pin_last: bool = False  # the last bot always plays, in seat `tournament % seats`
    release: str = RELEASE  # whose profiles a Python bot gets when it asks for "ada"
    board_makes_a_hand: bool = False  # in the count of bluffs, to carry on a run that 0.2 or 0.3 began
    rotations: int = 1  # of the bots round the seats: so many tournaments running are dealt the same cards

    def as_released(self, release: str) -> "Setup":
        """What the same call played in an earlier release."""
        return replace(self, bots=tuple(each.as_released(release) for each in self.bots), release=release)

    @property
    def seats(self) -> int:
        assert self.rules.seats is not None
        return self.rules.seats

    @property
    def score(self) -> Score:
        return score_for(self.rules)

    @property
    def names(self) -> list[str]:
        return bot_names(self.bots)

    @property
    def runs_python(self) -> bool:
        return any(each.runs_python for each in self.bots)

    @property
    def is_batched(self) -> bool:
        """Whether any bot is to be called on many tables at once."""
        return any(isinstance(each.player, BatchedBot) for each in self.bots)

    @cached_property
    def seated(self) -> tuple[NDArray[np.void], Numbers]:
        extras = Extras()
        return seated(self.bots, extras), extras.arrays()

    @cached_property
    def levels(self) -> NDArray[np.void]:
        return blind_levels(self.rules, self.seats)

    @cached_property
    def charts(self) -> One:
        return make_charts(self.preflop_table)

    def __getstate__(self) -> dict[str, object]:
        """A worker seats the bots for itself, since their arrays may be large."""
        return {name: value for name, value in vars(self).items() if name != "seated"}


def checked_setup(
    bots: tuple[Policy, ...],
    *,
    rules: object = None,
    seed: object = 0,
    log: object = "standings",
    luck: object = False,
    preflop_table: object = None,
    pin_last: bool = False,
) -> Setup:
    return Setup(
        bots,
        seated_rules(rules, len(bots)),
        checked_seed(seed),
        one_of("log", log, LOG_LEVELS),
        yes_or_no("luck", luck),
        checked_preflop_table(preflop_table),
        pin_last,
    )


def checked_tournaments(tournaments: object) -> int:
    return whole_number("tournaments", tournaments, 1, MAX_TOURNAMENTS)
