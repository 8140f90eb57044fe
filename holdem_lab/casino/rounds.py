"""Plays seeded rounds of the dealer game by any strategy, and sums them up."""

from collections.abc import Callable
from functools import partial
from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, CARD_NAMES, DECK_SIZE, card_text
from holdem_lab.cards.hand_value import CATEGORIES, category_numbers, evaluate
from holdem_lab.cards.holdings import HOLDING_OF, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.casino.best_play import BestPlay, best_play
from holdem_lab.casino.lookup import locate, renamed_holdings
from holdem_lab.casino.rules import ANTE, FLOP_BET, FLOP_SIZE, LATER_BET, TURN_SIZE, checked_rule, showdown_profit
from holdem_lab.support.compiling.kernel import kernel
from holdem_lab.support.compiling.streams import root_stream, shuffle_front, substream
from holdem_lab.support.errors import InputError, checked_seed, one_of, shown, whole_number, yes_or_no
from holdem_lab.support.parallel.workers import checked_jobs
from holdem_lab.support.progress import progress_bar

MAX_ROUNDS = 10_000_000
OUTCOMES = ("fold", "loss", "tie", "win")
_CARDS_PER_ROUND = 2 + 2 + BOARD_SIZE
_ROUNDS_PER_BATCH = 50_000
CardRows = NDArray[np.int8]  # card numbers, a row a round
Bets = NDArray[np.bool_]
Policy = Callable[[CardRows, CardRows], Bets]  # from the player's cards and the board so far
Strategy = str | Callable[[str, str], str]


def simulate(
    rounds: int = 100_000,
    strategy: Strategy = "best",
    ante_pays: str = "straight",
    *,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Plays rounds and returns a row for each. A round's cards depend only on `seed` and its number.

    `strategy` is "best", or one of three that never fold: "passive" (then checks), "aggressive" (always bets) and
    "pairs" (bets when a hole card is paired). Or it is a function of the cards and the board so far, such as
    ("AhKd", "Qs7h2c"), that returns "bet" or "fold" on an empty board and "bet" or "check" later.

    The columns are `round`, `cards`, `starting_hand`, `dealer_cards`, `board`, `category` (of the player's seven
    cards), `turn_bet`, `river_bet`, `outcome` (fold, loss, tie or win), and `stake` and `profit` in antes.
    """
    rounds, rule, seed = whole_number("rounds", rounds, 1, MAX_ROUNDS), checked_rule(ante_pays), checked_seed(seed)
    policy = policy_of(strategy, rule, checked_jobs(jobs), yes_or_no("progress", progress))
    batches = []
    with progress_bar("Rounds", rounds, progress) as advance:
        for first in range(0, rounds, _ROUNDS_PER_BATCH):
            cards = np.empty((min(_ROUNDS_PER_BATCH, rounds - first), _CARDS_PER_ROUND), dtype=np.int8)
            _deal(root_stream(seed), first, np.empty(DECK_SIZE, dtype=np.int8), cards)
            batches.append(play_rounds(cards, policy, rule))
            advance(len(cards))
    return pd.concat(batches, ignore_index=True).reset_index(names="round")


def summary(rounds: pd.DataFrame) -> pd.Series:
    """For rounds from `simulate`: `return_to_player` for each ante, with its `se` and the `low` and `high` ends of a
    95% interval; and `house_edge`, `mean_stake` and `sd`, as in a `Solution`.
    """
    if not isinstance(rounds, pd.DataFrame) or not {"profit", "stake"} <= set(rounds.columns) or rounds.empty:
        raise InputError("rounds: must be a frame from casino.simulate, with at least one row")
    try:
        rounds = rounds[["profit", "stake"]].astype(float)
    except (TypeError, ValueError):
        raise InputError("rounds: profit and stake must hold numbers") from None
    profit = rounds["profit"]
    returned, se = 1 + profit.mean(), profit.sem()
    margin = NormalDist().inv_cdf(0.975) * se
    interval = {"return_to_player": returned, "se": se, "low": returned - margin, "high": returned + margin}
    return pd.Series(
        interval | {"house_edge": -profit.mean(), "mean_stake": rounds["stake"].mean(), "sd": profit.std()}
    )


def play_rounds(cards: CardRows, policy: Policy, rule: int) -> pd.DataFrame:
    """Each row of `cards` holds the player's two, the dealer's two and the board."""
    holes, dealers, boards = np.split(cards, [2, 4], axis=1)
    played = policy(holes, boards[:, :0])
    turn_bet, river_bet = np.zeros_like(played), np.zeros_like(played)
    turn_bet[played] = policy(holes[played], boards[played, :FLOP_SIZE])
    river_bet[played] = policy(holes[played], boards[played, :TURN_SIZE])
    bets = FLOP_BET * played + LATER_BET * turn_bet + LATER_BET * river_bet
    player, dealer = evaluate(np.hstack([holes, boards])), evaluate(np.hstack([dealers, boards]))
    starting_hands = STARTING_HAND_OF[HOLDING_OF[holes[:, 0], holes[:, 1]]]
    outcomes = np.select([~played, player < dealer, player == dealer, player > dealer], range(len(OUTCOMES)))
    return pd.DataFrame(
        {
            "cards": _text(holes),
            "starting_hand": pd.Categorical.from_codes(starting_hands, STARTING_HANDS),
            "dealer_cards": _text(dealers),
            "board": _text(boards),
            "category": pd.Categorical.from_codes(category_numbers(player), CATEGORIES, ordered=True),
            "turn_bet": turn_bet,
            "river_bet": river_bet,
            "outcome": pd.Categorical.from_codes(outcomes, OUTCOMES),
            "stake": ANTE + bets,
            "profit": np.where(played, showdown_profit(player, dealer, bets, rule), -ANTE),
        }
    )


def _text(cards: CardRows) -> NDArray[np.str_]:
    return np.array(CARD_NAMES)[cards].view(f"U{2 * cards.shape[1]}").ravel()


@kernel
def _deal(key: int, first: int, deck: NDArray[np.int8], cards: CardRows) -> None:
    for row in range(len(cards)):
        for card in range(DECK_SIZE):
            deck[card] = card
        shuffle_front(deck, _CARDS_PER_ROUND, DECK_SIZE, substream(key, first + row))
        for place in range(_CARDS_PER_ROUND):
            cards[row, place] = deck[place]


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
