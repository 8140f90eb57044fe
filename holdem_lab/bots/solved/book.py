"""`Book`: a solved bot's chances in every spot that it knows, and the one file that holds them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.decide import CERTAIN, CHANCE_BITS, SOLVED_SCRATCH, look_up
from holdem_lab.bots.solved.hand_classes import CLASS_COUNTS
from holdem_lab.bots.solved.index import NO_SPOT, Words, index_of
from holdem_lab.bots.solved.spots import LEVELS, STREET_SHIFT
from holdem_lab.game.menu import MENU, MENU_SIZE
from holdem_lab.game.table import PREFLOP
from holdem_lab.support.archives import ArchiveFormat
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.errors import InputError

MOST_SPOTS = 250_000
BOOK_FILE = ArchiveFormat("holdem-lab solved bot", 1, "a solved bot", 40_000_000)
_ARRAYS = ("parents", "facts", "owners", "rows")
_FOLDER = Path(__file__).with_name("shipped")
SHIPPED = tuple(sorted(path.stem for path in _FOLDER.glob("*.npz")))

_in_use: WeakValueDictionary[str, "Book"] = WeakValueDictionary()


@dataclass(frozen=True, eq=False, repr=False)
class Book:
    """Spots are numbered from 1, each after its parent. Each plays by its owner's rows, one for each class of hand."""

    parents: Words
    facts: Words
    owners: Words
    rows: Words
    shipped_as: str | None = field(default=None, kw_only=True)

    @cached_property
    def tops(self) -> NDArray[np.int64]:
        """The index of each spot's first level."""
        tops = np.arange(len(self.parents))
        for _ in range(LEVELS - 1):
            tops = np.where(self.parents[tops] == NO_SPOT, tops, self.parents[tops].astype(np.int64) - 1)
        return tops

    @cached_property
    def row_counts(self) -> NDArray[np.int64]:
        is_an_owner = self.owners == np.arange(1, len(self.owners) + 1)
        return CLASS_COUNTS[self.facts[self.tops] >> STREET_SHIFT & 3] * is_an_owner

    @cached_property
    def words(self) -> Words:
        """Its index and then its rows, as compiled code takes them."""
        first_rows = np.cumsum(self.row_counts) - self.row_counts
        return np.concatenate([index_of(self.parents, self.facts, first_rows[self.owners - 1]), self.rows])

    @property
    def index(self) -> Words:
        return self.words[: len(self.words) - len(self.rows)]

    @cached_property
    def digest(self) -> str:
        return sha256(b"".join(getattr(self, name).astype("<u4").tobytes() for name in _ARRAYS)).hexdigest()

    def before_the_flop(self, states: One) -> tuple[NDArray[np.int64], NDArray[np.float64], int] | None:
        """The menu, each starting hand's chance of each item, and the levels known; or None for an unknown spot."""
        menu = np.zeros(MENU_SIZE, dtype=np.int64)
        known, first_row, levels = _look_up(states, np.zeros(1, dtype=SOLVED_SCRATCH), menu, self.index)
        rows = self.rows[first_row : first_row + CLASS_COUNTS[PREFLOP]]
        return (menu, chances_in(rows), levels) if known else None

    def packed(self, name: str) -> bytes:
        return BOOK_FILE.packed({"name": name, "menu": MENU} | {each: getattr(self, each) for each in _ARRAYS})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Book) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Book":
        return self

    def __reduce__(self) -> tuple[Callable[..., "Book"], tuple[Any, ...]]:
        """Every worker has the shipped ones."""
        if self.shipped_as:
            return shipped_book, (self.shipped_as,)
        return _received, (self.digest, *(getattr(self, name) for name in _ARRAYS))


def chances_in(rows: NDArray[np.integer]) -> NDArray[np.float64]:
    """By row and item of the menu."""
    return (rows[:, None] >> CHANCE_BITS * np.arange(MENU_SIZE) & CERTAIN) / CERTAIN


@kernel
def _look_up(states: One, scratch: One, menu: NDArray[np.int64], index: Words) -> tuple[int, int, int]:
    return look_up(states[0]["spot"], scratch[0], menu, index)


def shared(book: Book) -> Book:
    """The process's one copy of it."""
    return _in_use.setdefault(book.digest, book)


@cache
def shipped_book(name: str) -> Book:
    return unpacked((_FOLDER / f"{name}.npz").read_bytes(), name)[0]


def unpacked(data: bytes, shipped_as: str | None = None) -> tuple[Book, object]:
    """The book, and its bot's name, which the caller checks."""
    entries = BOOK_FILE.unpacked(data, "name", "menu", *_ARRAYS)
    if entries["menu"].tolist() != list(MENU):
        raise InputError("has choices that this release does not know; upgrade it")
    for name in _ARRAYS:
        if entries[name].ndim != 1 or (entries[name].dtype.kind, entries[name].itemsize) != ("u", 4):
            raise InputError(f"is damaged: {name} is not a list of 32-bit whole numbers")
    book = Book(**{name: entries[name].astype(np.uint32, copy=False) for name in _ARRAYS}, shipped_as=shipped_as)
    if fault := _fault_in(book):
        raise InputError(f"is damaged: {fault}")
    book = book if shipped_as else shared(book)  # a user's copy of a shipped one is stored whole, like any file's
    book.words  # noqa: B018 (its index may be refused too)
    return book, entries["name"].tolist()


def _received(digest: str, *arrays: Words) -> Book:
    return _in_use.get(digest) or shared(Book(*map(np.array, arrays)))


def _fault_in(book: Book) -> str | None:
    """Compiled code checks nothing."""
    count, parents, owners = len(book.parents), book.parents.astype(np.int64), book.owners.astype(np.int64) - 1
    if not len(book.facts) == len(owners) == count <= MOST_SPOTS:
        return f"it needs a parent, facts and an owner for each of at most {MOST_SPOTS:,} spots"
    if (
        (parents > np.arange(count)).any()
        or parents[book.tops].any()
        or not np.diff(np.sort(parents << 32 | book.facts)).all()
    ):
        return f"its spots do not form a tree of at most {LEVELS} levels"
    if (
        ((owners < 0) | (owners >= count)).any()
        or (owners[owners] != owners).any()
        or (book.tops[owners] != book.tops).any()
    ):
        return "a spot's owner has no rows for it"
    if book.row_counts.sum() != len(book.rows):
        return "it does not have a row for each class of hand in each spot"
    if np.any(sum(book.rows >> CHANCE_BITS * item & CERTAIN for item in range(MENU_SIZE)) != CERTAIN):
        return "a row's chances do not add up to 1"
    return None
