"""`read_hands` and `read_phh`: hand histories as a `Run`."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import numpy as np

from holdem_lab.engine.frames import Columns, frames_of
from holdem_lab.histories.files import Finder
from holdem_lab.histories.ordering import Numbering
from holdem_lab.histories.playing import Entry, play_entries
from holdem_lab.histories.reader import Reader
from holdem_lab.histories.sites.foreign import WHAT_IS_READ
from holdem_lab.runs.gathering import Gathering
from holdem_lab.runs.imported import ImportedHands
from holdem_lab.runs.run import Run
from holdem_lab.runs.storage.imported import imported_folder, store_imported
from holdem_lab.support.errors import InputError, is_listed, yes_or_no
from holdem_lab.support.files import PathLike, as_path, checked_encoding
from holdem_lab.support.notices import notify
from holdem_lab.support.progress import Advance, progress_bar

_HANDS_PER_BATCH = 250


def read_hands(
    path: PathLike | Iterable[PathLike],
    *,
    skip_invalid: bool = False,
    encoding: str | None = None,
    out: PathLike | None = None,
) -> Run:
    """Plays hand histories through the engine: a file, a .zip, a folder with its subfolders, or a list of those.

    PokerStars and GGPoker tournaments and PHH are told apart by their content. A site's hands are grouped by its
    tournament and put in order, and `run.hands["hand_id"]` has their numbers. Where files overlap, a hand counts once.

    Stacks are computed, and `run.mismatches` lists the hands that were paid otherwise. A hand that is illegal, cut off
    or unsupported is an error; with `skip_invalid` it is left out, and listed in `run.skipped`.

    - `encoding`, such as "cp1251", is that of any file that is not UTF-8. Without it a warning says what was guessed.
    - `out`: a folder to store the run in, which `load` opens without reading the histories again.
    """
    reader = Reader(yes_or_no("skip_invalid", skip_invalid), checked_encoding(encoding), reads_sites=True)
    files = _files(path, reader.finder)
    if out is None:
        return Run(_imported(reader, files))
    with imported_folder(out) as folder:
        source = _imported(reader, files)
        store_imported(folder, source)
    return Run(source)


def read_phh(path: PathLike | Iterable[PathLike], *, skip_invalid: bool = False, encoding: str | None = None) -> Run:
    """As `read_hands`, for PHH alone: a .phh or .phhs file, a folder of them, or a list of those.

    Each file counts as a tournament. Decimal amounts become whole chips, each worth `run.hands["unit"]`.
    """
    reader = Reader(yes_or_no("skip_invalid", skip_invalid), checked_encoding(encoding), reads_sites=False)
    return Run(_imported(reader, _files(path, reader.finder)))


def _files(path: PathLike | Iterable[PathLike], finder: Finder) -> dict[Path, bool]:
    """Each file once, with whether it was named itself, and not only through its folder."""
    given = [as_path("path", each) for each in (path if is_listed(path) else [path])]
    if not given:
        raise InputError("path: name at least one file or folder")
    once_each = {os.path.realpath(file): file for each in given for file in finder.files(each)}
    named = set(map(os.path.realpath, given))
    return {file: real in named for real, file in once_each.items()}


def _imported(reader: Reader, files: dict[Path, bool]) -> ImportedHands:
    bot_numbers: dict[str, int] = {}
    gathering, is_last = Gathering(), False
    mismatches: dict[int, str] = {}
    with _collector_paused(), progress_bar("Reading files", len(files)) as advance:
        entries = _entries(reader, files, advance)
        while not (is_last or reader.must_stop):
            batch = list(islice(entries, _HANDS_PER_BATCH))
            is_last = len(batch) < _HANDS_PER_BATCH
            played = play_entries(batch, bot_numbers)
            for serial, refusal in played.refusals.items():
                reader.refuse(serial, refusal)
            gathering.add(played.columns, share_done=0.5)  # the end is not known, so it makes room by doubling
            mismatches |= played.mismatches
    numbering = reader.ledger.numbering(set(reader.refused))
    skipped, mismatched = (
        [notes[serial] for serial in sorted(notes) if numbering.counts[serial] or reader.must_stop]
        for notes in (reader.refused, mismatches)
    )
    if skipped and not reader.skip_invalid:
        way_out = "skip_invalid=True, or --skip-invalid in import, fit or review, leaves such hands out"
        raise InputError(f"{skipped[0]} ({way_out})")
    reader.finder.tell_passed_over()
    if not reader.has_found:
        first, is_named = next(iter(files.items()))
        raise InputError(f"{first if is_named else first.parent}: holds no hand history that is known; {WHAT_IS_READ}")
    reader.tell_guesses()
    if numbering.phh_copies:
        notify(f"Further copies of PHH hands are left out ({numbering.phh_copies:,}), so that each counts once")
    frames = frames_of([_in_order(gathering.take(), numbering)], list(bot_numbers))
    source = ImportedHands(frames, (Path(os.path.realpath(file)) for file in files), skipped, mismatched)
    source.encoding = reader.encoding
    return source


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes millions of small objects and no cycles, so looking for those would only slow it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _entries(reader: Reader, files: dict[Path, bool], advance: Advance) -> Iterator[Entry]:
    for file, is_named in files.items():
        yield from reader.entries(file, is_named)
        advance(1)


def _in_order(frames: dict[str, Columns], numbering: Numbering) -> dict[str, Columns]:
    """Each column is rewritten where it lies, so that the data is never in memory twice."""
    for columns in frames.values():
        serials = columns["tournament"]
        columns["hand"], columns["tournament"] = numbering.hand[serials], numbering.tournament[serials]
        rows = np.lexsort((columns["hand"], columns["tournament"]))
        rows = rows[numbering.counts[serials[rows]]]
        for name, values in columns.items():
            values[: len(rows)] = values[rows]
            columns[name] = values[: len(rows)]
    return frames
