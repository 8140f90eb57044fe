"""Walks through a logged hand, and notes the moments that chance chose between: at each deal, and each mixed choice."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.heuristic.postflop import play_the_board
from holdem_lab.bots.heuristic.preflop import answer_a_raise, better_hands, open_the_pot
from holdem_lab.bots.policy import PLAYS_A_BOOK, PLAYS_A_PROFILE
from holdem_lab.bots.solved.decide import CERTAIN, CHANCE_BITS, look_up
from holdem_lab.bots.solved.hand_classes import class_after_flop
from holdem_lab.bots.solved.index import NO_SPOT, Words
from holdem_lab.cards.holdings import HOLDING_MASKS, STARTING_HAND_OF
from holdem_lab.engine.addresses import decision_key
from holdem_lab.engine.match_luck.moments import MOMENT, end_the_street, note_moment
from holdem_lab.game.betting import BET, CALL, FOLD, FOLDED, apply_choice
from holdem_lab.game.hand import show_board_card, start_hand
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, NOBODY, PREFLOP, RIVER, TABLE, Table
from holdem_lab.reading.board_strength import score_board
from holdem_lab.reading.ranges import Mind
from holdem_lab.reading.spot import SPOT, Spot, note_line
from holdem_lab.support.compiling.kernel import Record, compiled, inlined
from holdem_lab.support.compiling.streams import random_fraction

_MOST_MIXES = 48  # any more in one hand keep their luck
_CHANCES_TRIED = 8

# One decision by a bot whose chances are known. One at which they are `lost` has only the moment before it.
MIX = np.dtype(
    [
        ("street", np.int64),
        ("seat", np.int64),
        ("pot", np.int64),
        ("first_row", np.int64),  # among the words, for a solved bot; else NOBODY
        ("lost", np.int64),  # the mask of the seats whose chances are unknown from here on
        ("count", np.int64),
        ("taken", np.int64),  # which of the choices
        ("choices", np.int64, MENU_SIZE),
        ("chances", np.float64, MENU_SIZE),  # only for a profile: a solved bot's are looked up by holding
        ("choice_of_item", np.int64, MENU_SIZE),
        ("moments", MOMENT, MENU_SIZE),  # after each choice
    ],
    align=True,
)
TRAIL = np.dtype(
    [
        ("spot", SPOT),
        ("copy", TABLE, 1),
        ("openings", MOMENT, RIVER + 1),  # of each street that was reached
        ("boards", np.int64, RIVER + 1),
        ("end", MOMENT),
        ("mixes", MIX, _MOST_MIXES),
        ("mix_count", np.int64),
        ("solved", np.int64),  # the mask of the seats of solved bots
    ],
    align=True,
)


@compiled
def set_up(table: Table, levels: NDArray[np.void], hand: Record, players: NDArray[np.void]) -> None:
    table["seats"] = len(players)
    for seat in range(len(players)):
        table["players"][seat]["stack"] = players[seat]["stack_before"]
    stakes = levels[min(hand["level"], len(levels)) - 1]
    start_hand(table, stakes, np.int64(hand["button"]), None)  # type: ignore[arg-type]


@compiled
def show_the_street(table: Table, hand: Record) -> None:
    for index in range(BOARD_CARDS_BY_STREET[table["street"] - 1], BOARD_CARDS_BY_STREET[table["street"]]):
        show_board_card(table, index, hand["board"][index])


@inlined
def choice_in(action: Record) -> int:
    return FOLD if action["action"] == FOLDED else CALL if action["action"] < BET else np.int64(action["amount"])  # type: ignore[return-value]


@compiled
def follow_hand(
    trail: Record,
    thinking: Record,
    bots: NDArray[np.void],
    words: Words,
    hand: Record,
    players: NDArray[np.void],
    actions: NDArray[np.void],
    key: int,
) -> int:
    """From a table that is `set_up`. `bots` are by name. `actions` start with the hand's, and it gives their number."""
    spot, table, step = trail["spot"], trail["spot"]["table"], 0
    trail["mix_count"], trail["solved"] = 0, solved_seats(bots, players)
    while True:
        note_moment(trail["openings"][table["street"]], table, trail["solved"])
        trail["boards"][table["street"]] = table["board"]
        if table["street"] > PREFLOP and trail["solved"] & trail["openings"][table["street"]]["live"]:
            score_board(thinking["mind"]["scores"][table["street"]], table["board"])
        while table["to_act"] != NOBODY:
            player, action = players[table["to_act"]], actions[step]
            if trail["mix_count"] < _MOST_MIXES:
                _note_mix(trail, thinking, bots[player["bot"]], words, player["cards"], action, key)
            note_line(spot["line"], table, choice_in(action))
            apply_choice(table, choice_in(action))
            step += 1
        if not end_the_street(table):
            note_moment(trail["end"], table, trail["solved"])
            return step
        show_the_street(table, hand)


@compiled
def _note_mix(
    trail: Record, thinking: Record, bot: Record, words: Words, holding: int, action: Record, hand_key: int
) -> None:
    table, mix = trail["spot"]["table"], trail["mixes"][trail["mix_count"]]
    seat = table["to_act"]
    mix["street"], mix["seat"], mix["pot"], mix["first_row"] = table["street"], seat, table["pot"], NOBODY
    mix["lost"] = mix["count"] = mix["taken"] = 0
    if trail["mix_count"] == _MOST_MIXES - 1:
        mix["lost"] = trail["solved"]
    elif _decides_as(bot, PLAYS_A_BOOK):
        _list_the_books_choices(mix, trail["spot"], thinking, bot["book"], words, choice_in(action))
    elif _decides_as(bot, PLAYS_A_PROFILE):
        key = decision_key(hand_key, action["seat"], table["street"], table["players"][seat]["decisions"])
        _list_the_profiles_choices(mix, table, thinking["mind"], bot["profile"], holding, action, key)
    if mix["lost"]:
        trail["mix_count"] += 1
        note_moment(mix["moments"][0], table, trail["solved"])
    elif mix["count"] > 1:
        trail["mix_count"] += 1
        for index in range(mix["count"]):
            trail["copy"][0] = table
            apply_choice(trail["copy"][0], mix["choices"][index])
            if trail["copy"][0]["to_act"] == NOBODY:
                end_the_street(trail["copy"][0])
            note_moment(mix["moments"][index], trail["copy"][0], trail["solved"])


@inlined
def solved_seats(bots: NDArray[np.void], players: NDArray[np.void]) -> int:
    seats = 0
    for seat in range(len(players)):
        seats |= _decides_as(bots[players[seat]["bot"]], PLAYS_A_BOOK) << seat
    return seats


@inlined
def _decides_as(bot: Record, kind: int) -> bool:
    return bot["decides"] == kind and bot["mends"][0] == bot["mends"][1]


@inlined
def _listed(mix: Record, choice: int) -> int:
    """Its place among the choices, to which it is added if it is new."""
    for index in range(mix["count"]):
        if mix["choices"][index] == choice:
            return index
    mix["choices"][mix["count"]], mix["chances"][mix["count"]] = choice, 0.0
    mix["count"] += 1
    return mix["count"] - 1


@compiled
def _list_the_books_choices(mix: Record, spot: Spot, thinking: Record, book: Record, words: Words, taken: int) -> None:
    known, first_row, _ = look_up(spot, thinking["solved"], thinking["menu"], words[book["index"] : book["rows"]])
    if known == NO_SPOT:
        mix["lost"] = 1 << mix["seat"]
        return
    for item in range(MENU_SIZE):
        mix["choice_of_item"][item] = _listed(mix, thinking["menu"][item])
    mix["first_row"], mix["taken"] = book["rows"] + first_row, _listed(mix, taken)


@compiled
def _list_the_profiles_choices(
    mix: Record, table: Table, mind: Mind, profile: Record, holding: int, action: Record, key: int
) -> None:
    """Tries evenly spaced random numbers, from the real one on, so each is as likely to have been the real one.

    That keeps the mean at zero even where the real choice went by finer points, which take rollouts, than these do.
    """
    better, real = better_hands(table, mind["charts"], holding), random_fraction(key, 0)
    held = holding, better, np.float64(action["equity"]), np.float64(action["price"])
    if _profiles_choice(table, profile, held, 0.0) == _profiles_choice(table, profile, held, 1.0):
        return
    for tried in range(_CHANCES_TRIED):
        chance = real + tried / _CHANCES_TRIED
        chance -= chance >= 1
        mix["chances"][_listed(mix, _profiles_choice(table, profile, held, chance))] += 1 / _CHANCES_TRIED


@compiled
def _profiles_choice(table: Table, profile: Record, held: tuple, chance: float) -> int:
    holding, better, equity, price = held
    if table["street"] > PREFLOP:
        return play_the_board(table, profile, HOLDING_MASKS[holding], equity, price, chance, True)[0]
    if table["raises"]:
        return answer_a_raise(table, profile, better, equity, price, chance)[0]
    return open_the_pot(table, profile, better, chance, 1.0)[0]


@inlined
def class_in_book(mind: Mind, street: int, holding: int) -> int:
    """Which of a spot's rows a solved bot reads, had it held that. `mind` is as `follow_hand` left it."""
    if street > PREFLOP:
        return class_after_flop(mind["scores"][street], street, holding)
    return np.int64(STARTING_HAND_OF[holding])  # type: ignore[return-value]


@inlined
def chance_in_row(mix: Record, row: int, choice: int) -> float:
    chance = 0
    for item in range(MENU_SIZE):
        chance += (row >> CHANCE_BITS * item & CERTAIN) * (mix["choice_of_item"][item] == choice)
    return chance / CERTAIN
