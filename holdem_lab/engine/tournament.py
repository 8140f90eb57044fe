"""The steps between hands: the draw, the blinds, the shuffle and the standings."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, DECK_SIZE
from holdem_lab.cards.holdings import HOLDING_OF
from holdem_lab.engine.addresses import BUTTON_STREAM, DECK_STREAM, SEATING_STREAM
from holdem_lab.engine.rows import LUCK_TERMS
from holdem_lab.engine.state import State, is_wanted, key_of_tournament
from holdem_lab.engine.step import begin_hand
from holdem_lab.game.draw import draw_seats
from holdem_lab.game.hand import next_button, seat_players
from holdem_lab.game.places import place_after_hand
from holdem_lab.game.table import players_with_chips
from holdem_lab.support.compiling.kernel import inlined, shared
from holdem_lab.support.compiling.streams import random_below, shuffle_front, substream


@shared
def start_tournament(state: State, bots: NDArray[np.void]) -> None:
    table, settings, bot = state["spot"]["table"], state["settings"], state["bot"]
    key, seats = key_of_tournament(state), table["seats"]
    pinned = int(settings["pin_last"])
    draw_seats(bot, seats - pinned, len(bots) - pinned, substream(key, SEATING_STREAM))
    if pinned:
        bot[seats - 1] = bot[state["tournament"] % seats]
        bot[state["tournament"] % seats] = len(bots) - 1
    for _ in range(state["tournament"] % max(settings["rotations"], 1)):
        for seat in range(seats - 1):
            bot[seat], bot[seat + 1] = bot[seat + 1], bot[seat]
    state["ignored"] = ~(1 << state["tournament"] % seats) if settings["only_last"] else 0
    seat_players(table, settings["stacks"][:seats])
    for seat in range(seats):
        state["name"][seat] = bots[bot[seat]]["name"]
        standing = state["standings"][seat]
        standing["tournament"], standing["seat"], standing["bot"] = state["tournament"], seat, state["name"][seat]
        for term in range(LUCK_TERMS):
            standing["win_luck"][term] = standing["score_luck"][term] = 0.0
        state["net"][seat], state["luck_recorded"][seat] = 0, 0.0
    table["button"] = random_below(substream(key, BUTTON_STREAM), 0, seats)
    state["hand"] = state["seen_hands"] = state["seen_actions"] = 0
    state["in_tournament"] = True


@shared
def deal_next_hand(state: State, levels: NDArray[np.void]) -> None:
    table, settings = state["spot"]["table"], state["settings"]
    for seat in range(table["seats"] if settings["reset_stacks"] else 0):
        table["players"][seat]["stack"] = settings["stacks"][seat]
    state["level"] = 1 if settings["reset_stacks"] else state["hand"] // settings["hands_per_level"] + 1
    stakes = levels[min(state["level"], len(levels)) - 1]
    begin_hand(state, stakes, next_button(table) if state["hand"] else table["button"], None)
    state["hand_key"] = substream(key_of_tournament(state), state["hand"])
    _deal(state, substream(state["hand_key"], DECK_STREAM))


@inlined
def _deal(state: State, key: int) -> None:
    """The board comes off the deck first, then two cards for each seat, whether or not anyone still sits there."""
    deck, seats = state["deck"], state["spot"]["table"]["seats"]
    for card in range(DECK_SIZE):
        deck[card] = card
    shuffle_front(deck, BOARD_SIZE + 2 * seats, DECK_SIZE, key)
    for index in range(BOARD_SIZE):
        state["coming_board"][index] = deck[index]
    for seat in range(seats):
        state["holding"][seat] = HOLDING_OF[deck[BOARD_SIZE + 2 * seat], deck[BOARD_SIZE + 2 * seat + 1]]


@shared
def close_hand(state: State) -> None:
    state["hand"] += 1
    if state["settings"]["reset_stacks"]:
        _add_up_winnings(state)
    else:
        _place_the_players(state)


@inlined
def _add_up_winnings(state: State) -> None:
    """Nobody goes out of a session. Each score is always up to date, as a part of the whole session's."""
    table, settings = state["spot"]["table"], state["settings"]
    for seat in range(table["seats"]):
        player, standing = table["players"][seat], state["standings"][seat]
        state["net"][seat] += player["stack"] - player["stack_before"]
        standing["score"], standing["hands_played"] = state["net"][seat] / settings["chips_per_point"], state["hand"]
    state["in_tournament"] = state["hand"] < settings["max_hands"]


@inlined
def _place_the_players(state: State) -> None:
    """Places whoever went out. The tournament ends if it is won, at its last hand, or with nobody wanted left in."""
    table = state["spot"]["table"]
    survivors = players_with_chips(table)
    is_over = survivors == 1 or state["hand"] == state["settings"]["max_hands"]
    state["in_tournament"] = False
    for seat in range(table["seats"]):
        player, standing = table["players"][seat], state["standings"][seat]
        if player["stack_before"] > 0 and (is_over or player["stack"] == 0):
            place, sharing = place_after_hand(table, seat)
            prize = 0.0
            for shared_place in range(place, place + sharing):
                prize += table["prizes"][shared_place - 1]
            standing["place"], standing["hands_played"] = place, state["hand"]
            standing["score"], standing["win"] = prize / sharing, (place == 1) / sharing
        standing["capped"] = is_over and survivors > 1
        state["in_tournament"] |= not is_over and player["stack"] > 0 and is_wanted(state, seat)
