"""Opponents' ranges over the 1,326 holdings, and a hand's equity against them.

A range depends only on public actions and the reader's parameters. It is worked out when first needed, narrowed as
tells come in, and shared by every bot that reads alike.
"""

import math

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import CARD_MASKS
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MAX_SEATS, PREFLOP, RIVER, Table
from holdem_lab.odds.dealing import DEALS
from holdem_lab.odds.rollouts import rollout_equity
from holdem_lab.reading.board_strength import FULL_DRAW, SCORES, Scores, score_board
from holdem_lab.reading.charts import CHARTS, HOLDING_ROOM
from holdem_lab.reading.known_equities import MEMORY, equity_question, range_question, recall, remember
from holdem_lab.reading.reader import Reader
from holdem_lab.reading.spot import Spot
from holdem_lab.reading.tells import meaning_of, meaning_of_calling
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined, shared, shared_loop
from holdem_lab.support.compiling.lanes import (
    FULL,
    WIDTH,
    excess,
    lane_max,
    larger,
    load,
    scale,
    select,
    smaller,
    splat,
    store,
    store_half,
)
from holdem_lab.support.compiling.layout import lined_up
from holdem_lab.support.compiling.streams import substream

_MAX_COPIES = WIDTH // 2
_COPY_SHIFT = 13  # a weight of FULL makes _MAX_COPIES copies in the bag
_BAG_ROOM = HOLDING_ROOM * _MAX_COPIES
_CALLERS_BAG = MAX_SEATS * _BAG_ROOM  # it follows the seats' bags
_FIRST_KEPT, _KEPT_ROOM, _KEPT_PLACES = _CALLERS_BAG + _BAG_ROOM, 1_000_000, 1 << 10
_SLOT_MASK = (1 << _BAG_ROOM.bit_length()) - 1  # it changes no slot, but saves an instruction
_UNROLLED = 6  # divides HOLDING_COUNT
_UNREAD = 0  # no reader has this number
_ROLLOUT_STREAM = 1
_EVERY_HOLDING = np.where(np.arange(HOLDING_ROOM) < HOLDING_COUNT, FULL, 0).astype(np.uint16)

RANGE = lined_up(
    [
        ("weights", np.uint16, HOLDING_ROOM),
        ("reader", np.int64),
        ("tells_read", np.int64),
        ("bag_start", np.int64),
        ("bag_size", np.int64),  # 0 while the bag is out of date
    ]
)
# Before the flop the same few actions come up hand after hand. Their ranges are kept for good, while there is room.
_KEPT = np.dtype([("question", np.int64), ("bag_start", np.int32), ("bag_size", np.int32)])
# The preflop charts, and scratch space, which never changes a result: it only saves working things out twice.
MIND = lined_up(
    [
        ("memory", MEMORY),
        ("deals", DEALS),
        ("charts", CHARTS),
        ("ranges", RANGE, MAX_SEATS),
        ("scores", SCORES, RIVER + 1),
        ("kept", _KEPT, _KEPT_PLACES),
        ("kept_size", np.int64),
        ("bags", np.uint16, _FIRST_KEPT + _KEPT_ROOM),  # a kept bag follows its weights
        ("callers", np.uint16, HOLDING_ROOM),  # a copy of one range, to narrow by a call that has not been made
    ]
)
Mind = Record


def new_mind(charts: One) -> One:
    mind = np.zeros(1, dtype=MIND)
    mind["charts"] = charts
    return mind


@compiled
def forget_ranges(mind: Mind) -> None:
    """Call this before using `mind` on another hand."""
    for seat in range(MAX_SEATS):
        mind["ranges"][seat]["reader"] = _UNREAD


@inlined
def forget_ranges_past(spot: Spot, mind: Mind) -> None:
    """Call this on going back to an earlier `spot` of the same hand. Ranges read no further than it still hold."""
    for seat in range(spot["table"]["seats"]):
        if mind["ranges"][seat]["tells_read"] > spot["tell_count"][seat]:
            mind["ranges"][seat]["reader"] = _UNREAD


@inlined
def is_in_the_pot(table: Table, seat: int) -> bool:
    """Whether a player counts in rollouts. Before the flop, one who has only posted a blind does not."""
    player = table["players"][seat]
    return player["live"] and (table["street"] > PREFLOP or player["entered"] or player["stack"] == 0)


@inlined
def counted_opponents(table: Table) -> int:
    """The mask of the opponents in the pot; of all that are live if none has entered yet."""
    live = in_the_pot = 0
    for seat in range(table["seats"]):
        live |= (seat != table["to_act"] and table["players"][seat]["live"]) << seat
        in_the_pot |= (seat != table["to_act"] and is_in_the_pot(table, seat)) << seat
    return in_the_pot if in_the_pot else live


@inlined
def read_equity(spot: Spot, mind: Mind, reader: Reader, holding: int, key: int) -> float:
    """Of the player to act. `key` is the decision's own, so whoever asks at one decision gets the same rollouts."""
    return equity_of(spot, mind, reader, counted_opponents(spot["table"]), holding, key)


@shared
def equity_of(spot: Spot, mind: Mind, reader: Reader, opponents: int, holding: int, key: int) -> float:
    """Against the ranges read from a mask of `opponents`. What has been rolled out lately is not rolled out again."""
    question = equity_question(spot, reader, opponents, holding, key)
    equity = recall(mind["memory"], question)
    if math.isnan(equity):
        equity = equity_against(spot, mind, reader, opponents, holding, key)
        remember(mind["memory"], question, equity)
    return equity


@inlined
def equity_against(spot: Spot, mind: Mind, reader: Reader, opponents: int, holding: int, key: int) -> float:
    """The same, always rolled out. It heeds `assume_range`."""
    table, deals = spot["table"], mind["deals"]
    players = 0
    for seat in range(table["seats"]):
        if opponents >> seat & 1:
            read_range(spot, mind, reader, seat)
            deals["bag_start"][players] = mind["ranges"][seat]["bag_start"]
            deals["bag_size"][players] = mind["ranges"][seat]["bag_size"]
            players += 1
    deals["players"] = players
    return _roll_out(table, mind, reader, holding, key)


@shared
def equity_when_called(spot: Spot, mind: Mind, reader: Reader, seat: int, size: float, holding: int, key: int) -> float:
    """Against only those of one seat's holdings that would call a river bet or raise of `size` times the pot."""
    table, deals, callers = spot["table"], mind["deals"], mind["callers"]
    read_range(spot, mind, reader, seat)
    _copy(callers, mind["ranges"][seat]["weights"])
    scores, meaning = _scores_on(table, mind, table["street"]), meaning_of_calling(size, table["raises"], reader)
    _narrow(callers, scores["strength"][:], scores["draw"], meaning, reader["read_blur"])
    deals["players"], deals["bag_start"][0] = 1, _CALLERS_BAG
    deals["bag_size"][0] = fill_bag(mind["bags"][_CALLERS_BAG:], callers)
    return _roll_out(table, mind, reader, holding, key)


@inlined
def _roll_out(table: Table, mind: Mind, reader: Reader, holding: int, key: int) -> float:
    hole, key = HOLDING_MASKS[holding], substream(key, _ROLLOUT_STREAM)
    return rollout_equity(mind["deals"], mind["bags"], hole, table["board"], reader["rollouts"], key)


@inlined
def assume_range(spot: Spot, mind: Mind, reader: Reader, seat: int, weights: NDArray[np.uint16]) -> None:
    """Takes `weights` in place of all that the seat's actions have said so far."""
    known = mind["ranges"][seat]
    known["reader"], known["tells_read"], known["bag_size"] = reader["number"], spot["tell_count"][seat], 0
    _copy(known["weights"], weights)


@shared
def read_range(spot: Spot, mind: Mind, reader: Reader, seat: int) -> None:
    """Brings one seat's range, and its bag, up to date."""
    known, bags, tells = mind["ranges"][seat], mind["bags"], spot["tell_count"][seat]
    is_read = known["reader"] == reader["number"] and known["tells_read"] == tells
    if is_read and known["bag_size"]:
        return
    question = range_question(spot, reader, seat) if not is_read and _is_common(spot, seat) else 0
    kept, start = mind["kept"][question >> 1 & _KEPT_PLACES - 1], _FIRST_KEPT + mind["kept_size"] + HOLDING_ROOM
    if question and kept["question"] == question:
        _copy(known["weights"], bags[kept["bag_start"] - HOLDING_ROOM :])
        known["bag_start"], known["bag_size"] = kept["bag_start"], kept["bag_size"]
    else:
        _read_new_tells(spot, mind, reader, seat)
        keeps = question and not kept["question"] and start + _BAG_ROOM <= len(bags)
        known["bag_start"] = start if keeps else seat * _BAG_ROOM
        known["bag_size"] = size = fill_bag(bags[known["bag_start"] :], known["weights"])
        if keeps:
            _copy(bags[start - HOLDING_ROOM :], known["weights"])
            kept["question"], kept["bag_start"], kept["bag_size"] = question, start, size
            mind["kept_size"] += HOLDING_ROOM + size + -size % WIDTH
    known["reader"], known["tells_read"] = reader["number"], tells


@inlined
def _is_common(spot: Spot, seat: int) -> bool:
    """Whether a seat has made at most one action, before the flop, and of a size that its stack did not set."""
    tell, tells = spot["tells"][seat, 0], spot["tell_count"][seat]
    return tells == 0 or (tells == 1 and tell["street"] == PREFLOP and not tell["all_in"])


@inlined
def _read_new_tells(spot: Spot, mind: Mind, reader: Reader, seat: int) -> None:
    known = mind["ranges"][seat]
    if known["reader"] != reader["number"]:
        known["tells_read"] = 0
        _copy(known["weights"], _EVERY_HOLDING)
    for number in range(known["tells_read"], spot["tell_count"][seat]):
        tell = spot["tells"][seat, number]
        scores = mind["scores"][tell["street"]]
        if tell["street"] == PREFLOP:
            strength = mind["charts"]["strength"][tell["opponents"]]
        else:
            strength = _scores_on(spot["table"], mind, np.int64(tell["street"]))["strength"][:]  # type: ignore[arg-type]
        _narrow(known["weights"], strength, scores["draw"], meaning_of(tell, reader), reader["read_blur"])


@inlined
def _copy(target: NDArray[np.uint16], weights: NDArray[np.uint16]) -> None:
    for start in range(0, HOLDING_ROOM, WIDTH):
        store(target, start, load(weights, start))


@inlined
def _scores_on(table: Table, mind: Mind, street: int) -> Scores:
    scores, board = mind["scores"][street], 0
    for index in range(BOARD_CARDS_BY_STREET[street]):
        board |= CARD_MASKS[table["board_cards"][index]]
    if scores["board"] != board:
        score_board(scores, board)
    return scores


@shared_loop
def _narrow(
    weights: NDArray[np.uint16],
    strength: NDArray[np.uint16],
    draw: NDArray[np.uint16],
    meaning: tuple[float, float, float, float],
    blur: float,
) -> None:
    """Multiplies each weight by how likely its holding is to act that way. No possible holding falls to zero."""
    share, inside, outside, with_draw = meaning
    # The likelihood is `outside` for weak holdings and `inside` for the best `share`, with a straight ramp between.
    ramp = max(int(share * blur * FULL), 1)
    ramp_start = max(int((1 - share) * FULL) - ramp // 2, 0)
    slope, slope_fraction = divmod((FULL << 16) // ramp, 1 << 16)  # the whole part, and the rest out of 2**16
    least, rise = int(min(inside, outside) * FULL), int(abs(inside - outside) * FULL)
    upside_down = FULL if inside < outside else 0  # x ^ FULL is FULL - x: after a check, the ramp falls
    per_out = int(with_draw * FULL) // FULL_DRAW
    heaviest = splat(0)
    for start in range(0, HOLDING_COUNT, WIDTH):
        strong = load(strength, start)
        along_ramp = smaller(excess(strong, ramp_start), ramp)
        # Masking each factor keeps its `scale` one instruction: LLVM widens a factor that the loop never changes.
        possible = select(strong == 0, 0, FULL)
        up_ramp = along_ramp * slope + scale(along_ramp, possible & slope_fraction)  # 0 at its foot, FULL at its top
        likely = larger(scale(up_ramp ^ upside_down, possible & rise) + least, load(draw, start) * per_out)
        kept = possible & larger(scale(load(weights, start), likely), 1)
        heaviest = larger(heaviest, kept)
        store(weights, start, kept)
    stretch = FULL // lane_max(heaviest)  # back to the top half of the scale, or precision would drain away
    for start in range(0, HOLDING_COUNT if stretch > 1 else 0, WIDTH):
        store(weights, start, load(weights, start) * stretch)


@shared_loop
def fill_bag(bag: NDArray[np.uint16], weights: NDArray[np.uint16]) -> int:
    """Lists each holding up to eight times. A remainder carries to the next holding, so light ones keep their total."""
    total, holding = 1 << _COPY_SHIFT - 1, splat(0)
    for start in range(0, HOLDING_COUNT, _UNROLLED):
        for offset in range(_UNROLLED):
            store_half(bag, total >> _COPY_SHIFT & _SLOT_MASK, holding)
            total += int(weights[np.uint64(start + offset)])
            holding += 1
    return total >> _COPY_SHIFT
