"""A user's own modules: which they are, and how a file of theirs finds those beside it."""

import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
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
    """Inside the block, imports find the files in `folder` first, as a script's do. Afterwards they find them last.

    A user's module of the same name from another folder is set aside meanwhile, or it would be taken instead.
    """
    namesakes = {each.__name__: sys.modules.pop(each.__name__) for each in users_modules() if _hides(each, folder)}
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        with suppress(ValueError):  # the user's code may have changed the path itself
            sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        sys.modules.update(namesakes)


def _hides(module: ModuleType, folder: Path) -> bool:
    top = module.__name__.partition(".")[0]
    own = folder / top if (folder / top / "__init__.py").exists() else folder / f"{top}.py"
    return top != "__main__" and own.exists() and not Path(str(module.__file__)).resolve().is_relative_to(own.resolve())
