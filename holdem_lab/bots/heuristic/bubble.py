"""How the payouts weigh on an all-in: by ICM, the chips that it can lose are worth more than those it can win."""

from holdem_lab.game.betting import FOLD, max_raise_to
from holdem_lab.game.prizes import risk_premium
from holdem_lab.game.table import PREFLOP, Table
from holdem_lab.reading.charts import narrowed
from holdem_lab.reading.ranges import counted_opponents
from holdem_lab.support.compiling.kernel import Record, inlined, shared

_LARGEST_PREMIUM = 0.49  # at a half, nothing can be won and the factor has no limit


@shared
def bubble_factor(table: Table, profile: Record, choice: int, icm: Record) -> float:
    """How many chips won make up for one lost, as the profile weighs it. It is 1 unless `choice` is for a whole stack.

    The rivals are those who have made the bet to be matched or, when there is none, all who might call.
    """
    me, in_the_pot = table["to_act"], counted_opponents(table)
    is_unraised = table["raises"] == 0 and table["street"] == PREFLOP
    rivals, deepest, count = 0, 0, 0
    for seat in range(table["seats"]):
        player = table["players"][seat]
        has_bet = in_the_pot >> seat & 1 == 1 and player["bet"] == table["top_bet"]
        if seat != me and player["live"] and (is_unraised or has_bet):
            rivals, deepest, count = rivals | 1 << seat, max(deepest, max_raise_to(table, seat)), count + 1
    is_all_in = max(choice, table["top_bet"]) >= min(max_raise_to(table, me), deepest)
    if choice == FOLD or count == 0 or not is_all_in:
        return 1.0
    premium = 0.0
    for seat in range(table["seats"]):
        if rivals >> seat & 1:
            premium += min(max(risk_premium(table, me, seat, icm), 0.0), _LARGEST_PREMIUM) / count
    return 1 + profile["icm_weight"] * 2 * premium / (0.5 - premium)


@inlined
def discounted(equity: float, factor: float) -> float:
    """The equity that would do as well in chips as this one does in prizes."""
    return equity if factor == 1 else narrowed(equity, factor)
