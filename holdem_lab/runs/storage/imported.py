"""Stores imported hands in a folder, laid out as any stored run is, and opens them again."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Self

import pandas as pd
from pydantic import BaseModel, ConfigDict, model_validator

from holdem_lab import __version__
from holdem_lab.engine.rows import Rows
from holdem_lab.runs.imported import ImportedHands
from holdem_lab.runs.storage.manifest import MANIFEST, PART_FILE, Part
from holdem_lab.runs.storage.parts import blank_frames, fault_of, read_part, write_part
from holdem_lab.support.errors import InputError, is_listed, shown, whole_number
from holdem_lab.support.files import PathLike
from holdem_lab.support.folders import DamagedIndexError, WorkFolder, read_index
from holdem_lab.support.protection import format_of

_FORMAT = "holdem-lab imported hands"
_FRAMES = Rows._fields[1:]


class _Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", strict=True)

    format: str = _FORMAT
    format_version: Literal[1] = 1
    written_by: str
    board_makes_a_hand: bool = True  # as in a run's manifest
    players: list[str]
    columns: dict[str, list[str]]
    part: Part
    skipped: list[str]
    mismatches: list[str]

    @model_validator(mode="after")
    def _lists_every_frame(self) -> Self:
        if set(self.part.files) != set(_FRAMES) or not self.part.numbers:
            raise ValueError("its part is not that of an import")
        return self


class ImportFolder(WorkFolder[_Manifest]):
    WORK, INDEX, MODEL = "import", MANIFEST, _Manifest
    SUBFOLDERS, DATA_FILE = _FRAMES, PART_FILE

    def data_files(self, index: _Manifest) -> list[str]:
        return index.part.paths

    def text(self, index: _Manifest) -> str:
        return json.dumps(index.model_dump(), indent=2)

    def earlier(self) -> _Manifest | None:
        """The import that the next replaces, unless it is damaged: importing again is the cure for that."""
        try:
            return self.read()
        except DamagedIndexError:
            if holds_imported_hands(self.path):
                return None
            raise


def holds_imported_hands(folder: Path) -> bool:
    return format_of(folder / MANIFEST) == _FORMAT


@contextmanager
def imported_folder(out: PathLike) -> Iterator[ImportFolder]:
    """A new folder, or that of an earlier import."""
    folder = ImportFolder(out)
    with folder.locked(folder.earlier):
        yield folder


def store_imported(folder: ImportFolder, source: ImportedHands) -> None:
    """In place of any earlier import, which stays whole until this one is, and is kept if there is no hand to store."""
    if not source.numbers:
        return
    numbers = range(source.numbers[0], source.numbers[-1] + 1)
    if (earlier := folder.earlier()) and earlier.part.numbers == numbers:
        numbers = range(numbers.start, numbers.stop + 1)  # these only name the files, which must be new ones
    part = write_part(folder.path, numbers, source.frames)
    folder.index = _Manifest(
        written_by=f"holdem-lab {__version__}",
        board_makes_a_hand=source.board_makes_a_hand,
        players=list(source.names),
        columns={name: list(frame) for name, frame in source.frames.items()},
        part=part,
        skipped=list(source.skipped),
        mismatches=list(source.mismatches),
    )
    folder.commit()


def load_imported(folder: Path, tournaments: Iterable[int] | None) -> ImportedHands:
    manifest = read_index(folder / MANIFEST, _Manifest)
    if faults := list(filter(None, (fault_of(folder, manifest.part, name) for name in _FRAMES))):
        raise InputError(f"{folder}: {', '.join(faults)}; import the histories again with out= (--out)")
    blanks = blank_frames(manifest.players, "actions", luck=False)
    frames = {name: read_part(folder, manifest.part, name, None, blanks[name]) for name in _FRAMES}
    if tournaments is not None:
        frames = _only(frames, tournaments)
    source = ImportedHands(frames, (), manifest.skipped, manifest.mismatches)
    source.board_makes_a_hand, source.origin = manifest.board_makes_a_hand, (folder,) * (tournaments is None)
    return source


def _only(frames: dict[str, pd.DataFrame], tournaments: object) -> dict[str, pd.DataFrame]:
    held, asked = set(frames["hands"]["tournament"].tolist()), []
    for number in tournaments if is_listed(tournaments) else ():
        asked.append(whole_number("tournaments", number, min(held), max(held)))
    if not held.intersection(asked):
        raise InputError(
            f"tournaments: must list some that the run holds, such as [{min(held)}], not {shown(tournaments)}"
        )
    return {name: frame[frame["tournament"].isin(asked)].reset_index(drop=True) for name, frame in frames.items()}
