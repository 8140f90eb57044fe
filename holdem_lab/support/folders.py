"""`WorkFolder`: a folder that long work is written to and resumed from, and that is never somebody else's."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ValidationError

from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import PathLike, as_path, read_text, write_text
from holdem_lab.support.protection import LOCK, as_writer_of, format_of, refuse_stored_work

_MAX_INDEX_BYTES = 2_000_000_000
_SCRATCH = re.compile(r"\.[0-9a-f]{32}\.partial")  # what a crash inside `files.replacing` leaves
_DESKTOP_LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.ipynb_checkpoints")

Index = TypeVar("Index", bound=BaseModel)


class DamagedIndexError(InputError):
    """As against an index of another format or version, which is whole."""


class WorkFolder(Generic[Index]):
    """An index in JSON, and data files in subfolders. Each kind of work is one subclass.

    A step is finished once the index lists it: write its files under new names, then `commit`. So a crash at any moment
    leaves the last commit whole, and data files that the index does not list are swept away.
    """

    WORK: ClassVar[str]  # what a message calls it
    INDEX: ClassVar[str]  # the index's file
    MODEL: type[Index]  # its content, which starts with `format` and `format_version`, and gives them defaults
    SETTINGS: ClassVar[Mapping[str, str]] = {}  # what in the index makes it this work, and what to say if that differs
    SUBFOLDERS: ClassVar[tuple[str, ...]] = ()
    DATA_FILE: ClassVar[str] = ""  # a regular expression for the names in those, within `protection.DATA_FILES`

    index: Index  # as last committed, once the folder is claimed

    def __init__(self, out: PathLike) -> None:
        self.path = as_path("out", out).absolute()

    def has_work(self, index: Index) -> bool:
        """Whether there is anything to resume. If not, other work may take its place: most often a bot was mended."""
        return True

    def differences(self, stored: Index, asked: Index) -> Iterator[str]:
        """Each way in which `asked` is other work than `stored`, in words."""
        return (words for name, words in self.SETTINGS.items() if getattr(stored, name) != getattr(asked, name))

    def data_files(self, index: Index) -> Iterable[str]:
        """Those that the index needs, each as `subfolder/name`."""
        return ()

    def text(self, index: Index) -> str:
        return index.model_dump_json()

    def read(self) -> Index | None:
        """The index on the disk, if there is one."""
        if not os.path.lexists(path := self.path / self.INDEX):
            return None
        if (found := format_of(path)) and found != self.MODEL.model_fields["format"].default:
            raise self._holds_other_work(found)
        return read_index(path, self.MODEL)

    def begun(self) -> Index | None:
        """The same, if there is anything to resume."""
        return stored if (stored := self.read()) and self.has_work(stored) else None

    @contextmanager
    def claimed(self, asked: Index) -> Iterator[Self]:
        """Locks the folder, with `index` at where `asked` has got to. Any other work is refused, and left untouched."""
        with self.locked(lambda: self._so_far(asked)):
            if (stored := self._so_far(asked)) is None:
                self.index = asked
                self.commit()
            else:
                self.index = stored
                self._sweep(stored)
            yield self

    @contextmanager
    def locked(self, check: Callable[[], object]) -> Iterator[None]:
        """`claimed` without its first commit. `check` raises `InputError` if the index is that of other work."""

        def check_all() -> None:
            # Reports and exports may lie beside stored work. With no index, even a name like ours is somebody else's.
            is_ours = os.path.lexists(self.path / self.INDEX)
            check()
            if not is_ours and (found := next(filter(None, map(format_of, sorted(self.path.glob("*.json")))), "")):
                raise self._holds_other_work(found)
            refuse_other_files(self.path, lambda path: is_ours or (path.name in self.SUBFOLDERS and path.is_dir()))
            for name in self.SUBFOLDERS:
                refuse_other_files(self.path, lambda path: is_ours and self._is_data(path), name)

        with locked_folder(self.path, check_all):
            self._remove(lambda path: bool(_SCRATCH.fullmatch(path.name)), ".", *self.SUBFOLDERS)
            try:
                yield
            except BaseException:
                with suppress(InputError):
                    self._sweep(self.read())  # Ctrl-C may have come between the disk and `index`
                raise

    def commit(self, **changes: Any) -> None:
        """Writes the index with these changes."""
        index = self.index.model_copy(update=changes)
        write_text(self.path / self.INDEX, self.text(index) + "\n")
        self.index = index
        self._sweep(index)

    def _so_far(self, asked: Index) -> Index | None:
        if (stored := self.begun()) and (cause := next(self.differences(stored, asked), None)):
            raise InputError(f"out: {self.path} holds a different {self.WORK}: {cause}; choose a new folder")
        return stored

    def _holds_other_work(self, form: str) -> InputError:
        return InputError(f"out: {self.path} holds other work, as {shown(form)}; choose a new folder")

    def _is_data(self, path: Path) -> bool:
        return bool(re.fullmatch(self.DATA_FILE, path.name))

    def _sweep(self, index: Index | None) -> None:
        """Other tools would read what is left of an unfinished step along with the rest."""
        kept = set(self.data_files(index) if index else ())
        self._remove(
            lambda path: f"{path.parent.name}/{path.name}" not in kept and self._is_data(path), *self.SUBFOLDERS
        )

    def _remove(self, is_spent: Callable[[Path], bool], *subfolders: str) -> None:
        for name in subfolders:
            for path in filter(is_spent, list((self.path / name).glob("*"))):
                with suppress(OSError):  # then the folder cannot be written either, which has its own error
                    path.unlink()


def read_index(path: Path, model: type[Index]) -> Index:
    form, version = (model.model_fields[name].default for name in ("format", "format_version"))
    way_out = "restore it, or repeat the work in a new folder"
    if not path.is_file():
        raise InputError(f"{path}: is not a file; {way_out}")
    text = read_text(path, _MAX_INDEX_BYTES)
    try:
        values = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DamagedIndexError(f"{path}: is damaged, as it is not valid JSON: {error}; {way_out}") from None
    if not isinstance(values, dict) or values.get("format") != form:
        raise InputError(f'{path}: is not the manifest that is needed, of format "{form}"; name another folder')
    if (found := values.get("format_version")) != version:
        raise InputError(f"{path}: has format version {shown(found)}, and this release reads {version}; upgrade it")
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        where = shown(".".join(map(str, first["loc"])))[1:-1]
        cause = f"{where}: " * bool(where) + first["msg"].removeprefix("Value error, ")
        raise DamagedIndexError(f"{path}: is damaged: {cause}; {way_out}") from None


@contextmanager
def locked_folder(folder: Path, check: Callable[[], object]) -> Iterator[None]:
    """Makes `folder` if need be, and locks it. The system frees the lock of a writer that dies.

    `check` raises `InputError` if the folder is somebody else's. It is called before anything is touched, and again
    under the lock.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            refuse_stored_work(folder)
            if os.path.lexists(folder) and not folder.is_dir():
                raise InputError(f"out: {folder} is not a folder; name a new or empty one")
            check()
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / LOCK, timeout=0))
            stack.enter_context(as_writer_of(folder))
            check()
        except Timeout:
            raise InputError(
                f"out: another process is writing to {folder}; wait for it, or choose another folder"
            ) from None
        except OSError as error:
            raise InputError(f"out: {folder} cannot be written: {error.strerror or error}") from None
        yield


def refuse_other_files(folder: Path, is_allowed: Callable[[Path], object], below: str = "") -> None:
    for path in visible_entries(folder / below) if (folder / below).is_dir() else ():
        if not (path.name == LOCK or _SCRATCH.fullmatch(path.name) or is_allowed(path)):
            name = path.relative_to(folder).as_posix()
            raise InputError(f"out: {folder} holds other files, such as {name}; move them, or choose a new folder")


def visible_entries(folder: Path) -> list[Path]:
    """What is in `folder`, but for the files that desktops leave everywhere."""
    return [path for path in sorted(folder.iterdir()) if not _DESKTOP_LITTER.fullmatch(path.name)]
