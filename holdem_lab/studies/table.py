"""The table of studies. A row gives a study its section in experiment files, and says how its result is shown."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from holdem_lab.bots.lineup import MAX_BOTS, policy_in_file
from holdem_lab.bots.policy import Bot, Bots, Policy
from holdem_lab.game.rules import Rules
from holdem_lab.odds.push_fold.result import PushFoldIcm
from holdem_lab.odds.push_fold.solving import push_fold_icm
from holdem_lab.runs.opening import opened_run
from holdem_lab.studies.arena import scores_display
from holdem_lab.studies.compare import Comparison, compare
from holdem_lab.studies.fields import FIVE
from holdem_lab.studies.fitting.fit import fit
from holdem_lab.studies.fitting.result import Fit
from holdem_lab.studies.keeping.study import begin, study
from holdem_lab.studies.league.league import league
from holdem_lab.studies.league.result import League
from holdem_lab.studies.leaks.finder import Leaks, leaks
from holdem_lab.studies.learning.learn import Learning, learn
from holdem_lab.studies.match.match import match
from holdem_lab.studies.match.result import Match
from holdem_lab.studies.matchups import matchups
from holdem_lab.studies.push_fold_display import push_fold_display
from holdem_lab.studies.push_fold_losses import push_fold_losses
from holdem_lab.studies.review.result import Review
from holdem_lab.studies.review.review import review
from holdem_lab.studies.situations.answers import answer_display
from holdem_lab.studies.situations.situation import Situation
from holdem_lab.studies.solving.solve import Solving, solve
from holdem_lab.studies.sweep import sweep, sweep_display
from holdem_lab.studies.tune import tune
from holdem_lab.studies.tuning_result import Tuning
from holdem_lab.support.display import Display
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import path_in_file


class Study(NamedTuple):
    function: Callable[..., Any]  # its arguments are the keys of the experiment file
    display: Callable[[Any, bool], Display]  # of its result


@dataclass(frozen=True)
class ExperimentFiles:
    """`key` is where a value stands in the experiment, such as "bots[2]". Errors start with it."""

    folder: Path

    def path(self, key: str, value: object) -> Path:
        return path_in_file(key, value, self.folder)

    def paths(self, key: str, value: object) -> list[Path]:
        """One, or a list."""
        return [self.path(key, each) for each in (value if isinstance(value, list) else [value])]

    def bots(self, key: str, value: object) -> list[Policy]:
        """A list of bots, or a table of them by name."""
        if not isinstance(value, list | dict) or not 1 <= len(value) <= MAX_BOTS:
            raise InputError(f'{key}: must list 1 to {MAX_BOTS} bots, as in ["ada", "bruno"], not {shown(value)}')
        if isinstance(value, dict):
            return [self.bot(f"{key}.{name}", each, name) for name, each in value.items()]
        return [self.bot(f"{key}[{number}]", each) for number, each in enumerate(value)]

    def bot(self, key: str, value: object, name: str | None = None) -> Policy:
        return policy_in_file(key, value, self.folder, name)

    def fields(self, key: str, value: object) -> object:
        """A list of fields, or a table of them by name. The study refuses anything else."""
        if isinstance(value, list) and value and all(map(_is_a_named_field, value)):
            value = {name: bots for each in value for name, bots in each.items()}
        if isinstance(value, dict):
            return {name: self._field(f"{key}.{name}", each) for name, each in value.items()}
        return [self._field(f"{key}[{n}]", each) for n, each in enumerate(value)] if isinstance(value, list) else value

    def _field(self, key: str, value: object) -> object:
        return value if value == FIVE else self.bot(key, value) if isinstance(value, str) else self.bots(key, value)

    def games(self, key: str, games: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [
            game | {"field": self.bots(f"{key}[{number}].field", game["field"])} if "field" in game else game
            for number, game in enumerate(games)
        ]


def _is_a_named_field(entry: object) -> bool:
    """As `fields.in_order` writes it."""
    return isinstance(entry, dict) and [type(each) for each in entry.values()] == [list]


# Four sections are more than the arguments of one public function.


def _fit(
    files: ExperimentFiles,
    hands: Any,
    player: str,
    name: str | None = None,
    skip_invalid: bool = False,
    encoding: str | None = None,
    seed: int = 0,
    out: Path | None = None,
    **working: Any,
) -> Fit:
    run = opened_run(files.paths("fit.hands", hands), skip_invalid, encoding)
    return fit(run, player, name=name, seed=seed, out=out, **working)


def _review(
    files: ExperimentFiles,
    run: Any,
    player: str,
    reference: Bot | None = None,
    hands: int | None = None,
    deals: int | None = None,
    skip_invalid: bool = False,
    encoding: str | None = None,
    seed: int = 0,
    rules: Rules | None = None,
    out: Path | None = None,
    **working: Any,
) -> Review:
    opened = opened_run(files.paths("review.run", run), skip_invalid, encoding)
    asked = _given(reference=reference, hands=hands, deals=deals)
    return review(opened, player, **asked, rules=rules, seed=seed, out=out, **working)


def _situation(
    files: ExperimentFiles,
    bot: Bot,
    stacks: Any,
    big_blind: Any = None,
    small_blind: Any = None,
    ante: Any = None,
    big_blind_ante: bool | None = None,
    actions: Any = "",
    board: Any = "",
    cards: Any = None,
    field: Any = None,
    ranges: Any = None,
    choices: Any = None,
    deals: int | None = None,
    precision: float | None = None,
    repeats: int | None = None,
    seed: int = 0,
    rules: Rules | None = None,
    out: Path | None = None,
    **working: Any,
) -> pd.DataFrame:
    """The values of the choices if it has `cards`, or else the strategy."""
    stakes = _given(big_blind=big_blind, small_blind=small_blind, ante=ante, big_blind_ante=big_blind_ante)
    spot = Situation(stacks, **stakes, actions=actions, board=board, rules=rules)
    asked = _given(field=field, ranges=ranges, choices=choices, deals=deals, precision=precision)
    if cards is None and not asked:
        return spot.strategy(bot, repeats=repeats, seed=seed, out=out)
    if repeats is not None:
        raise InputError("situation.repeats: is for the strategy, not the values; leave it out")
    if field is not None:
        is_one_for_all = isinstance(field, str) or (isinstance(field, dict) and "base" in field)
        asked["field"] = (files.bot if is_one_for_all else files.bots)("situation.field", field)
    return spot.values(bot, cards, **asked, seed=seed, out=out, **working)


@study
def _push_fold(
    stacks: Any,
    payouts: Any = None,
    ante: Any = None,
    big_blind_ante: bool | None = None,
    exploitability: Any = None,
    bots: Bots | None = None,
    seed: int = 0,
    rules: Rules | None = None,
    out: Path | None = None,
    **working: Any,
) -> PushFoldIcm | pd.DataFrame:
    """The equilibrium; or, if the file has `bots`, what each of them loses in it."""
    if rules is not None:
        if payouts is not None or rules != Rules(payouts=rules.payouts):
            raise InputError("rules: put the payouts, and any ante in big blinds, under [pushfold] instead")
        payouts = rules.payouts
    game = _given(payouts=payouts, ante=ante, big_blind_ante=big_blind_ante, exploitability=exploitability, bots=bots)
    begin("pushfold", out, stacks=stacks, **game, seed=seed)
    return (push_fold_icm if bots is None else push_fold_losses)(stacks=stacks, seed=seed, **game, **working)


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


STUDIES = {
    "compare": Study(compare, Comparison._display),
    "sweep": Study(sweep, sweep_display),
    "tune": Study(tune, Tuning._display),
    "match": Study(match, Match._display),
    "matchups": Study(matchups, scores_display),
    "situation": Study(_situation, answer_display),
    "leaks": Study(leaks, Leaks._display),
    "learn": Study(learn, Learning._display),
    "solve": Study(solve, Solving._display),
    "league": Study(league, League._display),
    "fit": Study(_fit, Fit._display),
    "review": Study(_review, Review._display),
    "pushfold": Study(_push_fold, push_fold_display),
}
