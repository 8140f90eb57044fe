"""The heads-up game in which the small blind moves all-in or folds, and the big blind calls or folds."""

from dataclasses import dataclass, field
from math import isclose
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_COUNT, STARTING_HANDS
from holdem_lab.odds.notation import range_text
from holdem_lab.odds.tables.hand_tables import values_by_hand
from holdem_lab.odds.tables.heads_up import heads_up_matrix, matchup_counts
from holdem_lab.odds.tables.preflop_table import hand_index
from holdem_lab.support.errors import InputError, real_number

MAX_DEPTH = 1000
_SMALL_BLIND = 0.5
_SOLVER_DECIMALS = 9
Frequencies = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class PushFold:
    """An equilibrium. `push` and `call` say how often to play each starting hand.

    `value` is what the small blind wins a hand, in big blinds.
    """

    depth: float
    ante: float
    value: float
    push: pd.Series = field(repr=False)
    call: pd.Series = field(repr=False)

    @property
    def push_range(self) -> str:
        """`push` in the notation that `equity` reads."""
        return range_text(self.push.to_numpy())

    @property
    def call_range(self) -> str:
        """`call` in the notation that `equity` reads."""
        return range_text(self.call.to_numpy())


class _Payoffs(NamedTuple):
    """What the small blind gets by folding, and what a push adds to that: by both hands, times their chance."""

    fold: float
    uncalled: NDArray[np.float64]
    called: NDArray[np.float64]


def push_fold(depth: float, ante: float = 0.0) -> PushFold:
    """The equilibrium in chips, with card removal. `depth` is the shorter stack before any blind or ante is posted.

    Both players post `ante`. Both figures are in big blinds.

    >>> round(push_fold(10).value, 5)
    -0.04537
    """
    from scipy.optimize import linprog

    depth, ante = _checked_stakes(depth, ante)
    payoffs, hands = _payoffs(depth, ante), len(STARTING_HANDS)
    # The unknowns are each hand's pushing frequency, and the gain against each hand of the big blind's, which is at
    # most what either answer allows. The prices of the limits for calling are the calling frequencies.
    scale = HOLDING_COUNT  # keeps the coefficients well above the solver's tolerances
    limits = np.block([[-scale * gains.T, np.eye(hands)] for gains in (payoffs.called, payoffs.uncalled)])
    solved = linprog(
        np.repeat([0, -1], hands), limits, np.zeros(2 * hands), bounds=[(0, 1)] * hands + [(None, None)] * hands
    )
    if not solved.success:
        raise ArithmeticError(f"no equilibrium was found at a depth of {depth:g}: {solved.message}")
    push, call = _series("push", solved.x[:hands]), _series("call", -solved.ineqlin.marginals[:hands])
    return PushFold(depth, ante, float(payoffs.fold - solved.fun / scale), push, call)


def range_losses(push: ArrayLike, call: ArrayLike, equilibrium: PushFold) -> tuple[float, float]:
    """How much worse than the equilibrium each range does against its best response, in big blinds a hand in its seat.

    Each range is 169 frequencies: a Series by starting hand, or an array in the order of the grid.
    """
    pushes, calls = _frequencies("push", push), _frequencies("call", call)
    fold, uncalled, called = _payoffs(equilibrium.depth, equilibrium.ante)
    against_best_calls = fold + np.minimum(pushes @ uncalled, pushes @ called).sum()
    with_best_pushes = fold + np.maximum(uncalled @ (1 - calls) + called @ calls, 0).sum()
    return float(equilibrium.value - against_best_calls), float(with_best_pushes - equilibrium.value)


def share_played(frequencies: pd.Series) -> float:
    """The share of all holdings that a range plays."""
    return float((frequencies.to_numpy() * COMBINATIONS).sum() / HOLDING_COUNT)


def _checked_stakes(depth: object, ante: object) -> tuple[float, float]:
    depth, ante = real_number("depth", depth, 1, MAX_DEPTH), real_number("ante", ante, 0, MAX_DEPTH)
    if depth < 1 + ante and not isclose(depth, 1 + ante):
        raise InputError(f"depth: {depth:g} big blinds do not cover the big blind and an ante of {ante:g} big blinds")
    return depth, ante


def _payoffs(depth: float, ante: float) -> _Payoffs:
    chances, fold = matchup_counts() / matchup_counts().sum(), -_SMALL_BLIND - ante
    showdown = depth * (2 * heads_up_matrix().to_numpy() - 1)
    return _Payoffs(fold, chances * (1 + ante - fold), chances * (showdown - fold))


def _series(name: str, frequencies: Frequencies) -> pd.Series:
    return pd.Series(np.abs(frequencies.round(_SOLVER_DECIMALS).clip(0, 1)), index=hand_index(), name=name)


def _frequencies(name: str, values: ArrayLike) -> Frequencies:
    frequencies = values_by_hand(name, values)
    if not ((frequencies >= 0) & (frequencies <= 1)).all():
        raise InputError(f"{name}: every starting hand needs a frequency from 0 to 1")
    return frequencies
