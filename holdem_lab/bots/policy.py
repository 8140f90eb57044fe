"""`Policy`: all that the rest of the package may ask of a bot. Each kind of bot is one subclass."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.player import Player
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.compiling.layout import lined_up_copy
from holdem_lab.support.errors import InputError, one_of, shown
from holdem_lab.support.text import is_blank, is_printable, with_plain_spaces

MAX_NAME_LENGTH = 100
# Names such as "ada" mean this release's profiles. When one of them changes, a new release begins.
RELEASE, EARLIER_RELEASES = "0.3", ("0.2",)
# How a seated bot decides.
PLAYS_A_PROFILE, PLAYS_A_BASELINE, PLAYS_A_NET, ASKS_PYTHON, PLAYS_A_BOOK = range(5)

# A bot as users give it: a name, a file, a Profile, a callable, or the `.bot` of a study.
Bot = str | PathLike[str] | Callable[..., Any] | Any
Bots = Iterable[Bot] | Mapping[str, Bot]


def checked_name(name: object) -> str:
    """Any printable text may name a bot. It is never used as a path or as markup."""
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH or is_blank(name) or not is_printable(name):
        raise InputError(f"a bot's name is 1 to {MAX_NAME_LENGTH} printable characters, not {shown(name)}")
    return with_plain_spaces(name)


def derived_name(origin: str, suffix: str, given: object = None) -> str:
    """For a bot that a study makes from another: the name `given`, or else one such as "ada-tuned"."""
    return checked_name(f"{origin}-{suffix}"[-MAX_NAME_LENGTH:] if given is None else given)


class Parameter(NamedTuple):
    value: Any
    kind: type  # float, int, bool, str, or object for any other
    bounds: tuple[float, float] | None = None
    is_tuned: bool = True  # when the caller names no parameter


# The extras, and the books' words. With None, the code of the kinds that need them is not even compiled.
Numbers = tuple[NDArray[np.float32], NDArray[np.uint32]] | None
NO_NUMBERS = np.zeros(0, dtype=np.float32), np.zeros(0, dtype=np.uint32)


class Extras:
    """Gathers the numbers that are too many for a bot's record, such as a list of mends."""

    def __init__(self) -> None:
        self.numbers: NDArray[np.float32] | None = None
        self._books: list[Any] = []

    def add(self, numbers: NDArray[np.float32]) -> tuple[int, int]:
        """Where they start and stop."""
        self.numbers = np.concatenate([() if self.numbers is None else self.numbers, numbers.ravel()], dtype=np.float32)
        return len(self.numbers) - numbers.size, len(self.numbers)

    def add_book(self, book: Any) -> tuple[int, int]:
        """Where the `words` of a solved bot's book start and stop. However many seats play by it, it is there once."""
        self._books += [] if book in self._books else [book]
        start = sum(len(each.words) for each in self._books[: self._books.index(book)])
        return start, start + len(book.words)

    def arrays(self) -> Numbers:
        if self.numbers is None and not self._books:
            return None
        return NO_NUMBERS[0] if self.numbers is None else lined_up_copy(self.numbers), _joined(*self._books)


@lru_cache(maxsize=4)
def _joined(*books: Any) -> NDArray[np.uint32]:
    """Books are large, so all the batches that seat the same ones share this."""
    return books[0].words if len(books) == 1 else np.concatenate([NO_NUMBERS[1], *(book.words for book in books)])


@dataclass(frozen=True)
class Policy(ABC):
    """A named bot. It never changes, and two that play alike under one name are equal."""

    name: str

    KIND: ClassVar[str]  # its key in a manifest
    FILE: ClassVar[str | None] = None  # where a search leaves it

    @classmethod
    def read(cls, bot: object, changes: Mapping[str, Any]) -> "Policy | None":
        """The bot that a user gave, with changes to its parameters. None if it is of another kind."""
        return None

    @property
    def bot(self) -> Bot:
        """What a user is handed, which `read` takes back."""
        return self

    @property
    def player(self) -> Callable[..., Any] | None:
        """What decides for it in Python: a `Player` or plain function, to copy into each seat, or a `BatchedBot`."""
        return None

    @property
    def runs_python(self) -> bool:
        return self.player is not None

    @property
    def remembers(self) -> bool:
        """Whether earlier hands may change its play, other than through the stacks."""
        return self.runs_python

    @abstractmethod
    def seat(self, record: Record, extras: Extras) -> None:
        """Fills in its part of a `SEATED` record."""

    def parameters(self) -> dict[str, Parameter]:
        return {}

    def values(self, names: Iterable[str]) -> dict[str, Any]:
        parameters = self.parameters()
        return {name: parameters[name].value for name in names}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with other values of some parameters."""
        for name in changes:
            self.parameter_called(name)
        return self

    def parameter_called(self, name: object, argument: str = "parameters") -> str:
        if not self.parameters():
            raise self.refusal(f"{argument}: {shown(self.name)} has no parameters to change")
        try:
            return one_of(argument, name, self.parameters())
        except InputError as error:
            raise self.refusal(str(error)) from None

    def refusal(self, cause: str) -> InputError:
        """The error for a wrong name, type or bound."""
        return InputError(cause)

    def named(self, name: object) -> Self:
        return replace(self, name=checked_name(name))

    def weights(self) -> tuple[NDArray[np.float32], ...]:
        """The layers of its net, if it has one, for a learner to go on from."""
        return ()

    def as_released(self, release: str) -> Self:
        """What the same words meant in an earlier release."""
        return self

    def written(self, folder: Path | None = None) -> str | dict[str, Any]:
        """How a TOML file in `folder` gives it: as text, or as a table."""
        raise NotImplementedError

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "Policy | None":
        """The way back from a table that this kind has `written` for itself. None for any other."""
        return None

    def file_bytes(self) -> bytes:
        """What its FILE holds."""
        return self.file_text().encode()

    def file_text(self) -> str:
        """The same for a kind whose FILE is TOML."""
        raise NotImplementedError

    def record(self) -> Any:
        """All that identifies it, as JSON for a manifest."""
        raise NotImplementedError

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence["Policy"]) -> "Policy":
        """The bot of a `record`. It runs no code that a manifest names: Python bots come from `supplied`."""
        raise NotImplementedError

    def differences(self, stored: Any) -> Iterator[str]:
        """Each way in which a stored `record` is another bot than this, in words."""
        if stored != self.record():
            yield f"its {shown(self.name)} is another bot"

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        """How the command line gives the bot of a `record`, and anything that a reader must know about that."""
        raise NotImplementedError


class OpenSeat(Policy):
    """No bot at all: whoever drives the table answers for this seat."""

    @property
    def player(self) -> Player:
        return Player()

    def seat(self, record: Record, extras: Extras) -> None:
        record["decides"] = ASKS_PYTHON


def kind_called(kind: str, name: str) -> type[Policy]:
    """The class whose KIND that is. `lineup` imports them all."""
    classes = Policy.__subclasses__()
    for each in classes:
        if getattr(each, "KIND", None) == kind:
            return each
        classes += each.__subclasses__()
    raise InputError(f"its {shown(name)} is a kind of bot that this release does not know: {shown(kind)}")


def bot_names(policies: Iterable[Policy]) -> list[str]:
    """Each name once, in order."""
    return list(dict.fromkeys(each.name for each in policies))


def changed_values(prefix: str, stored: Mapping[str, Any], asked: Mapping[str, Any]) -> Iterator[str]:
    for key, value in asked.items():
        if stored.get(key) != value:
            yield f"its {prefix}{key} is {shown(stored.get(key))}, not {shown(value)}"


def with_changes(base: str, changes: Mapping[str, Any]) -> str:
    """As it is typed: `emil:name=bold,bluff=0.3`."""
    return f"{base}:" + ",".join(f"{name}={value}" for name, value in changes.items()) if changes else base


def renaming_caveat(name: str, typed: str) -> str:
    return "" if name == typed else f"In the command, “{name}” is called “{typed}”; play is the same."
