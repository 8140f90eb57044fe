"""The profiles' one decision procedure."""

import math

import numpy as np

from holdem_lab.bots.heuristic.bubble import discounted
from holdem_lab.bots.heuristic.postflop import play_the_board
from holdem_lab.bots.heuristic.preflop import answer_a_raise, better_hands, open_the_pot
from holdem_lab.bots.heuristic.pricing import a_call_commits, all_in
from holdem_lab.bots.heuristic.profile import PARAMETERS, Profile
from holdem_lab.bots.reasons import POT_ODDS, VALUE, Decision
from holdem_lab.cards.holdings import HOLDING_MASKS, STARTING_HAND_OF
from holdem_lab.game.betting import FOLD, at_stake, max_raise_to, players_who_can_bet, to_call
from holdem_lab.game.prices import price_of_calling
from holdem_lab.game.table import PREFLOP, RIVER, Table
from holdem_lab.reading.ranges import Mind, counted_opponents, equity_of, equity_when_called, read_equity
from holdem_lab.reading.reader import READER, Reader
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import Record, compiled, hot_loop, inlined, shared
from holdem_lab.support.compiling.streams import random_fraction

PROFILE = np.dtype(
    [
        (name, np.int64 if Profile.model_fields[name].annotation is int else np.float64)
        for name in PARAMETERS
        if name not in (READER.names or ())
    ],
    align=True,
)


@inlined
def profile_decision(spot: Spot, mind: Mind, bot: Record, holding: int, key: int, factor: float) -> Decision:
    """`factor` is the `bubble_factor`: 1 to play for chips."""
    return decision_given(spot, mind, bot, holding, key, factor, random_fraction(key, 0), math.nan)


@shared
def decision_given(
    spot: Spot, mind: Mind, bot: Record, holding: int, key: int, factor: float, chance: float, equity: float
) -> Decision:
    """`chance` is the one random number by which it mixes. `equity` is what its reader gave here before, or NaN."""
    table, charts, profile = spot["table"], mind["charts"], bot["profile"]
    # A blind that put the last opponent all-in is a bet to be priced, though nobody raised.
    if table["street"] == PREFLOP and table["raises"] == 0 and players_who_can_bet(table) > 1:
        choice, reason = open_the_pot(table, profile, better_hands(table, charts, holding), chance, factor)
        if profile["priced_in"] > 0 and choice == FOLD and _is_priced_in(spot, mind, bot, holding, key, factor):
            choice, reason = all_in(table), POT_ODDS
        return choice, charts["equity"][table["live"] - 1, STARTING_HAND_OF[holding]], reason

    if math.isnan(equity):
        equity = read_equity(spot, mind, bot["reader"], holding, key)
    price = _price(spot, mind, bot, holding, key) if to_call(table, table["to_act"]) else 0.0
    worth, chance = discounted(equity, factor), chance * factor  # so bluffs are rarer too
    if table["street"] == PREFLOP:
        choice, reason = answer_a_raise(table, profile, better_hands(table, charts, holding), worth, price, chance)
        return choice, equity, reason

    hole = HOLDING_MASKS[holding]
    choice, reason = play_the_board(table, profile, hole, worth, price, chance, True)
    # Earlier in the hand a bet also denies a free card, but on the river only a worse hand's call can pay for it.
    needed = profile["called_equity"] if reason == VALUE and table["street"] == RIVER else 0.0
    if needed > 0 and least_equity_when_called(spot, mind, bot["reader"], choice, holding, key) < needed:
        choice, reason = play_the_board(table, profile, hole, worth, price, chance, False)
    return choice, equity, reason


@inlined
def _price(spot: Spot, mind: Mind, bot: Record, holding: int, key: int) -> float:
    """The equity against all the opponents in the pot at which staying in breaks even."""
    table, profile = spot["table"], bot["profile"]
    seat = table["to_act"]
    price, commits = price_of_calling(table, seat), a_call_commits(table, profile)
    if not commits and (profile["foresight"] == 0 or table["live"] == 2):
        return price
    bet = max_raise_to(table, seat) if commits else table["top_bet"]
    foreseen, side_pots = showdown_odds(spot, mind, bot["reader"], counted_opponents(table), bet, holding, key)
    if commits:
        return foreseen - profile["foresight"] * side_pots
    return price + profile["foresight"] * (foreseen - side_pots - price)


@compiled
def _is_priced_in(spot: Spot, mind: Mind, bot: Record, holding: int, key: int, factor: float) -> bool:
    """Whether so little is left to lose that an all-in pays even if everyone calls."""
    table = spot["table"]
    seat = table["to_act"]
    if at_stake(table, seat) - table["players"][seat]["bet"] > bot["profile"]["priced_in"] * table["big_blind"]:
        return False
    opponents = 0
    for other in range(table["seats"]):
        opponents |= (other != seat and table["players"][other]["live"]) << other
    price, side_pots = showdown_odds(spot, mind, bot["reader"], opponents, max_raise_to(table, seat), holding, key)
    return discounted(equity_of(spot, mind, bot["reader"], opponents, holding, key), factor) + side_pots >= price


# Looks ahead to the showdown: who will have paid what, and which hands will be there.


@inlined
def _paid_in_the_end(table: Table, seat: int, callers: int, bet: int) -> int:
    """What a seat has paid once the `callers` (a mask) have all matched `bet`, as far as they can."""
    player = table["players"][seat]
    return player["paid"] + (callers >> seat & 1) * max(min(bet, max_raise_to(table, seat)) - player["bet"], 0)


@compiled
def _pot_up_to(table: Table, level: int, callers: int, bet: int) -> int:
    chips = table["dead_money"]
    for seat in range(table["seats"]):
        chips += min(_paid_in_the_end(table, seat, callers, bet), level)
    return chips


@hot_loop
def showdown_odds(
    spot: Spot, mind: Mind, reader: Reader, opponents: int, bet: int, holding: int, key: int
) -> tuple[float, float]:
    """The price of staying in for `bet` if all these `opponents` do, and what side pots add to the equity against them.

    A side pot is easier to win, since those who are all-in for less have no part in it.
    """
    table = spot["table"]
    me, deepest = table["to_act"], 0
    for seat in range(table["seats"]):
        deepest = max(deepest, max_raise_to(table, seat) * (opponents >> seat & 1))
    bet, callers = min(bet, deepest), opponents | 1 << me
    paid = _paid_in_the_end(table, me, callers, bet)
    pot = _pot_up_to(table, paid, callers, bet)

    rivals, gain = opponents, 0.0
    while True:
        level, deeper = paid, 0
        for seat in range(table["seats"]):
            if rivals >> seat & 1:
                level = min(level, _paid_in_the_end(table, seat, callers, bet))
        for seat in range(table["seats"]):
            deeper |= (_paid_in_the_end(table, seat, callers, bet) > level) << seat & rivals
        if level == paid or deeper == 0:
            return (paid - table["players"][me]["paid"]) / pot, gain / pot
        in_the_side_pot = equity_of(spot, mind, reader, deeper, holding, key)
        easier = in_the_side_pot - equity_of(spot, mind, reader, rivals, holding, key)
        gain += max(easier, 0.0) * (pot - _pot_up_to(table, level, callers, bet))
        rivals = deeper


@hot_loop
def least_equity_when_called(spot: Spot, mind: Mind, reader: Reader, bet: int, holding: int, key: int) -> float:
    """Of a river bet or raise to `bet`, against the opponent whose calls do best. One who cannot call has no say."""
    table = spot["table"]
    me, least = table["to_act"], 1.0
    for seat in range(table["seats"]):
        added = min(bet, max_raise_to(table, seat)) - table["top_bet"]
        if seat != me and table["players"][seat]["live"] and added > 0:
            size = added / (table["pot"] + to_call(table, me))
            least = min(least, equity_when_called(spot, mind, reader, seat, size, holding, key))
    return least
