"""`Experiment`: what a study was asked, and the file that asks it again."""

import os
import pickle
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from holdem_lab.bots.policy import Policy
from holdem_lab.game.rules import Rules
from holdem_lab.studies.keeping.naming import written_bot
from holdem_lab.support.errors import InputError, is_listed, shown
from holdem_lab.support.files import PathLike, as_path, read_toml, write_text
from holdem_lab.support.protection import refuse_another_kind

MAX_EXPERIMENT_BYTES = 100_000_000  # a file may hold whole nets and books
_VERSION: str = import_module("holdem_lab").__version__  # a plain import would lead mypy in a circle
_TOP_LEVEL = ("tournaments", "seed", "log", "luck", "preflop_table", "bots", "rules")


class HoldsBots:
    """Pickles a lambda too, so that a result can be pickled whatever played in it."""

    def __getstate__(self) -> bytes:
        import cloudpickle

        return bytes(cloudpickle.dumps(vars(self)))

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))


@dataclass(frozen=True)
class Given:
    """An argument that a file can only point to, such as a run. With no `paths`, `way_out` says how to get some."""

    digest: str
    paths: list[Path]
    way_out: str


@dataclass(frozen=True, repr=False, eq=False)
class Experiment(HoldsBots):
    """The `study` behind a result, the `version` of the package that ran it, and its `arguments` with bots read."""

    study: str
    arguments: dict[str, Any]
    version: str = _VERSION

    @property
    def bots(self) -> list[Policy]:
        """The bots that were studied. Each has a `name`, and goes wherever a bot does."""
        return list(_bots_in(self.arguments, ("field", "fields")))

    @property
    def field(self) -> list[Policy]:
        """Their opponents, if the study has one field."""
        return list(_bots_in(self.arguments.get("field")))

    @property
    def rules(self) -> Rules | None:
        """None for a study that was given none, and has no one game."""
        return self.arguments.get("rules")

    @property
    def seed(self) -> int:
        """The same seed gives the same result."""
        return int(self.arguments["seed"])

    def save(self, path: PathLike) -> None:
        """Writes the .toml file with which `run_experiment` gives the same result."""
        if (path := as_path("path", path)).suffix.lower() != ".toml":
            raise InputError(f"{path}: an experiment file must end in .toml")
        text, kind = self._text(path.absolute().parent), f"a [{self.study}] experiment"
        refuse_another_kind(path, kind, lambda path: self.study in read_toml(path, max_bytes=MAX_EXPERIMENT_BYTES))
        write_text(path, text, revises=[".toml"])

    def _text(self, folder: Path) -> str:
        import tomli_w

        values = _written("", self.arguments, folder)
        top = {key: values.pop(key) for key in _TOP_LEVEL if key in values}
        heading = f"# Written by holdem-lab {self.version}. Repeat it with: holdem-lab run FILE\n"
        return heading + tomli_w.dumps(top | {self.study: values})

    def __repr__(self) -> str:
        bots, field = (", ".join(each.name for each in group) for group in (self.bots, self.field))
        who = f" of {bots}" * bool(bots) + f" against {field}" * bool(field)
        return f"<Experiment: {self.study}{who}, seed {self.seed}, by holdem-lab {self.version}>"


class Result:
    """A base for the result of any `@study`."""

    experiment: Experiment

    def _files(self, folder: Path) -> dict[str, str]:
        """Any text files for its folder, by name."""
        return {}


def path_from(folder: Path, path: Path) -> str:
    with suppress(ValueError):  # on another drive
        path = Path(os.path.relpath(path, folder))
    return path.as_posix()


def _bots_in(value: object, but_for: tuple[str, ...] = ()) -> Iterator[Policy]:
    if isinstance(value, Policy):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for key, each in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from () if key in but_for else _bots_in(each, but_for)


def _written(key: str, value: Any, folder: Path) -> Any:
    """As a TOML file in `folder` gives it."""
    match value:
        case Policy():
            try:
                return written_bot(value, folder)
            except InputError as error:
                raise InputError(f"{key}: an experiment file cannot name {shown(value.name)}, as {error}") from None
        case Given() if not value.paths:
            raise InputError(f"{key}: an experiment file cannot name it; {value.way_out}")
        case Given():
            paths = _written(key, value.paths, folder)
            return paths if paths[1:] else paths[0]
        case Rules():  # whole, as one setting may change the default of another
            refused = {"payouts", "blind_growth", "hands_per_level"} if value.reset_stacks else None
            return value.model_dump(mode="json", exclude_none=True, exclude=refused)
        case Path():
            return path_from(folder, value)
        case np.generic():
            return value.item()
        case str() | bool() | int() | float():
            return value
        case Mapping():
            given = ((str(name), each) for name, each in value.items() if each is not None)
            return {name: _written(f"{key}.{name}".lstrip("."), each, folder) for name, each in given}
    if not is_listed(value) or isinstance(value, pd.DataFrame):
        raise InputError(
            f"{key}: an experiment file cannot hold {shown(value)}; give the study text, numbers or a file"
        )
    return [_written(f"{key}[{number}]", each, folder) for number, each in enumerate(value)]
