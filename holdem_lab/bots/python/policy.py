"""A Python callable as a kind of bot."""

import inspect
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any, Self

from holdem_lab.bots.policy import ASKS_PYTHON, RELEASE, Extras, Parameter, Policy
from holdem_lab.bots.python.arguments import (
    NO_VALUE,
    PythonBot,
    checked_value,
    described,
    is_remade,
    parameters_of,
    remade,
    with_arguments,
)
from holdem_lab.bots.python.files import FileBot, defined_in, failure_text, file_bot, names_python_file, written_bot
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.notices import notify


@dataclass(frozen=True)
class Python(Policy):
    given: PythonBot = field(hash=False)  # a function, a class, an object or a FileBot
    arguments: dict[str, Any] = field(default_factory=dict, hash=False)
    release: str = RELEASE  # whose profiles it means by those that it holds

    KIND, FILE = "python", "parameters.toml"

    @classmethod
    def read(cls, bot: object, changes: Mapping[str, Any]) -> Self | None:
        if isinstance(bot, str | PathLike) and names_python_file(str(bot)):
            bot = file_bot(str(bot))
        if not callable(bot):
            return None
        if isinstance(bot, FileBot):
            found = cls(bot.attribute, replace(bot, arguments={}), bot.arguments).changed(changes)
        else:
            found = cls(python_name(bot), bot).changed(changes)
        return found.named(python_name(found.call))

    @cached_property
    def call(self) -> PythonBot:
        if isinstance(self.given, FileBot):
            return replace(self.given, arguments=self.arguments)
        try:
            return with_arguments(self.given, self.arguments)
        except Exception as error:
            raise self.refusal(f"{self.name} cannot be made: {failure_text(error)}") from error

    @property
    def bot(self) -> PythonBot:
        """Under this name, if it can carry one."""
        if python_name(self.call) == self.name:
            return self.call
        if isinstance(self.call, FileBot):
            return replace(self.call, given_name=self.name)
        named = partial(self.call) if inspect.isroutine(self.call) else copy(self.call)
        with suppress(AttributeError, TypeError, ValueError):
            object.__setattr__(named, "name", self.name)
        return named

    def _as_written(self) -> PythonBot:
        return written_bot(self.given) if isinstance(self.given, FileBot) else self.given

    @cached_property
    def _lost_in_a_copy(self) -> list[str]:
        from holdem_lab.bots.python.fingerprint import attributes_that_differ

        with suppress(Exception):  # making the copy itself says why it cannot be made
            if is_remade(bot := self._as_written()):
                return attributes_that_differ(bot, remade(bot, {}))
        return []

    def parameters(self) -> dict[str, Parameter]:
        written = parameters_of(self._as_written())
        return {name: each._replace(value=self.arguments.get(name, each.value)) for name, each in written.items()}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        parameters, arguments = self.parameters(), dict(self.arguments)
        for asked, value in changes.items():
            name = asked if asked in parameters else self.parameter_called(asked, self.name)
            try:
                arguments[name] = checked_value(parameters[name], value)
            except ValueError as error:
                raise self.refusal(f"{name}: {error}") from None
        for name, parameter in parameters.items():
            if arguments.get(name, parameter.value) is NO_VALUE:
                raise self.refusal(f"{self.name} needs a value for {name}: give it a default, or pass one")
        if changes and self._lost_in_a_copy:
            raise InputError(
                f"{self.name} is made afresh for other parameters, which would change its "
                f"{', '.join(self._lost_in_a_copy)} too; pass its class, or have its constructor take each "
                "and keep it as given"
            )
        # In the bot's own order, so that how they were typed does not change its hash.
        made = replace(self, arguments={name: arguments[name] for name in parameters if name in arguments})
        made._check()
        return made

    def _check(self) -> None:
        _check_shape(self.call.loaded() if isinstance(self.call, FileBot) else self.call)

    def refusal(self, cause: str) -> InputError:
        if parameters := self.parameters():
            return InputError(
                f"{cause.rstrip('.')}{'' if cause.endswith('?') else '.'} Its parameters: {described(parameters)}"
            )
        return InputError(
            f"{cause}; a Python bot's parameters are the keyword arguments of its function or class, and an object "
            "must keep each in an attribute of the same name"
        )

    def named(self, name: object) -> Self:
        renamed = super().named(name)
        vars(renamed)["call"] = self.call  # making it again may be slow
        return renamed

    def as_released(self, release: str) -> Self:
        return replace(self, release=release)

    def written(self, folder: Path | None = None) -> dict[str, Any]:
        """By the file that defines it. One from a notebook has none, so it gets a stand-in and a notice."""
        values, name = self._plain_values(), python_name(self.call)
        if isinstance(self.given, FileBot):
            path, attribute, code = str(self.given.path), self.given.attribute, written_bot(self.given)
        else:
            path, attribute, code = defined_in(self.given)
        usual = parameters_of(code)
        lost = [
            key
            for key, each in self.parameters().items()
            if key not in values and each.value is not getattr(usual.get(key), "value", NO_VALUE)
        ]
        if lost:
            notify(f"The file cannot hold {name}'s value of {', '.join(lost)}. Make that the default in its code.")
        if not path:
            path = "my_bots.py"
            notify(f"{name} is not defined in a file of its own. Put it in {path}, beside the file saved.")
        elif folder:
            with suppress(ValueError):  # on another drive
                path = Path(os.path.relpath(path, folder)).as_posix()
        return {"base": f"{path}:{attribute}", **values}

    def file_text(self) -> str:
        import tomli_w

        return tomli_w.dumps(self._plain_values())

    def _plain_values(self) -> dict[str, Any]:
        values = {name: each.value for name, each in self.parameters().items()}
        return {
            name: value
            for name, value in values.items()
            if type(value) in (bool, int, str) or (type(value) is float and math.isfinite(value))
        }

    @property
    def player(self) -> PythonBot:
        return self.call

    def seat(self, record: Record, extras: Extras) -> None:
        record["decides"] = ASKS_PYTHON

    def record(self) -> dict[str, Any]:
        from holdem_lab.bots.python.fingerprint import fingerprint

        given_as = repr(self.call) if isinstance(self.call, FileBot) else python_name(self.call)
        record = {"given_as": given_as, "sha256": fingerprint(self.call, self.release)}
        return record | ({"parameters": values} if (values := self._plain_values()) else {})

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> Policy:
        given_as, sha256 = _identity(name, record)
        at_hand = [each for each in supplied if isinstance(each, cls)]
        for each in at_hand:
            with suppress(InputError):  # the parameters are another bot's
                if not each._has_hash(sha256):
                    each = each.changed(dict(_changes(each._plain_values(), record)))
                if each._has_hash(sha256):
                    return each.named(name)
        if any(each.name in (name, given_as) for each in at_hand):
            raise InputError(f"{_other_code(name, given_as)} than the one supplied")
        raise InputError(
            f"its Python bot {shown(name)} (given as {given_as}) is not among those supplied; "
            "pass it, unchanged, with load(folder, bots=[...]), or on the command line after the folder"
        )

    def differences(self, stored: Any) -> Iterator[str]:
        given_as, sha256 = _identity(self.name, stored)
        if not self._has_hash(sha256):
            values = self._plain_values()
            for parameter, value in _changes(values, stored):
                yield f"its {shown(self.name)}.{parameter} is {shown(value)}, not {shown(values[parameter])}"
            yield _other_code(self.name, given_as)

    def _has_hash(self, sha256: str) -> bool:
        from holdem_lab.bots.python.fingerprint import is_same_hash

        return is_same_hash(lambda: self.record()["sha256"], self.release, sha256, python_name(self.call))

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        given, _ = _identity(name, record)
        if names_python_file(given) or names_python_file(given.rpartition(":")[0]):
            return f"./{given}", f"“{name}” is written in Python: the command needs {given}, unchanged, in its folder."
        stand_in = f"my_bots.py:{spare_name}"
        return stand_in, f"“{name}” is written in Python: put its own file and function in place of {stand_in}."


def _identity(name: str, record: object) -> tuple[str, str]:
    match record:
        case {"given_as": str(given_as), "sha256": str(sha256)}:
            return given_as, sha256
    raise InputError(f"the record of {shown(name)} is damaged: it needs given_as and sha256")


def _changes(values: Mapping[str, Any], record: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The recorded values of the parameters in which `values` differ."""
    recorded = record.get("parameters")
    for name, value in recorded.items() if isinstance(recorded, dict) else ():
        if values.get(name, value) != value:
            yield name, value


def _other_code(name: str, given_as: str) -> str:
    return f"its Python bot {shown(name)} (given as {given_as}) had other source code or settings"


def cautions_for_workers(player: PythonBot) -> list[str]:
    """What a user should know before it is sent to other processes."""
    from holdem_lab.bots.python.fingerprint import globals_written

    names = globals_written(player.loaded() if isinstance(player, FileBot) else player)
    caution = (
        f"The bot {python_name(player)} writes to {', '.join(names)}, outside itself. In worker processes those "
        "writes are lost: play with jobs=1 to keep them, or keep a tournament's memory in the bot's own attributes."
    )
    return [caution] if names else []


def python_name(bot: PythonBot) -> str:
    """Its `name` if it has one, or else that of its function or class."""
    while isinstance(bot, partial) and not hasattr(bot, "name"):
        bot = bot.func
    names = getattr(bot, "name", None), getattr(bot, "__name__", None), type(bot).__name__
    return next(name for name in names if isinstance(name, str))


def _check_shape(bot: PythonBot) -> None:
    if not callable(bot):
        raise InputError(f"a bot is called as bot(view, rng), but {type(bot).__name__} has no __call__ method")
    try:
        signature = inspect.signature(bot, follow_wrapped=False)
    except (TypeError, ValueError):  # written in C, so only calling it can tell
        return
    try:
        signature.bind("view", "rng")
    except TypeError:
        raise InputError(f"a bot is called as bot(view, rng), but {python_name(bot)} takes {signature}") from None
