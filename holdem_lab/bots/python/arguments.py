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

from holdem_lab.bots.policy import Parameter
from holdem_lab.support.errors import shown
from holdem_lab.support.numerals import typed_whole_number
from holdem_lab.support.settings import Number, Whole

NO_VALUE = inspect.Parameter.empty
_CHECKED_AS: dict[type, Any] = {bool: bool, int: Whole, float: Number, str: str}
_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", object: "any value"}
_BY_KEYWORD = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.][0-9]{3})+")  # Python would read 1,000 as a tuple, and 1.000 as one

PythonBot = Callable[..., Any]


def parameters_of(bot: PythonBot) -> dict[str, Parameter]:
    """`name` is left out: it names the bot."""
    arguments = _arguments(bot) if isinstance(bot, type) else _constructor_arguments(bot) or _arguments(bot, skip=2)
    return {each.name: Parameter(each.default, _kind(each)) for each in arguments if each.name != "name"}


def with_arguments(bot: PythonBot, values: Mapping[str, Any]) -> PythonBot:
    """A class gives one of its objects. An object gives a new one, made as its attributes say that it was."""
    if isinstance(bot, type):
        return bot(**values)
    if not values:
        return bot
    if arguments := _constructor_arguments(bot):
        kind: Any = type(bot)
        return kind(**{each.name: each.default for each in arguments} | dict(values))
    return partial(bot, **values)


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
        listed = list(inspect.signature(bot).parameters.values())
    except (TypeError, ValueError):  # written in C
        return []
    return [each for each in listed[skip:] if each.kind in _BY_KEYWORD]


def _constructor_arguments(bot: PythonBot) -> list[inspect.Parameter]:
    """With the values that the object holds. There are none unless it keeps each in an attribute of the same name."""
    arguments = [] if inspect.isroutine(bot) or isinstance(bot, partial) else _arguments(type(bot))
    if not all(hasattr(bot, each.name) for each in arguments):
        return []
    return [each.replace(default=getattr(bot, each.name)) for each in arguments]


def _kind(argument: inspect.Parameter) -> type:
    """By its annotation, which may be text, or else by its value."""
    for kind in _CHECKED_AS:
        if argument.annotation in (kind, kind.__name__):
            return kind
    by_value: dict[type, type] = {bool: bool, Integral: int, Real: float, str: str}
    kind = next((kind for family, kind in by_value.items() if isinstance(argument.default, family)), object)
    return float if kind is int and "float" in str(argument.annotation) else kind
