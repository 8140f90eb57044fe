"""The folder that a learner writes to, and resumes from."""

import io
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel

from holdem_lab.bots.learned.net import Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.runs.storage.manifest import Manifest
from holdem_lab.runs.storage.recipe import as_it_began, differences, new_manifest, say_if_earlier
from holdem_lab.studies.compare import Comparison
from holdem_lab.studies.learning.descent import Fitter
from holdem_lab.studies.learning.games import TrainingGame
from holdem_lab.studies.learning.lessons import Lessons
from holdem_lab.studies.learning.plan import Plan
from holdem_lab.studies.learning.rounds import Progress
from holdem_lab.studies.result_files import read_index, save_tuned, save_unless_edited
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, as_path, read_bytes, replacing, write_text
from holdem_lab.support.folders import claimed_folder

INDEX, HISTORY_FILE, ROUNDS = "learning.json", "history.csv", "rounds"
_OWN_PATHS = (
    "|".join(map(re.escape, (INDEX, HISTORY_FILE, str(Learned.FILE), ROUNDS))) + rf"|{ROUNDS}/round-\d+-[a-z]+\.npz"
)
_SETTLED, _FITTER, _LESSONS = "settled", "fitter", "lessons"
_MAX_BYTES = 2_000_000_000


class _Game(BaseModel):
    mixing: dict[str, float | bool]
    table: Manifest  # the field, the rules and the seed, with the starting bot last


class _Index(BaseModel):
    format: Literal["holdem-lab learning"] = "holdem-lab learning"
    format_version: Literal[1] = 1
    plan: dict[str, bool | int | float]
    history: list[dict[str, int | float | None]] = []
    prizes: list[float] = []
    remembered: list[int] = []  # the rounds whose lessons are kept
    holdout: Comparison | None = None
    games: list[_Game]


class LearningStore:
    """A round is finished once the index lists it. With no folder, nothing is kept."""

    def __init__(self, folder: Path | None = None, index: _Index | None = None) -> None:
        self._folder, self._index = folder, index
        self.holdout = index.holdout if index else None

    def resumed(self) -> Progress | None:
        if not self._index or not self._index.history:
            return None
        last, remembered = len(self._index.history) - 1, self._index.remembered
        progress = Progress(None, list(self._index.prizes), settled=_net_in(self._load(last, _SETTLED, ["layer_0"])))
        for row in self._index.history:
            progress.history.append({key: np.nan if value is None else value for key, value in row.items()})
        if remembered:
            state = self._load(last, _FITTER, ("weights", "mean", "square", "widths", "steps", "layer_0"))
            widths, progress.net = tuple(state["widths"].tolist()), _net_in(state)
            progress.fitter = Fitter(state["weights"], state["mean"], state["square"], widths, int(state["steps"]))
            progress.lessons = {each: Lessons(**self._load(each, _LESSONS, Lessons._fields)) for each in remembered}
        return progress

    def add_round(self, progress: Progress) -> None:
        if self._folder and progress.fitter:
            number = len(progress.history) - 1
            self._save(number, _SETTLED, _layers_of(progress.settled))
            self._save(number, _LESSONS, progress.lessons[number]._asdict())
            self._save(number, _FITTER, asdict(progress.fitter) | _layers_of(progress.net))
            self._commit(history=progress.history, prizes=progress.prizes, remembered=list(progress.lessons))

    def finish(self, bot: Learned, history: pd.DataFrame, holdout: Comparison) -> None:
        """The lessons, which are large, are no longer needed."""
        if self._folder:
            earlier = self.holdout or holdout
            self._commit(holdout=holdout, remembered=[])
            save_tuned(self._folder / str(bot.FILE), bot, earlier.first)
            save_unless_edited(self._folder / HISTORY_FILE, history.to_csv(lineterminator="\n"))

    def _commit(self, **changes: Any) -> None:
        assert self._folder and self._index
        self._index = _Index.model_validate(dict(self._index) | changes)
        write_text(self._folder / INDEX, self._index.model_dump_json() + "\n")
        last, remembered = len(self._index.history) - 1, self._index.remembered
        kept = {self._path(last, _SETTLED), *(self._path(number, _LESSONS) for number in remembered)}
        kept |= {self._path(last, _FITTER)} if remembered else set()
        for path in set((self._folder / ROUNDS).glob("round-*.npz")) - kept:
            path.unlink(missing_ok=True)

    def _path(self, number: int, part: str) -> Path:
        assert self._folder
        return self._folder / ROUNDS / f"round-{number:04}-{part}.npz"

    def _save(self, number: int, part: str, arrays: dict[str, Any]) -> None:
        with replacing(self._path(number, part)) as scratch, scratch.open("wb") as file:
            np.savez(file, **arrays)

    def _load(self, number: int, part: str, needed: Sequence[str]) -> dict[str, Any]:
        data = read_bytes(path := self._path(number, part), _MAX_BYTES)
        try:
            with np.load(io.BytesIO(data), allow_pickle=False) as archive:
                return {name: archive[name] for name in {*needed, *archive}}
        except (zipfile.BadZipFile, ValueError, KeyError, EOFError, OSError, TypeError):
            raise InputError(f"{path}: is damaged, so the learning cannot be resumed; choose a new folder") from None


def _layers_of(net: Net | None) -> dict[str, Any]:
    return {f"layer_{number}": layer for number, layer in enumerate(net.layers if net else ())}


def _net_in(arrays: dict[str, Any]) -> Net:
    return Net(tuple(arrays[name] for name in sorted(arrays) if name.startswith("layer_")))


@contextmanager
def learning_store(out: PathLike | None, games: list[TrainingGame], plan: Plan) -> Iterator[LearningStore]:
    """If an earlier release began the folder, `games` are changed to what the same call played then."""
    if out is None:
        yield LearningStore()
        return
    if os.path.lexists(path := as_path("out", out) / INDEX):
        begun = read_index(path, _Index, _MAX_BYTES)
        if begun.history and begun.games:
            games[:] = [replace(game, setup=as_it_began(game.setup, begun.games[0].table)) for game in games]
    described = [
        _Game(
            mixing={name: getattr(game, name) for name in ("share", "alike", "vary", "quirks", "is_self_play")},
            table=new_manifest(game.setup, plan.holdout),
        )
        for game in games
    ]
    asked = _Index(plan=asdict(plan), games=described)
    with claimed_folder(out, _OWN_PATHS, lambda folder: _stored(folder, asked, games)) as folder:
        store = LearningStore(folder, _stored(folder, asked, games))
        say_if_earlier(games[0].setup, folder)
        store._commit()
        yield store


def _stored(folder: Path, asked: _Index, games: Sequence[TrainingGame]) -> _Index:
    """What the folder holds of the learning that is asked for. Any other content is refused."""
    if not os.path.lexists(path := folder / INDEX):
        if any((folder / name).exists() for name in (HISTORY_FILE, str(Learned.FILE))):
            raise InputError(f"out: {folder} holds files that no learner wrote; move them, or choose a new folder")
        return asked
    stored = read_index(path, _Index, _MAX_BYTES)
    causes = ["it has another budget or temperature"] * (stored.plan != asked.plan)
    if [game.mixing for game in stored.games] != [game.mixing for game in asked.games]:
        causes.append("it has another mixture of games, or of self-play")
    else:
        for old, new, game in zip(stored.games, asked.games, games, strict=True):
            causes += differences(old.table, new.table, game.setup.bots)
    if causes and stored.history:
        raise InputError(f"out: {folder} holds a different learning: {causes[0]}; choose a new folder")
    return asked if causes else stored
