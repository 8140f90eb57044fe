"""Measures the luck of a batch of sessions, with as much care as their bots' time is worth."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.policy import ASKS_PYTHON, NO_NUMBERS
from holdem_lab.engine.frames import FRAMES_LOGGED
from holdem_lab.engine.match_luck.grades import board_patterns
from holdem_lab.engine.match_luck.terms import TERMS, WORK, measure_hands
from holdem_lab.engine.match_luck.values import shipped_losses
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.score import LUCK_WEIGHTS, chips_per_point
from holdem_lab.engine.setup import Setup
from holdem_lab.game.rules import prize_shares
from holdem_lab.support.compiling.layout import lined_up_zeros
from holdem_lab.support.compiling.lock import call_in_turn

_HANDS_PER_CALL = 1_000  # compiled code ignores Ctrl-C
_HANDS_IN_MEMORY = 60_000  # with their actions; enough for all of a batched bot's tables at the usual length of session
# How many other holdings a solved bot is tried with, for each big blind in the pot. No number moves the mean.
QUICK, THOROUGH = 0.3, 1.0


def played_with_luck(setup: Setup, numbers: range, play: Callable[[Setup, range], Rows]) -> Rows:
    """Has the sessions played with their actions, some at a time, and keeps only the rows that the setup logs."""
    logging, parts = replace(setup, log="actions", luck=False), []
    unlogged = set(Rows._fields).difference(FRAMES_LOGGED[setup.log])
    size = max(_HANDS_IN_MEMORY // setup.rules.max_hands, 1)
    for first in range(0, len(numbers), size):
        rows = play(logging, numbers[first : first + size])
        _fill_in_luck(logging, rows)
        parts.append(rows._replace(**{name: getattr(rows, name)[:0].copy() for name in unlogged}))
    return parts[0] if len(parts) == 1 else Rows(*map(np.concatenate, zip(*parts, strict=True)))


def _fill_in_luck(setup: Setup, rows: Rows) -> None:
    """Of each hand and each standing."""
    luck, session_hands = np.add.reduce(luck_terms(setup, rows, _effort(setup)), axis=1), setup.rules.max_hands
    rows.player_hands["luck"] = luck.ravel()
    sessions = np.add.reduce(luck.reshape(-1, session_hands, setup.seats), axis=1) / chips_per_point(setup.rules)
    standings, numbers = rows.standings, rows.hands["tournament"][::session_hands]
    # A standing has room for a sit-and-go's terms, which are weighted later. The first holds all of a match's.
    at = numbers.searchsorted(standings["tournament"]), standings["seat"]
    standings["score_luck"][:, 0] = sessions[at] / LUCK_WEIGHTS[0]


def _effort(setup: Setup) -> float:
    """More beside slow bots. A study's candidate has no say, as its rivals must be measured alike."""
    bots = setup.bots[: len(setup.bots) - setup.pin_last]
    return THOROUGH if any(each.runs_python for each in bots) else QUICK


def luck_terms(setup: Setup, rows: Rows, effort: float) -> NDArray[np.float64]:
    """In chips, by hand, term and seat."""
    seats = int(rows.hands["players"].max(initial=1))
    work, terms = lined_up_zeros(1, WORK), np.zeros((len(rows.hands), len(TERMS), seats))
    work["thinking"]["mind"]["charts"] = setup.charts
    work["trail"]["spot"]["table"]["prizes"] = prize_shares(setup.rules)
    work["holdings_per_blind"] = effort
    bots, extras = setup.seated
    by_name = bots[np.unique(bots["name"], return_index=True)[1]]
    if setup.pin_last:  # a candidate's chances go unread, so that two who play a hand alike have the same luck in it
        by_name["decides"][-1] = ASKS_PYTHON
    known = by_name, (extras or NO_NUMBERS)[1], board_patterns(), shipped_losses()
    dealing, players = (setup.levels, setup.seed, setup.rotations), rows.player_hands.reshape(-1, seats)
    actions = rows.actions
    for first in range(0, len(terms), _HANDS_PER_CALL):
        some = slice(first, first + _HANDS_PER_CALL)
        logged = rows.hands[some], players[some], actions
        actions = actions[call_in_turn(measure_hands, work, known, dealing, logged, terms[some]) :]
    return terms
