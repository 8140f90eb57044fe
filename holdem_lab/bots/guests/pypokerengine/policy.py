"""Reads a PyPokerEngine player, to be the bot beneath a guest."""

import inspect
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, partial
from os import PathLike
from typing import Any, Self

from holdem_lab.bots.guests.pypokerengine.lending import seeded_and_silent
from holdem_lab.bots.guests.pypokerengine.player import PyPokerEnginePlayer
from holdem_lab.bots.python.arguments import PythonBot, remade
from holdem_lab.bots.python.files import FileBot, failure_text, file_bot, names_python_file, written_bot
from holdem_lab.bots.python.policy import Python, python_name
from holdem_lab.support.errors import InputError, shown

_FACTORY = "setup_ai"  # by custom, the function that makes a file's player


class ForPyPokerEngine(Python):
    """Its class, one of its objects, or `setup_ai`. It is stored, swept and tuned as any Python bot is."""

    @classmethod
    def recognised(cls, bot: object) -> Self | None:
        """None for any other bot. Its parameters are checked by `changed`."""
        if isinstance(bot, str | PathLike) and names_python_file(str(bot)):
            bot = file_bot(str(bot))
        if not isinstance(bot, FileBot):
            return cls(_name(bot), bot) if _is_one(bot) else None  # type: ignore[arg-type]
        if not _is_one(_written(bot)):
            return None
        name = bot.path.stem if bot.attribute == _FACTORY else bot.attribute
        return cls(name, replace(bot, arguments={}, given_name=name), bot.arguments)

    @cached_property
    def call(self) -> PythonBot:
        """What its hash is taken of. No player is made here, since that must be seeded."""
        if isinstance(self.given, FileBot):
            return replace(self.given, arguments=self.arguments)
        return partial(self.given, **self.arguments) if callable(self.given) else self._object

    @property
    def _object(self) -> Any:
        return seeded_and_silent(partial(remade, self.given, self.arguments), 0) if self.arguments else self.given

    @property
    def player(self) -> PyPokerEnginePlayer:
        written = self._as_written()
        return PyPokerEnginePlayer(
            partial(written, **self.arguments) if callable(written) else partial(deepcopy, self.call)
        )

    def _as_written(self) -> Any:
        return _written(self.given) if isinstance(self.given, FileBot) else self.given

    def _check(self) -> None:
        try:
            made = seeded_and_silent(self.player.make, 0)
        except (Exception, SystemExit) as error:
            way_out = "" if callable(self.given) else "; each seat takes a copy of an object, so pass its class"
            raise InputError(f"{self.name} cannot be made: {failure_text(error)}{way_out}") from error
        if not hasattr(made, "respond_to_ask"):
            raise InputError(
                f"{self.name} gives {shown(made)}, whose class must extend PyPokerEngine's BasePokerPlayer"
            )


def _is_one(bot: object) -> bool:
    """One that can also be called as bot(view, rng) was made for the lab."""
    if inspect.isfunction(bot):
        required = [each for each in inspect.signature(bot).parameters.values() if each.default is each.empty]
        return bot.__name__ == _FACTORY and not required
    kind = bot if isinstance(bot, type) else type(bot)
    return hasattr(kind, "declare_action") and not any("__call__" in vars(each) for each in kind.__mro__)


def _name(bot: Any) -> str:
    return (
        bot.__module__.rpartition(".")[2]
        if inspect.isfunction(bot) and bot.__module__ != "__main__"
        else python_name(bot)
    )


def _written(bot: FileBot) -> Any:
    """Such a file may print, or seed the global generators, as it loads."""
    load = partial(written_bot, bot)
    return seeded_and_silent(load, 0) if "declare_action" in bot.source_text or _FACTORY in bot.source_text else load()
