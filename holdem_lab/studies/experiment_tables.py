"""A class for each table that an experiment file may have. It checks the keys, and calls the study."""

from abc import abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import pandas as pd

from holdem_lab.bots.lineup import MAX_BOTS, policy_in_file
from holdem_lab.bots.policy import Policy
from holdem_lab.game.rules import Rules
from holdem_lab.odds.push_fold.result import PushFoldIcm
from holdem_lab.odds.push_fold.solving import push_fold_icm
from holdem_lab.runs.opening import opened_run
from holdem_lab.runs.run import Run
from holdem_lab.runs.simulate import simulate
from holdem_lab.studies.compare import Comparison, compare
from holdem_lab.studies.fitting.fit import fit
from holdem_lab.studies.fitting.result import Fit
from holdem_lab.studies.league.playing import league
from holdem_lab.studies.league.result import League
from holdem_lab.studies.leaks.finder import Leaks, leaks
from holdem_lab.studies.learning.learn import Learning, learn
from holdem_lab.studies.matchups import matchups
from holdem_lab.studies.push_fold_losses import push_fold_losses
from holdem_lab.studies.situations.situation import Situation
from holdem_lab.studies.sweep import sweep
from holdem_lab.studies.tune import Tuning, tune
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import path_in_file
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
        return push_fold_losses(**given, **shared) if "bots" in shared else push_fold_icm(**given, **shared)
