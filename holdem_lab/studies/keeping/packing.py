"""A result as plain arrays and JSON, and back.

Text, numbers, flags, none and lists are JSON's own. Anything else is {kind: content}, where the kind is one of the
cases here or one of `FORMS`. Nothing else can be made from a file, and no code that it names is run.
"""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pandas as pd

from holdem_lab.bots.guests.faults import Tally
from holdem_lab.bots.lineup import kind_called, policy_of
from holdem_lab.bots.player import Player
from holdem_lab.bots.policy import EARLIER_RELEASES, RELEASE, Extras, Policy
from holdem_lab.engine.score import PRIZE_SHARE, WINNINGS, Score
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.game.rules import Rules
from holdem_lab.odds.tables.preflop_table import checked_preflop_table
from holdem_lab.runs.on_demand import PlayedOnDemand
from holdem_lab.runs.source import Source
from holdem_lab.studies.keeping.forms import FORMS
from holdem_lab.studies.keeping.repeating import path_from
from holdem_lab.support.archives import Arrays
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown

_FORM_OF_CLASS = {f"holdem_lab.{form.home}": name for name, form in FORMS.items()}
_PLAIN_KINDS = {str: "text", int: "number", float: "number", bool: "flag", type(None): "none", list: "list"}
_SCORES = {"prize share": PRIZE_SHARE, "bb/100": WINNINGS}
_OF_A_FRAME = ("experiment", "faults", "unit")  # attributes that studies give one
_LONG_TEXT, _LONGEST_IN_A_RECORD = "long text", 1_000  # no parameter can have that name
_COLUMN_TYPE = re.compile(r"(u?int|float)(8|16|32|64)|bool(ean)?|str(ing)?|object", re.IGNORECASE)


@dataclass(frozen=True, repr=False)
class Absent(Policy):
    """Stands for a bot of a stored result that cannot play here. Any use of it says why."""

    cause: str

    @property
    def player(self) -> Player:
        raise InputError(self.cause)

    def seat(self, record: Record, extras: Extras) -> None:
        raise InputError(self.cause)

    def record(self) -> Any:
        raise InputError(self.cause)

    def save(self, path: object) -> None:
        raise InputError(self.cause)

    def written(self, folder: Path | None = None) -> str:
        raise InputError(self.cause)

    def __repr__(self) -> str:
        return f"<Bot {self.name}, not supplied>"


@dataclass
class Packer:
    """`packed` fills `arrays` and `bots`, to which what it returns refers."""

    folder: Path  # paths start here, so that a study can move along with its hands
    arrays: Arrays = field(default_factory=dict)
    bots: list[dict[str, Any]] = field(default_factory=list)  # each kind and record once
    _long_texts: dict[str, Any] = field(default_factory=dict)

    def packed(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if value is None or isinstance(value, str | bool | int | float):
            return value
        return [self.packed(each) for each in value] if isinstance(value, list) else dict([self._tagged(value)])

    def _tagged(self, value: Any) -> tuple[str, Any]:
        if name := _FORM_OF_CLASS.get(f"{type(value).__module__}:{type(value).__name__}"):
            _, parts, attributes = FORMS[name]
            return name, {part: self.packed(getattr(value, attributes.get(part, part))) for part in parts}
        match value:
            case Tally():
                return "tally", self.packed([value.tournament, value.bot, value.kind, value.times, value.example])
            case tuple():
                return "tuple", self.packed(list(value))
            case Mapping():
                return "dict", self.packed([list(pair) for pair in value.items()])
            case Path():
                return "path", path_from(self.folder, value)
            case range():
                return "range", [value.start, value.stop, value.step]
            case np.ndarray():
                self.arrays[name := f"array_{len(self.arrays)}"] = value
                return "array", name
            case pd.DataFrame():
                columns = [self._column(column) for _, column in value.items()]
                extras = [value.attrs, {name: each for name, each in vars(value).items() if name in _OF_A_FRAME}]
                return "frame", [columns, self._labels(value.index), self._labels(value.columns), *self.packed(extras)]
            case Rules():
                return "rules", value.model_dump(mode="json")
            case Score():
                return "score", [next(key for key in _SCORES if _SCORES[key].column == value.column), value.widest_gap]
            case Policy():
                if (record := {value.KIND: self._record(value.record())}) not in self.bots:
                    self.bots.append(record)
                return "policy", [value.name, self.bots.index(record)]
            case Setup():
                return "setup", self._setup(value)
        if isinstance(source := getattr(value, "_source", None), PlayedOnDemand):
            return "run on demand", self.packed([source.playable_setup(), source.numbers])
        if isinstance(source, Source):
            return "run beside", len(source.numbers)  # the folder may hold more
        return "bot", self.packed(policy_of(value))  # as users are handed it

    def _record(self, record: Any) -> Any:
        """A net or a book is stored once, however many bots are made from it."""
        if isinstance(record, dict):
            return {key: self._record(each) for key, each in record.items()}
        if not isinstance(record, str) or len(record) <= _LONGEST_IN_A_RECORD or not record.isascii():
            return record
        if record not in self._long_texts:
            self._long_texts[record] = {_LONG_TEXT: self._tagged(np.array(record.encode()))[1]}
        return self._long_texts[record]

    def _setup(self, setup: Setup) -> dict[str, Any]:
        is_shipped = setup.preflop_table.equals(checked_preflop_table(None))  # the behaviour version fixes that one
        return {
            "behaviour_version": BEHAVIOUR_VERSION,
            "bots": self.packed(list(setup.bots)),
            "rules": self.packed(setup.rules),
            "seed": setup.seed,
            "log": setup.log,
            "luck": setup.luck,
            "preflop_table": None if is_shipped else self.packed(setup.preflop_table),
            "pin_last": setup.pin_last,
            "profiles_of": setup.release,
            "board_makes_a_hand": setup.board_makes_a_hand,
            "rotations": setup.rotations,
        }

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
    """What does not fit the format raises a `ValueError`, or whatever else Python raises for it."""

    folder: Path
    arrays: Arrays
    bots: list[dict[str, Any]]
    supplied: Sequence[Policy]  # the Python bots
    run_of: Callable[[Source | range], Any]  # `Run`, which imports studies; for numbers, those of the run in `folder`

    def unpacked(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return [self.unpacked(each) for each in value] if isinstance(value, list) else value
        [(kind, content)] = value.items()
        match kind, content:
            case name, dict(parts) if name in FORMS:
                return self._of_form(name, parts)
            case "tuple", list(items):
                return tuple(self.unpacked(items))
            case "tally", [int(tournament), str(bot), str(fault), int(times), str(example)]:
                return Tally(tournament=tournament, bot=bot, kind=fault, times=times, example=example)
            case "dict", list(pairs):
                return dict(self.unpacked(pairs))
            case "path", str(text):
                return Path(os.path.normpath(self.folder / text))
            case "range", [int(start), int(stop), int(step)]:
                return range(start, stop, step)
            case "array", str(name):
                return self.arrays[name]
            case "frame", [list(columns), rows, names, attrs, attributes]:
                frame = pd.DataFrame(dict(enumerate(map(self._column, columns))), copy=False)
                frame = frame.set_axis(self._labels(rows)).set_axis(self._labels(names), axis=1)
                frame.attrs = self.unpacked(attrs)
                vars(frame).update(each for each in self.unpacked(attributes).items() if each[0] in _OF_A_FRAME)
                return frame
            case "rules", dict(values):
                return Rules.from_mapping(values, "rules")
            case "score", [str(unit), widest_gap]:
                return replace(_SCORES[unit], widest_gap=float(widest_gap))
            case "policy", [str(name), int(number)]:
                [(kind, record)] = self.bots[number].items()
                try:
                    return kind_called(kind, name).restored(name, self._record(record), self.supplied)
                except InputError as error:
                    return self._absent(name, error)
            case "bot", {"policy": _}:
                return self.unpacked(content).bot
            case "setup", dict(parts):
                return self._setup(**{name: self.unpacked(each) for name, each in parts.items()})
            case "run on demand", [{"setup": _}, {"range": _}]:
                return self.run_of(PlayedOnDemand(*self.unpacked(content)))
            case "run beside", int(count):
                return self.run_of(range(count))
        raise ValueError(f"it holds a {shown(kind)} that cannot be read")

    def _of_form(self, name: str, parts: dict[str, Any]) -> Any:
        home, kinds, attributes = FORMS[name]
        if strays := parts.keys() ^ kinds.keys():
            raise ValueError(f"its {name} has {'an unknown' if min(strays) in parts else 'no'} {shown(min(strays))}")
        made: Any = object.__new__(resolve_name(f"holdem_lab.{home}"))
        for part, value in parts.items():
            if (kind := kind_of(value)) not in kinds[part].split("|"):
                raise ValueError(f"the {part} of its {name} is a {shown(kind)}")
            object.__setattr__(made, attributes.get(part, part), self.unpacked(value))
        return made

    def _record(self, record: Any) -> Any:
        if not isinstance(record, dict):
            return record
        if _LONG_TEXT in record:
            return self.arrays[record[_LONG_TEXT]].item().decode()
        return {key: self._record(each) for key, each in record.items()}

    def _absent(self, name: str, cause: object) -> Absent:
        return Absent(name, f"{self.folder} cannot be played again: {cause}")

    def _setup(
        self,
        *,
        behaviour_version: int,
        bots: list[Policy],
        profiles_of: str,
        board_makes_a_hand: bool,
        rotations: int,
        **checked: Any,
    ) -> Setup:
        if behaviour_version != BEHAVIOUR_VERSION:
            cause = f"it has behaviour version {shown(behaviour_version)}, and this release's is {BEHAVIOUR_VERSION}"
            bots = [self._absent(each.name, cause) for each in bots]
        elif profiles_of not in (RELEASE, *EARLIER_RELEASES):
            bots = [self._absent(each.name, "it has the profiles of a later release; upgrade this") for each in bots]
        setup = checked_setup(tuple(bots), **checked)
        if not all(isinstance(each, Policy) for each in bots) or rotations not in (1, setup.seats):
            raise ValueError("its bots or rotations are not those of a game")
        return replace(setup, release=profiles_of, board_makes_a_hand=bool(board_makes_a_hand), rotations=rotations)

    def _column(self, packed: list[Any]) -> pd.Series:
        match packed:
            case ["category", codes, categories, bool(is_ordered)]:
                categories = pd.Index(self._column(categories))
                return pd.Series(pd.Categorical.from_codes(self.unpacked(codes), categories, is_ordered))
            case [str(kind), values] if _COLUMN_TYPE.fullmatch(kind):
                return pd.Series(self.unpacked(values), dtype=kind, copy=False)
        raise ValueError(f"it has a column of {shown(packed[0])}")

    def _labels(self, packed: list[Any]) -> pd.Index:
        names, levels = packed[0], list(map(self._column, packed[1]))
        return pd.MultiIndex.from_arrays(levels, names=names) if levels[1:] else pd.Index(levels[0], name=names[0])


def kind_of(packed: Any) -> str:
    return next(iter(packed), "") if isinstance(packed, dict) else _PLAIN_KINDS[type(packed)]
