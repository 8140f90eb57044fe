"""What a guest does wrong, and the count of it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from holdem_lab.support.errors import InputError
from holdem_lab.support.text import counted, one_line

if TYPE_CHECKING:
    import pandas as pd

# A program that has failed is `absent` from the rest of that hand's decisions.
KINDS = ILLEGAL_RAISE, UNREADABLE, EXCEPTION, TIMEOUT, CRASH, ABSENT = (
    "illegal raise",
    "unreadable",
    "exception",
    "timeout",
    "crash",
    "absent",
)
_LONGEST_TEXT = 1_000


class FaultError(Exception):
    """`what` goes on from the guest's name, as in "took longer than 5 s"."""

    def __init__(self, kind: str, what: str) -> None:
        super().__init__(kind, what)
        self.kind, self.what = kind, kept_text(what)


class CannotPlayError(InputError):
    """No fault to repair: the guest cannot be seated at all."""


def kept_text(text: str) -> str:
    """A bot's own words, as a log keeps them: one short line that any file and terminal can hold."""
    line = text[: _LONGEST_TEXT + 1]
    line = line if line.isprintable() else one_line(line)
    return line if len(line) <= _LONGEST_TEXT else line[: _LONGEST_TEXT - 3] + "..."


class Tally(NamedTuple):
    """A bot's faults of one kind. The example is from `tournament`."""

    tournament: int
    bot: str
    kind: str
    times: int
    example: str


class Faults:
    """Counts by bot and kind. Each keeps the example of its lowest tournament, however the work was shared out."""

    def __init__(self, tallies: Iterable[Tally] = ()) -> None:
        self._tallies: dict[tuple[str, str], Tally] = {}
        self.add(tallies)

    def add(self, tallies: Iterable[Tally]) -> None:
        for new in tallies:
            if old := self._tallies.get((new.bot, new.kind)):
                new = (new if new.tournament < old.tournament else old)._replace(times=old.times + new.times)
            self._tallies[new.bot, new.kind] = new

    def tallies(self) -> list[Tally]:
        return [self._tallies[key] for key in sorted(self._tallies)]

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame([each[1:] for each in self.tallies()], columns=["bot", "kind", "count", "example"])
        return frame.astype({"bot": str, "kind": str, "count": "int64", "example": str})


def fault_lines(faults: "pd.DataFrame") -> list[str]:
    """A sentence for each row of a `.faults` frame."""
    return [
        one_line(f"{bot} made {counted(count, 'fault')} ({kind}), first in {example}")
        for bot, kind, count, example in faults.itertuples(index=False, name=None)
    ]
