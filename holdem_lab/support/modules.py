"""A user's own modules: which they are, and how a file of theirs finds those beside it."""

import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

_PACKAGE = __name__.partition(".")[0]
_STANDARD_LIBRARY = sysconfig.get_path("stdlib")


def is_installed(module_name: str, file: str) -> bool:
    """This package counts as installed, wherever it lies."""
    return module_name.partition(".")[0] == _PACKAGE or file.startswith(_STANDARD_LIBRARY) or "-packages" in file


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
    names = {module.name for module in iter_modules([str(folder)])} - {"__main__"}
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
    return is_another_of_the_users and any(module.name in names for module in iter_modules([str(place)]))


def _is_namesake(module: ModuleType, folder: Path, names: set[str]) -> bool:
    top, file = module.__name__.partition(".")[0], Path(str(module.__file__)).resolve()
    return top in names and not any(file.is_relative_to((folder / own).resolve()) for own in (top, f"{top}.py"))
