"""The engine's one compiled loop. It stops when it needs something from Python, and resumes there.

A run with no use for the desk or for forks passes None in their place, and then their code is not even compiled.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.engine.desk import DeskArrays, ask, clear, take_answer
from holdem_lab.engine.forks.branches import begin_next_branch, note_chips, open_fork
from holdem_lab.engine.forks.decisions import narrow_the_menu, offer_the_menu, study_bot, teach
from holdem_lab.engine.forks.situations import deal_situation, note_score, offer_choices
from holdem_lab.engine.machine import (
    NEEDS_ANSWER,
    NEEDS_ROOM,
    NEW_TOURNAMENT,
    OVER,
    PAUSED,
    READY,
    WAITING,
    CompiledSetup,
    needs_room,
    play_on,
    record_standings,
)
from holdem_lab.engine.rewards import open_accounts, settle_accounts
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.state import State
from holdem_lab.engine.tournament import start_tournament
from holdem_lab.engine.transcript import Transcript
from holdem_lab.reading.ranges import forget_ranges, forget_ranges_past
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined, kernel


class ForkArrays(NamedTuple):
    forks: NDArray[np.void]  # by table
    copies: NDArray[np.void]  # by table: the state of the branch in play
    found: NDArray[np.void]  # a FORKED row for each fork that has closed
    written: NDArray[np.int64]  # how many of those
    skills: NDArray[np.float64]  # by level
    mends: NDArray[np.float32]  # a row for each; with any, only what they would choose is played
    learner: NDArray[np.void]  # one LEARNER, or none
    situation: NDArray[np.void]  # one SITUATION, or none
    deals: NDArray[np.int64]  # of that situation


@kernel
def advance(
    tables: tuple, scratch: One, setup: tuple, logs: tuple, desk: tuple | None, forks: tuple | None, which: tuple
) -> int:
    """Plays each table from `first` to `stop` until it is WAITING or OVER, and then gives OVER.

    If a table needs Python sooner, or is still READY when the `steps` run out, it gives that table's status. The
    tables share the scratch space and the rows, of which `written` keeps count. The tuples are plain: named ones are
    slow to pass in.
    """
    (states, slips, written), (first, stop, steps) = tables, which
    rows, transcript, shared = Rows(*logs[:4]), Transcript(*logs[4:]), CompiledSetup(*setup)
    for table in range(first, stop):
        slip, status = slips[table], READY
        if slip["status"] >= WAITING:
            continue
        if len(states) > 1:
            forget_ranges(scratch[0]["thinking"]["mind"])
        states[table]["written"] = written[0]
        while status == READY and steps > 0:
            steps -= 1
            status = _move(states, table, slip, scratch[0], shared, rows, transcript, desk, forks)
        slip["status"], written[0] = status, states[table]["written"]
        if status < WAITING:
            return status
    return OVER


@inlined
def _move(
    states: NDArray[np.void],
    table: int,
    slip: Record,
    scratch: Record,
    setup: CompiledSetup,
    rows: Rows,
    transcript: Transcript,
    desk: tuple | None,
    forks: tuple | None,
) -> int:
    """Takes one step at a table, or in its open fork, and gives its status."""
    state, is_branch = states[table], False
    if forks is not None:
        arrays = ForkArrays(*forks)
        if arrays.written[0] == len(arrays.found):
            return NEEDS_ROOM
        if arrays.forks[table]["is_open"]:
            state, is_branch = arrays.copies[table], True
    if needs_room(state, rows, transcript):
        return NEEDS_ROOM
    if not state["in_tournament"]:
        if state["tournament"] == state["settings"]["stop"]:
            return OVER
        _start(states, table, setup, desk, forks)
        if state["settings"]["is_watched"]:
            return NEW_TOURNAMENT
    if desk is not None:
        take_answer(state, slip)
    status = play_on(state, scratch, setup, rows, transcript)
    if status == NEEDS_ANSWER:
        if desk is not None:
            return ask(state, scratch["thinking"], setup, DeskArrays(*desk), slip, table)
        return status
    if forks is not None:  # noqa: SIM102 (Numba drops the branch only in this form)
        if status == PAUSED or is_branch:
            _follow_fork(states[table], table, scratch["thinking"], setup, ForkArrays(*forks))
            return READY
    if desk is not None:  # noqa: SIM102
        if not state["in_hand"] and DeskArrays(*desk).accounts.size:
            return _pay_the_agents(state, scratch["thinking"], DeskArrays(*desk), slip, table)
    if not state["in_tournament"]:
        record_standings(state, rows)
    return READY


@inlined
def _start(states: NDArray[np.void], table: int, setup: CompiledSetup, desk: tuple | None, forks: tuple | None) -> None:
    if forks is not None:
        arrays = ForkArrays(*forks)
        if len(arrays.situation):
            deal_situation(states[table:], arrays.situation[0], arrays.deals)
            return
    start_tournament(states[table], setup.bots)
    if forks is not None:
        study_bot(states[table], len(setup.bots) - 1)
    if desk is not None:
        open_accounts(states[table], DeskArrays(*desk).accounts[table], DeskArrays(*desk).pay[0])


@inlined
def _pay_the_agents(state: State, thinking: Record, desk: DeskArrays, slip: Record, table: int) -> int:
    """Their table is OVER once they are out, and stays as it is. Made READY again, it plays on to the end."""
    if settle_accounts(state, desk.accounts[table], desk.pay[0], thinking["icm"]) or not state["in_tournament"]:
        clear(desk, slip, table)
        return OVER
    return READY


@inlined
def _follow_fork(real: State, table: int, thinking: Record, setup: CompiledSetup, arrays: ForkArrays) -> None:
    """After the studied bot's own choice, or a step of a branch: goes on to the next branch, if that is due."""
    fork, copy, is_situation = arrays.forks[table], arrays.copies[table], len(arrays.situation) > 0
    plays_on = is_situation and arrays.situation[0]["plays_on"]
    has_played = fork["is_open"]
    if not has_played:
        _open(real, fork, thinking, setup, arrays)
    elif not note_chips(real, copy, fork, arrays.skills[min(real["level"], len(arrays.skills)) - 1]):  # noqa: SIM114
        return
    elif plays_on and (copy["in_hand"] or not note_score(copy, fork, arrays.situation[0])):
        return
    fork["is_open"] = begin_next_branch(real, arrays.copies[table:], fork)
    if not fork["is_open"]:
        arrays.found[arrays.written[0]] = fork["row"]
        arrays.written[0] += 1
        if is_situation:  # the deal was for this one decision
            real["tournament"], real["in_tournament"] = real["tournament"] + 1, False
    elif is_situation:
        copy["settings"]["luck"] = plays_on
    if has_played and is_situation:
        forget_ranges(thinking["mind"])
    elif has_played:
        forget_ranges_past(real["spot"], thinking["mind"])


@compiled
def _open(real: State, fork: Record, thinking: Record, setup: CompiledSetup, arrays: ForkArrays) -> None:
    open_fork(real, fork)
    if len(arrays.situation):
        offer_choices(arrays.situation[0], fork)
        return
    bot = setup.bots[real["bot"][fork["row"]["seat"]]]
    offer_the_menu(real, thinking, bot, fork["row"])
    if len(arrays.mends):
        narrow_the_menu(fork, arrays.mends)
    if len(arrays.learner):
        teach(real, thinking, bot, fork["row"], arrays.learner[0])
