"""What a showdown leaves each player in prizes: the pots, the places of those who go out, and ICM for the rest.

Going from the deepest stack down, each player who is in beats, ties or loses to the best hand so far. That settles
every side pot, so an *outcome* is two bits for each player, and each is valued only the first time that it is met.
"""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from holdem_lab.odds.dealing import MAX_PLAYERS
from holdem_lab.odds.icm import icm_shares
from holdem_lab.odds.push_fold.game import NO_CHIPS, PushFoldGame
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import One, Record, compiled, hot_loop, inlined

FOLDED, LOST, TIED, AHEAD = range(4)
_KNOWN = 1.0  # added to each share that is kept, so that fresh memory reads as unknown
Known = NDArray[np.float32]  # by outcome and player

_AMOUNTS = ("stack", "forced", "all_in", "payouts", "worth_before", "paid", "left", "chips", "shares")
LEDGER = np.dtype(
    [
        ("players", np.int64),
        ("paid_places", np.int64),
        ("dead_money", np.float64),
        ("deepest_first", np.int64, MAX_PLAYERS),
        # `forced` and `all_in` are what a player has put in, folded or not, less any dead ante. The rest is scratch.
        *((name, np.float64, MAX_PLAYERS) for name in _AMOUNTS),
        ("chance_placed", np.float64, 1 << MAX_PLAYERS),
    ],
    align=True,
)


def new_ledger(game: PushFoldGame) -> One:
    made, dead = np.zeros(1, dtype=LEDGER), game.antes * game.big_blind_ante
    made["players"], made["dead_money"] = game.players, dead.sum()
    made["paid_places"] = np.flatnonzero(game.payouts)[-1] + 1
    by_player = {
        "stack": game.stacks,
        "forced": game.antes + game.blinds - dead,
        "all_in": game.stacks - dead,
        "deepest_first": np.argsort(dead - game.stacks, kind="stable"),
        "payouts": game.payouts,
        "worth_before": game.worth_before,
    }
    for name, values in by_player.items():
        made[name][0, : game.players] = values
    return made


@lru_cache(maxsize=1)
def known_outcomes(game: PushFoldGame) -> Known:
    """Threads share it without a lock, since whoever fills a cell writes the same number."""
    return np.zeros((4**game.players, game.players), dtype=np.float32)


@inlined
def standing(player: int, value: int, best: int) -> int:
    """A player's part of an outcome, given the `best` hand of the deeper stacks."""
    return LOST + (value >= best) + (value > best) << 2 * player


def outcome_of(ledger: Record, values: Mapping[int, int]) -> int:
    """`values` has the hand of each player who is in."""
    outcome, best = 0, -1
    for player in ledger["deepest_first"][: ledger["players"]].tolist():
        if player in values:
            outcome, best = outcome | standing(player, values[player], best), max(best, values[player])
    return outcome


@inlined
def change_in_worth(ledger: Record, known: Known, outcome: int, player: int) -> float:
    if known[outcome, player] == 0:
        _value(ledger, known, outcome)
    return known[outcome, player] - _KNOWN - ledger["worth_before"][player]


@hot_loop
def _value(ledger: Record, known: Known, outcome: int) -> None:
    _pay_pots(ledger, outcome)
    survivors = 0
    for player in range(ledger["players"]):
        ledger["chips"][survivors] = ledger["left"][player]
        survivors += ledger["left"][player] > NO_CHIPS
    prizes = ledger["payouts"][: min(survivors, ledger["paid_places"])]
    icm_shares(ledger["chips"][:survivors], prizes, ledger["chance_placed"], ledger["shares"])
    counted = 0
    for player in range(ledger["players"]):
        is_in = ledger["left"][player] > NO_CHIPS
        known[outcome, player] = _KNOWN + (ledger["shares"][counted] if is_in else _prize_on_going_out(ledger, player))
        counted += is_in


@compiled
def _prize_on_going_out(ledger: Record, player: int) -> float:
    """Whoever began with more chips places higher, and equal stacks split their places' prizes."""
    above, sharing, total = 0, 0, 0.0
    for other in range(ledger["players"]):
        if ledger["left"][other] > NO_CHIPS or ledger["stack"][other] > ledger["stack"][player] + NO_CHIPS:
            above += 1
        elif ledger["stack"][other] >= ledger["stack"][player] - NO_CHIPS:
            sharing += 1
    for place in range(above, above + sharing):
        total += ledger["payouts"][place]
    return total / sharing


@compiled
def _pay_pots(ledger: Record, outcome: int) -> None:
    """Fills in `left`, from the highest side pot down to the main pot."""
    for player in range(ledger["players"]):
        has_folded = outcome >> 2 * player & 3 == FOLDED
        ledger["paid"][player] = ledger["forced"][player] if has_folded else ledger["all_in"][player]
        ledger["left"][player] = ledger["all_in"][player] - ledger["paid"][player]
    winners, unpaid = 0, _winnable(ledger, np.inf)
    for player in ledger["deepest_first"][: ledger["players"]]:
        result = outcome >> 2 * player & 3
        if result >= TIED and winners:
            within_reach = _winnable(ledger, ledger["paid"][player])
            _split(ledger, unpaid - within_reach, winners)
            unpaid = within_reach
        if result >= TIED:
            winners = (winners if result == TIED else 0) | 1 << player
    _split(ledger, unpaid, winners)


@compiled
def _winnable(ledger: Record, paid: float) -> float:
    chips = ledger["dead_money"]
    for player in range(ledger["players"]):
        chips += min(ledger["paid"][player], paid)
    return chips


@compiled
def _split(ledger: Record, chips: float, winners: int) -> None:
    for player in range(ledger["players"]):
        ledger["left"][player] += (winners >> player & 1) * chips / count_bits(winners)
