"""`load`: opens a stored run."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import Bots
from holdem_lab.runs.run import Run
from holdem_lab.runs.storage.imported import holds_imported_hands, load_imported
from holdem_lab.runs.storage.manifest import MANIFEST, Manifest, Part, has_manifest
from holdem_lab.runs.storage.parts import damage_error, fault_of
from holdem_lab.runs.storage.recipe import restored_setup
from holdem_lab.runs.storage.stored import Stored
from holdem_lab.support.errors import InputError, is_listed, shown, whole_number
from holdem_lab.support.files import PathLike, as_path
from holdem_lab.support.folders import read_index
from holdem_lab.support.protection import format_of

# Opening stays quick for a run of any size. Files past this many bytes have their checksum tested when they are read.
CHECKED_ON_LOAD_BYTES = 1_000_000_000


def load(folder: PathLike, *, tournaments: Iterable[int] | None = None, bots: Bots | None = None) -> Run:
    """The public `load`, for a folder that `simulate` or `read_hands` stored."""
    path = as_path("folder", folder).absolute()
    path = path.parent if path.name == MANIFEST else path
    if not has_manifest(path):
        if os.path.isdir(path) and any(map(format_of, path.glob("*.json"))):  # noqa: PTH112 (never raises)
            raise InputError(
                f"{folder}: is not a stored run, but a study; hl.load opens its result, and its own command prints "
                "that again"
            )
        raise InputError(
            f"{folder}: is not a stored run, as it has no {MANIFEST}; simulate makes one with out= (--out)"
        )
    if holds_imported_hands(path):
        return Run(load_imported(path, tournaments))
    manifest = read_index(path / MANIFEST, Manifest)
    selected = None if tournaments is None else _selected(tournaments, manifest)
    supplied = () if bots is None or (isinstance(bots, list) and not bots) else lineup(bots)
    source = Stored(path, manifest, selected, partial(restored_setup, manifest, path, supplied))
    _refuse_damage(path, source.stored_parts)
    return Run(source)


def _selected(asked: object, manifest: Manifest) -> Sequence[int]:
    if not is_listed(asked):
        raise InputError(f"tournaments: must list their numbers, such as range(1_000) or [63], not {shown(asked)}")
    last = manifest.tournaments - 1
    numbers: Sequence[int]
    if isinstance(asked, range):
        numbers = asked if asked.step > 0 else asked[::-1]
        for end in (*numbers[:1], *numbers[-1:]):
            whole_number("tournaments", end, 0, last)
    else:
        numbers = sorted({whole_number("tournaments", number, 0, last) for number in asked})
    if not numbers:
        raise InputError("tournaments: must list at least one")
    for gap in manifest.gaps(manifest.tournaments):
        if (place := bisect_left(numbers, gap.start)) < len(numbers) and numbers[place] in gap:
            raise InputError(f"tournaments: the run is partial, and {gap.start:,} to {gap[-1]:,} are not played yet")
    return numbers


def _refuse_damage(folder: Path, parts: Sequence[Part]) -> None:
    faults, seen = [], 0
    for part in parts:
        for frame, file in part.files.items():
            seen += file.bytes
            if fault := fault_of(folder, part, frame, thorough=seen <= CHECKED_ON_LOAD_BYTES):
                faults.append(fault)
    if faults:
        raise damage_error(folder, faults)
