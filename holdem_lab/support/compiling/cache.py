"""Chooses the folder where a module's compiled code is kept.

Numba's own cache misses a change to a callee in another file. Ours lies in a folder named after a hash of the module
and of every module of its package that it imports, directly or not, so stale code is never found.
"""

import hashlib
import os
import re
import sys
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import numba

numba_config: Any = numba.config  # its settings are made at run time, where mypy cannot see them

CACHE_VARIABLE = "HOLDEM_LAB_CACHE"
# The most that Numba adds to our folder's path: a folder of its own, a file's name, and a suffix while it writes.
LONGEST_ENTRY = 140
# Patterns and not a parser, which would slow every start. To match too much costs only a needless compilation.
_COMMENT_OR_LINE_JOIN = re.compile(r"#.*|\\\n")
_IMPORT = re.compile(r"(?:from +(\.*) *([\w.]*) +import|import)\b *(\([^)]*\)|[\w., ]*)")


@cache
def cache_folder(module: str) -> Path | None:
    """A writable folder for this module's machine code, or None if there is none."""
    file = getattr(sys.modules.get(module), "__file__", None)
    if file is None or not Path(file).is_file():
        return None
    root = Path(file).parents[module.count(".") + (Path(file).stem == "__init__")]
    digest = hashlib.sha256(f"{numba.__version__} {numba_config.BOUNDSCHECK}".encode())
    for path in sorted(_with_imports(str(Path(file)), str(root))):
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
    from platformdirs import user_cache_path

    yield user_cache_path("holdem_lab", appauthor=False)


def _is_writable(folder: Path) -> bool:
    """Tried with a path as long as Numba's, as Windows may stop at 260 characters.

    `tempfile` will not do: on Windows it takes a refusal for a clash of names, and tries billions more.
    """
    trial = folder / uuid.uuid4().hex.ljust(LONGEST_ENTRY, "_")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        trial.touch(exist_ok=False)
    except OSError:
        return False
    with suppress(OSError):  # a virus scanner may have it open
        trial.unlink()
    return True


def _with_imports(file: str, root: str) -> set[str]:
    found, unread = {file}, [file]
    while unread:
        new = _imports(unread.pop(), root) - found
        found |= new
        unread += new
    return found


@cache
def _imports(file: str, root: str) -> set[str]:
    """Paths are text here: thousands of `Path`s would slow every start."""
    modules: set[str] = set()
    for dots, package, listed in _IMPORT.findall(_COMMENT_OR_LINE_JOIN.sub(" ", _source(file))):
        base = os.path.normpath((file + f"{os.sep}.." * len(dots) if dots else root) + _as_path(package))
        if (dots or package) and not os.path.isdir(base):  # noqa: PTH112 (what a plain module holds has no file)
            modules.add(base)
            continue
        for name in re.findall(r"[\w.]+", listed) or [""]:
            modules.update(accumulate(map(_as_path, name.split(".")), initial=base))  # `import a.b` gives `a` too
    return {path for module in modules - {root} for path in _files_of(module)}


def _as_path(dotted: str) -> str:
    return dotted and os.sep + dotted.replace(".", os.sep)


@cache
def _files_of(module: str) -> list[str]:
    paths = f"{module}.py", f"{module}{os.sep}__init__.py"
    return [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 (Path.is_file raises on a name too long)


@cache
def _source(file: str) -> str:
    return Path(file).read_text(encoding="utf-8")
