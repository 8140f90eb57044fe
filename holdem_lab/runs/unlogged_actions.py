"""The actions of a run that did not log them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from holdem_lab.engine.driver import play_batch
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.rows import Rows
from holdem_lab.runs.recalling import setup_to_repeat
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError

_TOURNAMENTS_AT_A_TIME = 50
_SEAT = ["tournament", "seat"]
_PLACES, _WINNINGS = [*_SEAT, "place", "hands_played"], [*_SEAT, "score"]


def played_again(
    source: Source, numbers: Sequence[int] | None = None, journal: Journal | None = None
) -> Iterator[Rows]:
    """The tournaments `numbers`, which rise, or all, a few at a time. Each must end as it did."""
    source.playable_setup()  # if it cannot be, that is the first thing to say
    in_rows, in_frames = (_WINNINGS, [*_SEAT, source.score.column]) if source.score.is_match else (_PLACES, _PLACES)
    logged = (row for part in source.parts_of("standings", numbers) for row in part[in_frames].itertuples(False, None))
    for batch in stretches(source.numbers if numbers is None else numbers):
        rows = play_batch(setup_to_repeat(source, batch), batch, journal)
        for row in rows.standings[in_rows].tolist():
            if row != next(logged):
                raise InputError(
                    f"tournament {row[0]} ended differently when played again, so a Python bot depends on more than "
                    'its view and rng; simulate with log="actions" to keep the hands as they were played'
                )
        yield rows


def stretches(numbers: Sequence[int]) -> Iterator[range]:
    for _, consecutive in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        while stretch := list(islice(consecutive, _TOURNAMENTS_AT_A_TIME)):
            yield range(stretch[0][1], stretch[-1][1] + 1)
