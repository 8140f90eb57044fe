"""A Python callable as a kind of bot."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any, Self

from holdem_lab.bots.policy import ASKS_PYTHON, Policy
from holdem_lab.bots.python.files import FileBot, PythonBot, file_bot, names_python_file
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown


@dataclass(frozen=True)
class Python(Policy):
    call: PythonBot

    KIND = "python"

    @classmethod
    def read(cls, bot: object, changes: Mapping[str, Any]) -> Self | None:
        if isinstance(bot, str | PathLike) and names_python_file(str(bot)):
            bot = file_bot(str(bot))
        if not callable(bot):
            return None
        checked_callable(bot.loaded() if isinstance(bot, FileBot) else bot)
        return cls(python_name(bot), bot).changed(changes)

    @property
    def bot(self) -> PythonBot:
        return self.call

    @property
    def runs_python(self) -> bool:
        return True

    def player(self) -> PythonBot:
        return deepcopy(self.call)

    def seat(self, record: Record) -> None:
        record["decides"] = ASKS_PYTHON

    def record(self) -> dict[str, Any]:
        from holdem_lab.bots.python.fingerprint import fingerprint

        given_as = repr(self.call) if isinstance(self.call, FileBot) else python_name(self.call)
        return {"given_as": given_as, "sha256": fingerprint(self.call)}

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> Policy:
        given_as, sha256 = _identity(name, record)
        at_hand = [each for each in supplied if isinstance(each, cls)]
        for each in at_hand:
            if each.record()["sha256"] == sha256:
                return each.named(name)
        if any(each.name in (name, given_as) for each in at_hand):
            raise InputError(f"{_other_code(name, given_as)} than the one supplied")
        raise InputError(
            f"its Python bot {shown(name)} (given as {given_as}) is not among those supplied; "
            "pass it, unchanged, with load(folder, bots=[...]), or on the command line after the folder"
        )

    @classmethod
    def differences(cls, name: str, stored: Any, asked: Any) -> Iterator[str]:
        given_as, sha256 = _identity(name, stored)
        if sha256 != asked["sha256"]:
            yield _other_code(name, given_as)

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        given, _ = _identity(name, record)
        if names_python_file(given):
            return f"./{given}", f"“{name}” is written in Python: the command needs {given}, unchanged, in its folder."
        stand_in = f"my_bots.py:{spare_name}"
        return stand_in, f"“{name}” is written in Python: put its own file and function in place of {stand_in}."


def _identity(name: str, record: object) -> tuple[str, str]:
    match record:
        case {"given_as": str(given_as), "sha256": str(sha256)}:
            return given_as, sha256
    raise InputError(f"the record of {shown(name)} is damaged: it needs given_as and sha256")


def _other_code(name: str, given_as: str) -> str:
    return f"its Python bot {shown(name)} (given as {given_as}) had other source code or settings"


def python_name(bot: PythonBot) -> str:
    """Its `name` if it has one, or else that of its function or class."""
    while isinstance(bot, partial) and not hasattr(bot, "name"):
        bot = bot.func
    names = getattr(bot, "name", None), getattr(bot, "__name__", None), type(bot).__name__
    return next(name for name in names if isinstance(name, str))


def checked_callable(bot: PythonBot) -> PythonBot:
    if isinstance(bot, type):
        raise InputError(f"{bot.__name__} is a class; pass one of its objects, such as {bot.__name__}()")
    try:
        signature = inspect.signature(bot, follow_wrapped=False)
    except (TypeError, ValueError):  # written in C, so only calling it can tell
        return bot
    try:
        signature.bind("view", "rng")
    except TypeError:
        raise InputError(f"a bot is called as bot(view, rng), but {python_name(bot)} takes {signature}") from None
    return bot
