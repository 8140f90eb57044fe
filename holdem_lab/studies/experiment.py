"""`run_experiment`: does what one TOML file describes.

The file's top level holds what every kind of experiment shares. A section named after a row of `STUDIES` makes it that
study, and holds the rest of its function's arguments. With none, it simulates.
"""

import inspect
import os
from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import Field, create_model, model_validator

from holdem_lab.bots.policy import Bot, Bots
from holdem_lab.engine.setup import MAX_TOURNAMENTS, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.runs.simulate import simulate
from holdem_lab.studies.keeping.repeating import MAX_EXPERIMENT_BYTES
from holdem_lab.studies.table import STUDIES, ExperimentFiles
from holdem_lab.support.errors import MAX_SEED, InputError
from holdem_lab.support.files import PathLike, as_path, offer_encoding, read_toml
from holdem_lab.support.parallel.workers import checked_jobs
from holdem_lab.support.settings import Number, Settings, Whole

_NOT_IN_FILES = ("jobs", "progress", "files")


class _TopLevel(Settings):
    """A key that is left out keeps the default of the function that runs the experiment."""

    bots: Any = None
    tournaments: Annotated[Whole, Field(ge=1, le=MAX_TOURNAMENTS)] | None = None
    seed: Annotated[Whole, Field(ge=0, le=MAX_SEED)] | None = None
    rules: Rules | None = None
    log: str | None = None
    luck: bool | None = None
    preflop_table: str | None = None
    out: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _keys_in_their_tables(cls, values: dict[str, Any]) -> dict[str, Any]:
        """In TOML a key belongs to the last heading above it, which is easy to get wrong."""
        for key, value in values.items():
            if key in Rules.model_fields:
                raise ValueError(f"{key}: belongs under [rules]")
            for inner in value if key in cls.model_fields and key != "bots" and isinstance(value, dict) else ():
                if inner in _TopLevel.model_fields:
                    raise ValueError(f"{key}.{inner}: belongs at the top of the file, above [{key}]")
        return values

    @model_validator(mode="after")
    def _one_study(self) -> Self:
        if len(names := self.sections()) > 1:
            raise ValueError(f"[{names[0]}] and [{names[1]}]: a file describes one study; give each its own")
        return self

    def sections(self) -> list[str]:
        return [key for key, value in self if key in STUDIES and value is not None]

    def run(self, files: ExperimentFiles, overrides: dict[str, Any], **working: Any) -> Any:
        """This is when its Python bots' files are run."""
        name = next(iter(self.sections()), None)
        function: Callable[..., Any] = STUDIES[name].function if name else simulate
        takes = inspect.signature(function).parameters
        readers = {"bots": files.bots, "preflop_table": files.path, "out": files.path}
        shared = [(key, value) for key, value in self if value is not None and key not in STUDIES]
        given: dict[str, Any] = {key: readers[key](key, each) if key in readers else each for key, each in shared}
        for key in given | overrides:
            if key not in takes:
                raise InputError(f"{key}: this kind of experiment has no use for it; leave it out")
        for key, value in getattr(self, name) if name else ():
            if value is not None:
                read = _reader(takes[key], files)
                given[key] = read(f"{name}.{key}", value) if read else value
        # Unless the bot has a parameter of that name, a grid's `field` holds bots too.
        if isinstance(grid := given.get("grid"), dict) and "field" in grid.keys() - given["base"].parameters():
            given["grid"] = grid | {"field": files.fields(f"{name}.grid.field", grid["field"])}
        return function(**given | overrides, **working, **{"files": files} if "files" in takes else {})


def _reader(argument: inspect.Parameter, files: ExperimentFiles) -> Callable[[str, Any], Any] | None:
    """For an argument that holds bots, whose paths start at the file's folder."""
    if argument.name in ("games", "fields"):
        return files.games if argument.name == "games" else files.fields
    if argument.annotation in (Bot, Bot | None):
        return files.bot
    return files.bots if argument.annotation in (Bots, Bots | None) else None


def _section(name: str, function: Callable[..., Any]) -> type[Settings]:
    """A key for each argument that is the study's own. Plain types are read here, and the function checks the rest."""
    plain = {int: Whole, float: Number, bool: bool, str: str}
    keys: dict[str, Any] = {}
    for key, argument in inspect.signature(function).parameters.items():
        if key not in (*_TopLevel.model_fields, *_NOT_IN_FILES) and argument.kind is not argument.VAR_KEYWORD:
            kinds = (read_as for kind, read_as in plain.items() if argument.annotation in (kind, kind | None))
            kind: Any = next(kinds, list[dict[str, Any]] if key == "games" else Any)
            keys[key] = (kind, ...) if argument.default is argument.empty else (kind | None, None)
    return create_model(name, __base__=Settings, **keys)


_SECTIONS: dict[str, Any] = {name: (_section(name, study.function) | None, None) for name, study in STUDIES.items()}
FileSchema = create_model("Experiment", __base__=_TopLevel, **_SECTIONS)


def run_experiment(
    path: PathLike,
    *,
    tournaments: int | None = None,
    jobs: int | None = None,
    out: PathLike | None = None,
    progress: bool = True,
    encoding: str | None = None,
) -> Any:
    """Runs an experiment file, and returns what the function behind it does: `simulate`, `compare`, `sweep` and so on.

    `tournaments` and `out` replace the file's own. A file that names a Python bot runs that bot's code. `encoding` is
    that of a file that is not UTF-8.
    """
    return study_and_result(path, tournaments, jobs, out, progress, encoding)[1]


def study_and_result(
    path: PathLike,
    tournaments: int | None,
    jobs: int | None,
    out: PathLike | None,
    progress: bool,
    encoding: str | None,
) -> tuple[str, Any]:
    """The name of the file's study, or "simulate", and what it returns."""
    path = as_path("path", path)
    experiment = FileSchema.from_mapping(read_toml(path, encoding, offer_encoding, MAX_EXPERIMENT_BYTES), path)
    overrides: dict[str, Any] = {}
    if tournaments is not None:
        overrides["tournaments"] = checked_tournaments(tournaments)
    if out is not None:
        overrides["out"] = as_path("out", out)
    jobs = checked_jobs(jobs)
    try:
        result = experiment.run(ExperimentFiles(path.parent), overrides, jobs=jobs, progress=progress)
    except InputError as error:
        if not _is_about(overrides, str(error)):
            error.args = (f"{path}: {error}",)  # the same error, so that a bot's traceback stays with it
        raise
    return next(iter(experiment.sections()), "simulate"), result


def _is_about(overrides: dict[str, Any], message: str) -> bool:
    """Then the caller is at fault, and not the file. An error starts with the argument or the path that it is about."""
    starts = [f"{key}:" for key in overrides]
    if out := overrides.get("out"):
        for path in (out, out.absolute()):
            starts += f"{path}:", f"{path}{os.sep}", f"path: {path} "
    return message.startswith(tuple(starts))
