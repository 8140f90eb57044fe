"""The compiled loop over many tables, each of which plays one tournament."""

from holdem_lab.engine.machine import (
    FINISHED,
    NEEDS_ANSWER,
    NEEDS_ROOM,
    NEW_TOURNAMENT,
    OUT_OF_STEPS,
    Game,
    needs_room,
    play_on,
)
from holdem_lab.engine.many.rewards import open_accounts, settle_accounts
from holdem_lab.engine.many.slips import READY, Slips, ask, close, take_answer
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.tournament import start_tournament
from holdem_lab.engine.transcript import Transcript
from holdem_lab.reading.ranges import forget_ranges
from holdem_lab.support.compiling.kernel import One, Record, inlined, kernel


@kernel
def advance_tables(tables: tuple, scratch: One, game: tuple, logs: tuple, slips: tuple, which: tuple) -> int:
    """Plays each READY table from `first` to `stop` until it waits or is over, and says why it stopped.

    A table is over once its agents are out; made READY again, it plays on to the end. The tables share the scratch
    space and the rows, of which `written` keeps count.
    """
    (states, accounts, pay, written), (first, stop, steps) = tables, which
    rows, transcript, asked, thinking = Rows(*logs[:4]), Transcript(*logs[4:]), Slips(*slips), scratch[0]["thinking"]
    for table in range(first, stop):
        state, slip = states[table], asked.slips[table]
        if slip["status"] != READY:
            continue
        if not state["in_tournament"]:
            start_tournament(state, Game(*game).bots)
            open_accounts(state, accounts[table], pay[0])
            if state["settings"]["is_watched"]:
                return NEW_TOURNAMENT
        forget_ranges(thinking["mind"])
        take_answer(state, slip)
        _copy_counts(written[0], state["written"])
        while slip["status"] == READY and steps > 0 and not needs_room(state, rows, transcript):
            steps -= 1
            if play_on(state, scratch[0], Game(*game), rows, transcript) == NEEDS_ANSWER:
                ask(state, thinking, Game(*game), asked, table)
            elif not state["in_hand"]:
                agents_are_out = settle_accounts(state, accounts[table], pay[0], thinking["icm"])
                if agents_are_out or not state["in_tournament"]:
                    close(asked, table)
        if state["settings"]["log"]:
            _copy_counts(state["written"], written[0])
        if slip["status"] == READY:
            return NEEDS_ROOM if steps > 0 else OUT_OF_STEPS
    return FINISHED


@inlined
def _copy_counts(counts: Record, target: Record) -> None:
    target["hands"], target["player_hands"] = counts["hands"], counts["player_hands"]
    target["actions"] = counts["actions"]
