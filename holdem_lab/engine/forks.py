"""Forks: at a decision, a copy of the table plays each choice out on the same cards and random streams.

The copy has scratch space of its own and writes no rows, so real play is as it would have been.
"""

import math

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.reasons import NO_REASON
from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_SIZE
from holdem_lab.engine.addresses import DECK_STREAM, FORK_STREAM, tournament_key
from holdem_lab.engine.luck_weights import LUCK_WEIGHTS
from holdem_lab.engine.machine import (
    FINISHED,
    NEEDS_ANSWER,
    NEEDS_ROOM,
    NEW_TOURNAMENT,
    OUT_OF_STEPS,
    PAUSED,
    Game,
    key_of_decision,
    needs_room,
    play_on,
    record_standings,
)
from holdem_lab.engine.rows import LUCK_TERMS, Rows
from holdem_lab.engine.state import State, dealt_cards
from holdem_lab.engine.step import cards_are_due, give_answer
from holdem_lab.engine.tournament import start_tournament
from holdem_lab.engine.transcript import Transcript
from holdem_lab.engine.worth import WORTH_SCRATCH, all_in_worth
from holdem_lab.game.betting import FOLD, at_stake, players_who_can_bet
from holdem_lab.game.menu import CALL_ITEM, MENU_SIZE, fill_menu, is_offered
from holdem_lab.game.prizes import paid_places, worth_of_stacks
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MAX_SEATS, Table
from holdem_lab.reading.description import EQUITY, TERMS, describe, equity_after_flop
from holdem_lab.reading.feature_names import FEATURE_COUNT
from holdem_lab.reading.features import observe, scale_of, usual_equity
from holdem_lab.reading.ranges import forget_ranges, forget_ranges_past
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined, kernel
from holdem_lab.support.compiling.streams import random_below, random_fraction, substream

REAL, BRANCH, SITUATION = range(3)  # the tables: a situation is only ever copied
OWN, BRANCHES = MENU_SIZE, MENU_SIZE + 1  # the bot's own choice comes after the others
_STRAY_ITEMS = 4  # from the call up

FORKED = np.dtype(
    [
        *((name, np.int32) for name in ("tournament", "hand", "step", "seat")),
        ("terms", np.float32, len(TERMS)),
        ("features", np.float32, FEATURE_COUNT),  # this and the next three only for a learner
        ("scale", np.float32),
        ("offered", np.int8, MENU_SIZE),
        ("risked", np.float32, MENU_SIZE),  # chips
        ("choices", np.int64, BRANCHES),
        ("chips", np.float64, BRANCHES),  # the change in the player's stack by the end of the hand
        ("prize", np.float64, BRANCHES),
    ],
    align=True,
)
FORK = np.dtype(
    [
        # What is asked for.
        ("is_learning", np.bool_),
        ("straying", np.float64),  # how often a learner really makes a random cheap choice, to see where it leads
        ("is_situation", np.bool_),  # then only its one decision is forked, and each branch plays the tournament out
        ("first_deal", np.int64),
        ("choices", np.int64, MENU_SIZE),
        ("choice_count", np.int64),  # of a situation; 0 only asks the bot for its own
        ("are_forgetful", np.bool_),  # no bot remembers earlier hands, so equal stacks have equal futures
        # Where it has got to.
        ("written", np.int64),
        ("is_open", np.bool_),
        ("branch", np.int64),
        ("branches_begun", np.int64),
        ("has_chips", np.bool_),  # this branch's are known
        ("is_past_the_hand", np.bool_),
        ("stacks", np.int64, (BRANCHES, MAX_SEATS)),  # after the hand
        ("luck", np.float64, BRANCHES),  # up to the end of the hand
        ("worth", WORTH_SCRATCH),
    ],
    align=True,
)


@kernel
def explore(states: One, scratch: One, game: tuple, logs: tuple, forks: tuple, steps: int) -> int:
    """Like `advance`, and it stops for the same reasons. `skills` is by level, and `deals` has holdings by seat."""
    (fork_array, forked, skills, deals), rows, transcript = forks, Rows(*logs[:4]), Transcript(*logs[4:])
    real, fork = states[REAL], fork_array[0]
    for _ in range(steps):
        table = BRANCH if fork["is_open"] else REAL
        if needs_room(states[table], rows, transcript) or fork["written"] == len(forked):
            return NEEDS_ROOM
        if table == REAL and not real["in_tournament"]:
            if real["tournament"] == real["settings"]["stop"]:
                return FINISHED
            if fork["is_situation"]:
                _deal_situation(states, deals[real["tournament"] - fork["first_deal"]])
            else:
                _start_studied_tournament(real, Game(*game))
            if real["settings"]["is_watched"]:
                return NEW_TOURNAMENT
        status, row = play_on(states[table], scratch[table], Game(*game), rows, transcript), forked[fork["written"]]
        if status == NEEDS_ANSWER:
            return NEEDS_ANSWER
        if status == PAUSED:
            _open_fork(real, scratch, fork, row, Game(*game))
            _next_branch(states, scratch[BRANCH], fork, row)
        elif table == BRANCH:
            if _has_ended(states, fork, row, skills[min(real["level"], len(skills)) - 1]):
                _next_branch(states, scratch[BRANCH], fork, row)
        elif not real["in_tournament"]:
            record_standings(real, rows, real["studied"])
    return OUT_OF_STEPS


@inlined
def _start_studied_tournament(state: State, game: Game) -> None:
    start_tournament(state, game.bots)
    state["studied"] = 0
    for seat in range(state["spot"]["table"]["seats"]):
        state["studied"] |= (state["bot"][seat] == len(game.bots) - 1) << seat
    state["ignored"] = ~state["studied"]


@compiled
def _deal_situation(states: One, holdings: NDArray[np.int64]) -> None:
    state, number = states[REAL], states[REAL]["tournament"]
    states[REAL] = states[SITUATION]
    state["tournament"], table = number, state["spot"]["table"]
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
def _open_fork(state: State, scratch: One, fork: Record, row: Record, game: Game) -> None:
    spot, answer, seat = state["spot"], state["answer"], state["spot"]["table"]["to_act"]
    row["tournament"], row["hand"], row["step"], row["seat"] = state["tournament"], state["hand"], state["step"], seat
    row["choices"][OWN], fork["branch"] = answer["choice"], -1
    if fork["is_situation"]:
        for branch in range(OWN):
            row["choices"][branch] = fork["choices"][branch] if branch < fork["choice_count"] else answer["choice"]
        return
    fill_menu(spot["table"], row["choices"][:OWN])
    mind, bot, holding = scratch[BRANCH]["thinking"]["mind"], game.bots[state["bot"][seat]], state["holding"][seat]
    forget_ranges(mind)
    describe(spot, mind, holding, answer["choice"], row["terms"])
    known, key = answer["equity"] if bot["knows_equity"] else math.nan, key_of_decision(state)
    row["terms"][EQUITY] = equity_after_flop(spot, mind, bot["reader"], holding, key, known)
    if fork["is_learning"]:
        equity = usual_equity(spot, mind, bot["reader"], holding, key) if math.isnan(known) else known
        observe(spot, scratch[BRANCH]["thinking"], holding, equity, row["features"])
        _note_the_stakes(spot["table"], row)
        key = substream(key, FORK_STREAM)
        stray = row["choices"][CALL_ITEM + random_below(key, 1, _STRAY_ITEMS)]
        if (
            random_fraction(key, 0) < fork["straying"]
            and stray < at_stake(spot["table"], seat) > spot["table"]["top_bet"]
        ):
            row["choices"][OWN] = stray
            give_answer(state, stray, math.nan, NO_REASON)


@inlined
def _note_the_stakes(table: Table, row: Record) -> None:
    most, bet, row["scale"] = at_stake(table, row["seat"]), table["players"][row["seat"]]["bet"], scale_of(table)
    for item in range(MENU_SIZE):
        choice, row["offered"][item] = row["choices"][item], is_offered(row["choices"], item)
        row["risked"][item] = 0 if choice == FOLD else min(max(choice, table["top_bet"]), most) - bet


@compiled
def _next_branch(states: One, scratch: Record, fork: Record, row: Record) -> None:
    """Starts the next choice that has not been played already, or else closes the fork."""
    real, is_only_asked = states[REAL], fork["is_situation"] and fork["choice_count"] == 0
    for branch in range(BRANCHES if is_only_asked else fork["branch"] + 1, BRANCHES):
        twin = 0
        while row["choices"][twin] != row["choices"][branch]:
            twin += 1
        if twin == branch:
            states[BRANCH] = real
            states[BRANCH]["studied"], states[BRANCH]["settings"]["luck"] = 0, fork["is_situation"]
            give_answer(states[BRANCH], row["choices"][branch], math.nan, NO_REASON)
            if fork["is_situation"]:
                forget_ranges(scratch["thinking"]["mind"])
            else:
                forget_ranges_past(real["spot"], scratch["thinking"]["mind"])
            fork["is_open"], fork["branch"], fork["has_chips"], fork["is_past_the_hand"] = True, branch, False, False
            fork["branches_begun"] += 1
            return
        row["chips"][branch], row["prize"][branch] = row["chips"][twin], row["prize"][twin]
        fork["stacks"][branch, 0] = -1
    fork["is_open"] = False
    fork["written"] += 1
    if fork["is_situation"]:
        real["in_tournament"] = False
        real["tournament"] += 1


@compiled
def _has_ended(states: One, fork: Record, row: Record, skill: float) -> bool:
    """Notes as much of this branch's result as is known, and says whether that is all."""
    state, seat, branch = states[BRANCH], row["seat"], fork["branch"]
    table = state["spot"]["table"]
    player = table["players"][seat]
    if not fork["has_chips"]:
        stack, worth = float(player["stack"]), 0.0
        if not state["in_hand"] or (not player["live"] and paid_places(table) == 1):
            worth = worth_of_stacks(table, seat, skill, state["settings"]["chips"], fork["worth"]["icm"])
        elif cards_are_due(table) and players_who_can_bet(table) < 2:
            stack, worth = all_in_worth(state, seat, skill, fork["worth"], substream(state["hand_key"], FORK_STREAM))
        else:
            return False
        row["chips"][branch] = stack - states[REAL]["spot"]["table"]["players"][seat]["stack"]
        row["prize"][branch], fork["has_chips"] = worth, True
    return not fork["is_situation"] or (not state["in_hand"] and _has_a_prize(state, fork, row))


@inlined
def _has_a_prize(state: State, fork: Record, row: Record) -> bool:
    """Between the hands of a branch that plays the tournament out."""
    table, standing, branch = state["spot"]["table"], state["standings"][row["seat"]], fork["branch"]
    luck = 0.0
    for term in range(LUCK_TERMS):
        luck += LUCK_WEIGHTS[term] * standing["prize_luck"][term]
    if not fork["is_past_the_hand"]:
        fork["is_past_the_hand"], fork["luck"][branch] = True, luck
        for seat in range(table["seats"]):
            fork["stacks"][branch, seat] = table["players"][seat]["stack"]
        for earlier in range(branch if fork["are_forgetful"] else 0):
            is_alike = True
            for seat in range(table["seats"]):
                is_alike &= fork["stacks"][earlier, seat] == fork["stacks"][branch, seat]
            if is_alike:
                row["prize"][branch] = row["prize"][earlier] + fork["luck"][earlier] - luck
                return True
    row["prize"][branch] = standing["prize"] - luck
    return not state["in_tournament"]
