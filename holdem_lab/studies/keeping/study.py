"""`@study` and `begin`: they give a study's result its `experiment`, and with `out=` keep its work and that result."""

import json
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd

from holdem_lab.bots.policy import Policy
from holdem_lab.runs.source import Source
from holdem_lab.studies.guest_faults import Study, counts_faults
from holdem_lab.studies.keeping import RESULT_FILE, RESULT_FORMAT
from holdem_lab.studies.keeping.ledger import Ledger, current_ledger
from holdem_lab.studies.keeping.packing import Packer, Unpacker
from holdem_lab.studies.keeping.repeating import MAX_EXPERIMENT_BYTES, Experiment, Given, Result
from holdem_lab.support.archives import ArchiveFormat, Arrays
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, as_path, read_bytes, replacing, write_text
from holdem_lab.support.folders import locked_folder
from holdem_lab.support.notices import notify
from holdem_lab.support.text import one_line

EXPERIMENT_FILE = "experiment.toml"
_RESULT = ArchiveFormat(RESULT_FORMAT, 1, "a study's result", 20_000_000_000)


@dataclass
class _Call:
    stack: ExitStack = field(default_factory=ExitStack)
    experiment: Experiment | None = None
    folder: Path | None = None


_current_call: ContextVar[_Call] = ContextVar("study")


def study(function: Study) -> Study:
    """The function calls `begin` once it has checked its arguments. It returns a `Result` or a frame."""
    counting = counts_faults(function)

    @wraps(function)
    def keeping(*arguments: Any, **keywords: Any) -> Any:
        with (call := _Call()).stack as stack:
            stack.callback(_current_call.reset, _current_call.set(call))
            stack.callback(current_ledger.reset, current_ledger.set(None))
            result = counting(*arguments, **keywords)
            object.__setattr__(result, "experiment", call.experiment)
            if ledger := current_ledger.get():
                ledger.save()
                ledger.commit(is_finished=True)
            elif call.folder:
                stack.enter_context(locked_folder(call.folder, lambda: None))
            if call.folder:
                _store(result, call.folder)
        return result

    return cast(Study, keeping)


def begin(name: str, out: PathLike | None, /, **arguments: Any) -> None:
    """`arguments` are the keys of the study's experiment file, with every bot as a `Policy` and rules as `Rules`.

    From here on, `play_candidates` and `recalled` keep their work in `out`.
    """
    begin_in_own_folder(name, out, **arguments)
    if out is not None:
        ledger = Ledger(out).keeping(name, arguments)
        current_ledger.set(_current_call.get().stack.enter_context(ledger))


def begin_in_own_folder(name: str, out: PathLike | None, /, **arguments: Any) -> Experiment:
    """For a study that claims `out` and keeps its work there itself. Its result and experiment file are added."""
    call = _current_call.get()
    call.experiment, call.folder = Experiment(name, arguments), None if out is None else as_path("out", out).absolute()
    return call.experiment


def names_a_file(out: PathLike | None) -> bool:
    """For a study whose `out` may also be the file of the bot that it makes."""
    path = None if out is None else as_path("out", out)
    return path is not None and path.suffix[1:].isalpha() and not os.path.isdir(path)  # noqa: PTH112 (never raises)


def hands_arguments(key: str, source: Source) -> dict[str, Any]:
    """For `begin`: a run that is given under `key`, and how its histories were read."""
    digest = sha256()
    for part in source.parts("player_hands" if source.has("player_hands") else "standings"):
        digest.update(pd.util.hash_pandas_object(part.select_dtypes("integer"), index=False).to_numpy().tobytes())
    paths = [path.absolute() for path in source.origin]
    given = Given(digest.hexdigest(), paths, "store the run with out=, and study the whole of it")
    return {key: given, "skip_invalid": bool(source.files and source.skipped) or None, "encoding": source.encoding}


def _store(result: Any, folder: Path) -> None:
    """A text file is written only if it is still as we left it, which the result's checksums tell."""
    texts = result._files(folder) if isinstance(result, Result) else {}
    with suppress(InputError):  # a bot may have no file, which `experiment.save` explains
        texts[EXPERIMENT_FILE] = result.experiment._text(folder)
    ours: dict[str, list[int]] = {}
    with suppress(ValueError):  # there is none yet, or it is damaged
        ours = json.loads(_arrays(folder)["checksums"].item())
    ours |= {name: sorted({*ours.get(name, ()), zlib.crc32(text.encode())}) for name, text in texts.items()}
    packer = Packer(folder)
    parts = {"result": packer.packed(result), "bots": packer.bots, "checksums": ours}
    words = {name: np.array(json.dumps(each).encode()) for name, each in parts.items()}
    with replacing(folder / RESULT_FILE) as scratch:
        scratch.write_bytes(_RESULT.packed(words | packer.arrays))
    for name, text in texts.items():
        if (path := folder / name).exists() and zlib.crc32(read_bytes(path, MAX_EXPERIMENT_BYTES)) not in ours[name]:
            notify(f"{path} was edited, so it is kept as it is. To get the study's own, move it and repeat the study")
        else:
            write_text(path, text)


def stored_result(folder: Path, supplied: Sequence[Policy], run_of: Callable[[Source | range], Any]) -> Any:
    arrays = _arrays(folder)
    try:
        packed, bots = (json.loads(arrays[name].item()) for name in ("result", "bots"))
        result = Unpacker(folder, arrays, bots, supplied, run_of).unpacked(packed)
        if not isinstance(getattr(result, "experiment", None), Experiment):
            raise ValueError("it holds no result")
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        if isinstance(error, InputError) and str(folder) in str(error):  # about the run beside it
            raise
        cause = error if isinstance(error, ValueError) else repr(error)
        raise InputError(
            f"{folder / RESULT_FILE}: is damaged, or is from a later release: {one_line(str(cause))[:200]}; upgrade, "
            "or repeat the study with this out= to write it again"
        ) from None
    return result


def _arrays(folder: Path) -> Arrays:
    data = read_bytes(path := folder / RESULT_FILE, _RESULT.max_bytes)
    try:
        return _RESULT.unpacked(data, "result", "bots", "checksums")
    except InputError as error:
        way_out = "; repeat the study with this out= to write it again" * ("damaged" in str(error))
        raise InputError(f"{path}: {error}{way_out}") from None
