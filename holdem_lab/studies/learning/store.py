"""The folder that a learner writes to, and resumes from."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field, model_validator

from holdem_lab.bots.guests.faults import Tally
from holdem_lab.bots.learned.net import Net, layers_of, net_in
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.runs.storage.manifest import Manifest
from holdem_lab.runs.storage.recipe import PlayedFolder, new_manifest
from holdem_lab.studies.compare import Comparison
from holdem_lab.studies.learning.descent import Fitter
from holdem_lab.studies.learning.games import TrainingGame
from holdem_lab.studies.learning.lessons import Lessons, joined
from holdem_lab.studies.learning.plan import Plan
from holdem_lab.studies.learning.rounds import Progress
from holdem_lab.studies.result_files import check_progress, save_results
from holdem_lab.support.archives import Arrays, arrays_in
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, read_bytes, replacing

_SETTLED, _FITTER, _LESSONS = "settled", "fitter", "lessons"
_MAX_BYTES = 2_000_000_000

Loaded = TypeVar("Loaded")


class _StoredGame(BaseModel):
    mixing: dict[str, float | bool]
    table: Manifest  # the field, the rules and the seed, with the starting bot last


class _Round(BaseModel):
    tournaments: int = Field(ge=0, lt=2**63)
    decisions: int = Field(ge=0, lt=2**63)
    prize: float | None  # NaN, in a round of self-play alone, is written as null
    se: float | None


class _Index(BaseModel):
    format: Literal["holdem-lab learning"] = "holdem-lab learning"
    format_version: Literal[1] = 1
    plan: dict[str, bool | int | float]
    history: list[_Round] = []
    prizes: list[Annotated[float, Field(ge=-10, le=10)]] = []  # less their luck, so they may stray beyond 0 and 1
    remembered: list[int] = []  # the rounds whose lessons are kept
    holdout: Comparison | None = None
    faults: list[Tally] | None = None
    games: list[_StoredGame] = Field(min_length=1)

    @property
    def mixing(self) -> list[dict[str, float | bool]]:
        return [game.mixing for game in self.games]

    @model_validator(mode="after")
    def _follows_its_plan(self) -> Self:
        done, planned, kept = len(self.history), self.plan.get("rounds", 0), len(self.remembered)
        check_progress(done, planned, self.holdout)
        if done and len(self.prizes) != len(self.games):
            raise ValueError("it needs one of prizes for each of games")
        if self.remembered != list(range(done))[done - kept :] or (0 < done < planned and not kept):
            raise ValueError("remembered must list the latest rounds")
        return self


class LearningFolder(PlayedFolder[_Index]):
    WORK, INDEX, MODEL = "learning", "learning.json", _Index
    SUBFOLDERS, DATA_FILE = ("rounds",), rf"round-\d{{4,}}-({_SETTLED}|{_FITTER}|{_LESSONS})\.npz"
    SETTINGS: ClassVar[Mapping[str, str]] = {
        "plan": "it has another budget or temperature (to learn more, give its bot.npz as start)",
        "mixing": "it has another mixture of games, or of self-play",
    }

    def recipes(self, index: _Index) -> list[Manifest]:
        return [game.table for game in index.games]

    def has_work(self, index: _Index) -> bool:
        return bool(index.history)

    def data_files(self, index: _Index) -> list[str]:
        latest = [_SETTLED, _FITTER] if index.remembered else [_SETTLED]
        lessons = [_file(number, _LESSONS) for number in index.remembered]
        return lessons + [_file(len(index.history) - 1, part) for part in latest]

    def save(self, number: int, part: str, arrays: dict[str, Any]) -> None:
        with replacing(self.path / _file(number, part)) as scratch, scratch.open("wb") as file:
            np.savez(file, **arrays)

    def load(self, number: int, part: str, checked: Callable[[Arrays], Loaded]) -> Loaded:
        data = read_bytes(path := self.path / _file(number, part), _MAX_BYTES)
        try:
            return checked(arrays_in(data, _MAX_BYTES))
        except InputError as error:
            raise InputError(f"{path}: {error}; the learning cannot be resumed, so choose a new folder") from None


class LearningStore:
    """What a learner has done so far. With no folder, nothing is kept."""

    def __init__(self, folder: LearningFolder | None = None) -> None:
        self._folder, self.holdout = folder, folder.index.holdout if folder else None

    def resumed(self) -> Progress | None:
        if not (folder := self._folder) or not (index := folder.index).history:
            return None
        last = len(index.history) - 1
        settled = folder.load(last, _SETTLED, net_in)
        if index.remembered:
            net, fitter = folder.load(last, _FITTER, _net_and_fitter)
        else:  # it is finished, so no more will be fitted
            net, fitter = settled, Fitter.starting_from(settled.layers, np.random.default_rng(0))
        lessons = {number: folder.load(number, _LESSONS, _lessons) for number in index.remembered}
        history = [{key: np.nan if value is None else value for key, value in row} for row in index.history]
        return Progress(fitter, list(index.prizes), net, settled, lessons, history)

    def add_round(self, progress: Progress) -> None:
        if self._folder and progress.net and progress.settled:
            number = len(progress.history) - 1
            self._folder.save(number, _SETTLED, layers_of(progress.settled))
            self._folder.save(number, _LESSONS, progress.lessons[number]._asdict())
            self._folder.save(number, _FITTER, asdict(progress.fitter) | layers_of(progress.net))
            history = [_Round.model_validate(row) for row in progress.history]
            self._folder.commit(history=history, prizes=list(progress.prizes), remembered=list(progress.lessons))

    def finish(self, bot: Learned, history: pd.DataFrame, holdout: Comparison) -> None:
        """The lessons, which are large, are no longer needed."""
        if self._folder:
            self._folder.commit(holdout=holdout, remembered=[])
            save_results(self._folder.path, bot, history, (self.holdout or holdout).first)


@contextmanager
def learning_store(out: PathLike | None, games: list[TrainingGame], plan: Plan) -> Iterator[LearningStore]:
    """If an earlier release began the folder, `games` are changed to what the same call played then."""
    if out is None:
        yield LearningStore()
        return
    folder = LearningFolder(out)
    setups = folder.as_it_began([game.setup for game in games])
    games[:] = [replace(game, setup=setup) for game, setup in zip(games, setups, strict=True)]
    described = [
        _StoredGame(
            mixing={name: getattr(game, name) for name in ("share", "alike", "vary", "quirks", "is_self_play")},
            table=new_manifest(game.setup, plan.holdout),
        )
        for game in games
    ]
    with folder.playing(setups, _Index(plan=asdict(plan), games=described)):
        yield LearningStore(folder)


def _file(number: int, part: str) -> str:
    return f"rounds/round-{number:04}-{part}.npz"


def _net_and_fitter(arrays: Arrays) -> tuple[Net, Fitter]:
    net = net_in(arrays)
    size, widths = (
        sum(layer.size for layer in net.layers),
        (len(net.layers[0]) - 1, *(each.shape[1] for each in net.layers)),
    )
    weights, mean, square = (_numbers(arrays, name, np.float32, (size,)) for name in ("weights", "mean", "square"))
    steps = int(_numbers(arrays, "steps", np.int64, ()))
    if steps < 0 or (square < 0).any():
        raise InputError("is damaged: steps or square is below zero")
    return net, Fitter(weights, mean, square, widths, steps)


def _lessons(arrays: Arrays) -> Lessons:
    rows, blank = arrays.get("features", np.empty(0)).shape[:1], joined([])._asdict()
    return Lessons(*(_numbers(arrays, name, like.dtype, rows + like.shape[1:]) for name, like in blank.items()))


def _numbers(arrays: Arrays, name: str, dtype: Any, shape: tuple[int, ...]) -> Any:
    if (array := arrays.get(name)) is None or array.shape != shape or not np.can_cast(array.dtype, dtype):
        raise InputError(f"is damaged: {name} is missing, or is of another shape or type")
    if not np.isfinite(array).all():
        raise InputError(f"is damaged: {name} holds NaN or infinity")
    return array.astype(dtype, copy=False)
