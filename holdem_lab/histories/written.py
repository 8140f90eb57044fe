"""The one neutral form of a written hand, which every format is read into. The engine checks its betting."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from operator import le
from typing import NamedTuple

from holdem_lab.cards.deck import CARD_NAMES, UNKNOWN_CARD, card_text
from holdem_lab.cards.holdings import HOLDING_OF
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.table import MAX_CHIPS, MAX_SEATS, NOBODY
from holdem_lab.histories.amounts import MAX_PLACES, Amount, checked_amount
from holdem_lab.support.errors import InputError, shown

UNNAMED = "unnamed"
UNKNOWN_STACK = Decimal("Infinity")
PHH_PLAYERS = tuple(f"p{number}" for number in range(1, MAX_SEATS + 1))


class WrittenAction(NamedTuple):
    """The verbs are PHH's dh, db, f, cc and cbr; show and muck; seen, which only tells cards; or none at all."""

    verb: str
    player: int = NOBODY  # 0 for the one left of the button
    amount: Amount = 0
    cards: tuple[int, ...] = ()


class Blinds(NamedTuple):
    """All the live bets that are made before the cards. With antes alone, both blinds are 0."""

    small: Amount
    big: Amount
    big_is_first: bool  # it sits left of the button, and there is no small blind
    posts: list[Amount]
    straddles: list[Amount]


@dataclass(slots=True)
class WrittenHand:
    """Lists run from the player left of the button to the button."""

    stacks: list[Amount]
    antes: list[Amount]
    dead_antes: bool
    blinds: Blinds
    min_bet: Amount
    level: int
    names: list[str]
    seats: list[int]
    texts: list[str]  # each action as it was written
    actions: list[WrittenAction]
    holdings: list[int]
    hand_id: str
    tournament_id: str | None
    finishing_stacks: list[Amount] | None = None
    winnings: list[Amount] | None = None  # taken from the pots, after any rake
    rake: Amount | None = None  # where it is stated
    sitting_out: Sequence[int] = ()  # the places of those for whom the site checked or folded
    is_from_site: bool = False

    def called(self) -> Sequence[str]:
        """What the hand's own text calls its players."""
        return self.names if self.is_from_site else PHH_PLAYERS

    def known_stacks(self) -> list[Amount]:
        return [stack for stack in self.stacks if stack is not UNKNOWN_STACK]

    def amounts(self) -> list[Amount]:
        """All that must come to whole chips."""
        blinds, bets = self.blinds, [action.amount for action in self.actions if action.amount]
        forced = [*self.antes, blinds.small, blinds.big, *blinds.posts, *blinds.straddles]
        return [*self.known_stacks(), *forced, self.min_bet, *bets, *(self.winnings or ()), self._chips_gone()]

    def _chips_gone(self) -> Amount:
        """A rake may be the only amount with cents."""
        if self.finishing_stacks is None or UNKNOWN_STACK in self.stacks or self.finishing_stacks == self.stacks:
            return 0
        total = sum(self.stacks)
        if not all(0 <= stack <= total <= MAX_CHIPS for stack in self.finishing_stacks):
            return 0
        return checked_amount("rake", round(Decimal(max(total - sum(self.finishing_stacks), 0)), MAX_PLACES))


def action_place(texts: Sequence[object], index: int) -> str:
    return f"action {index + 1}, {shown(texts[index])}"


def table_seats(numbers: object, players: int) -> list[int]:
    """From 0. A file's own seat numbers count only if they go once round a table of ours."""
    if isinstance(numbers, list) and len(numbers) == players and set(map(type, numbers)) == {int}:
        wraps = sum(map(le, numbers, numbers[-1:] + numbers))
        if wraps == 1 and min(numbers) >= 1 and max(numbers) <= MAX_SEATS:
            return [seat - 1 for seat in numbers]
    return list(range(players))


def checked_holdings(actions: list[WrittenAction], texts: list[str], called: Sequence[str]) -> list[int]:
    """Each of the players' cards, if both are known. All the cards of the hand must come from one deck."""
    held: dict[int, set[int]] = {}
    seen: set[int] = set()
    for index, action in enumerate(actions):
        if action.cards:
            own = set() if action.verb == "db" else held.setdefault(action.player, set())
            if fault := _take_cards(action, seen, own, called):
                raise InputError(f"{action_place(texts, index)}: {fault}")
    holdings = [UNKNOWN_HOLDING] * len(called)
    for player, cards in held.items():
        if len(cards) == 2:
            holdings[player] = HOLDING_OF.item(*cards)
    return holdings


def _take_cards(action: WrittenAction, seen: set[int], own: set[int], called: Sequence[str]) -> str:
    """Adds the cards to those `seen` in the hand, and to those that their holder is known to `own`. Gives any fault."""
    told_again = () if action.verb == "dh" else tuple(own)
    for card in action.cards:
        if card != UNKNOWN_CARD:
            if (card in seen and card not in told_again) or action.cards.count(card) > 1:
                return f"{CARD_NAMES[card]} is dealt twice"
            seen.add(card)
            own.add(card)
    if action.verb != "db" and len(own) > 2:
        return f"{called[action.player]} was dealt {card_text(sorted(told_again, reverse=True))}"
    return ""
