"""Ways to play the dealer game. Each decides for many rounds at once whether to bet."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import CARD_MASKS, card_text
from holdem_lab.cards.holdings import HOLDING_OF, STARTING_HAND_OF
from holdem_lab.casino.best_play import BestPlay, best_play
from holdem_lab.casino.lookup import locate, renamed_holdings
from holdem_lab.casino.rules import FLOP_SIZE
from holdem_lab.support.errors import InputError, one_of, shown

CardRows = NDArray[np.int8]  # card numbers, a row a round
Bets = NDArray[np.bool_]
Policy = Callable[[CardRows, CardRows], Bets]  # from the player's cards and the board so far
Strategy = str | Callable[[str, str], str]


def _passive(holes: CardRows, boards: CardRows) -> Bets:
    return np.full(len(holes), boards.shape[1] == 0)


def _aggressive(holes: CardRows, boards: CardRows) -> Bets:
    return np.ones(len(holes), dtype=bool)


def _pairs(holes: CardRows, boards: CardRows) -> Bets:
    ranks = holes // 4
    pairs_the_board = (ranks[:, :, None] == boards[:, None] // 4).any(axis=(1, 2))
    return _passive(holes, boards) | (ranks[:, 0] == ranks[:, 1]) | pairs_the_board


_SIMPLE = {"passive": _passive, "aggressive": _aggressive, "pairs": _pairs}


def policy_of(strategy: Strategy, rule: int, jobs: int | None, progress: bool) -> Policy:
    if callable(strategy):
        return partial(_ask, strategy)
    name = one_of("strategy", strategy, ["best", *_SIMPLE])
    return partial(_best, best_play(jobs, progress), rule) if name == "best" else _SIMPLE[name]


def _best(best: BestPlay, rule: int, holes: CardRows, boards: CardRows) -> Bets:
    holdings, size = HOLDING_OF[holes[:, 0], holes[:, 1]], boards.shape[1]
    if size == 0:
        return ~best.folds(rule)[STARTING_HAND_OF[holdings]]
    rows, renamings = locate(CARD_MASKS[boards].sum(axis=1), size)
    bets = best.bets_on_flop if size == FLOP_SIZE else best.bets_on_turn
    return bets[rows, renamed_holdings()[renamings, holdings]]


def _ask(strategy: Callable[[str, str], str], holes: CardRows, boards: CardRows) -> Bets:
    refusal = "check" if boards.shape[1] else "fold"
    bets = []
    for cards, board in zip(map(card_text, holes.tolist()), map(card_text, boards.tolist()), strict=True):
        action = strategy(cards, board)
        if not isinstance(action, str) or action not in ("bet", refusal):
            spot = f"{cards} on {board}" if board else f"{cards} before the flop"
            raise InputError(f'strategy: returned {shown(action)} for {spot}; return "bet" or "{refusal}"')
        bets.append(action == "bet")
    return np.array(bets, dtype=bool)
