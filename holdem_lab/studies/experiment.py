"""`run_experiment`: does what one TOML file describes.

The file's top level holds what every kind of experiment shares. A table named after a study makes it that study; with
none, it simulates. To add a kind, subclass `Study` and give `Experiment` a field of that type.
"""

from abc import abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

import pandas as pd
from pydantic import Field, model_validator

from holdem_lab.bots.lineup import MAX_BOTS, policy_in_file
from holdem_lab.bots.policy import Policy
from holdem_lab.engine.setup import MAX_TOURNAMENTS, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.odds.push_fold_icm.result import PushFoldIcm
from holdem_lab.odds.push_fold_icm.solving import push_fold_icm
from holdem_lab.runs.opening import opened_run
from holdem_lab.runs.run import Run
from holdem_lab.runs.simulate import simulate
from holdem_lab.runs.situations.situation import Situation
from holdem_lab.studies.compare import Comparison, compare
from holdem_lab.studies.fitting.fit import fit
from holdem_lab.studies.fitting.result import Fit
from holdem_lab.studies.league.playing import league
from holdem_lab.studies.league.result import League
from holdem_lab.studies.leaks.finder import Leaks, leaks
from holdem_lab.studies.learning.learn import Learning, learn
from holdem_lab.studies.matchups import matchups
from holdem_lab.studies.push_fold_losses import push_fold_losses
from holdem_lab.studies.sweep import sweep
from holdem_lab.studies.tune import Tuning, tune
from holdem_lab.support.errors import MAX_SEED, InputError, shown
from holdem_lab.support.files import PathLike, as_path, offer_encoding, path_in_file, read_toml
from holdem_lab.support.parallel.workers import checked_jobs
from holdem_lab.support.settings import Number, Settings, Whole


@dataclass(frozen=True)
class ExperimentFiles:
    """`key` is where a value stands in the experiment, such as "bots[2]". Errors start with it."""

    folder: Path

    def path(self, key: str, value: object) -> Path:
        return path_in_file(key, value, self.folder)

    def bots(self, key: str, value: object) -> list[Policy]:
        """A list of bots, or a table of them by name."""
        if not isinstance(value, list | dict) or not 1 <= len(value) <= MAX_BOTS:
            raise InputError(f'{key}: must list 1 to {MAX_BOTS} bots, as in ["ada", "bruno"], not {shown(value)}')
        if isinstance(value, dict):
            return [self.bot(f"{key}.{name}", each, name) for name, each in value.items()]
        return [self.bot(f"{key}[{number}]", each) for number, each in enumerate(value)]

    def bot(self, key: str, value: object, name: str | None = None) -> Policy:
        return policy_in_file(key, value, self.folder, name)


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
        return sweep(files.bot("sweep.base", self.base), self.grid, field=self._field(files, "sweep"), **shared)


class Tune(_AgainstAField):
    shared_keys = ("tournaments", "seed", "rules", "out")

    base: Any
    parameters: Any = None
    budget: Whole | None = None
    name: str | None = None

    def run(self, files: ExperimentFiles, **shared: Any) -> Tuning:
        given = self.model_dump(include={"parameters", "budget", "name"}, exclude_none=True)
        return tune(files.bot("tune.base", self.base), field=self._field(files, "tune"), **given, **shared)


class LeakFinding(_AgainstAField):
    shared_keys = ("tournaments", "seed", "rules", "out")

    bot: Any
    name: str | None = None

    def run(self, files: ExperimentFiles, **shared: Any) -> Leaks:
        return leaks(files.bot("leaks.bot", self.bot), field=self._field(files, "leaks"), name=self.name, **shared)


class Learn(_AgainstAField):
    shared_keys = ("seed", "rules", "out")

    games: list[dict[str, Any]] | None = None
    self_play: Number | None = None
    temperature: Number | None = None
    start: Any = None
    budget: Whole | None = None
    name: str | None = None

    def run(self, files: ExperimentFiles, **shared: Any) -> Learning:
        given = self.model_dump(exclude={"field"}, exclude_none=True)
        if "start" in given:
            given["start"] = files.bot("learn.start", self.start)
        for number, game in enumerate(given.get("games", ())):
            if "field" in game:
                game["field"] = files.bots(f"learn.games[{number}].field", game["field"])
        return learn(self._field(files, "learn"), **given, **shared)


class Matchups(Study):
    shared_keys = ("bots", "tournaments", "seed", "rules")

    kind: str = "heads-up"

    def run(self, files: ExperimentFiles, **shared: Any) -> pd.DataFrame:
        return matchups(kind=self.kind, **shared)


class LeaguePlay(Study):
    shared_keys = ("bots", "tournaments", "seed", "rules")

    kind: str = "heads-up"
    exploit: bool = False
    budget: Whole | None = None

    def run(self, files: ExperimentFiles, **shared: Any) -> League:
        return league(**self.model_dump(), **shared)


class Fitting(Study):
    shared_keys = ("seed", "out")

    hands: Any
    player: str
    name: str | None = None
    skip_invalid: bool = False
    encoding: str | None = None

    def run(self, files: ExperimentFiles, **shared: Any) -> Fit:
        given = self.hands if isinstance(self.hands, list) else [self.hands]
        run = opened_run([files.path("fit.hands", each) for each in given], self.skip_invalid, self.encoding)
        return fit(run, self.player, name=self.name, **shared)


class SituationStudy(_AgainstAField):
    """The values of the choices if it has `cards`, or else the strategy."""

    shared_keys = ("seed", "rules")

    bot: Any
    stacks: Any
    big_blind: Any = None
    small_blind: Any = None
    ante: Any = None
    big_blind_ante: bool | None = None
    actions: Any = ""
    board: Any = ""
    cards: Any = None
    ranges: Any = None
    choices: Any = None
    deals: Whole | None = None
    precision: Number | None = None
    repeats: Whole | None = None

    def run(self, files: ExperimentFiles, **shared: Any) -> pd.DataFrame:
        given = {key: value for key, value in self if value is not None}
        asked = {key: given.pop(key) for key in ("field", "ranges", "choices", "deals", "precision") if key in given}
        bot, cards = files.bot("situation.bot", given.pop("bot")), given.pop("cards", None)
        repeats = given.pop("repeats", None)
        spot = Situation(**given, rules=shared.pop("rules", None))
        if cards is None and not asked:
            return spot.strategy(bot, repeats=repeats, seed=shared.get("seed", 0))
        if repeats is not None:
            raise InputError("situation.repeats: is for the strategy, not the values; leave it out")
        is_one_for_all = isinstance(self.field, str) or (isinstance(self.field, dict) and "base" in self.field)
        asked["field"] = files.bot("situation.field", self.field) if is_one_for_all else self._field(files, "situation")
        return spot.values(bot, cards, **asked, **shared)


class PushFoldStudy(Study):
    """The equilibrium; or, if the file has `bots`, what each of them loses in it."""

    shared_keys = ("bots", "seed", "rules")

    stacks: Any
    payouts: Any = None
    ante: Any = None
    big_blind_ante: bool | None = None
    exploitability: Any = None

    def run(self, files: ExperimentFiles, **shared: Any) -> PushFoldIcm | pd.DataFrame:
        given = self.model_dump(exclude_none=True)
        if (rules := shared.pop("rules", None)) is not None:
            if "payouts" in given or rules != Rules(payouts=rules.payouts):
                raise InputError("rules: put the payouts, and any ante in big blinds, under [pushfold] instead")
            given["payouts"] = rules.payouts
        if "bots" not in shared:
            return push_fold_icm(**given, **shared)
        if not isinstance(stacks := given.pop("stacks"), list):
            raise InputError(f"pushfold.stacks: must list each player's big blinds, not {shown(stacks)}")
        return push_fold_losses(stacks, **given, **shared)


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
