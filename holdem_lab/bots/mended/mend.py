"""`Mend`: in one kind of spot, always make another choice."""

from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field

from holdem_lab.bots.mended.amend import HIGHS, ITEM, LAYER, LOWS, MEND_SIZE
from holdem_lab.game.menu import MENU
from holdem_lab.game.table import STREETS
from holdem_lab.reading.description import FACED, TAKEN, TERMS
from holdem_lab.support.settings import Number, Settings, Whole

NO_LIMIT = 1e10
_WORDS = {"street": STREETS, "facing": FACED, "took": TAKEN}


def _rising(bounds: tuple[float, float]) -> tuple[float, float]:
    if not -NO_LIMIT <= bounds[0] < bounds[1] <= NO_LIMIT:
        raise ValueError(f"must rise from low to high, within ±{NO_LIMIT:g}")
    return bounds


Bounds = Annotated[tuple[Number, Number], AfterValidator(_rising)] | None


class Mend(Settings):
    """Each pair of bounds holds its low end and not its high one. What is left out does not matter."""

    layer: Whole = Field(default=0, ge=0, le=1_000)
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
