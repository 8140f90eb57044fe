"""The folder of a study's finished batches. To resume, the study starts again and is handed those in place of play.

So a resumed or extended study adds up the same numbers in the same order as a fresh one, and needs no code to resume.
"""

import json
import math
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from holdem_lab.bots.guests.faults import Faults, Tally
from holdem_lab.bots.guests.hosting import current_visit
from holdem_lab.bots.policy import Policy, changed_values
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.game.rules import Rules
from holdem_lab.studies.keeping.repeating import Given
from holdem_lab.support.archives import ArchiveFormat, Arrays
from holdem_lab.support.errors import InputError, is_listed, shown
from holdem_lab.support.files import read_bytes, replacing
from holdem_lab.support.folders import WorkFolder
from holdem_lab.support.progress import Advance

Batch = Sequence[NDArray[Any]]
Play = Callable[[Iterable[range]], Iterable[Batch]]

# How much to play, what to call the result, and how the same hands were read: with others it is still the same study.
_HOW_MUCH = ("tournaments", "hands", "deals", "budget", "precision", "until", "margin", "exploit", "exploitability")
_MAY_CHANGE = (*_HOW_MUCH, "partings", "name", "skip_invalid", "encoding")
_BATCHES = ArchiveFormat("holdem-lab batches", 1, "a study's batches", 2_000_000_000)
_SHORTEST_SECONDS, _SHARE_OF_THE_TIME = 2, 0.01  # between saves, and spent on them


class _Index(BaseModel):
    format: Literal["holdem-lab study"] = "holdem-lab study"
    format_version: Literal[1] = 1
    study: str
    behaviour_version: int
    files: int = Field(default=0, ge=0, lt=1_000_000)
    is_finished: bool = False
    arguments: dict[str, Any]


class Ledger(WorkFolder[_Index]):
    WORK, INDEX, MODEL = "study", "study.json", _Index
    SUBFOLDERS, DATA_FILE = ("rounds",), r"round-\d{6}\.npz"

    def has_work(self, index: _Index) -> bool:
        return index.files > 0 or index.is_finished

    def data_files(self, index: _Index) -> list[str]:
        return list(map(_file, range(index.files)))

    def differences(self, stored: _Index, asked: _Index) -> Iterator[str]:
        if stored.study != asked.study:
            yield f"it is that of {shown(stored.study)}"
        yield from changed_values("", dict(stored), {"behaviour_version": asked.behaviour_version})
        for key, value in (dict.fromkeys(stored.arguments) | self._arguments).items():
            if key not in _MAY_CHANGE or isinstance(value, Given):
                yield from self._differences(key, stored.arguments.get(key), value)

    def _differences(self, key: str, stored: Any, asked: Any) -> Iterator[str]:
        if isinstance(asked, Policy):
            is_alike = isinstance(stored, dict) and stored.get("name") == asked.name and asked.KIND in stored
            yield from asked.differences(stored[asked.KIND]) if is_alike else [f"its {key} is another bot"]
        elif isinstance(asked, Rules) and isinstance(stored, dict):
            yield from changed_values(f"{key}.", self._plain(Rules()) | stored, self._plain(asked))
        elif isinstance(asked, Mapping) and isinstance(stored, dict) and list(stored) == list(map(str, asked)):
            for name, each in asked.items():
                yield from self._differences(f"{key}.{name}", stored[str(name)], each)
        elif isinstance(asked, list | tuple) and isinstance(stored, list) and len(stored) == len(asked):
            for number, each in enumerate(asked):
                yield from self._differences(f"{key}[{number}]", stored[number], each)
        elif json.dumps(stored) != json.dumps(plain := self._plain(asked)):
            is_short = isinstance(asked, str | int | float)
            yield f"its {key} is {shown(stored)}, not {shown(plain)}" if is_short else f"it differs in {key}"

    def _plain(self, value: Any) -> Any:
        """All that identifies it, as JSON."""
        match value:
            case Policy():
                if id(value) not in self._records:  # a hash of code takes a while, and a user's == may raise
                    record = _without_books(value.record())
                    self._records[id(value)] = value, {"name": value.name, value.KIND: record}
                return self._records[id(value)][1]
            case Setup():  # so that a rule or a field that a later release adds leaves the batches' names as they are
                rules = value.rules.model_dump(mode="json", exclude_defaults=True)
                return [self._plain(value.bots), rules, value.seed, value.luck, value.pin_last, value.rotations]
            case Rules():
                return value.model_dump(mode="json")
            case Given():
                return value.digest
            case pd.DataFrame():
                return sha256(value.to_csv().encode()).hexdigest()
            case np.generic():
                return self._plain(value.item())
            case float() if not math.isfinite(value):  # the index would have null
                return str(value)
            case Path():
                return value.name
            case Mapping():
                return {str(key): self._plain(each) for key, each in value.items()}
        return [self._plain(each) for each in value] if is_listed(value) else value

    @contextmanager
    def keeping(self, study: str, arguments: dict[str, Any]) -> Iterator[Self]:
        self._arguments, self._records = arguments, dict[int, tuple[Policy, Any]]()
        asked = _Index(study=study, behaviour_version=BEHAVIOUR_VERSION, arguments=self._plain(arguments))
        with self.claimed(asked):
            self.index = self.index.model_copy(update={"arguments": asked.arguments})  # it may now be for more
            self._held: defaultdict[str, list[tuple[int, int, int]]] = defaultdict(list)  # start, stop and file
            self._open: tuple[int, Arrays] = -1, {}
            self._unsaved: Arrays = {}
            self._due = monotonic()
            for number in range(self.index.files):
                for key, start, stop in (name.split("-") for name in self._arrays(number) if name.count("-") == 2):
                    insort(self._held[key], (int(start), int(stop), number))
            try:
                yield self
            except BaseException:
                with suppress(InputError):
                    self.save()
                raise

    def recalled(
        self, about: object, batches: list[range], play: Play, advance: Advance, cuts: bool
    ) -> Iterator[Batch]:
        key = sha256(json.dumps(self._plain(about)).encode()).hexdigest()[:20]
        for place, batch in enumerate(batches):
            parts, reached = self._parts(key, batch, cuts)
            advance(reached - batch.start)
            if reached < batch.stop:
                left, before = [range(reached, batch.stop), *batches[place + 1 :]], _tallies()
                for numbers, arrays in zip(left, play(left), strict=True):
                    self._add(key, numbers, arrays, before)
                    yield _joined([*parts, arrays])
                    parts, before = [], _tallies()
                return
            yield _joined(parts)

    def _parts(self, key: str, batch: range, cuts: bool) -> tuple[list[Batch], int]:
        """What is held of the start of a batch, and how far that reaches."""
        held, parts, reached = self._held[key], list[Batch](), batch.start
        while reached < batch.stop and (place := bisect_right(held, reached, key=lambda each: each[0])):
            start, stop, file = held[place - 1]
            if stop <= reached or not (cuts or range(start, stop) == batch):
                break
            arrays, name = self._arrays(file), f"{key}-{start}-{stop}"
            count, faults = json.loads(arrays[name].item())
            if reached == start and (visit := current_visit.get()):
                visit.faults.add(Tally(*each) for each in faults)
            wanted = slice(reached - start, batch.stop - start) if cuts else slice(None)
            parts.append([arrays[f"{name}-{number}"][..., wanted] for number in range(count)])
            reached = min(stop, batch.stop)
        return parts, reached

    def _add(self, key: str, numbers: range, arrays: Batch, before: list[Tally]) -> None:
        """With the faults that guests have made since `before`."""
        since = Faults([*_tallies(), *(each._replace(times=-each.times) for each in before)]).tallies()
        name, faults = f"{key}-{numbers.start}-{numbers.stop}", [each for each in since if each.times]
        entry = {f"{name}-{number}": array for number, array in enumerate(arrays)}
        self._unsaved |= entry | {name: np.array(json.dumps([len(arrays), faults]).encode())}
        if monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        if self._unsaved:
            started = monotonic()
            with replacing(self.path / _file(self.index.files)) as scratch:
                scratch.write_bytes(_BATCHES.packed(self._unsaved))
            self.commit(files=self.index.files + 1)
            self._unsaved = {}
            self._due = monotonic() + max((monotonic() - started) / _SHARE_OF_THE_TIME, _SHORTEST_SECONDS)

    def _arrays(self, number: int) -> Arrays:
        if self._open[0] != number:
            data = read_bytes(path := self.path / _file(number), _BATCHES.max_bytes)
            try:
                self._open = number, _BATCHES.unpacked(data)
            except InputError as error:
                raise InputError(f"{path}: {error}; restore it, or repeat the study in a new folder") from None
        return self._open[1]


current_ledger: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


def recalled(
    about: object, batches: Iterable[range], play: Play, advance: Advance = lambda amount: None, cuts: bool = False
) -> Iterable[Batch]:
    """`play(batches)`, which gives some arrays for each. Those that the study's folder holds are not played again.

    `about` is all else that decides them: setups, bots, text and numbers. `advance` hears of the numbers recalled. If
    the arrays' last axis is by number, it `cuts` and joins them, so that batches of other sizes serve too.
    """
    ledger = current_ledger.get()
    return ledger.recalled(about, list(batches), play, advance, cuts) if ledger else play(batches)


def once(about: object, work: Callable[[], Batch]) -> Batch:
    """`recalled`, for a single piece of work."""
    [arrays] = recalled(about, [range(1)], lambda _: [work()])
    return arrays


def _without_books(record: Any) -> Any:
    """A book is megabytes, which differ by the library that packed it. Its hash stays, and says as much."""
    if not isinstance(record, dict):
        return record
    return {key: _without_books(each) for key, each in record.items() if key != "npz" or "sha256" not in record}


def _file(number: int) -> str:
    return f"rounds/round-{number:06}.npz"


def _tallies() -> list[Tally]:
    return visit.faults.tallies() if (visit := current_visit.get()) else []


def _joined(parts: list[Batch]) -> Batch:
    return [np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)] if parts[1:] else parts[0]
