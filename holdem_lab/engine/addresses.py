"""Which random stream serves what. Changing one bot leaves the cards and every other stream as they were."""

from holdem_lab.game.table import MAX_SEATS, STREETS
from holdem_lab.support.compiling.kernel import inlined
from holdem_lab.support.compiling.streams import root_stream, substream

# Streams under a tournament's key. Its hands take the numbers from 0 up.
SEATING_STREAM, BUTTON_STREAM, PYTHON_BOT_STREAM = -1, -2, -3
# Streams under a hand's key. Its decisions take the numbers from 0 up.
DECK_STREAM, LUCK_STREAM, FORK_STREAM = -1, -2, -3

_STREET_COUNT = len(STREETS)


@inlined
def tournament_key(seed: int, tournament: int) -> int:
    return substream(root_stream(seed), tournament)


@inlined
def decision_key(hand_key: int, seat: int, street: int, nth: int) -> int:
    return substream(hand_key, (nth * _STREET_COUNT + street) * MAX_SEATS + seat)
