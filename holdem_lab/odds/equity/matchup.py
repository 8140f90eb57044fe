"""A checked question for `equity`: the players' ranges, the board and the dead cards."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, DECK_SIZE, card_text, cards_in, mask_of, parse_cards
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_MASKS
from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.odds.notation import parse_range
from holdem_lab.support.errors import InputError, is_flat_list, shown

Cards = str | Iterable[str]
MAX_LISTED_DEALS = 2_000_000
_BOARD_SIZES = (0, 3, 4, BOARD_SIZE)


@dataclass(frozen=True)
class Matchup:
    names: list[str]
    ranges: NDArray[np.float64]  # by player and holding; the largest weight is 1, and none uses a `gone` card
    board: int
    gone: int  # the board and the dead cards

    @property
    def missing(self) -> int:
        """How many board cards are still to come."""
        return BOARD_SIZE - self.board.bit_count()

    @property
    def cards_left(self) -> int:
        """How many cards the rest of the board is drawn from."""
        return DECK_SIZE - self.gone.bit_count() - 2 * len(self.names)

    @property
    def narrowest_first(self) -> NDArray[np.intp]:
        return np.argsort(np.count_nonzero(self.ranges, axis=1), kind="stable")


def checked_matchup(hands: object, board: Cards | None, dead: Cards | None) -> Matchup:
    if isinstance(hands, Set) or not is_flat_list(hands):
        raise InputError(f'hands: must be a list with one for each player, such as ["AhKh", "QQ+"], not {shown(hands)}')
    names = [" ".join(hand) if _is_list_of_cards(hand) else hand for hand in hands]
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise InputError(f"hands: give 2 to {MAX_PLAYERS} hands or ranges, not {len(names)}")
    ranges = np.array([parse_range(name) for name in names])
    board_cards, dead_cards = _cards("board", board), _cards("dead", dead)
    if len(board_cards) not in _BOARD_SIZES:
        raise InputError(f"board: has 0, 3, 4 or 5 cards, not {len(board_cards)}")
    is_known = np.count_nonzero(ranges, axis=1) == 1
    known = mask_of([*board_cards, *dead_cards, *HOLDING_CARDS[ranges[is_known].argmax(axis=1)].ravel().tolist()])
    for player in np.flatnonzero(~is_known):
        blockers = int(np.bitwise_or.reduce(HOLDING_MASKS[ranges[player] > 0])) & known
        ranges[player, HOLDING_MASKS & known != 0] = 0
        if not ranges[player].any():
            raise InputError(
                f"no combination of {shown(names[player])} is left: {card_text(cards_in(blockers))} are already out"
            )
    ranges /= ranges.max(axis=1, keepdims=True)
    matchup = Matchup(names, ranges, mask_of(board_cards), mask_of(board_cards + dead_cards))
    if matchup.cards_left < matchup.missing:
        raise InputError(f"dead: {len(dead_cards)} dead cards leave too few for {len(names)} players and the board")
    return matchup


def _is_list_of_cards(hand: object) -> bool:
    return isinstance(hand, list | tuple) and all(isinstance(card, str) for card in hand)


def _cards(name: str, cards: Cards | None) -> list[int]:
    try:
        return [] if cards is None else parse_cards(cards)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def list_deals(matchup: Matchup) -> tuple[NDArray[np.int64], NDArray[np.float64]] | None:
    """Every way to give each player a holding, as masks by deal and player, with its weight. None if too many."""
    order = matchup.narrowest_first
    holes, weights = np.zeros((1, 0), dtype=np.int64), np.ones(1)
    for seated, player in enumerate(order, start=1):
        holdings = np.flatnonzero(matchup.ranges[player])
        if len(holes) * len(holdings) > MAX_LISTED_DEALS:
            return None
        deals, choices = np.nonzero(holes.sum(axis=1, keepdims=True) & HOLDING_MASKS[holdings] == 0)
        if len(deals) == 0:
            clashing = ", ".join(shown(matchup.names[player]) for player in sorted(order[:seated]))
            raise InputError(f"{clashing} cannot be dealt together: they need the same cards")
        holes = np.column_stack([holes[deals], HOLDING_MASKS[holdings[choices]]])
        weights = weights[deals] * matchup.ranges[player, holdings[choices]]
    return np.ascontiguousarray(holes[:, np.argsort(order)]), weights
