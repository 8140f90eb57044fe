"""Forks one decision on many deals, and plays each branch to the end of the hand or of the tournament."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_SIZE
from holdem_lab.engine.addresses import DECK_STREAM, tournament_key
from holdem_lab.engine.forks.branches import BRANCHES, OWN
from holdem_lab.engine.score import final_score, luck_so_far
from holdem_lab.engine.state import STATE, State, dealt_cards
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.game.table import BOARD_CARDS_BY_STREET
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined
from holdem_lab.support.compiling.streams import random_below, substream

SITUATION = np.dtype(
    [
        ("state", STATE),
        ("first_deal", np.int64),
        ("choices", np.int64, MENU_SIZE),
        ("choice_count", np.int64),  # 0 only asks the bot for its own
        ("plays_on", np.bool_),  # after this hand
        ("are_forgetful", np.bool_),  # no bot remembers earlier hands, so equal stacks have equal futures
        ("played_out", np.int64),  # the branches so far that reached their tournament's end
        ("capped", np.int64),  # those of them that `max_hands` stopped
    ],
    align=True,
)
_UNPLAYED = -1  # in place of a branch's first stack


@compiled
def deal_situation(real: One, situation: Record, deals: NDArray[np.int64]) -> None:
    """In place of the next tournament. `deals` has a row of holdings for each."""
    state = real[0]
    number, stop = state["tournament"], state["settings"]["stop"]
    real[0] = situation["state"]
    state["tournament"], state["settings"]["stop"] = number, stop
    table, holdings = state["spot"]["table"], deals[number - situation["first_deal"]]
    state["hand_key"] = substream(tournament_key(state["settings"]["seed"], number), state["hand"])
    for seat in range(table["seats"]):
        state["holding"][seat] = holdings[seat]
    dead, key = dealt_cards(state), substream(state["hand_key"], DECK_STREAM)
    index, draws = BOARD_CARDS_BY_STREET[table["street"]], 0
    while index < BOARD_SIZE:
        state["coming_board"][index] = card = random_below(key, draws, DECK_SIZE)
        index += dead & CARD_MASKS[card] == 0
        dead |= CARD_MASKS[card]
        draws += 1


@inlined
def offer_choices(situation: Record, fork: Record) -> None:
    choices = fork["row"]["choices"]
    for branch in range(BRANCHES):
        choices[branch] = situation["choices"][branch] if branch < situation["choice_count"] else choices[OWN]
        fork["stacks"][branch, 0] = _UNPLAYED
    if situation["choice_count"] == 0:
        fork["branch"] = OWN


@inlined
def note_score(state: State, fork: Record, situation: Record) -> bool:
    """Between the hands of a branch: notes its score less its luck, and says whether that is final."""
    table, row, branch = state["spot"]["table"], fork["row"], fork["branch"]
    luck = luck_so_far(state, row["seat"])
    if fork["stacks"][branch, 0] == _UNPLAYED:
        fork["luck"][branch] = luck
        for seat in range(table["seats"]):
            fork["stacks"][branch, seat] = table["players"][seat]["stack"]
        for earlier in range(branch if situation["are_forgetful"] else 0):
            is_alike = True
            for seat in range(table["seats"]):
                is_alike &= fork["stacks"][earlier, seat] == fork["stacks"][branch, seat]
            if is_alike:
                row["score"][branch] = row["score"][earlier] + fork["luck"][earlier] - luck
                return True
    row["score"][branch] = final_score(state, row["seat"]) - luck
    if not state["in_tournament"]:
        situation["played_out"] += 1
        situation["capped"] += state["standings"][row["seat"]]["capped"]
    return not state["in_tournament"]
