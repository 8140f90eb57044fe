"""The kinds of spot that a solved bot tells apart, from what is public.

A spot is described in levels, each of which adds a few facts to those before it. A table knows a common spot down to
the last level, and a rare one only by the first few. Every saved table depends on these facts, so they never change
within a format version.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.pressure import premium
from holdem_lab.cards.deck import ALL_RANKS, RANKS, SUIT_BITS
from holdem_lab.game.betting import deepest_opponent, to_call
from holdem_lab.game.menu import ALL_IN_ITEM, FOLD_ITEM, MENU_SIZE, MIN_RAISE_ITEM, is_offered
from holdem_lab.game.prices import price_of_calling
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, FLOP, NOBODY, PREFLOP, RIVER, SMALL_BLIND, Table
from holdem_lab.reading.draws import ranks_in
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, compiled, inlined

LEVELS = 7
STREET_SHIFT = MENU_SIZE  # the first level's facts start with the items on offer, and then the street
Facts = NDArray[np.int64]  # a number below 2**32 for each level

_LAST_SIZED_RAISE = 3  # after so many on a street, it raises only all-in
SIZED_RAISES = (1 << ALL_IN_ITEM) - (1 << MIN_RAISE_ITEM)
SMALL_BET_ITEM = MIN_RAISE_ITEM + 1  # against a bet it is too near the smallest raise to be a choice of its own
# Each band has one of the menu's bets in its middle.
_PRICES = (0.0, 0.045, 0.1, 0.165, 0.245, 0.31, 0.357, 0.41, 0.455)
# How hot a street's betting is. It goes by chips and not by raises, or tiny bets would pass for strength.
_HEAT_IN_POTS, _HEAT_IN_BIG_BLINDS = (0.2, 0.55, 1.25, 2.8), (1.5, 2.9, 5.5, 13.0)
_PREMIUMS = (0.015, 0.045, 0.075, 0.11, 0.15, 0.2, 0.3)
_ROUGH_PREMIUM = (0, 1, 1, 1, 2, 2, 2, 3)
_ROUGH_POSITION = (0, 0, 0, 1, 1, 2, 3)  # early, late, the small blind and the big
_ROUGH_BETTING = (0, 0, 1, 2, 1, 2, 3, 4, 3, 4)  # before the flop: limped, raised or re-raised, and by whom
_ROUGH_RANK = (0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3)  # up to an eight, up to a jack, a queen or king, an ace
_LOW, _HIGH = 1.0, 255.0  # of what `_quarter_octaves` tells apart


def _most_in_a_straight() -> NDArray[np.uint8]:
    ranks = np.arange(ALL_RANKS + 1)
    with_low_ace = ranks << 1 | ranks >> len(RANKS) - 1
    return np.max([np.bitwise_count(with_low_ace >> low & 0b11111) for low in range(10)], axis=0)


_CONNECTED = _most_in_a_straight()  # by mask of ranks


@inlined
def items_on_offer(table: Table, menu: NDArray[np.int64]) -> int:
    """As a mask: those that a solved bot chooses from."""
    offered = 0
    for item in range(MENU_SIZE):
        offered |= is_offered(menu, item) << item
    offered &= ~((offered >> FOLD_ITEM & 1) << SMALL_BET_ITEM)
    return offered & ~SIZED_RAISES if table["raises"] >= _LAST_SIZED_RAISE else offered


@compiled
def describe_spot(table: Table, line: Record, pressure: Record, offered: int, facts: Facts) -> None:
    """Of the player to act."""
    price = price_of_calling(table, table["to_act"]) if to_call(table, table["to_act"]) else 0.0
    if table["street"] == PREFLOP:
        _before_the_flop(table, line, pressure, price, facts)
    else:
        _after_the_flop(table, line, pressure, price, facts)
    facts[0] = (facts[0] << 2 | table["street"]) << STREET_SHIFT | offered


@inlined
def _before_the_flop(table: Table, line: Record, pressure: Record, price: float, facts: Facts) -> None:
    seat, big_blind, raises = table["to_act"], table["big_blind"], table["raises"]
    player, rival = table["players"][seat], line["last_raiser"][PREFLOP] if raises else NOBODY
    own, waiting, callers, antes, most, at_risk, first_in = player["stack_before"], 0, 0, 0, 0, 0, 15
    for other_seat in range(table["seats"]):
        other = table["players"][other_seat]
        antes += other["ante"]
        if other["live"] and other_seat != seat:
            stake, has_matched = (
                min(other["stack_before"], own),
                other["bet"] >= table["top_bet"] or other["stack"] == 0,
            )
            most, at_risk = max(most, stake), at_risk + stake
            waiting += other["stack"] > 0 and (other["decisions"] == 0 or not has_matched)
            if other_seat != rival and other["entered"]:
                callers, first_in = callers + has_matched, min(first_in, other["position"])

    raiser = table["players"][rival if raises else table["big_blind_seat"]]
    against = min(raiser["stack_before"], own)
    depth = _quarter_octaves((against if raises else most) / big_blind)
    role = 3 if player["decisions"] else _blind(table, seat)
    mine, theirs = _premiums(pressure, table, rival)
    ante = (antes > 0) + (antes > 0.55 * big_blind) + (antes > 1.1 * big_blind)
    is_short = depth < 20  # under 32 big blinds
    own_heat, is_heads_up = _band(player["bet"] / big_blind, _HEAT_IN_BIG_BLINDS), table["dealt_in"] == 2

    facts[0] = _joined(min(raises, 4), _band(price, _PRICES), _band(depth, (9, 15, 19)), waiting > 0, is_heads_up)
    facts[1] = _joined(role, own_heat, min(waiting, 3), callers > 0, _ROUGH_PREMIUM[mine])
    facts[2] = _joined(depth >> 1, waiting, min(ante, 2))
    if raises:
        is_later = _turn(table, seat) > _turn(table, rival)
        bet = _quarter_octaves(min(raiser["bet"], deepest_opponent(table, rival)) / big_blind)
        facts[3] = _joined(raiser["position"], raiser["stack"] == 0, min(callers, 2), is_later, _ROUGH_PREMIUM[theirs])
        facts[4] = _joined(mine, int(40 * price), min(_quarter_octaves(most / against) >> 2, 2))
        facts[5] = _joined(theirs, bet >> 1, player["position"])
        facts[6] = _joined(depth & is_short, first_in, ante)
    else:
        usual = at_risk / (most * (table["live"] - 1))  # how deep the others are, beside the deepest
        facts[3] = _joined(mine, _ROUGH_PREMIUM[theirs], min(callers, 3), first_in)
        facts[4] = _joined(depth & is_short, _band(usual, (0.6, 0.85)))
        facts[5] = _joined(theirs, ante)
        facts[6] = _joined(_band(against / most, (0.3, 0.55, 0.85)), int(40 * price))


@inlined
def _after_the_flop(table: Table, line: Record, pressure: Record, price: float, facts: Facts) -> None:
    seat, street, raises = table["to_act"], table["street"], table["raises"]
    player, rival, later, waiting = table["players"][seat], NOBODY, 0, 0
    for other_seat in range(table["seats"]):
        other = table["players"][other_seat]
        if other["live"] and other_seat != seat:
            if rival == NOBODY or other["position"] < table["players"][rival]["position"]:
                rival = other_seat
            later += other["stack"] > 0 and _turn(table, other_seat) > _turn(table, seat)
            waiting += other["stack"] > 0 and (other["decisions"] == 0 or other["bet"] < table["top_bet"])
    for earlier in range(street + (raises > 0)):
        raiser = line["last_raiser"][earlier]
        rival = raiser if raiser != NOBODY and raiser != seat and table["players"][raiser]["live"] else rival

    most = min(player["bet"] + player["stack"], deepest_opponent(table, seat))
    behind = _quarter_octaves(4 * max(most - table["top_bet"], 0) / (table["pot"] + to_call(table, seat)))
    mine, theirs = _premiums(pressure, table, rival)
    pot, big_blind = line["pot"][street] if raises else table["pot"], table["big_blind"]
    own_heat = _band(player["bet"] / pot, _HEAT_IN_POTS)
    own_place, their_place = player["position"], table["players"][rival]["position"]
    is_blind_battle = min(own_place, their_place) == SMALL_BLIND and table["live"] == 2
    first, last = _betting(line, PREFLOP, seat, big_blind), _betting(line, street - 1, seat, big_blind)
    places = _ROUGH_POSITION[own_place], _ROUGH_POSITION[their_place]
    rough, fine = _texture(table)

    players = (later == 0) + 2 * (table["live"] > 2) + 4 * is_blind_battle
    facts[0] = _joined(_band(price, _PRICES), own_heat, _band(behind, (7, 15)), players)
    size = _band(pot / big_blind, (4.5, 12.0, 30.0)) if street > FLOP else 0
    facts[1] = _joined(last, size, _ROUGH_PREMIUM[mine] > 1, table["dealt_in"] == 2)
    crowd = _joined(min(table["live"], 4), min(waiting, 2), rival == line["last_raiser"][street - 1], min(raises, 3))
    pressed = _joined(behind >> 1, _ROUGH_PREMIUM[mine], _ROUGH_PREMIUM[theirs], player["checked"])
    if street == FLOP:
        facts[2] = _joined(behind >> 2, places[0], places[1])
        facts[3], facts[4], facts[5], facts[6] = crowd, rough, fine, pressed
    else:
        on_the_flop = _betting(line, FLOP, seat, big_blind)
        facts[2] = _joined(behind >> 2, on_the_flop, _ROUGH_BETTING[first])
        facts[3] = rough
        facts[4] = _joined(places[0], places[1], min(table["live"], 4), min(waiting, 2), min(raises, 3))
        facts[5], facts[6] = fine, pressed


@inlined
def _betting(line: Record, street: int, seat: int, big_blind: int) -> int:
    """Twice an earlier street's heat, and one more if it came from the player's own bet."""
    raised_to = line["raised_to"][street]
    heat = _band(raised_to / line["pot"][street], _HEAT_IN_POTS)
    if street == PREFLOP:
        heat = _band(raised_to / big_blind, _HEAT_IN_BIG_BLINDS)
    return 2 * heat + (heat > 0 and line["last_raiser"][street] == seat)


@inlined
def _texture(table: Table) -> tuple[int, int]:
    """What the board makes possible; and how high it is, what draws it holds, and what its last card changed."""
    board, count, suited = table["board"], BOARD_CARDS_BY_STREET[table["street"]], 0
    for suit in range(4):
        suited = max(suited, count_bits(board >> SUIT_BITS * suit & ALL_RANKS))
    ranks, newest, top = ranks_in(board), table["board_cards"][count - 1] // 4, 0
    for index in range(count - (count > 3)):
        top = max(top, table["board_cards"][index] // 4)
    rough = _joined(min(count - count_bits(ranks), 2), min(max(suited, 2), 4), _CONNECTED[ranks] >= min(count, 4))
    has_draws = suited == 2 and table["street"] < RIVER
    return rough, _joined(_ROUGH_RANK[max(top, newest)], has_draws, newest > top)


@inlined
def _premiums(pressure: Record, table: Table, rival: int) -> tuple[int, int]:
    """The bands of the player's risk premium against the rival, and the rival's; with none, the means over all."""
    if pressure["places"] == 0:
        return 0, 0
    seat, mine, theirs, count = table["to_act"], 0.0, 0.0, 0
    for other in range(table["seats"]):
        if other == rival or (rival == NOBODY and other != seat and table["players"][other]["live"]):
            mine += premium(pressure, table, seat, other)
            theirs += premium(pressure, table, other, seat)
            count += 1
    return _band(mine / count, _PREMIUMS), _band(theirs / count, _PREMIUMS)


@inlined
def _blind(table: Table, seat: int) -> int:
    return (seat == table["small_blind_seat"]) + 2 * (seat == table["big_blind_seat"])


@inlined
def _turn(table: Table, seat: int) -> int:
    """It rises with the order of acting after the flop."""
    return seat + table["seats"] * (seat <= table["button"])


@inlined
def _band(value: float, edges: tuple[float, ...]) -> int:
    band = 0
    for index in range(len(edges)):
        band += value > edges[index]
    return band


@inlined
def _quarter_octaves(value: float) -> int:
    """From 0 to 31, in four even steps for each doubling: 8, 10, 12 and 14 start bands 12 to 15."""
    return (np.int64(np.float32(min(max(value, _LOW), _HIGH)).view(np.uint32)) >> 21) - (127 << 2)  # type: ignore[return-value]


@inlined
def _joined(first: int, second: int, third: int = 0, fourth: int = 0, fifth: int = 0, sixth: int = 0) -> int:
    """Facts below 32, as one number. The first level has room for four, and a fifth below 4."""
    return ((((np.int64(sixth) << 5 | fifth) << 5 | fourth) << 5 | third) << 5 | second) << 5 | first  # type: ignore[return-value]
