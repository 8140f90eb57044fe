"""Stores imported hands in a folder, laid out as any stored run is, and opens them again."""

import json
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal

import pandas as pd
from pydantic import BaseModel, ConfigDict, ValidationError

from holdem_lab import __version__
from holdem_lab.engine.rows import Rows
from holdem_lab.runs.imported import ImportedHands
from holdem_lab.runs.storage.manifest import MANIFEST, MAX_MANIFEST_BYTES, PART_FILE, Part, has_manifest, part_path
from holdem_lab.runs.storage.parts import blank_frames, fault_of, read_part, write_part
from holdem_lab.support.errors import InputError, is_listed, shown, whole_number
from holdem_lab.support.files import PathLike, read_text, write_text
from holdem_lab.support.folders import claimed_folder

_FORMAT = "holdem-lab imported hands"
_FRAMES = Rows._fields[1:]
_OWN_FILES = rf"{MANIFEST}|({'|'.join(_FRAMES)})(/{PART_FILE})?"


class _Manifest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", strict=True)

    format: str = _FORMAT
    format_version: Literal[1] = 1
    written_by: str
    players: list[str]
    columns: dict[str, list[str]]
    part: Part
    skipped: list[str]
    mismatches: list[str]


def holds_imported_hands(folder: Path) -> bool:
    try:
        with (folder / MANIFEST).open("rb") as file:
            return f'"format": "{_FORMAT}"'.encode() in file.read(100)
    except OSError:
        return False


def imported_folder(out: PathLike) -> AbstractContextManager[Path]:
    """A new folder, or that of an earlier import."""

    def check(folder: Path) -> None:
        if has_manifest(folder) and not holds_imported_hands(folder):
            raise InputError(f"out: {folder} holds a simulated run; choose a new folder")

    return claimed_folder(out, _OWN_FILES, check)


def store_imported(folder: Path, source: ImportedHands) -> None:
    """In place of any earlier import, which is kept if there is no hand to store."""
    if not source.numbers:
        return
    part = write_part(folder, range(source.numbers[0], source.numbers[-1] + 1), source.frames)
    manifest = _Manifest(
        written_by=f"holdem-lab {__version__}",
        players=list(source.names),
        columns={name: list(frame) for name, frame in source.frames.items()},
        part=part,
        skipped=list(source.skipped),
        mismatches=list(source.mismatches),
    )
    write_text(folder / MANIFEST, json.dumps(manifest.model_dump(), indent=2) + "\n")
    for name in _FRAMES:
        for file in set((folder / name).glob("*.parquet")) - {folder / part_path(name, part.numbers)}:
            file.unlink()


def load_imported(folder: Path, tournaments: Iterable[int] | None) -> ImportedHands:
    try:
        manifest = _Manifest.model_validate(json.loads(read_text(folder / MANIFEST, MAX_MANIFEST_BYTES)))
        faults = list(filter(None, (fault_of(folder, manifest.part, name) for name in _FRAMES)))
        columns = {name: manifest.columns[name] for name in _FRAMES}
    except (json.JSONDecodeError, ValidationError, KeyError, RecursionError):
        faults = [f"{MANIFEST} is damaged, or from a later release"]
    if faults:
        raise InputError(f"{folder}: {', '.join(faults)}; import the histories again with out= (--out)")
    blanks = blank_frames(manifest.players, "actions", luck=False)
    frames = {name: read_part(folder, manifest.part, name, columns[name], blanks[name]) for name in _FRAMES}
    if tournaments is not None:
        frames = _only(frames, tournaments)
    return ImportedHands(frames, (), manifest.skipped, manifest.mismatches)


def _only(frames: dict[str, pd.DataFrame], tournaments: object) -> dict[str, pd.DataFrame]:
    held, asked = set(frames["hands"]["tournament"].tolist()), []
    for number in tournaments if is_listed(tournaments) else ():
        asked.append(whole_number("tournaments", number, min(held), max(held)))
    if not held.intersection(asked):
        raise InputError(
            f"tournaments: must list some that the run holds, such as [{min(held)}], not {shown(tournaments)}"
        )
    return {name: frame[frame["tournament"].isin(asked)].reset_index(drop=True) for name, frame in frames.items()}
