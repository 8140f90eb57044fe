"""A run's hands one at a time, with all their actions: from its log if that has them, or else by playing again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import pandas as pd

from holdem_lab.engine.frames import plain_values
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.rows import Rows
from holdem_lab.histories.records import ActionRecord, HandRecord, PlayerRecord, in_dealing_order
from holdem_lab.runs.source import Source
from holdem_lab.runs.unlogged_actions import played_again
from holdem_lab.support.errors import InputError, shown, whole_number

_ROWS_AT_A_TIME = 20_000
_KEY = ("tournament", "hand")
_COLUMNS = HandRecord._fields[2:], (*_KEY, *PlayerRecord._fields), (*_KEY, *ActionRecord._fields)

Row = tuple[Any, ...]


def checked_tournament(name: str, source: Source, number: object) -> int:
    if not source.numbers:
        raise InputError(f"{name}: this run holds no hands")
    tournament = whole_number(name, number, source.numbers[0], source.numbers[-1])
    if tournament not in source.numbers:
        raise InputError(f"{name}: this run does not hold tournament {shown(number)}")
    return tournament


def hand_records(
    source: Source, numbers: Sequence[int] | None = None, journal: Journal | None = None
) -> Iterator[HandRecord]:
    """Of the tournaments `numbers`, which rise, or of all. Only a part of the run is in memory at a time."""
    if source.has("actions"):
        parts = (source.parts_of(name, numbers) for name in Rows._fields[1:])
        yield from _joined(*map(_plain_rows, parts, _COLUMNS))
    else:
        for rows in played_again(source, numbers, journal):
            yield from records_of(rows, source.names)


def records_of(rows: Rows, names: Sequence[str]) -> Iterator[HandRecord]:
    """Straight from the engine's rows."""
    return _joined(*(plain_values(each, columns, names) for each, columns in zip(rows[1:], _COLUMNS, strict=True)))


def _joined(hands: Iterable[Row], player_hands: Iterable[Row], actions: Iterable[Row]) -> Iterator[HandRecord]:
    players_by_hand, actions_by_hand = _by_hand(player_hands, PlayerRecord), _by_hand(actions, ActionRecord)
    upcoming = next(actions_by_hand, None)
    for row, (key, players) in zip(hands, players_by_hand, strict=True):
        record = HandRecord(players, [], *row)
        players[:] = in_dealing_order(players, record.button)
        if upcoming and upcoming[0] == key:  # a hand has no actions when the blinds put its players all-in
            record.actions.extend(upcoming[1])
            upcoming = next(actions_by_hand, None)
        yield record


def _by_hand(all_rows: Iterable[Row], kind: Any) -> Iterator[tuple[tuple[int, int], list[Any]]]:
    for key, rows in groupby(all_rows, key=itemgetter(0, 1)):
        yield key, [kind(*row[2:]) for row in rows]


def _plain_rows(parts: Iterable[pd.DataFrame], columns: Sequence[str]) -> Iterator[Row]:
    """Plain values, with None for a missing one. The last columns are left out where only imported hands have them."""
    for part in parts:
        for start in range(0, len(part), _ROWS_AT_A_TIME):
            piece = part.iloc[start : start + _ROWS_AT_A_TIME]
            values = (piece[name].astype(object).where(piece[name].notna(), None) for name in columns if name in piece)
            yield from zip(*(column.tolist() for column in values), strict=True)
