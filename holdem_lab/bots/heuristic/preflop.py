"""How a profile plays before the flop."""

from holdem_lab.bots.heuristic.pricing import betting_to_come, edge_of, legal_size, pot_sized
from holdem_lab.bots.reasons import BLUFF, POT_ODDS, PUSH_FOLD, STARTING_HAND, VALUE
from holdem_lab.game.betting import CALL, FOLD, anyone_is_all_in, max_raise_to, may_raise, to_call
from holdem_lab.game.prices import depth, price_of_calling
from holdem_lab.game.table import Table
from holdem_lab.reading.charts import REFERENCE_OPPONENTS, Charts, narrowed, push_share
from holdem_lab.reading.ranges import is_in_the_pot
from holdem_lab.support.compiling.kernel import Record, compiled, inlined
from holdem_lab.support.compiling.lanes import FULL


@inlined
def better_hands(table: Table, charts: Charts, holding: int) -> float:
    """The share of all holdings that rank above this one against the opponents left."""
    return 1 - charts["strength"][table["live"] - 1, holding] / FULL


@compiled
def playable_share(table: Table, profile: Record) -> float:
    crowding = 1 - profile["position"] * (1 - (table["live"] - 1) / REFERENCE_OPPONENTS)
    return narrowed(profile["looseness"], crowding * (1 - profile["heads_up"] if table["dealt_in"] == 2 else 1.0))


@compiled
def opponents_in_the_pot(table: Table) -> int:
    count = 0
    for seat in range(table["seats"]):
        count += seat != table["to_act"] and is_in_the_pot(table, seat)
    return count


@inlined
def open_the_pot(table: Table, profile: Record, better: float) -> tuple[int, int]:
    """The choice and its reason when nobody has raised."""
    seat = table["to_act"]
    can_raise, big_blinds = may_raise(table, seat), depth(table, seat)
    decline = FOLD if to_call(table, seat) else CALL
    if big_blinds <= profile["push_fold_depth"]:
        risk = big_blinds * table["big_blind"] / table["pot"]
        if better < push_share(profile["push_width"], profile["push_caution"], risk, table["live"] - 1):
            return (max_raise_to(table, seat) if can_raise else CALL), PUSH_FOLD
        return decline, PUSH_FOLD
    playable = playable_share(table, profile)
    if can_raise and better < playable * profile["aggression"]:
        wanted = (profile["open_size"] + opponents_in_the_pot(table)) * table["big_blind"]
        return legal_size(table, profile, wanted), STARTING_HAND
    if opponents_in_the_pot(table):
        # Behind limpers, the small blind gets in at a discount.
        playable = narrowed(playable, to_call(table, seat) / table["big_blind"])
    return (CALL if better < playable else decline), STARTING_HAND


@inlined
def answer_a_raise(table: Table, profile: Record, better: float, equity: float, chance: float) -> tuple[int, int]:
    seat = table["to_act"]
    player = table["players"][seat]
    opponents = opponents_in_the_pot(table)
    waiting = profile["waiting_margin"] * (table["live"] - 1 - opponents)
    to_come = betting_to_come(table, seat)
    needed = price_of_calling(table, seat) + waiting + profile["preflop_margin"] + profile["future_margin"] * to_come
    needed += profile["risk_margin"] * to_call(table, seat) / player["stack"]

    # With real play to come, a merely fair price is not enough to enter with: the hand must be playable too.
    spare = profile["bargain"] * min(to_call(table, seat) / table["big_blind"], 1.0)
    is_playable = to_come < 1 or player["entered"] or equity >= needed + spare
    is_playable |= better < playable_share(table, profile) * profile["defence"]
    is_short = depth(table, seat) <= profile["push_fold_depth"]
    if is_playable and may_raise(table, seat):
        is_strong = edge_of(equity - waiting, opponents) >= profile["reraise_edge"] * (1 - profile["aggression"])
        if is_strong and equity >= needed:
            return (max_raise_to(table, seat) if is_short else pot_sized(table, profile)), VALUE
        can_fold_them = not is_short and table["raises"] == 1 and opponents == 1 and to_come == 1
        can_fold_them &= not anyone_is_all_in(table)
        if can_fold_them and chance < profile["bluff"] * profile["bluff_raise"]:
            return pot_sized(table, profile), BLUFF
    if equity < needed:
        return FOLD, POT_ODDS
    return (CALL, POT_ODDS) if is_playable else (FOLD, STARTING_HAND)
