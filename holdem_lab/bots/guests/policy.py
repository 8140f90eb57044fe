"""A guest as a kind of bot: a Python bot or a program, and the terms on which it plays."""

import inspect
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from holdem_lab.bots.batched import BatchedBot
from holdem_lab.bots.guests.program import Program
from holdem_lab.bots.guests.protocol import ListeningProgramPlayer, ProgramPlayer
from holdem_lab.bots.guests.pypokerengine.policy import ForPyPokerEngine
from holdem_lab.bots.mended.policy import Mended, ReadBot
from holdem_lab.bots.player import Player
from holdem_lab.bots.policy import Extras, Parameter, Policy, kind_called
from holdem_lab.bots.python.files import FileBot
from holdem_lab.bots.python.policy import Python
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import as_path, path_in_file, read_toml, write_text
from holdem_lab.support.protection import refuse_another_kind
from holdem_lab.support.settings import Number, Settings, Whole

MOST_CONCURRENCY = 512
PROGRAM_SECONDS = 10.0
# What studies and mends call any bot. Its faults stay under its own name.
ROLES = re.compile(r"candidate|base|opponent( [0-9]+)?")
_KEYS = {"command", "python"}  # either marks a guest's file


class Terms(Settings):
    timeout: Annotated[Number, Field(gt=0, le=86_400)] | None = None
    concurrency: Annotated[Whole, Field(ge=1, le=MOST_CONCURRENCY)] = 1
    on_fault: Literal["repair", "stop"] = "repair"
    remembers: bool = True


class _Written(Terms):
    name: Any = None
    command: Any = None
    folder: Any = "."
    python: Any = None


@dataclass(frozen=True)
class Away(Policy):
    """Stands for the guest of a stored run when it has not been supplied. Its kept choices play for it."""

    stored: Any

    @property
    def player(self) -> Player:
        return Player()

    def seat(self, record: Record, extras: Extras) -> None:
        raise InputError(
            f"the guest {shown(self.name)} is needed for new play; pass it, unchanged, with load(folder, bots=[...]), "
            "or on the command line after the folder"
        )


@dataclass(frozen=True, repr=False)
class Guest(Policy):
    """What `guest` returns. It goes wherever a bot does."""

    base: Policy  # under the name that its faults are counted by
    terms: Terms

    KIND, FILE = "guest", Python.FILE

    def __post_init__(self) -> None:
        if isinstance(self.base, ForPyPokerEngine) and (self.terms.timeout or self.terms.concurrency > 1):
            raise InputError(
                f"{self.base.name} takes no timeout or concurrency, as a PyPokerEngine player holds the global "
                "generators while it thinks; use jobs to play several tables at once"
            )

    @classmethod
    def of(cls, bot: Policy, terms: Mapping[str, Any]) -> Self:
        """Terms that are not given stay as they were, for one that is a guest already."""
        base, before = (bot.base, dict(bot.terms)) if isinstance(bot, Guest) else (bot, {})
        if isinstance(base, Mended):
            raise InputError(f"{shown(bot.name)} is a mended bot; make a guest of the bot beneath its mends")
        if not isinstance(base, Program) and (base.player is None or isinstance(base.player, BatchedBot)):
            raise InputError(f"{shown(bot.name)} is one of the lab's own kinds of bot; seat it as it is")
        if isinstance(player := _loaded(base.player), Player):
            for method in ("start", "observe", "close"):
                if inspect.iscoroutinefunction(getattr(player, method)):
                    raise InputError(f"{bot.name}: only __call__ may be async, and its {method}() is")
        return cls(bot.name, base, Terms(**before | dict(terms)))

    @staticmethod
    def is_written_in(values: Mapping[str, Any]) -> bool:
        return "base" not in values and ("python" in values or bool(get_close_matches("command", values, cutoff=0.8)))

    @classmethod
    def from_file(cls, path: Path, values: Mapping[str, Any], read_bot: ReadBot) -> Self:
        """In place of `read`, as the bot beneath is read like any other. `values` are the file's."""
        try:
            return cls.from_values({"name": path.stem, **values}, path.parent, read_bot)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    @classmethod
    def from_values(cls, values: Mapping[str, Any], folder: Path, read_bot: ReadBot) -> Self:
        """From a table in a TOML file in `folder`."""
        written = _Written(**values)
        if values.keys() >= _KEYS:
            raise InputError("python: a guest has that or a command, not both")
        if "command" in values:
            base: Policy = Program.of(written.command, path_in_file("folder", written.folder, folder))
        elif ".py" in str(written.python).lower():
            base = read_bot("python", written.python, folder)
        else:
            raise InputError(f'python: must name a file and a bot, as in "my_bot.py:ask", not {shown(written.python)}')
        found = cls.of(base, written.model_dump(include=set(Terms.model_fields), exclude_unset=True))
        return found if written.name is None else found.named(written.name)

    @classmethod
    def if_needed(cls, bot: Policy) -> Policy:
        """An async bot can only be a guest, so it need not be declared one."""
        return cls.of(bot, {}) if isinstance(bot, Python) and _is_async(_loaded(bot.player)) else bot

    @property
    def player(self) -> Callable[..., Any] | None:
        if not isinstance(self.base, Program):
            return self.base.player
        kind = ListeningProgramPlayer if self.terms.remembers else ProgramPlayer
        return kind(self.base.command, self.terms.timeout or PROGRAM_SECONDS)

    @property
    def remembers(self) -> bool:
        return self.terms.remembers

    @property
    def is_program(self) -> bool:
        return isinstance(self.base, Program)

    def seat(self, record: Record, extras: Extras) -> None:
        self.base.seat(record, extras)

    def parameters(self) -> dict[str, Parameter]:
        return self.base.parameters()

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """Its terms may be changed as its parameters are, as in bot.toml:timeout=30."""
        terms = {name: changes[name] for name in Terms.model_fields if name in changes.keys() - self.parameters()}
        base = self.base.changed({name: value for name, value in changes.items() if name not in terms})
        return replace(self, base=base, terms=Terms(**dict(self.terms) | terms))

    def refusal(self, cause: str) -> InputError:
        return self.base.refusal(cause)

    def named(self, name: object) -> Self:
        renamed = super().named(name)
        return renamed if ROLES.fullmatch(renamed.name) else replace(renamed, base=self.base.named(name))

    def as_released(self, release: str) -> Self:
        return replace(self, base=self.base.as_released(release))

    def written(self, folder: Path | None = None) -> dict[str, Any]:
        terms = self.terms.model_dump(exclude_defaults=True)
        if not isinstance(self.base, Program):
            return {"name": self.base.name, "python": self.base.written(folder), **terms}
        words, place = self.base.command
        place = os.path.relpath(place, folder) if folder else place
        return {"name": self.base.name, "command": list(words), "folder": place, **terms}

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a .toml file, which then names this guest wherever a profile's file may."""
        import tomli_w

        if (path := as_path("path", path)).suffix.lower() != ".toml":
            raise InputError(f"{path}: a guest's file must end in .toml")
        refuse_another_kind(path, "a guest", lambda path: _KEYS & read_toml(path).keys())
        write_text(path, tomli_w.dumps(self.written(path.absolute().parent)), revises=[".toml"])

    def file_text(self) -> str:
        return self.base.file_text()

    def record(self) -> dict[str, Any]:
        """Its other terms are left out, so that work may resume with a longer time-out."""
        base = self.base.stored if isinstance(self.base, Away) else {self.base.KIND: self.base.record()}
        return {"base": base, "remembers": self.terms.remembers}

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> Self:
        kind, base, remembers = _parts(name, record)
        for each in guests_among(supplied):
            try:
                return cls(name, kind_called(kind, name).restored(name, base, [each.base]), each.terms)
            except InputError:
                continue
        return cls(name, Away(name, {kind: base}), Terms(remembers=remembers))

    def differences(self, stored: Any) -> Iterator[str]:
        kind, base, remembers = _parts(self.name, stored)
        if kind != self.base.KIND:
            yield f"its {shown(self.name)} is another kind of guest"
        elif remembers != self.terms.remembers:
            yield f"its {shown(self.name)} has remembers={remembers}"
        else:
            yield from self.base.named(self.name).differences(base)

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        return f"{spare_name}.toml", f"“{name}” is a guest: save it as {spare_name}.toml first."

    def __repr__(self) -> str:
        return f"<Guest {self.name}>"


def guest_in(bot: Policy) -> Guest | None:
    """The guest that decides for it, if one does."""
    bot = bot.base if isinstance(bot, Mended) else bot
    return bot if isinstance(bot, Guest) else None


def guests_among(bots: Iterable[Policy]) -> list[Guest]:
    return [each for each in map(guest_in, bots) if each]


def plays_a_program(bot: Policy) -> bool:
    return any(each.is_program for each in guests_among([bot]))


def is_at_hand(bot: Policy) -> bool:
    return not any(isinstance(each.base, Away) for each in guests_among([bot]))


def refuse_to_copy(bots: Iterable[Policy]) -> None:
    """Call this before any work that copies its bots, or asks them about hands that never happened."""
    for each in guests_among(bots):
        if each.is_program and each.remembers:
            raise InputError(
                f"the program {shown(each.base.name)} may remember earlier hands, so it cannot be asked about ones "
                "that never happened; if each of its choices depends on that decision alone, give it remembers=False"
            )


def _loaded(player: Any) -> Any:
    return player.loaded() if isinstance(player, FileBot) else player


def _is_async(player: Any) -> bool:
    while isinstance(player, partial):
        player = player.func
    return inspect.iscoroutinefunction(player) or inspect.iscoroutinefunction(type(player).__call__)


def _parts(name: str, record: object) -> tuple[str, Any, bool]:
    """The kind of the bot beneath, its record, and whether it remembers."""
    match record:
        case {"base": dict(base), "remembers": bool(remembers)} if len(base) == 1:
            return *next(iter(base.items())), remembers
    raise InputError(f"the record of {shown(name)} is damaged: it needs a base and remembers")
