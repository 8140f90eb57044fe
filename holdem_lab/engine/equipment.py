"""What Python makes for the compiled loops: states, scratch space and room for rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.engine.machine import SCRATCH
from holdem_lab.engine.rows import LOG_LEVELS, ROW_TYPES, Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import STATE
from holdem_lab.game.rules import prize_shares
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.compiling.layout import lined_up_zeros

# Compiled code ignores Ctrl-C, so it returns to Python after about this much work: a tenth of a second.
_ROLLOUTS_PER_CALL = 10_000_000
_MAX_STEPS_PER_CALL = 50_000
# Room to start with, for each seat of each tournament: hands, player_hands and actions. It grows when needed.
_USUAL_ROWS = (12, 48, 96)


def new_states(setup: Setup, numbers: range, count: int = 1) -> NDArray[np.void]:
    """The first is ready to play tournaments `numbers`, and the others are blank."""
    states = np.zeros(count, dtype=STATE)
    states[0]["tournament"] = numbers.start
    table, settings = states[0]["spot"]["table"], states[0]["settings"]
    table["seats"], table["prizes"] = setup.seats, prize_shares(setup.rules)
    settings["seed"], settings["stop"], settings["log"] = setup.seed, numbers.stop, LOG_LEVELS.index(setup.log)
    settings["luck"], settings["pin_last"], settings["is_watched"] = setup.luck, setup.pin_last, setup.runs_python
    settings["hands_per_level"], settings["max_hands"] = setup.rules.hands_per_level, setup.rules.max_hands
    settings["stacks"][: setup.seats] = setup.rules.stack
    settings["chips"] = settings["stacks"].sum()
    return states


def new_scratch(setup: Setup, count: int, long_memory: bool = False) -> NDArray[np.void]:
    """A `long_memory` of equities is for playing the same tournaments many times over."""
    scratch = lined_up_zeros(count, SCRATCH)
    mind = scratch["thinking"]["mind"]
    mind["charts"], mind["memory"]["is_long"] = setup.charts, long_memory
    return scratch


def least_game(setup: Setup) -> tuple[Any, ...]:
    """A `Game` for which a first run compiles no more than it needs: plain play, that with luck, or everything."""
    bots, extras = setup.seated
    return bots, extras, setup.levels, True if setup.luck or extras is not None else None


def game_of_any_bots(setup: Setup) -> tuple[Any, ...]:
    """A `Game` whose loop is compiled once for every kind of bot."""
    bots, extras = setup.seated
    return bots, np.zeros(0, np.float32) if extras is None else extras, setup.levels, True


def steps_per_call(setup: Setup) -> int:
    return min(_ROLLOUTS_PER_CALL // int(setup.seated[0]["reader"]["rollouts"].max()), _MAX_STEPS_PER_CALL)


def new_buffers(setup: Setup, tournaments: int) -> Rows:
    entries, is_logged = tournaments * setup.seats, setup.log != "standings"
    sizes = [entries, *(rows * entries * is_logged + 2 * MAX_SEATS for rows in _USUAL_ROWS)]
    return Rows(*(np.empty(size, dtype=kind) for size, kind in zip(sizes, ROW_TYPES, strict=True)))


def with_room(buffers: Rows, written: Record) -> Rows:
    """For at least one more hand."""
    for name, buffer in list(buffers._asdict().items())[1:]:
        if written[name] + MAX_SEATS > len(buffer):
            buffers = buffers._replace(**{name: np.concatenate([buffer, np.empty_like(buffer)])})
    return buffers


def filled(buffers: Rows, written: Record) -> Rows:
    return Rows(*(buffer[:count] for buffer, count in zip(buffers, written.item(), strict=True)))
