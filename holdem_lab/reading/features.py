"""Works out the features of a decision from the player's own cards and what is public. `feature_names` lists them.

Only the four basic operations and square roots are used, so every processor gets the same numbers.
"""

import math

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import ALL_RANKS, RANKS, SUIT_BITS
from holdem_lab.cards.holdings import HOLDING_CARDS, STARTING_HAND_OF
from holdem_lab.game.betting import BET, CHECKED, at_stake, players_who_can_bet, to_call
from holdem_lab.game.prices import depth, price_of_calling
from holdem_lab.game.prizes import paid_places, risk_premium
from holdem_lab.game.table import BIG_BLIND, BUTTON, PREFLOP, STREETS, Table, left_of
from holdem_lab.reading.board_strength import FULL_DRAW, score_board
from holdem_lab.reading.description import FACED, facing, is_in_position
from holdem_lab.reading.draws import ranks_in
from holdem_lab.reading.feature_names import (
    BETTING_START,
    CHIPS_START,
    HABITS_START,
    PRIOR_CHANCES,
    RATES,
    TABLE_START,
    USUAL_RATES,
)
from holdem_lab.reading.ranges import Mind, is_in_the_pot, read_equity
from holdem_lab.reading.reader import Reader
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, compiled, inlined
from holdem_lab.support.compiling.lanes import FULL

Features = NDArray[np.float32]

_ACE = len(RANKS) - 1
_STREET_COUNT, _FACED_COUNT, _RATE_COUNT = len(STREETS), len(FACED), len(RATES)
_ON_EACH_STREET = 4


@inlined
def usual_equity(spot: Spot, mind: Mind, reader: Reader, holding: int, key: int) -> float:
    """What a profile goes by: rollouts, or in an unraised pot before the flop, the table."""
    table = spot["table"]
    if table["street"] == PREFLOP and table["raises"] == 0 and players_who_can_bet(table) > 1:
        return mind["charts"]["equity"][table["live"] - 1, STARTING_HAND_OF[holding]]
    return read_equity(spot, mind, reader, holding, key)


@inlined
def scale_of(table: Table) -> float:
    """The size in chips of what a decision is about: between the pot, and all that could go into it."""
    seat = table["to_act"]
    return math.sqrt(table["pot"] * float(table["pot"] + at_stake(table, seat) - table["players"][seat]["bet"]))


@compiled
def observe(spot: Spot, thinking: Record, holding: int, equity: float, features: Features) -> None:
    """With NaN for `equity` the board is not scored either, and the features that need them mean nothing."""
    table, rival = spot["table"], _rival(spot)
    _fill(features, 0, _hand(table, thinking["mind"], holding, equity))
    _fill(features, CHIPS_START, _chips(table, rival, thinking["icm"]))
    for street in range(_STREET_COUNT):
        features[TABLE_START + street] = street == table["street"]
    faced = facing(table)
    for each in range(_FACED_COUNT):
        features[TABLE_START + _STREET_COUNT + each] = each == faced
    _fill(features, TABLE_START + _STREET_COUNT + _FACED_COUNT, _seats(table))
    _betting(spot, table["to_act"], features[BETTING_START:], 0)
    _betting(spot, rival, features[BETTING_START:], 1)
    _habits(table, rival, features[HABITS_START:])


@inlined
def _fill(features: Features, start: int, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        features[start + index] = values[index]


@inlined
def _squashed(amount: float, middle: float) -> float:
    return amount / (amount + middle)


@inlined
def _fourth(share: float) -> float:
    return share * share * (share * share)


@inlined
def _flag(is_so: bool) -> float:
    return 1.0 if is_so else 0.0


@compiled
def _rival(spot: Spot) -> int:
    table, rival, most = spot["table"], 0, -1
    seat = left_of(table, table["to_act"])
    while seat != table["to_act"]:
        raises = 0
        for number in range(spot["tell_count"][seat]):
            raises += spot["tells"][seat, number]["action"] >= BET
        weight = table["players"][seat]["bet"] * (spot["tells"].shape[1] + 1) + raises
        if table["players"][seat]["live"] and weight > most:
            rival, most = seat, weight
        seat = left_of(table, seat)
    return rival


@compiled
def _hand(table: Table, mind: Mind, holding: int, equity: float) -> tuple[float, ...]:
    seat, opponents, board, charts = table["to_act"], table["live"] - 1, table["board"], mind["charts"]
    price = price_of_calling(table, seat) if to_call(table, seat) else 0.0
    rank, high, low = (
        charts["strength"][opponents, holding] / FULL,
        HOLDING_CARDS[holding, 0],
        HOLDING_CARDS[holding, 1],
    )
    strength = draw = 0.0
    if table["street"] > PREFLOP and not math.isnan(equity):
        scores = mind["scores"][table["street"]]
        if scores["board"] != board:
            score_board(scores, board)
        strength, draw = scores["strength"][holding] / FULL, scores["draw"][holding] / FULL_DRAW
    ranks, suited, connected, top = ranks_in(board), 0, 0, 0
    for suit in range(4):
        suited = max(suited, count_bits(board >> SUIT_BITS * suit & ALL_RANKS))
    for lowest in range(_ACE + 1 if board else 0):
        connected = max(connected, count_bits((ranks << 1 | ranks >> _ACE) >> lowest & 0b11111))
        top = lowest if ranks >> lowest & 1 else top
    return (
        equity,
        (equity * (opponents + 1) - 1) / opponents,
        equity - price,
        equity * equity * equity,
        rank,
        _fourth(rank),
        _fourth(_fourth(rank)),
        charts["equity"][1, STARTING_HAND_OF[holding]],
        high // 4 / _ACE,
        low // 4 / _ACE,
        _flag(high // 4 == low // 4),
        _flag(high % 4 == low % 4),
        strength,
        _fourth(strength),
        _fourth(_fourth(strength)),
        draw,
        _flag(count_bits(ranks) < count_bits(board)),
        suited / 5,
        connected / 5,
        top / _ACE,
    )


@compiled
def _chips(table: Table, rival: int, icm: Record) -> tuple[float, ...]:
    seat, big_blind = table["to_act"], table["big_blind"]
    player, owed, deep = table["players"][seat], to_call(table, seat), depth(table, seat)
    own, behind = player["stack_before"], max(at_stake(table, seat) - table["top_bet"], 0) / (table["pot"] + owed)
    total, shortest, larger, antes, prizes = 0, own, 0, 0, 0.0
    for other in range(table["seats"]):
        chips = table["players"][other]["stack_before"]
        total, larger, antes = total + chips, larger + (chips > own), antes + table["players"][other]["ante"]
        shortest = min(shortest, chips) if chips else shortest
        prizes += table["prizes"][other] if other < table["dealt_in"] else 0.0
    places = paid_places(table)
    unpaid = table["dealt_in"] - places
    return (
        price_of_calling(table, seat) if owed else 0.0,
        owed / player["stack"],
        1 - player["stack"] / own,
        _squashed(table["pot"] / big_blind, 8.0),
        _squashed(deep, 3.0),
        _squashed(deep, 10.0),
        _squashed(deep, 40.0),
        _squashed(behind, 1.0),
        _squashed(behind, 5.0),
        own / total,
        _squashed(own / big_blind, 15.0),
        _squashed(table["players"][rival]["stack_before"] / big_blind, 15.0),
        _flag(table["players"][rival]["stack"] == 0),
        _squashed(shortest / big_blind, 15.0),
        larger / (table["dealt_in"] - 1),
        _squashed(antes / big_blind, 1.0),
        table["prizes"][0] / prizes if prizes else 0.0,
        1 / unpaid if places > 1 and unpaid else 0.0,
        risk_premium(table, seat, rival, icm),
    )


@compiled
def _seats(table: Table) -> tuple[float, ...]:
    seat, waiting, in_the_pot = table["to_act"], 0, 0
    for other in range(table["seats"]):
        player = table["players"][other]
        waiting += other != seat and player["live"] and player["stack"] > 0 and player["decisions"] == 0
        in_the_pot += other != seat and is_in_the_pot(table, other)
    position = table["players"][seat]["position"]
    return (
        _flag(position == BUTTON),
        _flag(seat == table["small_blind_seat"]),
        _flag(position == BIG_BLIND),
        _flag(is_in_position(table)),
        _squashed(float(waiting), 2.0),
        _flag(table["dealt_in"] == 2),
        table["dealt_in"] / 10,
        1 / (table["live"] - 1),
        _squashed(float(in_the_pot), 2.0),
        _flag(table["preflop_raiser"] == seat),
    )


@compiled
def _betting(spot: Spot, seat: int, features: Features, side: int) -> None:
    """`side` is 0 for the player, and 1 for the rival."""
    size = 0.0
    for street in range(_STREET_COUNT):
        raises, checked = 0.0, False
        for number in range(spot["tell_count"][seat]):
            tell = spot["tells"][seat, number]
            if tell["street"] == street:
                raises, checked = raises + (tell["action"] >= BET), checked or tell["action"] == CHECKED
                size = tell["size"] if tell["action"] >= BET else size
        start = _ON_EACH_STREET * street + 2 * side
        features[start], features[start + 1] = _squashed(raises, 1.0), checked
    features[_ON_EACH_STREET * _STREET_COUNT + side] = _squashed(size, 1.0)


@compiled
def _habits(table: Table, rival: int, features: Features) -> None:
    for rate in range(_RATE_COUNT):
        features[_RATE_COUNT + rate] = 0
    for seat in range(table["seats"]):
        if seat != table["to_act"] and table["players"][seat]["live"]:
            rates = _rates(table["counts"][seat])
            for rate in range(_RATE_COUNT):
                features[_RATE_COUNT + rate] += rates[rate] / (table["live"] - 1)
    _fill(features, 0, _rates(table["counts"][rival]))
    features[2 * _RATE_COUNT] = _squashed(float(table["counts"][rival]["hands"]), 10.0)


@compiled
def _rates(counts: Record) -> tuple[float, ...]:
    return (
        _rate(counts["entered"], counts["hands"], USUAL_RATES[0]),
        _rate(counts["raised"], counts["hands"], USUAL_RATES[1]),
        _rate(counts["deep_all_ins"], counts["hands"], USUAL_RATES[2]),
        _rate(counts["folds_to_raises"], counts["raises_faced"], USUAL_RATES[3]),
        _rate(counts["bets"], counts["chances_to_bet"], USUAL_RATES[4]),
        _rate(counts["folds_to_bets"], counts["bets_faced"], USUAL_RATES[5]),
    )


@inlined
def _rate(count: int, chances: int, usual: float) -> float:
    return min((count + PRIOR_CHANCES * usual) / (chances + PRIOR_CHANCES), 1.0)
