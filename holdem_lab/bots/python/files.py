"""Loads a bot from `my_bot.py:function`."""

import hashlib
import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from holdem_lab.bots.policy import with_changes
from holdem_lab.bots.python.arguments import PythonBot, with_arguments
from holdem_lab.support.errors import InputError, shown, suggestion
from holdem_lab.support.files import as_path, read_text
from holdem_lab.support.modules import importing_from, is_installed

MAX_SOURCE_BYTES = 10_000_000
_MOST_KEPT = 256  # a search makes a new object for each candidate
_PACKAGE = Path(__file__).parents[2]


def failure_text(error: BaseException) -> str:
    """An exception in a user's code, with the last line of theirs that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    theirs = [frame for frame in theirs if not is_installed("", frame.filename)] or theirs  # a library may call them
    theirs = [frame for frame in theirs if frame.filename == theirs[0].filename]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{place}"


@dataclass(frozen=True)
class FileBot:
    """A bot in a file. It travels as the file's text, so a worker needs no shared disk."""

    path: Path
    attribute: str
    source_text: str
    arguments: dict[str, Any] = field(default_factory=dict, hash=False)
    given_name: str | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        given = self.given_name or getattr(self.loaded(), "name", None)
        return given if isinstance(given, str) else self.attribute

    def __call__(self, view: Any, rng: Any) -> Any:
        return self.loaded()(view, rng)

    def __deepcopy__(self, memo: dict[int, Any]) -> PythonBot:
        return deepcopy(self.loaded(), memo)

    def __repr__(self) -> str:
        return with_changes(f"{self.path.name}:{self.attribute}", self.arguments)

    def loaded(self) -> PythonBot:
        return _loaded(self)


def names_python_file(text: str) -> bool:
    return any(part.strip().lower().endswith(".py") for part in (text, text.rpartition(":")[0]))


def file_bot(text: str) -> FileBot:
    """The name after the colon is a function, a callable object, or a class."""
    file, _, attribute = (part.strip() for part in text.rpartition(":"))
    if not attribute.isidentifier():
        raise InputError(
            f"{shown(text)}: name the function or class after the file, as in my_bot.py:function, my_bot.py:MyPlayer "
            "or my_bot.py:setup_ai"
        )
    return FileBot(as_path("bot", file).absolute(), attribute, read_text(file, MAX_SOURCE_BYTES))


def defined_in(bot: PythonBot) -> tuple[str, str, PythonBot]:
    """Its function or class, after that one's file and name. The file is empty where naming it would not do."""
    while isinstance(bot, partial):
        bot = bot.func
    code: Any = bot if hasattr(bot, "__qualname__") else type(bot)
    module = None if code.__module__ == "__main__" else sys.modules.get(code.__module__)  # a script would run again
    is_found = getattr(module, code.__qualname__, None) is code
    return (getattr(module, "__file__", None) or "") if is_found else "", code.__name__.strip("<>"), code


def written_bot(bot: FileBot) -> Any:
    """As the file defines it, before any arguments are given."""
    with _loading(bot):
        module = _module(bot.path, bot.source_text)
    if not callable(found := getattr(module, bot.attribute, None)) and not hasattr(found, "declare_action"):
        defined = [name for name, each in vars(module).items() if getattr(each, "__module__", "") == module.__name__]
        hint = suggestion(bot.attribute, defined) if defined else "it defines none"
        raise InputError(f"{bot.path.name} has no bot called {shown(bot.attribute)}; {hint}")
    return found


@lru_cache(maxsize=_MOST_KEPT)
def _loaded(bot: FileBot) -> PythonBot:
    written = written_bot(bot)
    with _loading(bot):
        return with_arguments(written, bot.arguments)


@contextmanager
def _loading(bot: FileBot) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise InputError(f"{bot!r} cannot be loaded: {failure_text(error)}") from error


@cache
def _module(path: Path, source: str) -> ModuleType:
    digest = hashlib.sha256(f"{path!a}{source!a}".encode()).hexdigest()[:16]
    name = f"own_bot_{digest}"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    sys.modules[name] = module  # dataclasses look their module up
    linecache.checkcache(str(path))
    with importing_from(path.parent):
        exec(compile(source, path, "exec"), vars(module))
    return module
