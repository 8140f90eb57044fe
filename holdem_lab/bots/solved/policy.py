"""A book as a kind of bot."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from holdem_lab.bots.policy import PLAYS_A_BOOK, Extras, Policy, checked_name, with_changes
from holdem_lab.bots.solved.book import BOOK_FILE, SHIPPED, Book, shipped_book, unpacked
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import as_path, read_bytes
from holdem_lab.support.protection import format_of


@dataclass(frozen=True, repr=False)
class Solved(Policy):
    """A solved bot: it looks up its chances for the kind of spot and the class of its hand, and draws a choice."""

    book: Book

    KIND, FILE = "solved", "bot.npz"

    @classmethod
    def read(cls, bot: object, changes: Mapping[str, Any]) -> "Solved | None":
        if isinstance(bot, str) and (name := bot.strip().lower()) in SHIPPED:
            return cls(name, shipped_book(name)).changed(changes)
        if not isinstance(bot, str | PathLike) or not str(bot).lower().endswith(".npz"):
            return None
        if format_of(as_path("bot", bot)) != BOOK_FILE.name:
            return None
        return _unpacked(read_bytes(bot, BOOK_FILE.max_bytes), bot).changed(changes)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a .npz file, which then names this bot wherever a profile's file may."""
        BOOK_FILE.save(path, self.file_bytes())

    def file_bytes(self) -> bytes:
        return self.book.packed(self.name)

    def seat(self, record: Record, extras: Extras) -> None:
        start, stop = extras.add_book(self.book)
        record["decides"], record["book"] = PLAYS_A_BOOK, (start, stop - len(self.book.rows))

    def written(self, folder: Path | None = None) -> str | dict[str, Any]:
        return self.book.shipped_as or {self.KIND: self.record()}

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "Solved | None":
        return cls.restored(cls.KIND, table[cls.KIND], ()) if list(table) == [cls.KIND] else None

    def record(self) -> dict[str, Any]:
        """The whole book, so that a stored run needs no other file. A shipped one never changes, so is only named."""
        if self.book.shipped_as:
            return {"sha256": self.book.digest, "shipped": self.book.shipped_as}
        return {"sha256": self.book.digest, "npz": _as_text(self.book)}

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> "Solved":
        match record:
            case {"shipped": str(shipped), "sha256": digest}:
                if shipped not in SHIPPED or shipped_book(shipped).digest != digest:
                    raise InputError(f"its {shown(name)} is a {shown(shipped)} that this release does not ship")
                return cls(name, shipped_book(shipped))
            case {"npz": str(text)} if text.isascii():
                return _unpacked(base64.b64decode(text + "==="), f"the book of {shown(name)}").named(name)
        raise InputError(f"the record of {shown(name)} is damaged: it needs a book")

    def differences(self, stored: Any) -> Iterator[str]:
        if not isinstance(stored, dict) or stored.get("sha256") != self.book.digest:
            yield f"its {shown(self.name)} is another solved bot"

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        shipped = record.get("shipped") if isinstance(record, dict) else None
        if shipped in SHIPPED and name.isidentifier():
            return with_changes(str(shipped), {} if name == shipped else {"name": name}), ""
        return f"{spare_name}.npz", f"“{name}” is a solved bot: save it as {spare_name}.npz first."

    def __repr__(self) -> str:
        return f"<Solved bot {self.name}: {len(self.book.parents):,} kinds of spot>"


@lru_cache(maxsize=2)
def _as_text(book: Book) -> str:
    """Packing takes a second, and a study asks wherever the bot sits."""
    return base64.b64encode(book.packed("book")).decode()


def _unpacked(data: bytes, source: object) -> Solved:
    try:
        book, name = unpacked(data)
        return Solved(checked_name(name), book)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
