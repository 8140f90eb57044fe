"""Chooses the folder where a module's compiled code is kept.

Numba's own cache misses a change to a callee in another file. Ours lies in a folder named after a hash of the module
and of every module of its package that it imports, directly or not, so stale code is never found.
"""

import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numba

numba_config: Any = numba.config  # its settings are made at run time, where mypy cannot see them

CACHE_VARIABLE = "HOLDEM_LAB_CACHE"
_IMPORT = re.compile(r"^(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)


@cache
def cache_folder(module: str) -> Path | None:
    """A writable folder for this module's machine code, or None if there is none."""
    file = getattr(sys.modules.get(module), "__file__", None)
    if file is None or not Path(file).is_file():
        return None
    root = Path(file).parents[module.count(".")]
    digest = hashlib.sha256(f"{numba.__version__} {numba_config.BOUNDSCHECK}".encode())
    for path in sorted(_with_imports(Path(file), root)):
        digest.update(_source(path).encode())
    for home in _homes(Path(file)):
        if _is_writable(folder := home / digest.hexdigest()[:16]):
            return folder
    return None


def _homes(file: Path) -> Iterator[Path]:
    if chosen := os.environ.get(CACHE_VARIABLE):
        yield Path(chosen)
        return
    yield file.parent / "__pycache__" / "kernels"
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")  # noqa: PTH111
    yield Path(user_cache) / "holdem_lab"


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _with_imports(file: Path, root: Path) -> set[Path]:
    found, unread = {file}, [file]
    while unread:
        new = _imports(unread.pop(), root) - found
        found |= new
        unread += new
    return found


@cache
def _imports(file: Path, root: Path) -> set[Path]:
    modules = []
    for package, names, plain in _IMPORT.findall(_source(file)):
        modules += [package or plain, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    paths = (root / (module.replace(".", "/") + ".py") for module in modules)
    return {path for path in paths if path.is_file()}


@cache
def _source(file: Path) -> str:
    return file.read_text(encoding="utf-8")
