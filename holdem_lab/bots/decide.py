"""The one decision procedure. Its inputs are the public spot, the bot's own cards and a random stream."""

import math

from holdem_lab.bots.baselines import baseline_choice
from holdem_lab.bots.heuristic.postflop import answer_a_bet, bet_or_check
from holdem_lab.bots.heuristic.preflop import answer_a_raise, better_hands, open_the_pot
from holdem_lab.bots.strategy import BASELINE, PLAYS_A_PROFILE, Decision, Strategy
from holdem_lab.cards.holdings import HOLDING_MASKS, STARTING_HAND_OF
from holdem_lab.game.betting import players_who_can_bet, to_call
from holdem_lab.game.table import PREFLOP
from holdem_lab.reading.charts import Charts
from holdem_lab.reading.ranges import Mind, read_equity
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import compiled
from holdem_lab.support.compiling.streams import random_fraction, substream

ROLLOUT_STREAM = 1


@compiled
def decide(spot: Spot, mind: Mind, charts: Charts, strategy: Strategy, holding: int, key: int) -> Decision:
    table = spot["table"]
    if strategy["kind"] != PLAYS_A_PROFILE:
        return baseline_choice(table, strategy["kind"], key), math.nan, BASELINE

    # A blind that put the last opponent all-in is a bet to be priced, though nobody raised.
    if table["street"] == PREFLOP and table["raises"] == 0 and players_who_can_bet(table) > 1:
        choice, reason = open_the_pot(table, strategy, better_hands(table, charts, holding))
        return choice, charts["equity"][table["live"] - 1, STARTING_HAND_OF[holding]], reason

    equity = read_equity(spot, mind, charts, strategy, holding, substream(key, ROLLOUT_STREAM))
    chance = random_fraction(key, 0)
    if table["street"] == PREFLOP:
        choice, reason = answer_a_raise(table, strategy, better_hands(table, charts, holding), equity, chance)
    elif to_call(table, table["to_act"]):
        choice, reason = answer_a_bet(table, strategy, HOLDING_MASKS[holding], equity, chance)
    else:
        choice, reason = bet_or_check(table, strategy, HOLDING_MASKS[holding], equity, chance)
    return choice, equity, reason
