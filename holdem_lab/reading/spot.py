"""Everything public about the hand in play: the table, and what each player's actions have given away."""

import numpy as np

from holdem_lab.game.betting import BET, CALL, CALLED, FOLD, action_of, at_stake
from holdem_lab.game.table import MAX_SEATS, NOBODY, RIVER, TABLE, Table
from holdem_lab.support.compiling.kernel import Record, compiled, inlined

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
# How the betting went on each street that has had a decision. `pot` is from before its first bet or raise.
LINE = np.dtype([(name, np.int64, RIVER + 1) for name in ("last_raiser", "raised_to", "pot")])
SPOT = np.dtype(
    [
        ("table", TABLE),
        ("line", LINE),
        ("tell_count", np.int64, MAX_SEATS),
        ("tells", TELL, (MAX_SEATS, TELLS_PER_STREET * (RIVER + 1))),
    ],
    align=True,
)
Spot = Record


@inlined
def note_line(line: Record, table: Table, choice: int) -> None:
    """Call this before the choice is applied to the table."""
    street = table["street"]
    if table["raises"] == 0:
        line["last_raiser"][street], line["raised_to"][street], line["pot"][street] = NOBODY, 0, table["pot"]
    if choice > CALL:
        line["last_raiser"][street], line["raised_to"][street] = table["to_act"], choice


@compiled
def note_tell(spot: Spot, choice: int) -> None:
    """Call this before the choice is applied to the table."""
    table = spot["table"]
    seat = table["to_act"]
    player = table["players"][seat]
    note_line(spot["line"], table, choice)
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
