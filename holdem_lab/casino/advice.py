"""`best_action`: what to do with any cards."""

from holdem_lab.cards.deck import card_text, mask_of, parse_cards
from holdem_lab.cards.holdings import HOLDING_OF, STARTING_HAND_OF
from holdem_lab.casino.best_play import best_play
from holdem_lab.casino.rules import FLOP_SIZE, TURN_SIZE, checked_rule
from holdem_lab.odds.equity.calculator import equity
from holdem_lab.odds.equity.matchup import Cards
from holdem_lab.support.errors import InputError


def best_action(cards: Cards, board: Cards = "", ante_pays: str = "straight") -> str:
    """The best action with two cards: "bet" or "fold" with no board, and "bet" or "check" on three or four cards.

    With no board it needs the solved game, which takes some seconds the first time.

    >>> best_action("AhKh", "Kd 7c 2s")
    'bet'
    """
    rule, hole, shared = checked_rule(ante_pays), parse_cards(cards), parse_cards(board)
    if len(hole) != 2:
        raise InputError(f"cards: the player holds 2 cards, not {len(hole)}")
    if len(shared) not in (0, FLOP_SIZE, TURN_SIZE):
        raise InputError(f"board: the player decides on 0, 3 or 4 cards, not {len(shared)}")
    mask_of(hole + shared)
    if not shared:
        return "fold" if best_play().folds(rule)[STARTING_HAND_OF[HOLDING_OF[hole[0], hole[1]]]] else "bet"
    player_wins, dealer_wins = equity([card_text(hole), "random"], card_text(shared), exact=True)["win"]
    return "bet" if player_wins > dealer_wins else "check"
