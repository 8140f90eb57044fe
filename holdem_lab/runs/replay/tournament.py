"""`Replay`: one tournament in full."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from holdem_lab.engine.journal import Journal
from holdem_lab.histories.records import HandRecord
from holdem_lab.runs.decisions.walk import preflop_table_of
from holdem_lab.runs.hand_records import checked_tournament, hand_records
from holdem_lab.runs.replay import page
from holdem_lab.runs.replay.frames import Framer, Json
from holdem_lab.runs.replay.ranges import Reading
from holdem_lab.runs.replay.story import (
    Line,
    Thought,
    Thoughts,
    hand_beats,
    hand_lines,
    hand_title,
    ordinal,
    seat_labels,
)
from holdem_lab.runs.replay.text import line_text, name_width
from holdem_lab.runs.replay.thoughts import thoughts_in
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError, whole_number
from holdem_lab.support.files import PathLike
from holdem_lab.support.text import counted, one_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True, repr=False)
class Replay:
    """A tournament hand by hand: cards, actions, pots, and each bot's equity, price and reason.

    Printed, it is text. A notebook draws it as a table to step through.
    """

    _title: str
    _records: list[HandRecord]
    _standings: list[Any] | None  # imported hands have none
    _thoughts: Thoughts = field(default_factory=dict)
    _only: HandRecord | None = None
    _everyone: Sequence[str] = ()  # the run's players, whose order gives each its colour
    _opening: tuple[int, int | None] | None = None  # the hand and the decision that the page opens at
    _reading: Reading | None = None

    def hand(self, number: int, step: int | None = None) -> "Replay":
        """Just one of its hands, by its number in the `hand` column. With `step`, the page opens at that decision."""
        return replace(self.at(number, step), _only=self._record(number))

    def at(self, hand: int, step: int | None = None) -> "Replay":
        """The whole replay, with its page open at a hand, or at the decision that `actions` numbers so."""
        record = self._record(hand)
        if step is not None:
            if not record.actions:
                raise InputError(f"step: nobody had a decision in hand {record.hand}; leave out the step")
            step = whole_number("step", step, 0, len(record.actions) - 1)
        return replace(self, _only=None, _opening=(record.hand, step))

    def _remarked(self, remarks: Mapping[tuple[int, int], str]) -> "Replay":
        """With a study's words beside some decisions, such as a review's costs. The keys are (hand, step)."""
        return self._with("remark", {place: one_line(remark) for place, remark in remarks.items()})

    def _with(self, part: str, values: Mapping[tuple[int, int], Any]) -> "Replay":
        """With that part of some decisions' thoughts."""
        changed = {at: self._thoughts.get(at, Thought())._replace(**{part: each}) for at, each in values.items()}
        return replace(self, _thoughts=self._thoughts | changed)

    def _record(self, hand: int) -> HandRecord:
        number = whole_number("hand", hand, self._records[0].hand, self._records[-1].hand)
        for record in self._records:
            if record.hand == number:
                return record
        raise InputError(f"hand: hand {number} was skipped on import")

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """Draws each player's chips after each hand. For a match or imported hands, it draws their running gains."""
        from holdem_lab.analysis.plots.stacks import stack_chart

        return stack_chart(self._chips(), ax, self._title, self._measure, everyone=self._everyone)

    def to_html(self, path: PathLike | None = None) -> str:
        """One self-contained page. With `path`, it is saved there too."""
        return page.whole_page(self._title, self._repr_html_(), path)

    def __repr__(self) -> str:
        hands = (f"{hand_title(record)}\n{self._hand_text(record)}" for record in self._shown)
        return "\n\n".join(filter(None, [self._title, *hands, "\n".join(self._summary())]))

    def _repr_html_(self) -> str:
        return page.with_script(self._element())

    def _element(self) -> str:
        from matplotlib.figure import Figure

        from holdem_lab.analysis.plots.stacks import CHART_INCHES

        chart = None if self._only else self.plot(Figure(CHART_INCHES, layout="constrained").add_subplot())
        opened = self._opening[0] if self._opening else self._records[0].hand if len(self._records) == 1 else None
        hands = (
            page.hand_html(hand_title(each), self._outcome(each), self._hand_text(each), each.hand == opened)
            for each in self._shown
        )
        text = page.scriptless(self._title, self._summary(), chart, hands)
        return page.drawn(content_of(self._title, "", [self]), text)

    def _play(self) -> Json:
        """What the page draws of it."""
        from holdem_lab.analysis.plots.stacks import most_seen
        from holdem_lab.analysis.plots.theme import bot_colours

        framer, chips, hands = Framer(self._shown, self._reading), self._chips(), []
        for record in self._shown:
            labels = self._labels(record)
            beats = hand_beats(record, labels, True, self._thoughts)
            hands.append(framer.hand(record, labels, beats, self._departures(record)))
        colours = bot_colours([*self._everyone, *most_seen(chips), *chips])
        return {
            "name": self._title,
            "hands": hands,
            "ranges": list(framer.ranges),
            "colours": [(name, colours[name]) for name in chips],
            "measure": self._measure,
            "lines": [] if self._only else [(name, list(chips[name].items())) for name in most_seen(chips)],
            "ending": self._summary(),
        }

    @property
    def _shown(self) -> list[HandRecord]:
        return [self._only] if self._only else self._records

    @property
    def _has_places(self) -> bool:
        return self._standings is not None and _are_placed(self._standings)

    @property
    def _measure(self) -> str:
        return "Chips" if self._has_places else "Chips won"

    def _chips(self) -> dict[str, dict[int, int]]:
        """Each player's, by the number of hands played."""
        chips: dict[str, dict[int, int]] = {}
        totals: dict[str, int] = {}
        for played, record in enumerate(self._records):
            labels = self._labels(record)
            for player in record.players:
                label = labels[player.seat]
                before = player.stack_before if self._has_places else totals.get(label, 0)
                totals[label] = before + player.stack_after - player.stack_before
                chips.setdefault(label, {}).update({played: before, played + 1: totals[label]})
        return chips

    def _labels(self, record: HandRecord) -> dict[int, str]:
        seated = record if self._standings is None else self._records[0]  # a label outlasts the player's namesakes
        return seat_labels({player.seat: player.bot for player in seated.players})

    def _hand_text(self, record: HandRecord) -> str:
        lines = hand_lines(record, self._labels(record), thoughts=self._thoughts) + self._departures(record)
        width = name_width(line.who for line in lines)
        return "\n".join(line_text(line, width) for line in lines)

    def _departures(self, record: HandRecord) -> list[Line]:
        return departures(record, self._labels(record), self._standings or ())

    def _outcome(self, record: HandRecord) -> str:
        labels = self._labels(record)
        winners = [f"{labels[player.seat]} wins {player.won:,}" for player in record.players if player.won]
        losers = [f"{labels[player.seat]} is out" for player in record.players if not player.stack_after]
        return ", ".join(winners + losers * _are_placed(self._standings or ()))

    def _summary(self) -> list[str]:
        if self._standings is None or self._only:
            return []
        return standings_lines(self._standings, self._labels(self._records[0]))


def content_of(title: str, subtitle: str, replays: Sequence[Replay]) -> Json:
    """All that one page draws. It opens where the first replay does."""
    plays = [each._play() for each in replays]
    hand, step = replays[0]._opening or (replays[0]._records[0].hand, None)
    people = list(dict.fromkeys(player["name"] for each in plays[0]["hands"] for player in each["players"]))
    opening = {"hand": hand, "step": step}
    return {"title": title, "subtitle": subtitle, "people": people, "opening": opening, "plays": plays}


def _are_placed(standings: Iterable[Any]) -> bool:
    """In a match they are not, as nobody goes out."""
    return all(hasattr(row, "place") for row in standings)


def departures(record: HandRecord, labels: Mapping[int, str], standings: Iterable[Any]) -> list[Line]:
    places = {row.seat: row.place for row in standings if hasattr(row, "place")}
    out = [player.seat for player in record.players if not player.stack_after and player.seat in places]
    return [Line(labels[seat], f"out in {ordinal(places[seat])} place") for seat in out]


def standings_lines(standings: list[Any], labels: Mapping[int, str]) -> list[str]:
    if not _are_placed(standings):
        best_first = sorted(standings, key=attrgetter("bb_per_100"), reverse=True)
        hands = counted(standings[0].hands_played, "hand")
        return [f"{labels[row.seat]}: {row.bb_per_100:+z,.1f} bb/100 over {hands}" for row in best_first]
    lines = [
        f"{ordinal(row.place)}: {labels[row.seat]}, after {counted(row.hands_played, 'hand')}"
        + (f", with {row.prize:.0%} of the prizes" if row.prize else "")
        for row in sorted(standings, key=attrgetter("place"))
    ]
    return lines + ["The limit on hands was reached, so places went by chips."] * any(row.capped for row in standings)


def replay(source: Source, tournament: int) -> Replay:
    number = checked_tournament("tournament", source, tournament)
    records = list(hand_records(source, [number], journal := Journal()))
    if not source.has("standings"):
        return Replay(f"Imported hands, tournament {number}", records, None, _everyone=source.names)
    standings = list(source.tournament("standings", number).itertuples())
    kept = [*journal.choices, *source.tournament("choices", number).itertuples()]
    notes = {(each.hand, each.step): Thought(one_line(each.note)) for each in kept if each.note}  # they may be anyone's
    title, thoughts = f"{source.called(number).capitalize()} of seed {source.seed}", thoughts_in(source, records)
    return Replay(title, records, standings, thoughts | notes, _everyone=source.names, _reading=_read(source))


def _read(source: Source) -> Reading:
    try:
        return Reading.of(source.playable_setup())
    except InputError:  # as when its Python bots are not at hand; those that read in the usual way can still be shown
        return Reading(source.seed or 0, source.rotations, preflop_table_of(source), {})
