"""How a profile plays before the flop."""

from holdem_lab.bots.heuristic.pricing import betting_to_come, depth, edge_of, legal_size, pot_sized, price_of_calling
from holdem_lab.bots.strategy import BLUFF, POT_ODDS, PUSH_FOLD, STARTING_HAND, VALUE, Strategy
from holdem_lab.game.betting import CALLS, FOLDS, anyone_is_all_in, max_raise_to, may_raise, to_call
from holdem_lab.game.table import Table
from holdem_lab.reading.charts import REFERENCE_OPPONENTS, Charts, narrowed, push_share
from holdem_lab.reading.ranges import is_in_the_pot
from holdem_lab.support.compiling.kernel import compiled, inlined
from holdem_lab.support.compiling.lanes import FULL


@inlined
def better_hands(table: Table, charts: Charts, holding: int) -> float:
    """The share of all holdings that rank above this one against the opponents left."""
    return 1 - charts["strength"][table["live"] - 1, holding] / FULL


@compiled
def playable_share(table: Table, strategy: Strategy) -> float:
    crowding = 1 - strategy["position"] * (1 - (table["live"] - 1) / REFERENCE_OPPONENTS)
    return narrowed(strategy["looseness"], crowding * (1 - strategy["heads_up"] if table["dealt_in"] == 2 else 1.0))


@compiled
def opponents_in_the_pot(table: Table) -> int:
    count = 0
    for seat in range(table["seats"]):
        count += seat != table["to_act"] and is_in_the_pot(table, seat)
    return count


@inlined
def open_the_pot(table: Table, strategy: Strategy, better: float) -> tuple[int, int]:
    """The choice and its reason when nobody has raised."""
    seat = table["to_act"]
    can_raise, big_blinds = may_raise(table, seat), depth(table, seat)
    decline = FOLDS if to_call(table, seat) else CALLS
    if big_blinds <= strategy["push_fold_depth"]:
        risk = big_blinds * table["big_blind"] / table["pot"]
        if better < push_share(strategy["push_width"], strategy["push_caution"], risk, table["live"] - 1):
            return (max_raise_to(table, seat) if can_raise else CALLS), PUSH_FOLD
        return decline, PUSH_FOLD
    playable = playable_share(table, strategy)
    if can_raise and better < playable * strategy["aggression"]:
        wanted = (strategy["open_size"] + opponents_in_the_pot(table)) * table["big_blind"]
        return legal_size(table, strategy, wanted), STARTING_HAND
    if opponents_in_the_pot(table):
        # Behind limpers, the small blind gets in at a discount.
        playable = narrowed(playable, to_call(table, seat) / table["big_blind"])
    return (CALLS if better < playable else decline), STARTING_HAND


@inlined
def answer_a_raise(table: Table, strategy: Strategy, better: float, equity: float, chance: float) -> tuple[int, int]:
    seat = table["to_act"]
    player = table["players"][seat]
    opponents = opponents_in_the_pot(table)
    waiting = strategy["waiting_margin"] * (table["live"] - 1 - opponents)
    to_come = betting_to_come(table, seat)
    needed = price_of_calling(table, seat) + waiting + strategy["preflop_margin"] + strategy["future_margin"] * to_come
    needed += strategy["risk_margin"] * to_call(table, seat) / player["stack"]

    # With real play to come, a merely fair price is not enough to enter with: the hand must be playable too.
    spare = strategy["bargain"] * min(to_call(table, seat) / table["big_blind"], 1.0)
    is_playable = to_come < 1 or player["entered"] or equity >= needed + spare
    is_playable |= better < playable_share(table, strategy) * strategy["defence"]
    is_short = depth(table, seat) <= strategy["push_fold_depth"]
    if is_playable and may_raise(table, seat):
        is_strong = edge_of(equity - waiting, opponents) >= strategy["reraise_edge"] * (1 - strategy["aggression"])
        if is_strong and equity >= needed:
            return (max_raise_to(table, seat) if is_short else pot_sized(table, strategy)), VALUE
        can_fold_them = not is_short and table["raises"] == 1 and opponents == 1 and to_come == 1
        can_fold_them &= not anyone_is_all_in(table)
        if can_fold_them and chance < strategy["bluff"] * strategy["bluff_raise"]:
            return pot_sized(table, strategy), BLUFF
    if equity < needed:
        return FOLDS, POT_ODDS
    return (CALLS, POT_ODDS) if is_playable else (FOLDS, STARTING_HAND)
