"""`load`: opens the folder of a run or of a study."""

import os
from collections.abc import Iterable
from typing import Any

from holdem_lab.bots.lineup import is_one_bot, lineup
from holdem_lab.bots.policy import Bots
from holdem_lab.runs.run import Run
from holdem_lab.runs.source import Source
from holdem_lab.runs.storage.loading import load as load_run
from holdem_lab.runs.storage.manifest import has_manifest
from holdem_lab.studies.keeping import RESULT_FILE, RESULT_FORMAT
from holdem_lab.support.errors import InputError, is_flat_list
from holdem_lab.support.files import PathLike, as_path
from holdem_lab.support.protection import format_of


def load(folder: PathLike, *, tournaments: Iterable[int] | None = None, bots: Bots | None = None) -> Any:
    """Opens what `out=folder` stored: the `Run` of `simulate` or `read_hands`, finished or not, or a study's result.

    - `tournaments`: of a run, the numbers of those to keep, such as `range(1_000)` or `[63]`. By default, all that are
      finished. Its frames are read only when they are used.
    - `bots`: the Python bots, which are needed only to play again.

    A missing or damaged file raises an `InputError` that names it. Loading never runs code from the folder.
    """
    path = as_path("folder", folder).absolute()
    is_finished = os.path.lexists(path / RESULT_FILE)
    if has_manifest(path) and (tournaments is not None or format_of(path / RESULT_FILE) != RESULT_FORMAT):
        return load_run(folder, tournaments=tournaments, bots=bots)
    if not is_finished:
        if os.path.isdir(path) and any(map(format_of, path.glob("*.json"))):  # noqa: PTH112 (never raises)
            raise InputError(
                f"{folder}: its study has no {RESULT_FILE} yet; repeat the call with this out= (--out), which carries "
                "on from what is stored"
            )
        return load_run(folder, tournaments=tournaments, bots=bots)
    if tournaments is not None:
        raise InputError(f"tournaments: {folder} holds a study, which opens whole; leave this out")
    from holdem_lab.studies.keeping.study import stored_result  # a run has no need of it

    groups = [] if bots is None else list(bots) if is_flat_list(bots) and not is_one_bot(bots) else [bots]
    supplied = [each for group in groups for each in lineup(group)]  # one by one, as a study's bots may share a name

    def run_of(source: Source | range) -> Run:
        return load_run(path, tournaments=source, bots=supplied) if isinstance(source, range) else Run(source)

    return stored_result(path, supplied, run_of)
