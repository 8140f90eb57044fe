"""The folder that the solver writes to, and resumes from."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import Any, ClassVar, Literal, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field

from holdem_lab.bots.solved.policy import Solved
from holdem_lab.game.rules import Rules
from holdem_lab.studies.solving.solver import Solver, deals_in
from holdem_lab.support.archives import arrays_in
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import read_bytes, replacing
from holdem_lab.support.folders import WorkFolder
from holdem_lab.support.notices import notify
from holdem_lab.support.protection import HISTORY_FILE

_MAX_BYTES = 1_000_000_000
_SHORTEST_SECONDS, _SHARE_OF_THE_TIME = 2, 0.02  # between saves, and spent on them


class _Game(BaseModel):
    share: float
    rules: dict[str, Any]  # those that are not the defaults, so that a later release may add some


class _Index(BaseModel):
    format: Literal["holdem-lab solving"] = "holdem-lab solving"
    format_version: Literal[1] = 1
    method: int = 1  # raise it with any change to what a seed learns, so that no work is carried on by another
    seed: int
    games: list[_Game]
    blocks: int = Field(default=0, ge=0, lt=1_000_000)
    crc32: int = 0  # of the regrets' file
    history: list[dict[str, int | float]] = []
    results: dict[str, list[int]] = {}  # each file's checksums as we wrote it, so that a user's edit is kept


class SolvingFolder(WorkFolder[_Index]):
    WORK, INDEX, MODEL = "solving", "solving.json", _Index
    SUBFOLDERS, DATA_FILE = ("rounds",), r"round-\d{6}-regrets\.npz"
    SETTINGS: ClassVar[Mapping[str, str]] = {
        "method": "it was begun by another method of solving",
        "seed": "it has another seed",
        "games": "it has other rules or games",
    }

    def has_work(self, index: _Index) -> bool:
        return index.blocks > 0

    def data_files(self, index: _Index) -> list[str]:
        return [_file(index.blocks)]

    @contextmanager
    def solving(self, mixture: Sequence[tuple[Rules, float]], seed: int, blocks: int) -> Iterator[Self]:
        games = [
            _Game(share=share, rules=rules.model_dump(mode="json", exclude_defaults=True)) for rules, share in mixture
        ]
        with self.claimed(_Index(seed=seed, games=games)):
            if self.index.blocks > blocks:
                raise InputError(
                    f"out: {self.path} has walked {deals_in(self.index.blocks):,} deals, more than the budget; "
                    "give at least that many, or choose a new folder"
                )
            self._due = monotonic() + _SHORTEST_SECONDS
            yield self

    def restore(self, solver: Solver) -> list[dict[str, Any]]:
        """Brings a new solver to where the work had got to, and gives the history so far."""
        if self.index.blocks:
            data = read_bytes(path := self.path / _file(self.index.blocks), _MAX_BYTES)
            if zlib.crc32(data) != self.index.crc32:
                raise InputError(f"{path}: is damaged; the solving cannot be resumed, so choose a new folder")
            solver.regrets.restore(arrays_in(data, _MAX_BYTES))
            solver.blocks = self.index.blocks
        return list(self.index.history)

    def is_due(self) -> bool:
        return monotonic() >= self._due

    def keep(self, solver: Solver, history: list[dict[str, Any]]) -> None:
        started, path = monotonic(), self.path / _file(solver.blocks)
        arrays: dict[str, Any] = solver.regrets.arrays()
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, **arrays)
        self.commit(blocks=solver.blocks, crc32=zlib.crc32(path.read_bytes()), history=list(history))
        self._due = monotonic() + max((monotonic() - started) / _SHARE_OF_THE_TIME, _SHORTEST_SECONDS)

    def finish(self, bot: Solved, history: pd.DataFrame) -> None:
        """The regrets stay, for a larger budget to go on from."""
        table = history.to_csv(index=False, lineterminator="\n").encode()
        for name, data in ((str(bot.FILE), bot.file_bytes()), (HISTORY_FILE, table)):
            path, ours = self.path / name, sorted({*self.index.results.get(name, ()), zlib.crc32(data)})
            if path.exists() and zlib.crc32(read_bytes(path, _MAX_BYTES)) not in ours:
                notify(f"{path} was edited, so it is kept as it is. To get the solver's own, move it and solve again")
                continue
            self.commit(results=self.index.results | {name: ours})
            with replacing(path, revises=[path.suffix]) as scratch:
                scratch.write_bytes(data)


def _file(blocks: int) -> str:
    return f"rounds/round-{blocks:06}-regrets.npz"
