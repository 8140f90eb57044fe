"""`ReplayPair`: two plays of the same cards, side by side."""

from dataclasses import dataclass, replace
from html import escape

from holdem_lab.histories.records import HandRecord
from holdem_lab.runs.replay import page
from holdem_lab.runs.replay.tournament import Replay, content_of
from holdem_lab.support.files import PathLike
from holdem_lab.support.text import one_line


@dataclass(frozen=True, repr=False)
class ReplayPair:
    """Two plays of the same cards, from where they part.

    - `first`, `second`: each play's whole replay.
    - `parting`: the hand and step of the first decision that differs, or None if they play alike.

    Printed, it tells that hand both ways, and how each play ended. A notebook shows two tables.
    """

    first: Replay
    second: Replay
    parting: tuple[int, int] | None
    _title: str

    def to_html(self, path: PathLike | None = None) -> str:
        """One self-contained page. With `path`, it is saved there too."""
        return page.whole_page(self._title, self._repr_html_(), path)

    def __repr__(self) -> str:
        return "\n\n".join([f"{self._title}\n{self._verdict()}", *map(self._text, (self.first, self.second))])

    def _repr_html_(self) -> str:
        plays = self.first, self.second
        told = (f"<pre>{escape(self._text(play))}</pre>" for play in plays)
        text = page.scriptless(self._title, [self._verdict()], None, told)
        return page.with_script(page.drawn(content_of(self._title, self._verdict(), plays), text))

    def _text(self, play: Replay) -> str:
        hand = repr(play.hand(self.parting[0])) if self.parting else play._title
        return "\n\n".join([hand, "\n".join(play._summary())]).rstrip()

    def _verdict(self) -> str:
        return "They part at hand {}, step {}.".format(*self.parting) if self.parting else "They play alike throughout."


def side_by_side(first: Replay, second: Replay, names: tuple[str, str]) -> ReplayPair:
    """`names` say whose play each is. Both must be of the same seed, tournament and rules."""
    parting = _parting(first._records, second._records)
    plays = (replace(play, _title=one_line(name)) for play, name in zip((first, second), names, strict=True))
    one, other = (play.at(*parting) if parting else play for play in plays)
    return ReplayPair(one, other, parting, first._title)


def _parting(first: list[HandRecord], second: list[HandRecord]) -> tuple[int, int] | None:
    for one, other in zip(first, second, strict=False):
        choices = ([(each.action, each.amount) for each in record.actions] for record in (one, other))
        for step, (mine, theirs) in enumerate(zip(*choices, strict=False)):
            if mine != theirs:
                return one.hand, step
    return None
