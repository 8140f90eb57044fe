"""Finishing places."""

from holdem_lab.game.table import Table
from holdem_lab.support.compiling.kernel import compiled


@compiled
def place_after_hand(table: Table, seat: int) -> tuple[int, int]:
    """The place of a player who was dealt into the hand just ended, and how many share it.

    Survivors rank by their chips. Those who went out rank below them, by the chips that they began the hand with.
    """
    player = table["players"][seat]
    place, sharing = 1, 0
    for other_seat in range(table["seats"]):
        other = table["players"][other_seat]
        lead = other["stack"] - player["stack"]
        if other["stack"] == 0 and player["stack"] == 0:
            lead = other["stack_before"] - player["stack_before"]
        place += lead > 0
        sharing += lead == 0
    return place, sharing
