"""How a profile plays before the flop."""

from holdem_lab.bots.heuristic.pricing import (
    a_call_commits,
    all_in,
    betting_to_come,
    edge_of,
    legal_size,
    margin_for_pending_calls,
    pot_sized,
)
from holdem_lab.bots.reasons import BLUFF, POT_ODDS, PUSH_FOLD, SLOW_PLAY, STARTING_HAND, VALUE
from holdem_lab.game.betting import CALL, FOLD, anyone_is_all_in, at_stake, max_raise_to, may_raise, to_call
from holdem_lab.game.prices import depth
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
    if table["dealt_in"] == 2:
        crowding *= 1 - profile["heads_up"]
    players = table["players"]
    if table["live"] == 2 and players[table["small_blind_seat"]]["live"] and players[table["big_blind_seat"]]["live"]:
        crowding *= 1 - profile["blind_battle"]
    return narrowed(profile["looseness"], crowding)


@compiled
def opponents_in_the_pot(table: Table) -> int:
    count = 0
    for seat in range(table["seats"]):
        count += seat != table["to_act"] and is_in_the_pot(table, seat)
    return count


@inlined
def open_the_pot(table: Table, profile: Record, better: float, chance: float, factor: float) -> tuple[int, int]:
    """The choice and its reason when nobody has raised. `factor` is the `bubble_factor`."""
    seat = table["to_act"]
    big_blinds, owed = depth(table, seat), to_call(table, seat)
    decline = FOLD if owed else CALL
    if big_blinds <= profile["push_fold_depth"]:
        # The bubble counts twice: a called push loses more, and so more of the calls must be beaten.
        risk = big_blinds * table["big_blind"] / table["pot"] * factor * factor
        pushed = push_share(profile["push_width"], profile["push_caution"], risk, table["live"] - 1)
        return (all_in(table) if better < pushed else decline), PUSH_FOLD

    playable = playable_share(table, profile)
    may_limp = owed > 0 and big_blinds > profile["limp_depth"]
    limping = 0.0 if owed and not may_limp else profile["limping"]
    raised = playable * profile["aggression"]
    raised += (1 - limping) * (playable - raised)
    if better < raised and may_raise(table, seat):
        if may_limp and chance < profile["limp_trap"]:
            return CALL, SLOW_PLAY
        wanted = (profile["open_size"] + opponents_in_the_pot(table)) * table["big_blind"]
        return legal_size(table, profile, wanted), STARTING_HAND
    if may_limp and opponents_in_the_pot(table):
        # Behind limpers, the small blind gets in at a discount.
        playable = narrowed(playable, owed / table["big_blind"])
    return (CALL if better < playable else decline), STARTING_HAND


@inlined
def answer_a_raise(
    table: Table, profile: Record, better: float, equity: float, price: float, chance: float
) -> tuple[int, int]:
    seat = table["to_act"]
    player = table["players"][seat]
    opponents, commits = opponents_in_the_pot(table), a_call_commits(table, profile)
    waiting = profile["waiting_margin"] * (table["live"] - 1 - opponents)
    to_come = 0.0 if commits else betting_to_come(table, seat)
    risked = at_stake(table, seat) - player["bet"] if commits else to_call(table, seat)
    needed = price + waiting + profile["preflop_margin"] + profile["future_margin"] * to_come
    needed += profile["risk_margin"] * risked / player["stack"]
    playable = playable_share(table, profile)
    # The best hands need not fear a third player, and the worst have most to fear.
    needed += margin_for_pending_calls(table, profile) * min(better / playable, 1.0)

    # With real play to come, a merely fair price is not enough to enter with: the hand must be playable too.
    spare = profile["bargain"] * min(to_call(table, seat) / table["big_blind"], 1.0)
    is_playable = to_come < 1 or player["entered"] or equity >= needed + spare
    is_playable |= better < playable * profile["defence"]
    is_short = commits or depth(table, seat) <= profile["push_fold_depth"]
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
    if not is_playable:
        return FOLD, STARTING_HAND
    return (max_raise_to(table, seat) if commits else CALL), POT_ODDS
