"""A hash of a Python bot that is the same in every process, and changes when its code or its settings do.

It covers the bot's source, and what that source reaches: default and partial arguments, an object's attributes, and the
variables and helper functions that it names. Installed libraries count by name only.
"""

import ast
import dis
import hashlib
import inspect
import textwrap
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial
from pathlib import PurePath
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel

from holdem_lab.bots.heuristic.profile import Profile, as_released
from holdem_lab.bots.policy import RELEASE
from holdem_lab.support.modules import as_release, is_installed
from holdem_lab.support.notices import notify

_MAX_DEPTH = 40
_MOST_SEARCHED = 100_000
_PLAIN = bool | int | float | complex | str | bytes | range | PurePath | Enum | None
_CHANGING_METHODS = {"add", "append", "appendleft", "clear", "extend", "insert", "pop", "setdefault", "update"}


def fingerprint(bot: Callable[..., Any], release: str = RELEASE) -> str:
    """SHA-256, in hexadecimal. Profiles that the bot holds count as `release` would have made them."""
    return _digest([bot, _source_if_installed(bot)], {}, 0, release)


def is_same_hash(hashed: Callable[[], str], release: str, stored: str, name: str) -> bool:
    """Whether a bot's hash is the stored one, taken as it is today or as an earlier release took it."""
    if hashed() == stored:
        return True
    with as_release("0.3"):
        matches = hashed() == stored
    if matches:
        notify(
            f"The stored hash of {name} leaves out some of your code, whose folder was then taken for an installed "
            "library's, so a change there cannot be noticed. If you have changed it, choose a new folder."
        )
    with as_release("0.2"):
        return matches or (release == "0.2" and hashed() == stored)


def globals_written(bot: Callable[..., Any]) -> list[str]:
    """The globals and closed-over variables that the bot's code, or that of its helpers, assigns or adds to."""
    names: set[str] = set()
    seen: dict[int, object] = {}
    unread: list[Any] = [bot]
    while unread and len(seen) < _MOST_SEARCHED:
        if id(value := unread.pop()) in seen or isinstance(value, _PLAIN | np.ndarray | pd.DataFrame | pd.Series):
            continue
        seen[id(value)] = value
        if isinstance(value, FunctionType) and not _is_installed(value):
            reached = _reached(value)
            changed = _changed_names(_source(value.__code__)) & reached.keys()
            names |= {name for name in changed if not _is_library(reached[name])}
            names |= set(_names(value.__code__, ("STORE_GLOBAL",)))
        unread += _pieces(value)
    return sorted(names)


def attributes_that_differ(bot: object, other: object) -> list[str]:
    """Of those that `bot` holds, apart from its name and what it has cached."""
    others = getattr(other, "__dict__", {})
    return [
        name
        for name, value in getattr(bot, "__dict__", {}).items()
        if name != "name" and not isinstance(getattr(type(bot), name, None), cached_property)
        if value is not others.get(name) and _digest(value, {}, 0, RELEASE) != _digest(others.get(name), {}, 0, RELEASE)
    ]


def _is_library(value: object) -> bool:
    """`np.append(...)` writes to nothing."""
    return isinstance(value, ModuleType | type) and _is_installed(value)


def _source_if_installed(bot: Any) -> str:
    """A bot from an installed package is still the bot, and not just a library that it uses."""
    while isinstance(bot, partial):
        bot = bot.func
    written = bot if inspect.isroutine(bot) else type(bot)
    return _source(written) if _is_installed(written) and not hasattr(bot, "source_text") else ""


def _digest(value: Any, seen: dict[int, tuple[object, str]], depth: int, release: str) -> str:
    if isinstance(value, _PLAIN):
        return repr(value.item() if isinstance(value, np.generic) else value)
    if depth > _MAX_DEPTH:
        return "deeper"
    if id(value) not in seen:
        seen[id(value)] = value, "itself"  # holding the value stops its id from being used again
        pieces = _pieces(as_released(value, release) if isinstance(value, Profile) else value)
        if release != "0.2" and hasattr(type(value), "__dlpack__") and not isinstance(value, np.ndarray):
            # A tensor's values are no part of its state. One that has `tolist` may refuse to become an array.
            pieces = _pieces(np.array(value.tolist() if hasattr(value, "tolist") else value))
        digests = [_digest(piece, seen, depth + 1, release) for piece in pieces]
        if isinstance(value, set | frozenset):
            digests.sort()  # a set's order differs between processes
        seen[id(value)] = value, hashlib.sha256(ascii(digests).encode()).hexdigest()
    return seen[id(value)][1]


def _pieces(value: Any) -> list[Any]:
    """What `value` is made of."""
    if isinstance(value, Mapping | list | tuple | deque | set | frozenset):
        items = list(value.items() if isinstance(value, Mapping) else value)
        return items if _is_installed(type(value)) else [type(value), *items]  # a NamedTuple may have methods
    if isinstance(value, np.ndarray | np.generic):
        data = value.tolist() if value.dtype.hasobject else hashlib.sha256(value.tobytes()).hexdigest()
        return [str(value.dtype), value.shape, data]
    if isinstance(value, pd.DataFrame | pd.Series):
        return [value.to_csv(lineterminator="\n")]
    if isinstance(value, BaseModel):
        return [value.model_dump(exclude_defaults=True)] if _is_installed(type(value)) else [type(value), dict(value)]
    if isinstance(value, ModuleType):
        return [value.__name__, "" if _is_installed(value) else _source(value)]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if callable(value) and isinstance(text := getattr(value, "source_text", None), str):
        return [text, getattr(value, "attribute", None), *getattr(value, "arguments", {}).items()]
    if isinstance(value, partial):
        return [value.func, value.args, dict(sorted(value.keywords.items()))]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, FunctionType):
        return _function_pieces(value)
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, cached_property):
        return [value.func]
    if isinstance(value, classmethod):
        return [value.__func__]
    if isinstance(value, type):
        return _class_pieces(value)
    if callable(value) and (wrapped := getattr(value, "py_func", None) or getattr(value, "__wrapped__", None)):
        return [wrapped]  # compiled or cached, which changes nothing that it returns
    return [value.__name__] if inspect.isbuiltin(value) else [type(value), _state(value)]


def _state(value: object) -> object:
    """An object's attributes, as a copy of it would get them."""
    with suppress(Exception):
        if type(value).__reduce__ is object.__reduce__:
            return value.__getstate__()
        reduced = value.__reduce__()
        return reduced if isinstance(reduced, str) else reduced[1:3]
    return getattr(value, "__dict__", None)


def _reached(function: FunctionType) -> dict[str, Any]:
    """The variables that it closes over, and unless it is installed, the globals that it reads."""
    reached = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            reached[name] = cell.cell_contents
    if _is_installed(function):
        return reached
    # `co_names` would add attributes, such as the `history` of `view.history`.
    read = _names(function.__code__, ("LOAD_GLOBAL", "LOAD_NAME"))
    return reached | {name: function.__globals__[name] for name in read if name in function.__globals__}


def _function_pieces(function: FunctionType) -> list[Any]:
    reached = _reached(function)
    if _is_installed(function):
        return [function.__name__, reached]
    source = _source(function.__code__)
    settings = {name: reached[name] for name in sorted(reached.keys() - _changed_names(source))}
    # The source of a lambda is its whole line, which it may share with another.
    code = source if source and function.__name__ != "<lambda>" else function.__code__
    return [code, function.__defaults__, function.__kwdefaults__, settings]


def _class_pieces(kind: type) -> list[Any]:
    # Member by member, since a class that was defined in a notebook has no source of its own.
    if _is_installed(kind):
        return [kind.__name__]
    written = {
        name: member
        for name, member in sorted(vars(kind).items())
        if not name.startswith(("__", "_abc_")) or name in ("__call__", "__init__")
    }
    return [kind.__name__, kind.__bases__, written]


def _is_installed(thing: Any) -> bool:
    module = thing.__name__ if isinstance(thing, ModuleType) else thing.__module__ or ""
    if module == "__main__":  # under `python -m cProfile`, its file is the tool's and not the script's
        return False
    try:
        file = inspect.getfile(thing)
    except (TypeError, OSError):
        return not (isinstance(thing, type) and "__module__" in vars(thing))
    return is_installed(module, file)


def _source(thing: Any) -> str:
    try:
        return textwrap.dedent(inspect.getsource(thing)).strip()
    except (OSError, TypeError):
        return ""


def _names(code: CodeType, operations: tuple[str, ...]) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant, operations)


def _changed_names(source: str) -> set[str]:
    """The variables that a function writes to. They are its logs, counters and caches, not its settings."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return set()
    changed = set()
    for node in nodes:
        is_assigned = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_assigned or (isinstance(node, ast.Attribute) and node.attr in _CHANGING_METHODS):
            while isinstance(node, ast.Attribute | ast.Subscript):
                node = node.value
            if isinstance(node, ast.Name):
                changed.add(node.id)
    return changed
