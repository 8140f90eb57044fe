"""Monte Carlo regret minimisation with external sampling: each seat in turn tries its choices, and the others sample.

A walk only reads the chances, and adds whole numbers to its worker's own sums. So no result depends on which worker
walks which deal.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.index import FACT_BITS, NO_SPOT, Words, find_spot
from holdem_lab.bots.solved.spots import LEVELS, SIZED_RAISES, SMALL_BET_ITEM, describe_spot, items_on_offer
from holdem_lab.engine.addresses import decision_key
from holdem_lab.game.betting import CALL, apply_choice, at_stake, max_raise_to, min_raise_to, players_who_can_bet
from holdem_lab.game.hand import open_next_street, show_board_card
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, FOLD_ITEM, MENU_SIZE, fill_menu, is_offered
from holdem_lab.game.pots import return_uncalled_bet
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, NOBODY, PREFLOP, RIVER, TABLE, Table
from holdem_lab.reading.spot import LINE, note_line
from holdem_lab.studies.solving.deal import DEAL, TRIED, Values, class_the_hands, start_deal, value_the_end
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.fetching import fetch_ahead
from holdem_lab.support.compiling.kernel import One, Record, compiled, hot_loop, inlined, kernel
from holdem_lab.support.compiling.layout import lined_up
from holdem_lab.support.compiling.streams import random_below, random_fraction, substream

CERTAIN = 255  # a row of chances has a byte for each item. The kinds' add up to this, and so do the sizes'
PLAYED_SHIFT = 32  # a sum holds an item's regret, and above it how much the item was played
REGRET_STEPS = 1024  # in a pot
MOST_ASKED = 128  # spots that one call may ask to have added
_MOST_DECISIONS = 24  # of a walker in one hand; after that it calls
VISIT = 256  # what a visit of full weight counts
_ANY_SIZE = 0.3  # how often a size of raise is drawn evenly, and not by how often it is made
# A line that few of the walker's holdings would take shares its spots with common ones, so it counts for less.
_ENOUGH_REACH, _LEAST_WEIGHT, _LEAST_REACH = 0.1, 0.1, 0.1
# So does one in which another seat has strayed. Otherwise it would pay to shove aces, to be called as if at random.
_TRUST_IN_A_STRAY = 0.15
_RESIZING, _SMALLEST, _LARGEST = 0.25, 0.7, 1.4  # how often the others bet off the menu, and by what factor
_POTS_IN_A_STACK = 32  # where a stack is more pots than this, it sets the scale of regrets, so that no sum overflows
RARER_BEFORE_FLOP = 6  # such a spot has more rows, so it needs more visits to be worth telling apart
_SHORT = 25  # big blinds
_OPENING_STREAM, _WALKER_STREAM = -10, 0

# One of the walker's decisions, while its choices are tried.
_FRAME = lined_up(
    [
        ("table", TABLE),
        ("line", LINE),
        ("menu", np.int64, MENU_SIZE),
        ("rows", np.uint64, TRIED),
        ("packed", np.int64, TRIED),  # each row's chances
        ("reach", np.float32, TRIED),  # the chance that the walker's own choices lead here
        *((name, np.float32, TRIED) for name in ("base", "mean", "raised")),
        *((name, np.float32, (MENU_SIZE, TRIED)) for name in ("chances", "values")),
        ("taken", np.float32, (MENU_SIZE, TRIED)),  # the chance of an item's kind and size together
        ("sums", np.int64, (MENU_SIZE, TRIED)),
        ("played", np.int64, MENU_SIZE),  # by all the holdings together
        *((name, np.int64) for name in ("allowed", "untried", "item", "width")),
        ("weight", np.float64),  # of what is learnt here
        ("trust", np.float64),  # a factor of that, for what the others have done
        ("size", np.int64),  # the one size of raise that is tried, if not all are
        ("size_share", np.float64),  # its share of the raises that the holdings make
        ("size_chance", np.float64),  # and the chance with which it was drawn
    ]
)
WALK = lined_up(
    [
        ("deal", DEAL),
        ("frames", _FRAME, _MOST_DECISIONS + 1),
        ("facts", np.int64, LEVELS),
        ("asked", np.int64, MOST_ASKED),  # each is a spot's parent, and below it its facts
        ("asked_count", np.int64),
        ("decisions", np.int64),  # one for each holding that decides
        ("spots", np.int64),  # one for each point in the betting
        ("visits_to_ask", np.float64),  # a spot that is not yet told apart is asked for once in so many
        ("rarer_when_short", np.float64),  # in place of RARER_BEFORE_FLOP
        ("straying", np.float64),  # how often the others choose at random, so that odd lines get answers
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


@inlined
def raising_item(allowed: int) -> int:
    """A choice is made in two steps, its kind and then its size. This item is not on offer, and stands for any size."""
    return SMALL_BET_ITEM if allowed >> FOLD_ITEM & 1 else FOLD_ITEM


@inlined
def sizes_in(allowed: int) -> int:
    return allowed & SIZED_RAISES


@inlined
def kinds_in(allowed: int) -> int:
    return allowed & ~SIZED_RAISES | (sizes_in(allowed) > 0) << raising_item(allowed)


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
    frames[0]["table"], frames[0]["trust"] = walk["deal"]["table"], 1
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
        while not _try_next_item(frames[depth], frames[depth + 1]):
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
    if random_fraction(key, 1) < walk["straying"]:
        item, draws, frame["trust"] = random_below(key, 5, MENU_SIZE), 6, _TRUST_IN_A_STRAY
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
    frame["weight"] = min(max(_unpack(frame) / (CERTAIN * _ENOUGH_REACH * TRIED), _LEAST_WEIGHT), 1.0)
    frame["size"] = NOBODY
    if table["street"] < RIVER and count_bits(sizes_in(frame["allowed"])) > 1:
        _draw_a_size(frame, random_fraction(key, 0))

    walk["decisions"] += TRIED
    if levels < LEVELS and walk["asked_count"] < MOST_ASKED:
        rarity = walk["visits_to_ask"]
        if table["street"] == PREFLOP:
            is_short = at_stake(table, table["to_act"]) <= _SHORT * table["big_blind"]
            rarity *= walk["rarer_when_short"] if is_short else RARER_BEFORE_FLOP
        if spot == NO_SPOT or random_fraction(substream(key, walk["facts"][0]), spot) * rarity < frame["weight"]:
            walk["asked"][walk["asked_count"]] = spot << FACT_BITS | walk["facts"][levels]
            walk["asked_count"] += 1
    frame["weight"] *= frame["trust"]
    tables.visits[spot] += int(frame["weight"] * VISIT)


@hot_loop
def _unpack(frame: Record) -> int:
    """Fills `chances`, `taken` and `played`, and gives the sum of the last."""
    allowed, chances, total = frame["allowed"], frame["chances"], 0
    raising = raising_item(allowed)
    for item in range(MENU_SIZE):
        for held in _each(frame, allowed | 1 << raising, item):
            chance = np.float32(np.int32(frame["packed"][held] >> 8 * item & CERTAIN))
            chances[item, held], frame["taken"][item, held] = chance * np.float32(1 / CERTAIN), 0
    for item in range(MENU_SIZE):
        played, is_a_size = np.int32(0), SIZED_RAISES >> item & 1
        for held in _each(frame, allowed, item):
            taken = chances[item, held] * (chances[raising, held] if is_a_size else np.float32(1))
            frame["taken"][item, held] = taken
            played += np.int32(taken * frame["reach"][held] * np.float32(CERTAIN))
        frame["played"][item] = played
        total += int(played)
    return total


@inlined
def _all(frame: Record) -> np.uint64:
    """TRIED, but not as a constant: LLVM would unroll a loop of known length, and then not vectorise it."""
    return np.uint64(frame["width"])


@inlined
def _each(frame: Record, items: int, item: int) -> range:
    """Every holding if the item is one of these, and otherwise none."""
    return range(_all(frame) if items >> item & 1 else np.uint64(0))


@inlined
def _draw_a_size(frame: Record, drawn: float) -> None:
    """To try every size of raise on every street would spend most of the time on one deal's cards."""
    sizes, played = sizes_in(frame["allowed"]), 0
    for item in range(MENU_SIZE):
        played += frame["played"][item] + 1 if sizes >> item & 1 else 0
    for item in range(MENU_SIZE):
        if sizes >> item & 1 and drawn >= 0:
            frame["size"], frame["size_share"] = item, (frame["played"][item] + 1) / played
            frame["size_chance"] = (1 - _ANY_SIZE) * frame["size_share"] + _ANY_SIZE / count_bits(sizes)
            drawn -= frame["size_chance"]
    frame["untried"] = frame["allowed"] & ~sizes | 1 << frame["size"]


@hot_loop
def _try_next_item(frame: Record, after: Record) -> bool:
    """False means that none is left."""
    if not frame["untried"]:
        return False
    frame["item"] = item = count_bits((frame["untried"] & -frame["untried"]) - 1)
    frame["untried"] &= frame["untried"] - 1
    after["table"], after["line"], after["trust"] = frame["table"], frame["line"], frame["trust"]
    factor = np.float32(1 / frame["size_chance"] if item == frame["size"] else 1.0)
    for held in range(_all(frame)):
        after["reach"][held] = min(frame["reach"][held] * frame["taken"][item, held] * factor, np.float32(2))
    note_line(after["line"], after["table"], frame["menu"][item])
    apply_choice(after["table"], frame["menu"][item])
    return True


@inlined
def _close(tables: Tables, frame: Record, worth: Values) -> None:
    """Adds the regrets of a decision whose items have been tried, and says what it is worth with each holding."""
    _weigh_the_items(frame, worth)
    items = frame["allowed"] | kinds_in(frame["allowed"])
    for item in range(MENU_SIZE):
        for held in range(TRIED if items >> item & 1 else 0):
            tables.sums[frame["rows"][held], np.uint64(item)] += frame["sums"][item, held]


@hot_loop
def _weigh_the_items(frame: Record, worth: Values) -> None:
    """Values count from that of calling. A size that was drawn makes up for the times when it is not.

    That keeps the sizes' regrets unbiased, but from street to street its noise would multiply. So half of the value of
    raising takes the drawn size for the holding's own.
    """
    allowed, size, values, chances = frame["allowed"], frame["size"], frame["values"], frame["chances"]
    base, raising = CALL_ITEM if allowed >> CALL_ITEM & 1 else FOLD_ITEM, raising_item(allowed)
    for held in range(_all(frame)):
        frame["base"][held], frame["mean"][held], frame["raised"][held] = values[base, held], 0, 0
    for item in range(MENU_SIZE):
        is_a_size = SIZED_RAISES >> item & 1
        factor = np.float32((item == size) / frame["size_chance"] if is_a_size and size != NOBODY else 1.0)
        for held in _each(frame, allowed, item):
            values[item, held] = gain = (values[item, held] - frame["base"][held]) * factor
            frame["raised"][held] += chances[item, held] * gain * np.float32(is_a_size)
    for held in range(_all(frame)):
        values[raising, held] = frame["raised"][held]
    share = np.float32(frame["size_share"])
    for held in range(_all(frame) if size != NOBODY else np.uint64(0)):
        values[raising, held] += np.float32(0.5) * (share - chances[size, held]) * values[size, held]
    for item in range(MENU_SIZE):
        for held in _each(frame, kinds_in(allowed), item):
            frame["mean"][held] += chances[item, held] * values[item, held]
    _note_the_sums(frame, kinds_in(allowed), frame["mean"])
    _note_the_sums(frame, sizes_in(allowed), frame["raised"])
    for held in range(_all(frame)):
        worth[held] = frame["base"][held] + frame["mean"][held]


@inlined
def _note_the_sums(frame: Record, items: int, means: Values) -> None:
    table = frame["table"]
    scale = max(table["pot"], at_stake(table, table["to_act"]) // _POTS_IN_A_STACK)
    steps = np.float32(frame["weight"] * REGRET_STEPS * table["big_blind"] / scale)
    least = np.float32(frame["weight"] * _LEAST_REACH)
    for item in range(MENU_SIZE):
        for held in _each(frame, items, item):
            played = np.int32(frame["taken"][item, held] * (frame["reach"][held] + least) * np.float32(CERTAIN))
            regret = np.int32((frame["values"][item, held] - means[held]) * steps)
            frame["sums"][item, held] = (np.int64(played) << PLAYED_SHIFT) + regret
