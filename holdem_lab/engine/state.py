"""All that the engine needs in order to stop at any step and carry on later."""

import numpy as np

from holdem_lab.bots.python.history import Question
from holdem_lab.cards.deck import BOARD_SIZE, DECK_SIZE
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.addresses import tournament_key
from holdem_lab.engine.rows import PLAYER_HAND, ROW_COUNTS, STANDING
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.reading.spot import SPOT
from holdem_lab.support.compiling.kernel import Record, inlined
from holdem_lab.support.compiling.lanes import WIDTH

# Raise this with any change to what a seed plays. Every run records it.
BEHAVIOUR_VERSION = 2

SETTINGS = np.dtype(
    [
        ("seed", np.int64),
        ("stop", np.int64),  # the tournament after the batch's last
        ("stacks", np.int64, MAX_SEATS),
        ("chips", np.int64),  # all of them
        ("hands_per_level", np.int64),
        ("max_hands", np.int64),
        ("rotations", np.int64),  # how many tournaments running are dealt the same cards; 0 is as 1
        ("chips_per_point", np.float64),  # in a match, the chips to win over a session for 1 bb/100
        ("log", np.int64),
        ("reset_stacks", np.bool_),
        ("is_watched", np.bool_),  # by Python, which reads the transcript
        ("luck", np.bool_),
        ("board_makes_a_hand", np.bool_),  # in the count of bluffs
        ("pin_last", np.bool_),  # the last bot always plays, in seat `tournament % seats`
        ("only_last", np.bool_),  # and the other bots' results are not wanted
    ],
    align=True,
)
QUESTION = np.dtype([(name, np.bool_ if name == "can_raise" else np.int64) for name in Question._fields], align=True)
# For the decision now due. One that is only `given` is the bot's own, which mends may change. One that is `final` is
# forced on whoever is to act.
ANSWER = np.dtype(
    [("choice", np.int64), ("equity", np.float64), ("reason", np.int64), ("given", np.bool_), ("final", np.bool_)],
    align=True,
)
STATE = np.dtype(
    [
        ("spot", SPOT),
        ("settings", SETTINGS),
        ("written", ROW_COUNTS),
        ("tournament", np.int64),
        ("hand", np.int64),
        ("level", np.int64),
        ("step", np.int64),
        ("hand_key", np.int64),
        ("seen_hands", np.int64),  # rows of this tournament's transcript
        ("seen_actions", np.int64),
        ("studied", np.int64),  # the mask of the seats at whose decisions the engine pauses
        ("ignored", np.int64),  # the mask of the seats whose results and luck nobody wants
        ("question", QUESTION),
        ("answer", ANSWER),
        ("bot", np.int64, MAX_SEATS),  # each seat's place in the lineup
        ("name", np.int64, MAX_SEATS),
        ("holding", np.int64, MAX_SEATS),
        ("net", np.int64, MAX_SEATS),  # in a match, the chips won so far
        ("luck_recorded", np.float64, MAX_SEATS),  # and the luck that the rows of its hands hold so far
        ("coming_board", np.int64, BOARD_SIZE),
        ("hole_masks", np.int64, WIDTH),
        ("values", np.uint32, WIDTH),  # of the hands at showdown
        ("standings", STANDING, MAX_SEATS),
        ("tallies", PLAYER_HAND, MAX_SEATS),
        ("blank_tally", PLAYER_HAND),
        ("deck", np.int8, DECK_SIZE),
        ("in_tournament", np.bool_),
        ("in_hand", np.bool_),
        ("run_out", np.bool_),  # the luck of the rest of this hand's board has been counted
    ],
    align=True,
)
State = Record


@inlined
def is_wanted(state: State, seat: int) -> bool:
    return state["ignored"] >> seat & 1 == 0


@inlined
def key_of_tournament(state: State) -> int:
    """The rotations of a duplicate session share one, and so their cards and each seat's random numbers."""
    return tournament_key(state["settings"]["seed"], state["tournament"] // max(state["settings"]["rotations"], 1))


@inlined
def dealt_cards(state: State) -> int:
    """The mask of the board so far, and of everyone's hole cards."""
    table = state["spot"]["table"]
    dead = table["board"]
    for seat in range(table["seats"]):
        dead |= HOLDING_MASKS[state["holding"][seat]] * (table["players"][seat]["stack_before"] > 0)
    return dead
