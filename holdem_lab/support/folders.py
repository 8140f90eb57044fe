"""Claims a folder for one writer, without ever touching a folder that is somebody else's."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike, as_path
from holdem_lab.support.protection import LOCK, as_writer_of, indexes_in, refuse_stored_work

_SCRATCH = re.compile(r"\.[0-9a-f]{32}\.partial")  # what a crash inside `files.replacing` leaves
_DESKTOP_LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.ipynb_checkpoints")


@contextmanager
def claimed_folder(out: PathLike, own: str, check: Callable[[Path], object] = lambda folder: None) -> Iterator[Path]:
    """Yields the folder `out`, made if need be and locked. The system frees the lock of a writer that dies.

    - `own`: a regular expression for the paths that the writer makes inside it, with `/` between names. Anything else
      in the folder is refused, except what was saved beside the writer's stored work, such as a report.
    - `check`: raises `InputError` if the folder holds different work. It is called before anything is touched, and
      again under the lock.
    """
    from filelock import FileLock, Timeout

    folder = as_path("out", out).absolute()
    with ExitStack() as stack:
        try:
            refuse_stored_work(folder)
            _refuse_foreign_files(folder, own)
            check(folder)
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / LOCK, timeout=0))
            stack.enter_context(as_writer_of(folder))
            check(folder)
            for path in _contents(folder, own):
                if _SCRATCH.fullmatch(path.name):
                    path.unlink()
        except Timeout:
            raise InputError(
                f"out: another process is writing to {folder}; wait for it, or choose another folder"
            ) from None
        except OSError as error:
            raise InputError(f"out: {folder} cannot be written: {error.strerror or error}") from None
        yield folder


def _refuse_foreign_files(folder: Path, own: str) -> None:
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise InputError(f"out: {folder} is not a folder; name a new or empty one")
    is_ours = any(re.fullmatch(own, name) for name in indexes_in(folder))
    for path in _contents(folder, own):
        name = path.relative_to(folder).as_posix()
        is_allowed = name == LOCK or _SCRATCH.fullmatch(path.name) or (is_ours and path.parent == folder)
        if not (is_allowed or re.fullmatch(own, name)):
            raise InputError(f"out: {folder} holds other files, such as {name}; move them, or choose a new folder")


def _contents(folder: Path, own: str, below: str = "") -> Iterator[Path]:
    """What is in `folder`, and in the writer's own folders inside it. A foreign tree is never walked."""
    for path in visible_entries(folder / below):
        yield path
        if re.fullmatch(own, below + path.name) and path.is_dir():
            yield from _contents(folder, own, f"{below}{path.name}/")


def visible_entries(folder: Path) -> list[Path]:
    """What is in `folder`, but for the files that desktops leave everywhere."""
    return [path for path in sorted(folder.iterdir()) if not _DESKTOP_LITTER.fullmatch(path.name)]
