"""A hand that has been played, as replays and exports read it."""

from collections.abc import Iterable
from typing import NamedTuple


class PlayerRecord(NamedTuple):
    seat: int
    bot: str
    position: str
    cards: str | None
    stack_before: int
    ante: int
    stack_after: int = 0
    won: int = 0
    showdown: int = 0
    mucked: bool = False
    post: int = 0
    straddle: int = 0
    rake: int = 0
    stack_known: bool = True
    sitting_out: bool = False


class ActionRecord(NamedTuple):
    street: str
    seat: int
    action: str
    amount: int
    to_call: int
    pot: int
    equity: float | None
    price: float
    reason: str | None


class HandRecord(NamedTuple):
    players: list[PlayerRecord]  # from left of the button round to the button
    actions: list[ActionRecord]
    tournament: int
    hand: int
    level: int
    small_blind: int
    big_blind: int
    ante: int
    dead_antes: bool
    button: int
    board: str
    pot: int
    unit: float = 1.0
    min_bet: int = 0  # 0 for the big blind
    hand_id: str | None = None
    tournament_id: str | None = None

    @property
    def big_blind_first(self) -> bool:
        """Whether the big blind sits left of the button, with no small blind before it."""
        return len(self.players) > 2 and self.players[0].position == "BB"

    def blinds(self) -> list[int]:
        """The small or big blind that is due from each of `players`."""
        return blinds_due(self.small_blind, self.big_blind, self.big_blind_first, len(self.players))


def blinds_due(small: int, big: int, big_blind_first: bool, players: int) -> list[int]:
    """From left of the button round to the button."""
    due = [big, small] if players == 2 or big_blind_first else [small, big]
    return due + [0] * (players - len(due))


def in_dealing_order(players: Iterable[PlayerRecord], button: int) -> list[PlayerRecord]:
    return sorted(players, key=lambda player: (player.seat <= button, player.seat))
