"""The folder that a search writes to, and resumes from."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Literal

import pandas as pd
from pydantic import BaseModel

from holdem_lab.bots.lineup import KINDS
from holdem_lab.bots.policy import Policy
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.storage.manifest import Manifest
from holdem_lab.runs.storage.recipe import as_it_began, differences, new_manifest, say_if_earlier
from holdem_lab.studies.compare import Comparison
from holdem_lab.studies.result_files import read_index, save_tuned, save_unless_edited
from holdem_lab.studies.search import Bounds, Plan
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, as_path, write_text
from holdem_lab.support.folders import claimed_folder

SEARCH_FILE, HISTORY_FILE = "search.json", "history.csv"
_RESULT_FILES = (HISTORY_FILE, *(kind.FILE for kind in KINDS.values() if kind.FILE))
_MAX_BYTES = 500_000_000


class Generation(BaseModel):
    scores: list[float]  # of its candidates, in the order proposed
    se: float  # of their mean
    centre: dict[str, float]  # where the search stood afterwards


class _Search(BaseModel):
    format: Literal["holdem-lab search"] = "holdem-lab search"
    format_version: Literal[1] = 1
    parameters: list[str]
    bounds: dict[str, tuple[float, float]] = {}  # where they are not the parameter's own
    plan: dict[str, int]
    generations: list[Generation] = []
    holdout: Comparison | None = None
    game: Manifest  # the field, the rules and the seed, with the starting one as the last bot


class TuningStore:
    """What a search has done so far. Without a folder it is kept in memory alone."""

    def __init__(self, folder: Path | None = None, search: _Search | None = None) -> None:
        self.folder, self._search = folder, search
        self.generations = search.generations if search else []
        self.holdout = search.holdout if search else None

    def add(self, generation: Generation) -> None:
        self.generations.append(generation)
        self._save()

    def finish(self, tuned: Policy, history: pd.DataFrame, holdout: Comparison) -> None:
        earlier, self.holdout = self.holdout or holdout, holdout
        self._save()
        if self.folder and self._search:
            save_tuned(self.folder / str(tuned.FILE), tuned, earlier.first, self._search.game.bots[-1].content)
            save_unless_edited(self.folder / HISTORY_FILE, history.to_csv(lineterminator="\n"))

    def _save(self) -> None:
        if self.folder and self._search:
            search = self._search.model_copy(update={"generations": self.generations, "holdout": self.holdout})
            write_text(self.folder / SEARCH_FILE, search.model_dump_json(indent=1, exclude_none=True) + "\n")


def as_the_search_began(out: PathLike | None, setup: Setup, bounds: Bounds, is_default: bool) -> tuple[Setup, Bounds]:
    """The bots, and the default list of parameters, that the same call had in the release that began the folder."""
    if out is None or not os.path.lexists(path := as_path("out", out) / SEARCH_FILE):
        return setup, bounds
    game = read_index(path, _Search, _MAX_BYTES).game
    began, recorded = as_it_began(setup, game), game.bots[-1].content
    if is_default and began.release != setup.release and isinstance(recorded, dict):
        bounds = {name: ends for name, ends in bounds.items() if name in recorded} or bounds
    return began, bounds


@contextmanager
def tuning_store(out: PathLike | None, setup: Setup, bounds: Bounds, plan: Plan) -> Iterator[TuningStore]:
    if out is None:
        yield TuningStore()
        return
    known = setup.bots[-1].parameters()
    given = {name: ends for name, ends in bounds.items() if ends != known[name].bounds}
    asked = _Search(parameters=list(bounds), bounds=given, plan=asdict(plan), game=new_manifest(setup, plan.holdout))
    own = "|".join(map(re.escape, (SEARCH_FILE, *_RESULT_FILES)))
    with claimed_folder(out, own, lambda folder: _stored_search(folder, asked, setup)) as folder:
        store = TuningStore(folder, _stored_search(folder, asked, setup))
        say_if_earlier(setup, folder)
        store._save()
        yield store


def _stored_search(folder: Path, asked: _Search, setup: Setup) -> _Search:
    """What the folder holds of the search that is asked for. Any other content is refused."""
    path = folder / SEARCH_FILE
    if not path.exists():
        if any((folder / name).exists() for name in _RESULT_FILES):
            raise InputError(f"out: {folder} holds files that no search wrote; move them, or choose a new folder")
        return asked
    stored = read_index(path, _Search, _MAX_BYTES)
    causes = list(differences(stored.game, asked.game, setup.bots))
    if stored.parameters != asked.parameters:
        causes.append("it tunes other parameters")
    if stored.bounds != asked.bounds:
        causes.append("it has other bounds")
    if stored.plan != asked.plan:
        causes.append("it has another budget")
    if causes:
        raise InputError(f"out: {folder} holds a different search: {causes[0]}; choose a new folder")
    return stored
