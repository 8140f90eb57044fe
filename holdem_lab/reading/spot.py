"""Everything public about the hand in play: the table, and what each player's actions have given away."""

import numpy as np

from holdem_lab.game.betting import BET, CALLED, FOLD, action_of, at_stake
from holdem_lab.game.table import MAX_SEATS, RIVER, TABLE
from holdem_lab.support.compiling.kernel import Record, compiled

TELLS_PER_STREET = 4  # a player's later actions in a raising war say nothing new

TELL = np.dtype(
    [
        ("size", np.float32),  # the bet made or called, as a fraction of the pot
        ("big_blinds", np.float32),  # the player's whole bet on this street, as far as anyone can match it
        ("street", np.int8),
        ("action", np.int8),
        ("opponents", np.int8),
        ("raises", np.int8),  # earlier on this street
        ("all_in", np.bool_),  # or enough to put every opponent all-in
    ],
    align=True,
)
SPOT = np.dtype(
    [
        ("table", TABLE),
        ("tell_count", np.int64, MAX_SEATS),
        ("tells", TELL, (MAX_SEATS, TELLS_PER_STREET * (RIVER + 1))),
    ],
    align=True,
)
Spot = Record


@compiled
def note_tell(spot: Spot, choice: int) -> None:
    """Call this before the choice is applied to the table."""
    table = spot["table"]
    seat = table["to_act"]
    player = table["players"][seat]
    if choice == FOLD or player["decisions"] >= TELLS_PER_STREET:
        return
    tell = spot["tells"][seat, spot["tell_count"][seat]]
    spot["tell_count"][seat] += 1
    tell["street"], tell["action"] = table["street"], action_of(table, seat, choice)
    tell["opponents"], tell["raises"] = table["live"] - 1, min(table["raises"], TELLS_PER_STREET)

    most = at_stake(table, seat)
    total = min(max(choice, table["top_bet"]), most)
    owed = min(table["top_bet"], most) - player["bet"]
    tell["all_in"], tell["big_blinds"], tell["size"] = total == most, total / table["big_blind"], 0.0
    if tell["action"] == CALLED:
        tell["size"] = owed / max(table["pot"] - owed, 1)
    elif tell["action"] >= BET:
        tell["size"] = (total - table["top_bet"]) / (table["pot"] + owed)
