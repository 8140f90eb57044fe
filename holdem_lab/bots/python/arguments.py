"""A Python bot's parameters: the keyword arguments of its class or function."""

import ast
import inspect
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from numbers import Integral, Real
from typing import Any

from pydantic import TypeAdapter, ValidationError

from holdem_lab.bots.player import Player
from holdem_lab.bots.policy import Parameter
from holdem_lab.support.errors import shown
from holdem_lab.support.numerals import typed_whole_number
from holdem_lab.support.settings import Number, Whole

NO_VALUE = inspect.Parameter.empty
_CHECKED_AS: dict[type, Any] = {bool: bool, int: Whole, float: Number, str: str}
_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", object: "any value"}

# Python would read 1,000 as a tuple, and 1.000 as one.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.][0-9]{3})*(,[0-9]{3}|\.000)")

PythonBot = Callable[..., Any]


def parameters_of(bot: PythonBot) -> dict[str, Parameter]:
    """`name` is left out: it names the bot."""
    arguments = _arguments(bot) if isinstance(bot, type) else _constructor_arguments(bot)
    if not arguments and not isinstance(bot, type | Player):  # as a partial, a Player would be told nothing
        arguments = _arguments(bot, skip=2)
    return {each.name: Parameter(each.default, _kind(each)) for each in arguments if each.name != "name"}


def with_arguments(bot: PythonBot, values: Mapping[str, Any]) -> PythonBot:
    """A class gives one of its objects. An object gives a new one, made as its attributes say that it was."""
    if isinstance(bot, type):
        return bot(**values)
    if not values:
        return bot
    return remade(bot, values) if is_remade(bot) else partial(bot, **values)


def is_remade(bot: PythonBot) -> bool:
    """Whether other values take a new object from its class."""
    return not isinstance(bot, type) and bool(_constructor_arguments(bot))


def remade(bot: PythonBot, values: Mapping[str, Any]) -> Any:
    kind: Any = type(bot)
    return kind(**{each.name: each.default for each in _constructor_arguments(bot)} | dict(values))


def checked_value(parameter: Parameter, value: object) -> Any:
    """Text is read as the kind that is due. Raises `ValueError`."""
    if parameter.kind not in _CHECKED_AS:
        if isinstance(value, str) and _GROUPED.fullmatch(value):
            return typed_whole_number(value)
        with suppress(ValueError, SyntaxError):
            return ast.literal_eval(value) if isinstance(value, str) else value
        return value
    try:
        return _adapter(parameter.kind).validate_python(value, strict=False)
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        raise ValueError(cause or f"must be {_WORDS[parameter.kind]}, not {shown(value)}") from None


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(_CHECKED_AS[kind], config={"allow_inf_nan": False})


def described(parameters: Mapping[str, Parameter]) -> str:
    return ", ".join(
        f"{name} ({_WORDS[each.kind]}{'' if each.value is NO_VALUE else f', now {shown(each.value, 30)}'})"
        for name, each in parameters.items()
    )


def _arguments(bot: PythonBot, skip: int = 0) -> list[inspect.Parameter]:
    try:
        own, wrapped = (list(inspect.signature(bot, follow_wrapped=each).parameters.values()) for each in (False, True))
    except (TypeError, ValueError):  # written in C
        return []
    arguments = _by_keyword(own, skip)
    if any(each.kind is each.VAR_KEYWORD for each in own):
        # A decorator passes these on. Those with no default it may well supply itself.
        names = {each.name for each in own}
        arguments += [
            each for each in _by_keyword(wrapped, skip) if each.name not in names and each.default is not NO_VALUE
        ]
    return arguments


def _by_keyword(listed: list[inspect.Parameter], skip: int) -> list[inspect.Parameter]:
    return [
        each
        for place, each in enumerate(listed)
        if each.kind is each.KEYWORD_ONLY or (each.kind is each.POSITIONAL_OR_KEYWORD and place >= skip)
    ]


def _constructor_arguments(bot: PythonBot) -> list[inspect.Parameter]:
    """With the values that the object holds. There are none unless it keeps each in an attribute of the same name."""
    arguments = [] if inspect.isroutine(bot) or isinstance(bot, partial) else _arguments(type(bot))
    if not all(hasattr(bot, each.name) for each in arguments):
        return []
    return [each.replace(default=getattr(bot, each.name)) for each in arguments]


def _kind(argument: inspect.Parameter) -> type:
    """By its annotation, which may be text, or else by its value."""
    for kind in _CHECKED_AS:
        if argument.annotation in (kind, kind | None, kind.__name__, f"{kind.__name__} | None"):
            return kind
    by_value: dict[type, type] = {bool: bool, Integral: int, Real: float, str: str}
    kind = next((kind for family, kind in by_value.items() if isinstance(argument.default, family)), object)
    return float if kind is int and "float" in str(argument.annotation) else kind
