"""How a table asks an agent or a batched bot for a decision, and takes its answer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.reasons import NO_REASON
from holdem_lab.engine.machine import FINISHED, NEEDS_ANSWER, OUT_OF_STEPS, Game
from holdem_lab.engine.state import State
from holdem_lab.game.menu import CALL_ITEM, MENU_SIZE
from holdem_lab.reading.observation import write_mask, write_observation
from holdem_lab.support.compiling.kernel import Record, compiled, inlined
from holdem_lab.support.compiling.streams import random_fraction

READY, WAITING, OVER = OUT_OF_STEPS, NEEDS_ANSWER, FINISHED  # a table's status
NO_ITEM = -1
# What a bot that decides in Python is shown.
SEES_A_VIEW, SEES_NO_EQUITY, SEES_EQUITY = range(3)

# One for each table. The rest is about the decision that it is WAITING for.
SLIP = np.dtype(
    [
        ("status", np.int64),
        ("bot", np.int64),  # its place in the lineup
        ("item", np.int64),  # of the menu: the answer
        ("tournament", np.int64),
        ("hand", np.int64),
        ("random", np.float64),
        ("equity", np.float64),
        ("menu", np.int64, MENU_SIZE),
    ],
    align=True,
)


class Slips(NamedTuple):
    """The first three have a row for each table."""

    slips: NDArray[np.void]
    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    sees: NDArray[np.int64]  # by place in the lineup


@compiled
def ask(state: State, thinking: Record, game: Game, asked: Slips, table: int) -> None:
    """Call this once `play_on` needs an answer."""
    slip, question = asked.slips[table], state["question"]
    bot = state["bot"][question["seat"]]
    slip["status"], slip["bot"], slip["item"] = WAITING, bot, NO_ITEM
    slip["tournament"], slip["hand"] = state["tournament"], state["hand"]
    if asked.sees[bot] != SEES_A_VIEW:
        spot, key, with_equity = state["spot"], question["key"], asked.sees[bot] == SEES_EQUITY
        slip["equity"] = write_observation(
            spot, thinking, game.bots[bot]["reader"], question["holding"], key, with_equity, asked.observations[table]
        )
        slip["random"] = random_fraction(key, 0)
        write_mask(spot, slip["menu"], asked.masks[table])


@inlined
def take_answer(state: State, slip: Record) -> None:
    """As the bot's own choice, which mends may change. The menu has a legal choice even for a masked item."""
    if slip["item"] != NO_ITEM:
        answer = state["answer"]
        answer["choice"], answer["equity"], answer["reason"] = slip["menu"][slip["item"]], slip["equity"], NO_REASON
        answer["given"], slip["item"] = True, NO_ITEM


@inlined
def close(asked: Slips, table: int) -> None:
    """There is nothing to see and nothing to choose. The call stays unmasked, so that sampling an action works."""
    asked.slips[table]["status"], asked.slips[table]["random"] = OVER, 0.0
    for index in range(asked.observations.shape[1]):
        asked.observations[table, index] = 0
    for item in range(MENU_SIZE):
        asked.masks[table, item] = item == CALL_ITEM
