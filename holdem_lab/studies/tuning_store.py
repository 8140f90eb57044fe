"""The folder that a search writes to, and resumes from."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar, Literal, Self

import pandas as pd
from pydantic import BaseModel, FiniteFloat, model_validator

from holdem_lab.bots.guests.faults import Tally
from holdem_lab.bots.policy import Policy
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.storage.manifest import Manifest
from holdem_lab.runs.storage.recipe import PlayedFolder, new_manifest
from holdem_lab.studies.compare import Comparison
from holdem_lab.studies.effects import Effects
from holdem_lab.studies.result_files import check_progress, remove_results, save_results
from holdem_lab.studies.search import Bounds, Plan
from holdem_lab.support.files import PathLike


class Generation(BaseModel):
    scores: list[FiniteFloat]  # of its candidates, in the order proposed
    se: float  # of their mean
    centre: dict[str, float]  # where the search stood afterwards


class _Finish(BaseModel):
    generations: int
    name: str  # of the tuned bot


class _Search(BaseModel):
    format: Literal["holdem-lab search"] = "holdem-lab search"
    format_version: Literal[1] = 1
    parameters: list[str]
    bounds: dict[str, tuple[float, float]] = {}  # where they are not the parameter's own
    plan: Plan
    generations: list[Generation] = []
    holdout: Comparison | None = None
    more_holdouts: list[Comparison] | None = None  # in the other fields, and then in the worst
    effects: Effects | None = None
    earlier: _Finish | None = None  # while it is being extended: the end from which its result files came
    faults: list[Tally] | None = None
    game: Manifest  # the field, the rules and the seed, with the starting one as the last bot
    more_games: list[Manifest] | None = None  # with the other fields

    @model_validator(mode="after")
    def _follows_its_plan(self) -> Self:
        for holdout in (self.holdout, *(self.more_holdouts or ())):
            check_progress(len(self.generations), self.plan.generations, holdout)
        return self


class SearchFolder(PlayedFolder[_Search]):
    WORK, INDEX, MODEL = "search", "search.json", _Search
    SETTINGS: ClassVar[Mapping[str, str]] = {
        "parameters": "it tunes other parameters",
        "bounds": "it has other bounds",
    }

    def recipes(self, index: _Search) -> list[Manifest]:
        return [index.game, *(index.more_games or ())]

    def differences(self, stored: _Search, asked: _Search) -> Iterator[str]:
        if len(self.recipes(stored)) != len(self.recipes(asked)):
            yield "it has another number of fields"
        yield from super().differences(stored, asked)
        if not asked.plan.carries_on(stored.plan):
            yield "it has a larger budget, or another number of tournaments for each candidate"

    def has_work(self, index: _Search) -> bool:
        return bool(index.generations)

    def text(self, index: _Search) -> str:
        return index.model_dump_json(indent=1, exclude_none=True)


class TuningStore:
    """What a search has done so far. Without a folder it is kept in memory alone."""

    def __init__(self, folder: SearchFolder | None = None) -> None:
        self._folder, self.folder = folder, folder.path if folder else None
        self.generations = list(folder.index.generations) if folder else []
        is_finished = folder and folder.index.holdout
        self.holdouts = [folder.index.holdout, *(folder.index.more_holdouts or ())] if folder and is_finished else []
        self.effects = folder.index.effects if folder and is_finished else None

    def add(self, generation: Generation) -> None:
        self.generations.append(generation)
        if self._folder:
            self._folder.commit(generations=list(self.generations))

    def finish(self, tuned: Policy, history: pd.DataFrame, holdouts: list[Comparison], effects: Effects) -> None:
        if self._folder:
            earlier_name = (self._folder.index.holdout or holdouts[0]).first
            self._folder.commit(holdout=holdouts[0], more_holdouts=holdouts[1:] or None, effects=effects)
            recorded = self._folder.index.game.bots[-1].content
            if (earlier := self._folder.index.earlier) and 0 < earlier.generations <= len(self.generations):
                bot = tuned.changed(self.generations[earlier.generations - 1].centre).named(earlier.name)
                remove_results(self._folder.path, bot, history[: earlier.generations])
                self._folder.commit(earlier=None)
            save_results(self._folder.path, tuned, history, earlier_name, recorded)


def as_the_search_began(
    out: PathLike | None, games: list[Setup], bounds: Bounds, is_default: bool
) -> tuple[list[Setup], Bounds]:
    """The bots, and the default list of parameters, that the same call had in the release that began the folder."""
    if out is None:
        return games, bounds
    folder = SearchFolder(out)
    began = folder.as_it_began(games)
    if is_default and began[0].release != games[0].release and (begun := folder.begun()):
        recorded = begun.game.bots[-1].content
        if isinstance(recorded, dict):
            bounds = {name: ends for name, ends in bounds.items() if name in recorded} or bounds
    return began, bounds


def tournaments_to_carry_on(out: PathLike | None, plan: Plan) -> int | None:
    """For each candidate, if `plan` is of a larger budget than the folder's search was begun with."""
    begun = None if out is None else SearchFolder(out).begun()
    return begun.plan.tournaments if begun and begun.plan.tournaments < plan.tournaments else None


@contextmanager
def tuning_store(out: PathLike | None, games: Sequence[Setup], bounds: Bounds, plan: Plan) -> Iterator[TuningStore]:
    if out is None:
        yield TuningStore()
        return
    known = games[0].bots[-1].parameters()
    given = {name: ends for name, ends in bounds.items() if ends != known[name].bounds}
    first, *more = (new_manifest(game, plan.holdout) for game in games)
    asked = _Search(parameters=list(bounds), bounds=given, plan=plan, game=first, more_games=more or None)
    with SearchFolder(out).playing(games, asked) as folder:
        if (stored := folder.index).plan != plan:
            finish = stored.holdout and _Finish(generations=len(stored.generations), name=stored.holdout.first)
            unchecked = dict.fromkeys(("holdout", "more_holdouts", "effects"))
            folder.commit(plan=plan, earlier=stored.earlier or finish, **unchecked)
        yield TuningStore(folder)
