"""A frame: one of a walker's decisions, with the chances, values and regrets of all its holdings at once."""

import numpy as np

from holdem_lab.bots.solved.spots import SIZED_RAISES, SMALL_BET_ITEM
from holdem_lab.game.betting import apply_choice, at_stake
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, FOLD_ITEM, MENU_SIZE
from holdem_lab.game.table import NOBODY, TABLE
from holdem_lab.reading.spot import LINE, note_line
from holdem_lab.studies.solving.deal import TRIED, Values
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, hot_loop, inlined
from holdem_lab.support.compiling.layout import lined_up

CERTAIN = 255  # a row of chances has a byte for each item. The kinds' add up to this, and so do the sizes'
PLAYED_SHIFT = 32  # a sum holds an item's regret, and above it how much the item was played
REGRET_STEPS = 1024  # in a pot
_ANY_SIZE = 0.3  # how often a size of raise is drawn evenly, and not by how often it is made
_AS_IF_ITS_OWN = np.float32(0.7)  # see `weigh_the_items`
_POTS_IN_A_STACK = 32  # where a stack is more pots than this, it sets the scale of regrets, so that no sum overflows
_CHARGE, _COMMITTING = np.float32(0.08), 0.3  # in big blinds; and a raise to this share of the stack is nearly a push
_LEAST_REACH = 0.1  # so that a line which a holding never takes still has an average strategy

# One of the walker's decisions, while its choices are tried.
FRAME = lined_up(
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
        ("size", np.int64),  # the one size of raise that is tried, if not all are
        ("size_share", np.float64),  # its share of the raises that the holdings make
        ("size_chance", np.float64),  # and the chance with which it was drawn
    ]
)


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


@hot_loop
def unpack(frame: Record) -> int:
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
def draw_a_size(frame: Record, drawn: float) -> None:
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
def try_next_item(frame: Record, after: Record) -> bool:
    """False means that none is left."""
    if not frame["untried"]:
        return False
    frame["item"] = item = count_bits((frame["untried"] & -frame["untried"]) - 1)
    frame["untried"] &= frame["untried"] - 1
    after["table"], after["line"] = frame["table"], frame["line"]
    factor = np.float32(1 / frame["size_chance"] if item == frame["size"] else 1.0)
    for held in range(_all(frame)):
        after["reach"][held] = min(frame["reach"][held] * frame["taken"][item, held] * factor, np.float32(2))
    note_line(after["line"], after["table"], frame["menu"][item])
    apply_choice(after["table"], frame["menu"][item])
    return True


@inlined
def charge_for_odd_raises_and_limps(frame: Record) -> None:
    """Before the flop these are worth nearly what the plain choice is, and noise alone would decide between them.

    They are charged and not forbidden, so that they are still made when the others' answers to them grow careless.
    """
    table, seat = frame["table"], frame["table"]["to_act"]
    is_first_in = table["raises"] == 0 and table["players"][seat]["bet"] == 0 and frame["allowed"] >> ALL_IN_ITEM > 0
    for other in range(table["seats"]):
        is_first_in &= not table["players"][other]["entered"]
    odd = is_first_in << CALL_ITEM
    for item in range(MENU_SIZE):
        odd |= (frame["menu"][item] > _COMMITTING * at_stake(table, seat)) << item & SIZED_RAISES
    for item in range(MENU_SIZE):
        for held in _each(frame, odd, item):
            frame["values"][item, held] -= _CHARGE


@hot_loop
def weigh_the_items(frame: Record, worth: Values) -> None:
    """Values count from that of calling. A size that was drawn makes up for the times when it is not.

    That keeps the sizes' regrets unbiased, but from street to street its noise would multiply. So most of the value of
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
        values[raising, held] += _AS_IF_ITS_OWN * (share - chances[size, held]) * values[size, held]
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
