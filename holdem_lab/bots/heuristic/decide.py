"""The profiles' one decision procedure."""

import numpy as np

from holdem_lab.bots.heuristic.postflop import answer_a_bet, bet_or_check
from holdem_lab.bots.heuristic.preflop import answer_a_raise, better_hands, open_the_pot
from holdem_lab.bots.heuristic.profile import PARAMETERS, Profile
from holdem_lab.bots.reasons import Decision
from holdem_lab.cards.holdings import HOLDING_MASKS, STARTING_HAND_OF
from holdem_lab.game.betting import players_who_can_bet, to_call
from holdem_lab.game.table import PREFLOP
from holdem_lab.reading.ranges import Mind, read_equity
from holdem_lab.reading.reader import READER
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import Record, inlined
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
def profile_decision(spot: Spot, mind: Mind, bot: Record, holding: int, key: int) -> Decision:
    table, charts, profile = spot["table"], mind["charts"], bot["profile"]
    # A blind that put the last opponent all-in is a bet to be priced, though nobody raised.
    if table["street"] == PREFLOP and table["raises"] == 0 and players_who_can_bet(table) > 1:
        choice, reason = open_the_pot(table, profile, better_hands(table, charts, holding))
        return choice, charts["equity"][table["live"] - 1, STARTING_HAND_OF[holding]], reason

    equity = read_equity(spot, mind, bot["reader"], holding, key)
    chance = random_fraction(key, 0)
    if table["street"] == PREFLOP:
        choice, reason = answer_a_raise(table, profile, better_hands(table, charts, holding), equity, chance)
    elif to_call(table, table["to_act"]):
        choice, reason = answer_a_bet(table, profile, HOLDING_MASKS[holding], equity, chance)
    else:
        choice, reason = bet_or_check(table, profile, HOLDING_MASKS[holding], equity, chance)
    return choice, equity, reason
