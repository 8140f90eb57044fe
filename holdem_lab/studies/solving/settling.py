"""Turns the solver's totals into a book: the average strategy, in the spots that are worth their room."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.bots.solved.book import Book, shared
from holdem_lab.bots.solved.decide import CERTAIN, CHANCE_BITS
from holdem_lab.bots.solved.hand_classes import CLASS_COUNTS
from holdem_lab.bots.solved.index import Words
from holdem_lab.game.menu import CALL_ITEM, FOLD_ITEM, MENU_SIZE, MIN_RAISE_ITEM
from holdem_lab.studies.solving.deal import TRIED
from holdem_lab.studies.solving.frames import REGRET_STEPS, raising_item, sizes_in
from holdem_lab.studies.solving.regrets import PLAYED, REGRET
from holdem_lab.studies.solving.solver import Solver
from holdem_lab.studies.solving.walk import VISIT
from holdem_lab.support.compiling.kernel import kernel

_LATEST_VISITS = 0.5  # the current strategy counts as so many visits, which decides where the average is thin
_RAREST = 0.05  # a rarer choice is mostly noise, and is dropped
_MOST_ROWS = 4_000_000
_STALE = 0.03  # a spot whose children take its visits, but for this share of the largest's, plays as that child does


def history_row(solver: Solver) -> dict[str, Any]:
    regrets, first = solver.regrets, CLASS_COUNTS.max()
    if not regrets.totals[first : regrets.row_count].any():
        return {"deals": solver.deals, "spots": 0} | dict.fromkeys(("regret", *CHOICE_KINDS), 0.0)
    totals, visits = regrets.totals[first : regrets.row_count], regrets.spots["visits"][1:].sum() * TRIED / VISIT
    regret = np.maximum(totals[:, REGRET].max(axis=1), 0).sum(dtype=float) / REGRET_STEPS / visits
    played = totals[:, PLAYED].sum(axis=0, dtype=float)
    shares = np.add.reduceat(played, [FOLD_ITEM, CALL_ITEM, MIN_RAISE_ITEM]) / played.sum()
    row = {"deals": solver.deals, "spots": regrets.spot_count - 1, "regret": float(regret)}
    return row | dict(zip(CHOICE_KINDS, shares.tolist(), strict=True))


@kernel
def _average(
    totals: NDArray[np.float32],
    latest: NDArray[np.int64],
    allowed: NDArray[np.uint8],
    prior: float,
    rarest: float,
    shares: NDArray[np.float64],
    rows: Words,
) -> None:
    for row in range(len(rows)):
        total = kept = 0.0
        raising = (latest[row] >> 8 * raising_item(allowed[row]) & 0xFF) / 0xFF
        for item in range(MENU_SIZE):
            chance = (latest[row] >> 8 * item & 0xFF) * (raising if sizes_in(1 << item) else 1.0)
            shares[item] = totals[row, PLAYED, item] + prior * chance * (allowed[row] >> item & 1)
            total += shares[item]
        for item in range(MENU_SIZE):
            shares[item] *= shares[item] >= rarest * total
            kept += shares[item]
        for _ in range(CERTAIN):  # each step goes to the item that lacks most
            most = 0
            for item in range(MENU_SIZE):
                most = item if shares[item] > shares[most] else most
            shares[most] -= kept / CERTAIN
            rows[row] += 1 << CHANCE_BITS * most


def book_of(solver: Solver) -> Book:
    regrets, rows = solver.regrets, np.zeros(solver.regrets.row_count, dtype=np.uint32)
    _average(
        regrets.totals,
        regrets.chances,
        regrets.allowed,
        _LATEST_VISITS * solver.deals**2,
        _RAREST,
        np.zeros(MENU_SIZE),
        rows,
    )
    spots, visits = regrets.spots, regrets.spots["visits"]
    parents, sizes, numbers = spots["parent"], CLASS_COUNTS[spots["street"]], np.arange(len(spots))
    played = np.add.reduceat(regrets.totals[: regrets.row_count, PLAYED].sum(axis=1, dtype=float), spots["first_row"])
    # A spot earns its rows by how often it comes up, in play or else when a walker strays.
    worth = (played / played.sum() + 0.2 * visits / visits.sum()) / np.sqrt(sizes)
    worth[0], heirs = 0, numbers.copy()
    for spot in range(len(spots) - 1, 0, -1):
        if worth[spot] > _STALE * worth[heirs[spot]]:
            heirs[spot] = spot
        if heirs[parents[spot]] == parents[spot] or worth[heirs[spot]] > worth[heirs[parents[spot]]]:
            heirs[parents[spot]] = heirs[spot]
    heirs[0], is_top = 0, (parents == 0) & (numbers > 0)
    worth[heirs[is_top]] = np.inf
    ranked = np.argsort(-worth, kind="stable")
    ranked = ranked[(heirs[ranked] == ranked) & (ranked > 0)]
    owns = np.isin(numbers, ranked[np.cumsum(sizes[ranked]) <= _MOST_ROWS])

    owners, is_kept = np.where(owns[heirs], heirs, 0), owns.copy()
    for spot in range(len(spots) - 1, 0, -1):
        is_kept[parents[spot]] |= is_kept[spot]
    for spot in np.flatnonzero(owners == 0).tolist():
        owners[spot] = owners[parents[spot]]
    is_kept[0] = False
    renumbered = np.cumsum(is_kept) * is_kept
    columns = renumbered[parents[is_kept]], spots["facts"][is_kept], renumbered[owners[is_kept]]
    sizes[0] = spots["first_row"][1]
    arrays = *columns, rows[np.repeat(owns, sizes)]
    return shared(Book(*(array.astype(np.uint32) for array in arrays)))
