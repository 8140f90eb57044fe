"""The kinds of experiment. To add one, subclass `Study` and give `Experiment` a field of that type."""

from abc import abstractmethod
from typing import Any, ClassVar

import pandas as pd

from holdem_lab.bots.heuristic.profile import Profile, profile
from holdem_lab.runs.run import Run
from holdem_lab.runs.simulate import simulate
from holdem_lab.studies.compare import compare
from holdem_lab.studies.comparison import Comparison
from holdem_lab.studies.experiment_files import ExperimentFiles
from holdem_lab.studies.matchups import matchups
from holdem_lab.studies.sweep import sweep
from holdem_lab.studies.tune import tune
from holdem_lab.studies.tuning import Tuning
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.settings import Number, Settings, Whole


class Study(Settings):
    """One kind of experiment. Its fields are the keys of its own table."""

    shared_keys: ClassVar[tuple[str, ...]]  # the top-level keys that it has a use for; any other is refused

    @abstractmethod
    def run(self, files: ExperimentFiles, **shared: Any) -> Any:
        """`shared` is `jobs`, `progress`, and those of `shared_keys` that were given, with bots and paths resolved."""


class Simulation(Study):
    shared_keys = ("bots", "tournaments", "seed", "rules", "log", "luck", "preflop_table", "out")

    def run(self, files: ExperimentFiles, **shared: Any) -> Run:
        return simulate(**shared)


class _AgainstAField(Study):
    field: Any = None

    def _field(self, files: ExperimentFiles, table: str) -> Any:
        return None if self.field is None else files.bots(f"{table}.field", self.field)


def _profile(files: ExperimentFiles, key: str, value: object) -> Profile:
    bot = files.bot(key, value)
    if not isinstance(bot.player, Profile):
        raise InputError(f"{key}: {shown(bot.name)} is not a profile, so it has no parameters to change")
    return profile(bot.player, name=bot.name)


class Compare(_AgainstAField):
    shared_keys = ("tournaments", "seed", "rules", "luck")

    first: Any
    second: Any
    precision: Number | None = None

    def run(self, files: ExperimentFiles, **shared: Any) -> Comparison:
        bots: Any = files.bot("compare.first", self.first), files.bot("compare.second", self.second)
        return compare(*bots, field=self._field(files, "compare"), precision=self.precision, **shared)


class Sweep(_AgainstAField):
    shared_keys = ("tournaments", "seed", "rules")

    base: Any
    grid: dict[str, Any]

    def run(self, files: ExperimentFiles, **shared: Any) -> pd.DataFrame:
        return sweep(_profile(files, "sweep.base", self.base), self.grid, field=self._field(files, "sweep"), **shared)


class Tune(_AgainstAField):
    shared_keys = ("tournaments", "seed", "rules", "out")

    base: Any
    parameters: list[str] | None = None
    budget: Whole | None = None
    name: str | None = None

    def run(self, files: ExperimentFiles, **shared: Any) -> Tuning:
        given = self.model_dump(include={"parameters", "budget", "name"}, exclude_none=True)
        return tune(_profile(files, "tune.base", self.base), field=self._field(files, "tune"), **given, **shared)


class Matchups(Study):
    shared_keys = ("bots", "tournaments", "seed", "rules")

    kind: str = "heads-up"

    def run(self, files: ExperimentFiles, **shared: Any) -> pd.DataFrame:
        return matchups(kind=self.kind, **shared)
