"""The features of a decision, each with its name, meaning and value, from the player's own cards and what is public.

All lie between -1 and 1. A *squashed* amount x is x / (x + k) for the k given. The *rival* is the live opponent with
the largest bet, or among equals the one who has bet and raised most in this hand.

Only the four basic operations and square roots are used, so every processor gets the same numbers.
"""

import math
from collections.abc import Callable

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
from holdem_lab.reading.ranges import Mind, is_in_the_pot, read_equity
from holdem_lab.reading.reader import Reader
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, compiled, inlined, shared
from holdem_lab.support.compiling.lanes import FULL

Features = NDArray[np.float32]

_ACE = len(RANKS) - 1
_STREET_COUNT, _FACED_COUNT = len(STREETS), len(FACED)
# Each rate starts at its usual value, which counts as this many chances.
_PRIOR_CHANCES, USUAL_RATES = 4.0, (0.35, 0.2, 0.02, 0.7, 0.35, 0.5)
_RATE_COUNT, _ON_EACH_STREET = len(USUAL_RATES), 4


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


@shared
def observe(spot: Spot, thinking: Record, holding: int, equity: float, features: Features) -> None:
    """With NaN for `equity` the board is not scored either, and the features that need them mean nothing."""
    table, rival = spot["table"], _rival(spot)
    _fill(features, 0, _hand(table, thinking["mind"], holding, equity))
    _fill(features, _CHIPS_START, _chips(table, rival, thinking["icm"]))
    for street in range(_STREET_COUNT):
        features[_TABLE_START + street] = street == table["street"]
    faced = facing(table)
    for each in range(_FACED_COUNT):
        features[_TABLE_START + _STREET_COUNT + each] = each == faced
    _fill(features, _TABLE_START + _STREET_COUNT + _FACED_COUNT, _seats(table))
    _betting(spot, table["to_act"], features[_BETTING_START:], 0)
    _betting(spot, rival, features[_BETTING_START:], 1)
    _habits(table, rival, features[HABITS_START:])


@inlined
def _feature(name_and_meaning: str, value: float) -> float:
    """The text is only for `_listed_in`, and compiles to nothing."""
    return value


def _listed_in(group: Callable[..., object]) -> dict[str, str]:
    """The meaning of each `_feature` in a function, by name and in order."""
    texts = (each.partition(": ") for each in group.__code__.co_consts if isinstance(each, str))
    return {name: meaning for name, _, meaning in texts if meaning}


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
        _feature("equity: against the ranges read; with no raise before the flop, that of the preflop table", equity),
        _feature(
            "edge: how far that equity lies from a fair share of the pot towards a certain win",
            (equity * (opponents + 1) - 1) / opponents,
        ),
        _feature("equity_to_spare: equity less the price of calling", equity - price),
        _feature("equity_cubed: that equity to the third power", equity * equity * equity),
        _feature("rank: the share of starting hands that are worse, for this many opponents", rank),
        _feature("rank_4: that share to the 4th power", _fourth(rank)),
        _feature("rank_16: to the 16th, which singles out the very best", _fourth(_fourth(rank))),
        _feature(
            "heads_up_equity: the starting hand's against one random hand",
            charts["equity"][1, STARTING_HAND_OF[holding]],
        ),
        _feature("high_card: the higher card's rank, from 0 for a two to 1 for an ace", high // 4 / _ACE),
        _feature("low_card: the lower card's", low // 4 / _ACE),
        _feature("pair: whether the two cards are a pair", _flag(high // 4 == low // 4)),
        _feature("suited: whether they are suited", _flag(high % 4 == low % 4)),
        _feature("strength: after the flop, the share of holdings that do not beat this one now", strength),
        _feature("strength_4: that share to the 4th power", _fourth(strength)),
        _feature("strength_16: to the 16th", _fourth(_fourth(strength))),
        _feature("draw: outs to a flush or straight, out of 8", draw),
        _feature("board_paired: whether two board cards have one rank", _flag(count_bits(ranks) < count_bits(board))),
        _feature("board_suited: the most board cards of one suit, out of 5", suited / 5),
        _feature("board_connected: the most board ranks within one straight, out of 5", connected / 5),
        _feature("board_high: the highest board card's rank", top / _ACE),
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
        _feature("price: the equity at which a call breaks even", price_of_calling(table, seat) if owed else 0.0),
        _feature("call_share: the call, as a share of the stack", owed / player["stack"]),
        _feature("paid_share: the share of the stack already put in", 1 - player["stack"] / own),
        _feature("pot: in big blinds, squashed by 8", _squashed(table["pot"] / big_blind, 8.0)),
        _feature("depth_3: the effective stack in big blinds, squashed by 3", _squashed(deep, 3.0)),
        _feature("depth_10: the same, squashed by 10", _squashed(deep, 10.0)),
        _feature("depth_40: the same, squashed by 40", _squashed(deep, 40.0)),
        _feature("behind_1: the effective chips left after calling, in pots, squashed by 1", _squashed(behind, 1.0)),
        _feature("behind_5: the same, squashed by 5", _squashed(behind, 5.0)),
        _feature("chip_share: the player's share of all the chips", own / total),
        _feature("own_depth: the player's own stack in big blinds, squashed by 15", _squashed(own / big_blind, 15.0)),
        _feature("rival_depth: the rival's", _squashed(table["players"][rival]["stack_before"] / big_blind, 15.0)),
        _feature("rival_all_in: whether the rival is all-in", _flag(table["players"][rival]["stack"] == 0)),
        _feature("shortest_depth: the shortest stack at the table", _squashed(shortest / big_blind, 15.0)),
        _feature("covered_by: the share of the other players who have more chips", larger / (table["dealt_in"] - 1)),
        _feature("antes: the hand's antes in big blinds, squashed by 1", _squashed(antes / big_blind, 1.0)),
        _feature(
            "first_prize: the winner's share of the prizes still to be won",
            table["prizes"][0] / prizes if prizes else 0.0,
        ),
        _feature(
            "bubble: 1 over the number of players who must go out before all are paid; 0 if one is paid, or all",
            1 / unpaid if places > 1 and unpaid else 0.0,
        ),
        _feature(
            "risk_premium: by ICM, the equity beyond a half that an even all-in against the rival needs",
            risk_premium(table, seat, rival, icm),
        ),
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
        _feature("button: whether the player has the button", _flag(position == BUTTON)),
        _feature("small_blind: whether the player is the small blind", _flag(seat == table["small_blind_seat"])),
        _feature("big_blind: or the big blind", _flag(position == BIG_BLIND)),
        _feature("in_position: whether the player is last to act after the flop", _flag(is_in_position(table))),
        _feature("to_act_behind: opponents yet to act on this street, squashed by 2", _squashed(float(waiting), 2.0)),
        _feature("heads_up: whether two players were dealt in", _flag(table["dealt_in"] == 2)),
        _feature("players: players dealt in, out of 10", table["dealt_in"] / 10),
        _feature("one_opponent: 1 over the number of live opponents", 1 / (table["live"] - 1)),
        _feature(
            "in_the_pot: opponents who have entered or are all-in, squashed by 2", _squashed(float(in_the_pot), 2.0)
        ),
        _feature(
            "preflop_raiser: whether the player made the last raise before the flop",
            _flag(table["preflop_raiser"] == seat),
        ),
    )


_BETTING = {
    **{
        f"{street}_{name}": f"{meaning} on that street"
        for street in STREETS
        for name, meaning in {
            "own_raises": "the player's bets and raises, squashed by 1,",
            "own_checked": "whether the player checked",
            "rival_raises": "the rival's bets and raises, squashed by 1,",
            "rival_checked": "whether the rival checked",
        }.items()
    },
    "own_size": "the player's last bet or raise in pots, squashed by 1",
    "rival_size": "the rival's",
}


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
        _feature("enters: hands entered", _rate(counts["entered"], counts["hands"], USUAL_RATES[0])),
        _feature("raises: hands raised", _rate(counts["raised"], counts["hands"], USUAL_RATES[1])),
        _feature(
            "shoves: hands with an all-in of over 15 big blinds",
            _rate(counts["deep_all_ins"], counts["hands"], USUAL_RATES[2]),
        ),
        _feature(
            "folds_to_raises: folds to a raise before the flop",
            _rate(counts["folds_to_raises"], counts["raises_faced"], USUAL_RATES[3]),
        ),
        _feature(
            "bets: bets when free to, after the flop", _rate(counts["bets"], counts["chances_to_bet"], USUAL_RATES[4])
        ),
        _feature(
            "folds_to_bets: folds to a bet after the flop",
            _rate(counts["folds_to_bets"], counts["bets_faced"], USUAL_RATES[5]),
        ),
    )


@inlined
def _rate(count: int, chances: int, usual: float) -> float:
    return min((count + _PRIOR_CHANCES * usual) / (chances + _PRIOR_CHANCES), 1.0)


_RATES = _listed_in(_rates)
_HABITS = {
    **{f"rival_{name}": f"the rival's rate of {meaning} in this tournament" for name, meaning in _RATES.items()},
    **{f"mean_{name}": f"the live opponents' mean rate of {meaning}" for name, meaning in _RATES.items()},
    "hands_seen": "the hands that the rival has had a decision in, squashed by 10",
}
_TABLE = {
    **{street: f"whether it is the {street}".replace("the preflop", "before the flop") for street in STREETS},
    **{f"facing_{faced.replace('-', '_')}": f"whether the player faces: {faced}" for faced in FACED},
    **_listed_in(_seats),
}
FEATURES = _listed_in(_hand) | _listed_in(_chips) | _TABLE | _BETTING | _HABITS
FEATURE_COUNT = len(FEATURES)
_CHIPS_START, _TABLE_START, _BETTING_START, HABITS_START = (
    list(FEATURES).index(next(iter(group))) for group in (_listed_in(_chips), _TABLE, _BETTING, _HABITS)
)
