"""`run_experiment`: does what one TOML file describes.

The file's top level holds what every kind of experiment shares. A table named after a study makes it that study; with
none, it simulates. To add a kind, subclass `Study` in `experiment_tables.py`, and give `Experiment` a field
of that type.
"""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from holdem_lab.engine.setup import MAX_TOURNAMENTS, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.studies.experiment_tables import (
    Compare,
    ExperimentFiles,
    Fitting,
    LeaguePlay,
    LeakFinding,
    Learn,
    Matchups,
    PushFoldStudy,
    Simulation,
    SituationStudy,
    Study,
    Sweep,
    Tune,
)
from holdem_lab.support.errors import MAX_SEED, InputError
from holdem_lab.support.files import PathLike, as_path, offer_encoding, read_toml
from holdem_lab.support.parallel.workers import checked_jobs
from holdem_lab.support.settings import Settings, Whole


class Experiment(Settings):
    """A key that is left out keeps the default of the function that runs the experiment."""

    bots: Any = None
    tournaments: Annotated[Whole, Field(ge=1, le=MAX_TOURNAMENTS)] | None = None
    seed: Annotated[Whole, Field(ge=0, le=MAX_SEED)] | None = None
    rules: Rules | None = None
    log: str | None = None
    luck: bool | None = None
    preflop_table: str | None = None
    out: str | None = None
    compare: Compare | None = None
    sweep: Sweep | None = None
    tune: Tune | None = None
    matchups: Matchups | None = None
    situation: SituationStudy | None = None
    leaks: LeakFinding | None = None
    learn: Learn | None = None
    league: LeaguePlay | None = None
    fit: Fitting | None = None
    pushfold: PushFoldStudy | None = None

    @model_validator(mode="before")
    @classmethod
    def _keys_in_their_tables(cls, values: dict[str, Any]) -> dict[str, Any]:
        """In TOML a key belongs to the last heading above it, which is easy to get wrong."""
        for key, value in values.items():
            if key in Rules.model_fields:
                raise ValueError(f"{key}: belongs under [rules]")
            for inner in value if key in cls.model_fields and key != "bots" and isinstance(value, dict) else ():
                if inner in Simulation.shared_keys:
                    raise ValueError(f"{key}.{inner}: belongs at the top of the file, above [{key}]")
        return values

    @model_validator(mode="after")
    def _one_study(self) -> Self:
        if len(names := list(self._studies())) > 1:
            raise ValueError(f"[{names[0]}] and [{names[1]}]: a file describes one study; give each its own")
        return self

    def _studies(self) -> dict[str, Study]:
        return {key: value for key, value in self if isinstance(value, Study)}

    def study(self) -> Study:
        return next(iter(self._studies().values()), Simulation())

    def shared(self, files: ExperimentFiles) -> dict[str, Any]:
        """The top-level keys that the file gives, as arguments. This is when its Python bots' files are run."""
        resolvers = {"bots": files.bots, "preflop_table": files.path, "out": files.path}
        given = {key: value for key, value in self if value is not None and not isinstance(value, Study)}
        return {key: resolvers[key](key, value) if key in resolvers else value for key, value in given.items()}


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
    path = as_path("path", path)
    experiment = Experiment.from_mapping(read_toml(path, encoding, offer_encoding), path)
    study, files = experiment.study(), ExperimentFiles(path.parent)
    overrides: dict[str, Any] = {}
    if tournaments is not None:
        overrides["tournaments"] = checked_tournaments(tournaments)
    if out is not None:
        overrides["out"] = as_path("out", out)
    jobs = checked_jobs(jobs)
    try:
        shared = experiment.shared(files) | overrides
        for key in shared:
            if key not in study.shared_keys:
                raise InputError(f"{key}: this kind of experiment has no use for it; leave it out")
        return study.run(files, jobs=jobs, progress=progress, **shared)
    except InputError as error:
        error.args = (f"{path}: {error}",)  # the same error, so that a bot's traceback stays with it
        raise
