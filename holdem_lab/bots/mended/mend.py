"""`Mend`: in one kind of spot, always make another choice."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field

from holdem_lab.bots.mended.amend import HIGHS, ITEM, LAYER, LOWS, MEND_SIZE
from holdem_lab.game.menu import MENU
from holdem_lab.game.table import MAX_SEATS, MIN_SEATS, POSITIONS, STREETS
from holdem_lab.reading.description import FACED, TAKEN, TERMS
from holdem_lab.support.settings import Number, Settings, Whole

NO_LIMIT, TOP_LAYER = 1e10, 1_000_000
_WORDS = {"street": STREETS, "facing": FACED, "took": TAKEN}
_SHARES = ("price", "rank", "equity")
# The least and the most that each term can be.
_WHOLE_SPANS = {
    "position": (0, len(POSITIONS) - 1),
    "in_position": (0, 1),
    "players": (MIN_SEATS, MAX_SEATS),
    "opponents": (1, MAX_SEATS - 1),
    "draw": (0, 1),
}
_SPANS = _WHOLE_SPANS | dict.fromkeys(_SHARES, (0, 1)) | {"depth": (0, NO_LIMIT)}


def _rising(bounds: tuple[float, float]) -> tuple[float, float]:
    if not -NO_LIMIT <= bounds[0] < bounds[1] <= NO_LIMIT:
        raise ValueError(f"must rise from low to high, within ±{NO_LIMIT:g}")
    return bounds


Bounds = Annotated[tuple[Number, Number], AfterValidator(_rising)] | None


class Mend(Settings):
    """Each pair of bounds holds its low end and not its high one. What is left out does not matter."""

    layer: Whole = Field(default=0, ge=0, le=TOP_LAYER)
    better: Literal[MENU]  # type: ignore[valid-type]
    street: Literal[STREETS] | None = None  # type: ignore[valid-type]
    facing: Literal[FACED] | None = None  # type: ignore[valid-type]
    took: Literal[TAKEN] | None = None  # type: ignore[valid-type]
    position: Bounds = None
    in_position: Bounds = None
    players: Bounds = None
    opponents: Bounds = None
    depth: Bounds = None
    price: Bounds = None
    rank: Bounds = None
    equity: Bounds = None
    draw: Bounds = None

    def impossible_bounds(self) -> Iterator[str]:
        """Each pair that holds no value of its term, in words."""
        for term, (least, most) in _SPANS.items():
            low, high = getattr(self, term) or (least, NO_LIMIT)
            first = max(math.ceil(low) if term in _WHOLE_SPANS else low, least)
            if first > most or first >= high:
                span = f"is a whole number from {least} to {most}" if term in _WHOLE_SPANS else "is above 0"
                span = "lies between 0 and 1 (write 30% as 0.3)" if term in _SHARES else span
                yield f"{term}: [{low:g}, {high:g}] can never apply, as {term} {span} and the high end is left out"

    def doubts(self) -> Iterator[str]:
        """Each thing in it that is allowed, but can hardly be meant."""
        for term in _SHARES:
            if (bounds := getattr(self, term)) and 2 < bounds[1] <= 100:
                yield f"{term}: {bounds[1]:g} is no limit, as {term} lies between 0 and 1; write 30% as 0.3"
        is_preflop = self.street == STREETS[0]
        clashes = {
            "equity": is_preflop and self.equity and self.equity[0] > 0,
            "draw": self.street in (STREETS[0], STREETS[-1]) and self.draw and self.draw[0] > 0,
            "facing": self.street and self.facing == ("bet" if is_preflop else "limpers"),
        }
        for term in filter(clashes.get, clashes):
            yield f'{term}: never fits with street = "{self.street}", so this mend does nothing; change one of them'

    def numbers(self) -> NDArray[np.float32]:
        """As `amend` reads it."""
        row = np.empty(MEND_SIZE, dtype=np.float32)
        row[LAYER], row[ITEM] = self.layer, MENU.index(self.better)
        for index, term in enumerate(TERMS):
            bounds = getattr(self, term)
            if isinstance(bounds, str):
                bounds = _WORDS[term].index(bounds), _WORDS[term].index(bounds) + 1
            row[LOWS + index], row[HIGHS + index] = bounds or (-NO_LIMIT, NO_LIMIT)
        return row

    def fits(self, terms: NDArray[np.float32]) -> NDArray[np.bool_]:
        """For each row of terms."""
        row, fits = self.numbers(), np.ones(len(terms), dtype=bool)
        for index, term in enumerate(TERMS):
            if getattr(self, term) is not None:
                fits &= (row[LOWS + index] <= terms[:, index]) & (terms[:, index] < row[HIGHS + index])
        return fits
