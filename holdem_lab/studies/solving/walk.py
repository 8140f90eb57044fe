"""Monte Carlo regret minimisation with external sampling: each seat in turn tries its choices, and the others sample.

A walk only reads the chances, and adds whole numbers to its worker's own sums. So no result depends on which worker
walks which deal.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.index import FACT_BITS, NO_SPOT, Words, find_spot
from holdem_lab.bots.solved.spots import LEVELS, describe_spot, items_on_offer
from holdem_lab.engine.addresses import decision_key
from holdem_lab.game.betting import CALL, apply_choice, at_stake, max_raise_to, min_raise_to, players_who_can_bet
from holdem_lab.game.hand import open_next_street, show_board_card
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, MENU_SIZE, fill_menu, is_offered
from holdem_lab.game.pots import return_uncalled_bet
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, NOBODY, PREFLOP, RIVER, Table
from holdem_lab.reading.spot import note_line
from holdem_lab.studies.solving.deal import DEAL, TRIED, Values, class_the_hands, start_deal, value_the_end
from holdem_lab.studies.solving.frames import (
    CERTAIN,
    FRAME,
    charge_for_odd_raises_and_limps,
    draw_a_size,
    kinds_in,
    raising_item,
    sizes_in,
    try_next_item,
    unpack,
    weigh_the_items,
)
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.fetching import fetch_ahead
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined, kernel
from holdem_lab.support.compiling.layout import lined_up
from holdem_lab.support.compiling.streams import random_below, random_fraction, substream

MOST_ASKED = 128  # spots that one call may ask to have added
_MOST_DECISIONS = 24  # of a walker in one hand; after that it calls
VISIT = 256  # what a visit of full weight counts
# A line that few of the walker's holdings would take shares its spots with common ones, so it counts for less.
_ENOUGH_REACH, _LEAST_WEIGHT = 0.1, 0.1
# In some walks the others often choose at random, so that odd lines get answers. Those count for less from their
# start. Otherwise it would pay to limp, for fear of random raises, and to shove aces, to be called as if at random.
_STRAYING, _TRUST_IN_STRAYS = 0.14, 0.12
_RESIZING, _SMALLEST, _LARGEST = 0.25, 0.7, 1.4  # how often the others bet off the menu, and by what factor
# A spot before the flop has more rows, so it needs more visits to be worth telling apart. Short stacks have less noise.
_RARER_BEFORE_FLOP, _RARER_WHEN_SHORT = 6, 2
_SHORT = 25  # big blinds
_OPENING_STREAM, _WALKER_STREAM = -10, 0

WALK = lined_up(
    [
        ("deal", DEAL),
        ("frames", FRAME, _MOST_DECISIONS + 1),
        ("facts", np.int64, LEVELS),
        ("asked", np.int64, MOST_ASKED),  # each is a spot's parent, and below it its facts
        ("asked_count", np.int64),
        ("decisions", np.int64),  # one for each holding that decides
        ("spots", np.int64),  # one for each point in the betting
        ("visits_to_ask", np.float64),  # a spot that is not yet told apart is asked for once in so many
        ("stray_walks", np.float64),  # the share of walks in which the others stray
        ("strays", np.bool_),  # in this one
    ]
)


class Tables(NamedTuple):
    """What a walk reads, and then the sums of its worker."""

    openings: NDArray[np.void]
    draws: NDArray[np.int32]  # the openings, each as often as it is to be dealt
    matchups: NDArray[np.float32]
    spots: Words  # their index
    chances: NDArray[np.int64]  # by row
    allowed: NDArray[np.uint8]  # by row, the mask of its items
    sums: NDArray[np.int64]  # by row and item
    is_touched: NDArray[np.bool_]  # by row
    visits: NDArray[np.int64]  # by spot


@kernel
def walk_deals(walks: One, arrays: tuple, key: int, first: int, stop: int) -> None:
    walk, tables = walks[0], Tables(*arrays)
    for frame in walk["frames"]:
        frame["width"] = TRIED
    for number in range(first, stop):
        deal_key = substream(key, number)
        opening = tables.openings[
            tables.draws[random_below(substream(deal_key, _OPENING_STREAM), 0, len(tables.draws))]
        ]
        start_deal(walk["deal"], opening, deal_key)
        for seat in range(opening["seats"]):
            if walk["deal"]["table"]["players"][seat]["stack"] > 0:
                _walk(walk, tables, seat, substream(deal_key, _WALKER_STREAM + seat))


@inlined
def _walk(walk: Record, tables: Tables, walker: int, key: int) -> None:
    frames, depth = walk["frames"], 0
    frames[0]["table"], walk["strays"] = walk["deal"]["table"], random_fraction(key, 0) < walk["stray_walks"]
    for held in range(TRIED):
        frames[0]["reach"][held] = 1
    while True:
        if _play_up_to(walk, tables, frames[depth], walker, key, depth < _MOST_DECISIONS):
            _open(walk, tables, frames[depth], key)
        elif depth == 0:
            return
        else:
            depth -= 1
            values = frames[depth]["values"][frames[depth]["item"]]
            value_the_end(walk["deal"], frames[depth + 1]["table"], walker, tables.matchups, values)
        while not try_next_item(frames[depth], frames[depth + 1]):
            above = frames[max(depth - 1, 0)]
            _close(tables, frames[depth], above["values"][above["item"]] if depth else above["values"][0])
            if depth == 0:
                return
            depth -= 1
        depth += 1


@inlined
def _play_up_to(walk: Record, tables: Tables, frame: Record, walker: int, key: int, may_choose: bool) -> bool:
    """True means that the walker is to act, and False that its result is settled but for the cards."""
    table, deal = frame["table"], walk["deal"]
    while table["players"][walker]["live"] or deal["pressure"]["places"]:
        if table["to_act"] == walker and may_choose:
            return True
        if table["to_act"] != NOBODY:
            choice = CALL if table["to_act"] == walker else _sampled(walk, tables, frame, key)
            note_line(frame["line"], table, choice)
            apply_choice(table, choice)
        elif table["street"] == RIVER or players_who_can_bet(table) < 2:
            break
        else:
            return_uncalled_bet(table)
            for index in range(BOARD_CARDS_BY_STREET[table["street"]], BOARD_CARDS_BY_STREET[table["street"] + 1]):
                show_board_card(table, index, deal["deck"][index])
            open_next_street(table)
            class_the_hands(deal, table["street"])
    return False


@compiled
def _look_up(walk: Record, index: Words, frame: Record) -> tuple[int, int, int]:
    table = frame["table"]
    fill_menu(table, frame["menu"])
    frame["allowed"] = offered = items_on_offer(table, frame["menu"])
    describe_spot(table, frame["line"], walk["deal"]["pressure"], offered, walk["facts"])
    walk["spots"] += 1
    return find_spot(index, walk["facts"])


@inlined
def _key_of_decision(table: Table, key: int) -> int:
    """The same after each of the walker's choices, so that those differ by little else."""
    return decision_key(key, table["to_act"], table["street"], table["players"][table["to_act"]]["decisions"])


@inlined
def _sampled(walk: Record, tables: Tables, frame: Record, key: int) -> int:
    table, menu, seat = frame["table"], frame["menu"], frame["table"]["to_act"]
    spot, row, _ = _look_up(walk, tables.spots, frame)
    walk["decisions"] += 1
    chances, key = (
        tables.chances[row + walk["deal"]["classes"][table["street"], TRIED + seat]],
        _key_of_decision(table, key),
    )
    allowed = frame["allowed"] if spot != NO_SPOT else 1 << CALL_ITEM
    item = _drawn_item(chances, kinds_in(allowed), random_below(key, 0, CERTAIN))
    if item == raising_item(allowed):
        item = _drawn_item(chances, sizes_in(allowed), random_below(key, 4, CERTAIN))
    if walk["strays"] and random_fraction(key, 1) < _STRAYING:
        item, draws = random_below(key, 5, MENU_SIZE), 6
        while not is_offered(menu, item):
            item, draws = random_below(key, draws, MENU_SIZE), draws + 1
    if CALL_ITEM < item < ALL_IN_ITEM and random_fraction(key, 2) < _RESIZING:
        more = (menu[item] - table["top_bet"]) * (_SMALLEST + (_LARGEST - _SMALLEST) * random_fraction(key, 3))
        return min(max(table["top_bet"] + int(more), min_raise_to(table, seat)), max_raise_to(table, seat))
    return menu[item]


@inlined
def _drawn_item(chances: int, items: int, drawn: int) -> int:
    item = 0
    for each in range(MENU_SIZE - 1):
        drawn -= (chances >> 8 * each & CERTAIN) * (items >> each & 1)
        item += drawn >= 0
    return item


@inlined
def _open(walk: Record, tables: Tables, frame: Record, key: int) -> None:
    """Finds each holding's chances, and chooses the items to try."""
    table, (spot, first_row, levels) = frame["table"], _look_up(walk, tables.spots, frame)
    classes, key = walk["deal"]["classes"][table["street"]], _key_of_decision(table, key)
    fetch_ahead(tables.allowed, first_row)
    fetch_ahead(tables.visits, spot)
    for held in range(TRIED):
        frame["rows"][held] = row = np.uint64(first_row + classes[held])
        frame["packed"][held], tables.is_touched[row] = tables.chances[row], True
    frame["allowed"] = frame["untried"] = tables.allowed[first_row]
    for held in range(TRIED):
        fetch_ahead(tables.sums, frame["rows"][held] * np.uint64(MENU_SIZE))
    frame["weight"] = min(max(unpack(frame) / (CERTAIN * _ENOUGH_REACH * TRIED), _LEAST_WEIGHT), 1.0)
    frame["size"] = NOBODY
    if table["street"] < RIVER and count_bits(sizes_in(frame["allowed"])) > 1:
        draw_a_size(frame, random_fraction(key, 0))

    walk["decisions"] += TRIED
    if levels < LEVELS and walk["asked_count"] < MOST_ASKED:
        rarity = walk["visits_to_ask"]
        if table["street"] == PREFLOP:
            is_short = at_stake(table, table["to_act"]) <= _SHORT * table["big_blind"]
            rarity *= _RARER_WHEN_SHORT if is_short else _RARER_BEFORE_FLOP
        if spot == NO_SPOT or random_fraction(substream(key, walk["facts"][0]), spot) * rarity < frame["weight"]:
            walk["asked"][walk["asked_count"]] = spot << FACT_BITS | walk["facts"][levels]
            walk["asked_count"] += 1
    frame["weight"] *= _TRUST_IN_STRAYS if walk["strays"] else 1.0
    tables.visits[spot] += int(frame["weight"] * VISIT)


@inlined
def _close(tables: Tables, frame: Record, worth: Values) -> None:
    """Adds the regrets of a decision whose items have been tried, and says what it is worth with each holding."""
    if frame["table"]["street"] == PREFLOP:
        charge_for_odd_raises_and_limps(frame)
    weigh_the_items(frame, worth)
    items = frame["allowed"] | kinds_in(frame["allowed"])
    for item in range(MENU_SIZE):
        for held in range(TRIED if items >> item & 1 else 0):
            tables.sums[frame["rows"][held], np.uint64(item)] += frame["sums"][item, held]
