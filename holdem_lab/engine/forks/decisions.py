"""Forks each decision of one bot over the menu, and describes it for the leak finder or for a learner."""

import math

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.mended.amend import ITEM, fits_terms
from holdem_lab.bots.reasons import NO_REASON
from holdem_lab.engine.addresses import FORK_STREAM
from holdem_lab.engine.forks.branches import BRANCHES, OWN
from holdem_lab.engine.machine import key_of_decision
from holdem_lab.engine.state import State
from holdem_lab.engine.step import give_answer
from holdem_lab.game.betting import FOLD, at_stake
from holdem_lab.game.menu import CALL_ITEM, MENU_SIZE, fill_menu, is_offered
from holdem_lab.game.table import Table
from holdem_lab.reading.description import EQUITY, describe, equity_after_flop
from holdem_lab.reading.features import observe, scale_of, usual_equity
from holdem_lab.support.compiling.kernel import Record, inlined
from holdem_lab.support.compiling.streams import random_below, random_fraction, substream

# `straying` is how often a learner really makes a random cheap choice, to see where it leads.
LEARNER = np.dtype([("straying", np.float64)])
_STRAY_ITEMS = 4  # from the call up


@inlined
def study_bot(state: State, bot: int) -> None:
    """The engine will pause at each decision of this place in the lineup, and wants nobody else's result."""
    state["studied"] = 0
    for seat in range(state["spot"]["table"]["seats"]):
        state["studied"] |= (state["bot"][seat] == bot) << seat
    state["ignored"] = ~state["studied"]


@inlined
def offer_the_menu(state: State, thinking: Record, bot: Record, row: Record) -> None:
    spot, mind, holding = state["spot"], thinking["mind"], state["holding"][row["seat"]]
    fill_menu(spot["table"], row["choices"][:OWN])
    describe(spot, mind, holding, state["answer"]["choice"], row["terms"])
    known = _known_equity(state, bot)
    row["terms"][EQUITY] = equity_after_flop(spot, mind, bot["reader"], holding, key_of_decision(state), known)


@inlined
def narrow_the_menu(fork: Record, mends: NDArray[np.float32]) -> None:
    """To the items that `mends` would choose here. The rest become the bot's own choice, and so gain nothing."""
    row, wanted = fork["row"], 0
    for number in range(len(mends)):
        wanted |= fits_terms(mends[number], row["terms"]) << int(mends[number, ITEM])
    differs = False
    for item in range(MENU_SIZE):
        row["choices"][item] = row["choices"][item if wanted >> item & 1 else OWN]
        differs |= row["choices"][item] != row["choices"][OWN]
    if not differs:
        fork["branch"] = OWN
        for branch in range(BRANCHES):
            row["chips"][branch] = row["score"][branch] = 0.0


@inlined
def teach(state: State, thinking: Record, bot: Record, row: Record, learner: Record) -> None:
    """Adds what a learner needs to the row, and may have it stray."""
    spot, holding, key = state["spot"], state["holding"][row["seat"]], key_of_decision(state)
    equity = _known_equity(state, bot)
    if math.isnan(equity):
        equity = usual_equity(spot, thinking["mind"], bot["reader"], holding, key)
    observe(spot, thinking, holding, equity, row["features"][:])
    _note_the_stakes(spot["table"], row)
    key, most = substream(key, FORK_STREAM), at_stake(spot["table"], row["seat"])
    stray = row["choices"][CALL_ITEM + random_below(key, 1, _STRAY_ITEMS)]
    leaves_chips = max(stray, spot["table"]["top_bet"]) < most
    if leaves_chips and random_fraction(key, 0) < learner["straying"]:
        row["choices"][OWN] = stray
        give_answer(state, stray, math.nan, NO_REASON)


@inlined
def _known_equity(state: State, bot: Record) -> float:
    return state["answer"]["equity"] if bot["knows_equity"] else math.nan


@inlined
def _note_the_stakes(table: Table, row: Record) -> None:
    most, bet, row["scale"] = at_stake(table, row["seat"]), table["players"][row["seat"]]["bet"], scale_of(table)
    for item in range(MENU_SIZE):
        choice, row["offered"][item] = row["choices"][item], is_offered(row["choices"], item)
        row["risked"][item] = 0 if choice == FOLD else min(max(choice, table["top_bet"]), most) - bet
