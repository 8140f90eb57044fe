"""A user's own modules: which they are, and how a file of theirs finds those beside it."""

import os
import pkgutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path, PurePath
from types import ModuleType

_PACKAGE = __name__.partition(".")[0]
_STATED_LIBRARY = sysconfig.get_path("stdlib")
# Homebrew's Python states a path through a symlink, and Windows keeps the compiled modules in a folder of their own.
_REAL_LIBRARY = tuple(
    os.path.realpath(folder) + os.sep for folder in (Path(pkgutil.__file__).parent, Path(sys.base_exec_prefix, "DLLs"))
)
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_judging_as: ContextVar[str | None] = ContextVar("release", default=None)


def is_installed(module_name: str, file: str) -> bool:
    """This package counts as installed, wherever it lies."""
    release = _judging_as.get()
    if module_name.partition(".")[0] == _PACKAGE or _LIBRARY_FOLDERS.intersection(PurePath(file).parts):
        return True
    if release and (file.startswith(_STATED_LIBRARY) or "-packages" in file):
        return True
    if file == _STATED_LIBRARY or file.startswith(_STATED_LIBRARY + os.sep):
        return True
    return release != "0.2" and os.path.realpath(file).startswith(_REAL_LIBRARY)


@contextmanager
def as_release(release: str) -> Iterator[None]:
    """Judges what is installed as 0.2 or 0.3 did, whose stored hashes of bots rest on that.

    Both took a folder such as my-packages for a library's, and 0.2 a standard library behind a symlink for the user's.
    """
    token = _judging_as.set(release)
    try:
        yield
    finally:
        _judging_as.reset(token)


def users_modules() -> list[ModuleType]:
    """The loaded modules that are not installed."""
    found = []
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if type(module) is ModuleType and module.__name__ == name else None
        if isinstance(file, str) and not is_installed(name, file):
            found.append(module)
    return found


@contextmanager
def importing_from(folder: Path) -> Iterator[None]:
    """Lets imports find the files in `folder`, after whatever is installed.

    Inside the block, they also come before the user's files of the same names in other folders, loaded or not.
    """
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    names = {module.name for module in pkgutil.iter_modules([str(folder)])} - {"__main__"}
    places = [(number, place) for number, place in enumerate(sys.path) if _is_rival(place, folder, names)]
    namesakes = [module for module in users_modules() if _is_namesake(module, folder, names)]
    for _, place in places:
        sys.path.remove(place)
        sys.path.append(place)
    for module in namesakes:
        del sys.modules[module.__name__]
    try:
        yield
    finally:
        for number, place in places:
            with suppress(ValueError):  # the user's code may have changed the path itself
                sys.path.remove(place)
            sys.path.insert(number, place)
        sys.modules.update({module.__name__: module for module in namesakes})


def _is_rival(place: str, folder: Path, names: set[str]) -> bool:
    is_another_of_the_users = not is_installed("", str(place)) and Path(place).resolve() != folder.resolve()
    return is_another_of_the_users and any(module.name in names for module in pkgutil.iter_modules([str(place)]))


def _is_namesake(module: ModuleType, folder: Path, names: set[str]) -> bool:
    top, file = module.__name__.partition(".")[0], Path(str(module.__file__)).resolve()
    return top in names and not any(file.is_relative_to((folder / own).resolve()) for own in (top, f"{top}.py"))
