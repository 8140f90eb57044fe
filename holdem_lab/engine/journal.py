"""What Python's players did that the engine's rows do not hold: notes, and guests' choices and faults."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from holdem_lab.bots.guests.faults import Faults
from holdem_lab.engine.frames import Columns

# The frames that a run has beside its log, if it has Python bots. A `choice` is the one number that the rules take.
SIDE_FRAMES: dict[str, dict[str, Any]] = {
    "choices": {
        **dict.fromkeys(("tournament", "hand", "step", "choice"), np.int32),
        **{"equity": np.float32, "reason": np.int8, "note": object},
    },
    "faults": {"tournament": np.int32, "bot": np.int32, "kind": object, "count": np.int64, "example": object},
}


class Kept(NamedTuple):
    """A bot's own choice, before any mend."""

    tournament: int
    hand: int
    step: int
    choice: int
    equity: float
    reason: int
    note: str


class Journal:
    """It keeps every choice of a guest. Those of other bots are kept for their notes, when actions are logged."""

    def __init__(self, is_timed: bool = False) -> None:
        self.seconds: list[float] | None = [] if is_timed else None  # of each decision of a guest
        self.choices: list[Kept] = []
        self.keeps_notes = True  # not when actions are logged only to measure their luck
        self.faults: defaultdict[int, Faults] = defaultdict(Faults)  # by tournament

    def columns(self, names: Sequence[str]) -> dict[str, Columns]:
        tallies = (each for number in sorted(self.faults) for each in self.faults[number].tallies())
        faults = ((each.tournament, names.index(each.bot), *each[2:]) for each in tallies)
        return {"choices": _columns("choices", sorted(self.choices)), "faults": _columns("faults", faults)}


def _columns(frame: str, rows: Iterable[tuple[Any, ...]]) -> Columns:
    table = np.array([tuple(row) for row in rows], dtype=list(SIDE_FRAMES[frame].items()))
    return {name: table[name].copy() for name in SIDE_FRAMES[frame]}
