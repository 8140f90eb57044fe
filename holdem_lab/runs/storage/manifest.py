"""`manifest.json`: what a stored run is, and which of its parts are finished."""

import json
import os
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from holdem_lab.engine.frames import FRAMES_LOGGED
from holdem_lab.engine.journal import SIDE_FRAMES
from holdem_lab.engine.setup import MAX_TOURNAMENTS
from holdem_lab.game.table import MAX_SEATS

FORMAT, FORMAT_VERSION = "holdem-lab run", 1
MANIFEST = "manifest.json"
PART_FILE = r"\d{9}-\d{9}\.parquet"

TournamentNumber = Annotated[int, Field(ge=0, lt=MAX_TOURNAMENTS)]


class _Record(BaseModel):
    # Unknown keys are kept, so that a later release can add some within the same format version.
    model_config = ConfigDict(frozen=True, extra="allow", strict=True)


class PartFile(_Record):
    rows: int
    bytes: int
    crc32: int


class Part(_Record):
    """Tournaments `first` to `last`, with a file for each logged frame, and for each side frame that has rows."""

    first: TournamentNumber
    last: TournamentNumber
    files: dict[str, PartFile]

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def paths(self) -> list[str]:
        return [part_path(frame, self.numbers) for frame in self.files]


def part_path(frame: str, numbers: range) -> str:
    """Relative to the run's folder. Sorting the names sorts the tournaments."""
    return f"{frame}/{numbers[0]:09}-{numbers[-1]:09}.parquet"


class BotRecord(_Record):
    """A name, and under the key of its kind whatever that kind records."""

    name: str

    @property
    def kind(self) -> str:
        return next(iter(self.model_extra or ()), "")

    @property
    def content(self) -> Any:
        return (self.model_extra or {}).get(self.kind)


class Manifest(_Record):
    """Plain data only: opening an old run must not depend on what today's engine would accept."""

    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    behaviour_version: int
    written_by: str
    profiles_of: str = "0.2"  # the release whose profiles names such as "ada" meant
    board_makes_a_hand: bool = True  # whether its count of bluffs leaves out air on a paired board
    tournaments: Annotated[int, Field(ge=1, le=MAX_TOURNAMENTS)]
    seed: int
    log: str
    luck: bool
    rotations: Annotated[int, Field(ge=2, le=MAX_SEATS)] | None = None  # of each session, in a duplicate match
    rules: dict[str, Any]
    bots: Annotated[list[BotRecord], Field(min_length=1)]
    columns: dict[str, list[str]]
    preflop_table: dict[str, list[str] | list[int] | list[float]]
    parts: list[Part]

    @model_validator(mode="after")
    def _parts_fit_together(self) -> Self:
        frames = set(FRAMES_LOGGED.get(self.log, ()))
        logged = (part.files.keys() - SIDE_FRAMES for part in self.parts)
        if not frames or set(self.columns) != frames or any(each != frames for each in logged):
            raise ValueError(f'the frames listed are not those of log "{self.log}"')
        edges = [edge for part in self.parts for edge in (part.first, part.last + 0.5)]
        if any(before >= after for before, after in pairwise([*edges, self.tournaments])):
            raise ValueError("the parts overlap, are out of order, or go beyond the last tournament")
        return self

    @field_validator("preflop_table")
    @classmethod
    def _columns_are_level(cls, table: dict[str, list[Any]]) -> dict[str, list[Any]]:
        if len({len(column) for column in table.values()}) > 1:
            raise ValueError("its columns differ in length")
        return table

    @property
    def names(self) -> list[str]:
        """Each bot's name once, in order."""
        return list(dict.fromkeys(bot.name for bot in self.bots))

    def gaps(self, tournaments: int) -> Iterator[range]:
        """The stretches among the first `tournaments` that no part holds."""
        starts = [0, *(part.last + 1 for part in self.parts)]
        stops = [*(min(part.first, tournaments) for part in self.parts), tournaments]
        return filter(None, map(range, starts, stops))


def has_manifest(folder: Path) -> bool:
    return os.path.lexists(folder / MANIFEST)


def manifest_text(manifest: Manifest) -> str:
    """A line for each setting, bot, column of the table and part, which keeps it short enough to read."""
    entries = []
    for key, value in manifest.model_dump(exclude_none=True).items():
        if key in ("bots", "parts") and value:
            text = "[" + ",".join(f"\n    {json.dumps(item)}" for item in value) + "\n  ]"
        elif key in ("columns", "preflop_table"):
            text = "{" + ",".join(f'\n    "{name}": {json.dumps(item)}' for name, item in value.items()) + "\n  }"
        else:
            text = json.dumps(value)
        entries.append(f"  {json.dumps(key)}: {text}")
    return "{\n" + ",\n".join(entries) + "\n}"
