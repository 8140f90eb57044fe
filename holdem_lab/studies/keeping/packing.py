"""A result as plain arrays and JSON, and back. Unpacking runs no code that a file names."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from holdem_lab.bots.guests.faults import Tally
from holdem_lab.bots.lineup import kind_called, policy_of
from holdem_lab.bots.player import Player
from holdem_lab.bots.policy import Extras, Policy
from holdem_lab.engine.score import Score
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.game.rules import Rules
from holdem_lab.odds.push_fold.evidence import Evidence
from holdem_lab.odds.push_fold.game import PushFoldGame
from holdem_lab.odds.push_fold.result import PushFoldIcm
from holdem_lab.runs.on_demand import PlayedOnDemand
from holdem_lab.runs.source import Source
from holdem_lab.studies.arena import Means
from holdem_lab.studies.keeping.repeating import Storable
from holdem_lab.support.archives import Arrays
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError

Storable.CLASSES |= {kind.__name__: kind for kind in (Means, Score, PushFoldIcm, PushFoldGame, Evidence)}
_OF_A_FRAME = ("experiment", "faults", "unit")  # attributes that studies give one
_CHECKED = ("rules", "seed", "log", "luck", "preflop_table", "pin_last")  # of a setup


@dataclass(frozen=True, repr=False)
class Absent(Policy):
    """Stands for a bot of a stored result that cannot play here. Any use of it says why."""

    cause: str

    @property
    def player(self) -> Player:
        raise InputError(self.cause)

    def seat(self, record: Record, extras: Extras) -> None:
        raise InputError(self.cause)

    def save(self, path: object) -> None:
        raise InputError(self.cause)

    def written(self, folder: Path | None = None) -> str:
        raise InputError(self.cause)

    def __repr__(self) -> str:
        return f"<Bot {self.name}, not supplied>"


class Packer:
    """Anything but a plain value or a list becomes {kind: content}, and its arrays go in `arrays`."""

    def __init__(self) -> None:
        self.arrays: Arrays = {}

    def packed(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if value is None or isinstance(value, str | bool | int | float):
            return value
        return [self.packed(each) for each in value] if isinstance(value, list) else dict([self._tagged(value)])

    def _tagged(self, value: Any) -> tuple[str, Any]:
        match value:
            case Tally() | tuple():
                return "tally" if isinstance(value, Tally) else "tuple", self.packed(list(value))
            case Mapping():
                return "dict", self.packed([list(pair) for pair in value.items()])
            case Path():
                return "path", str(value)
            case range():
                return "range", [value.start, value.stop, value.step]
            case np.ndarray():
                self.arrays[name := f"array_{len(self.arrays)}"] = value
                return "array", name
            case pd.DataFrame():
                columns = [self._column(column) for _, column in value.items()]
                extras = value.attrs, {name: each for name, each in vars(value).items() if name in _OF_A_FRAME}
                return "frame", [columns, self._labels(value.index), self._labels(value.columns), self.packed(extras)]
            case Rules():
                return "rules", value.model_dump(mode="json")
            case Policy():
                return "policy", [value.name, value.KIND, value.record()]
            case Setup():
                return "setup", [
                    BEHAVIOUR_VERSION,
                    self.packed({f.name: getattr(value, f.name) for f in fields(value)}),
                ]
        if isinstance(source := getattr(value, "_source", None), PlayedOnDemand):
            return "run on demand", self.packed([source.playable_setup(), source.numbers])
        if isinstance(source, Source):
            return "run beside", len(source.numbers)  # the folder may hold more
        if Storable.CLASSES.get(name := type(value).__name__) is type(value):
            return "object", [name, self.packed(vars(value))]
        return "bot", self.packed(policy_of(value))  # as users are handed it

    def _column(self, column: "pd.Series | pd.Index") -> list[Any]:
        if isinstance(kind := column.dtype, pd.CategoricalDtype):
            return ["category", self.packed(pd.Categorical(column).codes), self._column(kind.categories), kind.ordered]
        is_plain = isinstance(kind, np.dtype) and kind.kind in "biuf"
        values = column.to_numpy() if is_plain else [None if each is pd.NA else each for each in column.tolist()]
        return [str(kind), self.packed(values)]

    def _labels(self, index: pd.Index) -> list[Any]:
        return [list(index.names), [self._column(index.get_level_values(level)) for level in range(index.nlevels)]]


@dataclass
class Unpacker:
    arrays: Arrays
    folder: Path
    supplied: Sequence[Policy]  # the Python bots
    run_of: Callable[[Source | range], Any]  # `Run`, which imports studies; for numbers, those of the run in `folder`

    def unpacked(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return [self.unpacked(each) for each in value] if isinstance(value, list) else value
        match next(iter(value.items())):
            case "tuple", items:
                return tuple(self.unpacked(items))
            case "tally", items:
                return Tally(*items)
            case "dict", pairs:
                return dict(self.unpacked(pairs))
            case "path", text:
                return Path(text)
            case "range", ends:
                return range(*ends)
            case "array", name:
                return self.arrays[name]
            case "frame", [columns, rows, names, extras]:
                frame = pd.DataFrame(dict(enumerate(map(self._column, columns))), copy=False)
                frame = frame.set_axis(self._labels(rows)).set_axis(self._labels(names), axis=1)
                frame.attrs, attributes = self.unpacked(extras)
                vars(frame).update(attributes)
                return frame
            case "rules", values:
                return Rules.from_mapping(values, "rules")
            case "policy", [name, kind, record]:
                try:
                    return kind_called(kind, name).restored(name, record, self.supplied)
                except InputError as error:
                    return Absent(name, f"{self.folder} cannot be played again: {error}")
            case "bot", policy:
                return self.unpacked(policy).bot
            case "setup", [behaviour, values]:
                return self._setup(behaviour, **self.unpacked(values))
            case "run on demand", parts:
                return self.run_of(PlayedOnDemand(*self.unpacked(parts)))
            case "run beside", int(count):
                return self.run_of(range(count))
            case "object", [name, attributes]:
                made: Any = object.__new__(Storable.CLASSES[name])
                made.__dict__.update(self.unpacked(attributes))
                return made
        raise ValueError(json.dumps(value)[:100])

    def _setup(self, behaviour: int, bots: tuple[Policy, ...], **values: Any) -> Setup:
        if behaviour != BEHAVIOUR_VERSION:
            cause = f"it has behaviour version {behaviour}, and this release's is {BEHAVIOUR_VERSION}"
            bots = tuple(Absent(each.name, f"{self.folder} cannot be played again: {cause}") for each in bots)
        checked = {name: values.pop(name) for name in _CHECKED}
        return replace(checked_setup(bots, **checked), **values)

    def _column(self, packed: list[Any]) -> pd.Series:
        kind, values, *of_categories = packed
        if kind != "category":
            return pd.Series(self.unpacked(values), dtype=kind, copy=False)
        categories, is_ordered = of_categories
        return pd.Series(
            pd.Categorical.from_codes(self.unpacked(values), pd.Index(self._column(categories)), is_ordered)
        )

    def _labels(self, packed: list[Any]) -> pd.Index:
        names, levels = packed[0], list(map(self._column, packed[1]))
        return pd.MultiIndex.from_arrays(levels, names=names) if levels[1:] else pd.Index(levels[0], name=names[0])
