"""Writes, checks and reads the Parquet files of one part."""

import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from holdem_lab.engine.frames import columns_of, frames_of
from holdem_lab.engine.journal import SIDE_FRAMES
from holdem_lab.engine.rows import ROW_TYPES, Rows
from holdem_lab.engine.score import PRIZE_SHARE, Score
from holdem_lab.runs.storage.manifest import MANIFEST, Part, PartFile, part_path
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import replacing


def blank_frames(names: Sequence[str], log: str, luck: bool, score: Score = PRIZE_SHARE) -> dict[str, pd.DataFrame]:
    """The frames of a run with no tournaments, which show every column's type."""
    no_rows = Rows(*(np.empty(0, dtype=kind) for kind in ROW_TYPES))
    return frames_of([columns_of(no_rows, log, luck, score)], names)


def write_part(folder: Path, numbers: range, frames: Mapping[str, pd.DataFrame]) -> Part:
    files = {}
    for name, frame in frames.items():
        if name in SIDE_FRAMES and frame.empty:
            continue
        table, sink = pa.Table.from_pandas(frame, preserve_index=False, nthreads=1), pa.BufferOutputStream()
        pq.write_table(table, sink, compression="zstd")
        data = memoryview(sink.getvalue())
        with replacing(folder / part_path(name, numbers)) as scratch:
            scratch.write_bytes(data)
        files[name] = PartFile(rows=len(frame), bytes=len(data), crc32=zlib.crc32(data))
    return Part(first=numbers[0], last=numbers[-1], files=files)


def fault_of(folder: Path, part: Part, frame: str, thorough: bool = True) -> str | None:
    """What is wrong with one file, if anything. Unless `thorough`, only its size is looked at."""
    return _examined(folder, part, frame, thorough)[1]


def _examined(folder: Path, part: Part, frame: str, thorough: bool) -> tuple[bytes, str | None]:
    name, written = part_path(frame, part.numbers), part.files[frame]
    try:
        is_whole = (folder / name).stat().st_size == written.bytes
        data = (folder / name).read_bytes() if is_whole and thorough else b""
    except FileNotFoundError:
        return b"", f"{name} is missing"
    except OSError as error:  # no sign of damage, so no reason to replace it
        raise InputError(f"{folder / name}: cannot be read: {error.strerror}") from None
    is_whole &= not thorough or zlib.crc32(data) == written.crc32
    return data, None if is_whole else f"{name} is damaged"


def damage_error(folder: Path, faults: Sequence[str]) -> InputError:
    listed = ", ".join(faults[:10]) + (f", and {len(faults) - 10:,} more" if len(faults) > 10 else "")
    return InputError(
        f"{folder}: {listed}; simulate with the same settings and out= to play those tournaments again, "
        "or load the others with tournaments="
    )


def read_part(folder: Path, part: Part, frame: str, columns: Sequence[str] | None, blank: pd.DataFrame) -> pd.DataFrame:
    """Some columns of one file, or all, with the text and category types of `blank`."""
    if frame not in part.files:
        return blank
    data, fault = _examined(folder, part, frame, thorough=True)
    if fault:
        raise damage_error(folder, [fault])
    table = pq.ParquetFile(pa.BufferReader(data)).read(None if columns is None else list(columns), use_threads=False)
    if absent := set(columns or ()) - set(table.column_names):
        raise InputError(f"{folder / MANIFEST}: is damaged, as {frame} has no column {shown(min(absent))}; restore it")
    rows = table.to_pandas(use_threads=False)
    for name in blank.columns.intersection(table.column_names):
        wanted = blank[name].dtype
        if isinstance(wanted, pd.CategoricalDtype):
            # A run from another version may hold values that this one no longer writes.
            retired = rows[name].cat.categories.difference(wanted.categories)
            categories = wanted.categories.append(retired) if len(retired) else wanted.categories
            rows[name] = rows[name].cat.set_categories(categories, ordered=wanted.ordered)
        elif isinstance(wanted, pd.StringDtype):
            rows[name] = rows[name].astype(wanted)
    return rows
