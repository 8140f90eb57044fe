"""Makes every integer option read 1,000 and 1e4, and refuse 10.000, without a word in the commands themselves."""

import functools
import inspect
from collections.abc import Callable
from copy import copy
from typing import Annotated, Any, get_args, get_origin

import typer

from holdem_lab.support.errors import InputError
from holdem_lab.support.numerals import typed_whole_number

_AS_TEXT: dict[Any, Any] = {int: str, int | None: str | None, list[int]: list[str], list[int] | None: list[str] | None}


def read_whole_numbers_as_typed(app: typer.Typer) -> None:
    for command in app.registered_commands:
        if command.callback:
            command.callback = _taking_text(command.callback)
    for group in app.registered_groups:
        if group.typer_instance:
            read_whole_numbers_as_typed(group.typer_instance)


def _taking_text(command: Callable[..., None]) -> Callable[..., None]:
    parameters = dict(inspect.signature(command).parameters)
    changed = {name: as_text for name, each in parameters.items() if (as_text := _text_parameter(each))}

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        command(**arguments | {name: _converted(name, arguments[name]) for name in changed})

    parameters |= changed
    wrapper.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
    wrapper.__annotations__ = {name: each.annotation for name, each in parameters.items()}
    return wrapper


def _text_parameter(parameter: inspect.Parameter) -> inspect.Parameter | None:
    """An integer parameter as one that takes text, with the same help. None for any other."""
    annotation, default = parameter.annotation, parameter.default
    kind, *notes = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    if kind not in _AS_TEXT:
        return None
    notes = [copy(note) for note in notes] or [typer.Argument() if default is parameter.empty else typer.Option()]
    for note in notes:
        if isinstance(note, typer.models.OptionInfo):
            note.metavar = note.metavar or "<int>"
    default = str(default) if isinstance(default, int) else default
    return parameter.replace(annotation=Annotated[_AS_TEXT[kind], *notes], default=default)


def _converted(name: str, given: str | list[str] | None) -> Any:
    if not isinstance(given, str):
        return given and [_converted(name, each) for each in given]
    try:
        return typed_whole_number(given)
    except InputError as error:
        raise InputError(f"--{name.replace('_', '-')}: {error}") from None
