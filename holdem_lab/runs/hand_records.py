"""A run's hands one at a time, with all their actions: from its log if that has them, or else by playing again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

import pandas as pd

from holdem_lab.engine.batch import play_batch
from holdem_lab.engine.frames import plain_values
from holdem_lab.engine.rows import Rows
from holdem_lab.histories.records import ActionRecord, HandRecord, PlayerRecord, in_dealing_order
from holdem_lab.runs.source import Source
from holdem_lab.support.errors import InputError, shown, whole_number

_ROWS_AT_A_TIME = 20_000
_TOURNAMENTS_AT_A_TIME = 50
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


def hand_records(source: Source, numbers: Sequence[int] | None = None) -> Iterator[HandRecord]:
    """Of the tournaments `numbers`, which rise, or of all. Only a part of the run is in memory at a time."""

    def parts(name: str) -> Iterable[pd.DataFrame]:
        return source.parts(name) if numbers is None else (source.tournament(name, number) for number in numbers)

    if source.has("actions"):
        yield from _joined(*map(_plain_rows, map(parts, Rows._fields[1:]), _COLUMNS))
        return
    setup = replace(source.playable_setup(), log="actions", luck=False)
    results = ("tournament", "seat", "place", "hands_played")
    logged = _plain_rows(parts("standings"), results)
    for batch in _stretches(source.numbers if numbers is None else numbers):
        rows = play_batch(setup, batch)
        for row in rows.standings[list(results)].tolist():
            if row != next(logged):
                raise InputError(
                    f"tournament {row[0]} ended differently when played again, so a Python bot depends on more than "
                    'its view and rng; simulate with log="actions" to keep the hands as they were played'
                )
        yield from records_of(rows, setup.names)


def _stretches(numbers: Sequence[int]) -> Iterator[range]:
    for _, consecutive in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        while stretch := list(islice(consecutive, _TOURNAMENTS_AT_A_TIME)):
            yield range(stretch[0][1], stretch[-1][1] + 1)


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
