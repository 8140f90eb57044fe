"""Four bots that never look at their cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from holdem_lab.bots.policy import PLAYS_A_BASELINE, Extras, Policy, renaming_caveat
from holdem_lab.game.betting import CALL, FOLD, max_raise_to, may_raise, min_raise_to, to_call
from holdem_lab.game.table import Table
from holdem_lab.support.compiling.kernel import Record, compiled
from holdem_lab.support.compiling.streams import random_below
from holdem_lab.support.errors import one_of

BASELINES = ("caller", "folder", "maniac", "random")
CALLER, FOLDER, MANIAC, RANDOM = range(len(BASELINES))


@dataclass(frozen=True)
class Baseline(Policy):
    which: str

    KIND = "baseline"

    @classmethod
    def read(cls, bot: object, changes: Mapping[str, Any]) -> Self | None:
        which = bot.strip().lower() if isinstance(bot, str) else None
        return cls(which, which).changed(changes) if which in BASELINES else None

    def seat(self, record: Record, extras: Extras) -> None:
        record["decides"], record["baseline"] = PLAYS_A_BASELINE, BASELINES.index(self.which)

    def written(self, folder: Path | None = None) -> str:
        return self.which

    def record(self) -> str:
        return self.which

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> Self:
        return cls(name, one_of("baseline", record, BASELINES))

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        return str(record), renaming_caveat(name, str(record))


@compiled
def baseline_choice(table: Table, baseline: int, key: int) -> int:
    seat = table["to_act"]
    if baseline == CALLER:
        return CALL
    if baseline == FOLDER:
        return FOLD if to_call(table, seat) else CALL
    can_raise, least, most = may_raise(table, seat), min_raise_to(table, seat), max_raise_to(table, seat)
    if baseline == MANIAC:
        return most if can_raise else CALL
    kinds = (FOLD, CALL, least + random_below(key, 1, most - least + 1))
    return kinds[random_below(key, 0, 3 if can_raise else 2)]
