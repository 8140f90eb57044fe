"""Measures card luck as terms whose mean is zero by construction, whatever the bots do.

Each term is a change in expected chips that only the next cards decide, times a weight that is known before they
fall. The terms never touch play. `luck_weights` says how much of each is taken off a result.
"""

import numpy as np

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.addresses import LUCK_STREAM
from holdem_lab.engine.state import State, dealt_cards, is_wanted
from holdem_lab.game.betting import at_stake, players_who_can_bet
from holdem_lab.game.pots import BELOW_ALL_POTS, pot_above, return_uncalled_bet
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MAX_SEATS
from holdem_lab.odds.dealing import DEALS, deal_boards
from holdem_lab.odds.rollouts import SHARE_BY_TIES, WHOLE_POT
from holdem_lab.reading.charts import Charts
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, compiled, inlined, shared, shared_loop
from holdem_lab.support.compiling.lanes import FULL, WIDTH
from holdem_lab.support.compiling.streams import substream

# The terms. POT and STAKES are followed by one for the turn and one for the river.
ALL_IN, POT, STAKES, HOLE_STRENGTH, HOLE_PREMIUM, HOLE_CLASH = 0, 1, 4, 7, 8, 9

_SAMPLES = 8 * WIDTH
_POTS_AT_STAKE = 2  # how many more pots' worth of chips later betting is taken to move
_CLASH_BIG_BLINDS = 12

LUCK_SCRATCH = np.dtype(
    [
        ("deals", DEALS),
        ("values", np.uint32, (MAX_SEATS, _SAMPLES)),
        ("best", np.uint32, _SAMPLES),
        ("ties", np.uint32, _SAMPLES),
        ("gain", np.float64, MAX_SEATS),
    ],
    align=True,
)


@shared
def note_hole_luck(state: State, charts: Charts) -> None:
    """Each term changes sign when two players swap cards, and such a swap is as likely as the deal itself."""
    table = state["spot"]["table"]
    for seat in range(table["seats"]):
        chips = table["players"][seat]["stack_before"]
        if chips == 0 or not is_wanted(state, seat):
            continue
        mine = charts["strength"][1, state["holding"][seat]] / FULL
        strength = premium = clash = 0.0
        for other in range(table["seats"]):
            stake = min(chips, table["players"][other]["stack_before"])
            theirs = charts["strength"][1, state["holding"][other]] / FULL
            strength += min(stake, table["big_blind"]) * (mine - theirs)
            premium += min(stake, _CLASH_BIG_BLINDS * table["big_blind"]) * (mine**16 - theirs**16)
            clash += min(stake, _CLASH_BIG_BLINDS * table["big_blind"]) * (mine * theirs) ** 3 * np.sign(mine - theirs)
        slope = _prize_slope(state, chips, chips + 1)
        for term, luck in ((HOLE_STRENGTH, strength), (HOLE_PREMIUM, premium), (HOLE_CLASH, clash)):
            _credit(state, seat, term, luck / (table["dealt_in"] - 1), slope)


@shared_loop
def note_board_luck(state: State, scratch: Record) -> None:
    """Call this just before a street is dealt. Once nobody can bet, the rest of the board counts in one step."""
    table = state["spot"]["table"]
    street, is_all_in = table["street"], players_who_can_bet(table) < 2
    wanted = 0
    for seat in range(table["seats"]):
        wanted |= (table["players"][seat]["live"] and is_wanted(state, seat)) << seat
    if not wanted or (is_all_in and state["run_out"]):
        return
    state["run_out"] = is_all_in
    return_uncalled_bet(table)
    after = 0
    for index in range(BOARD_SIZE if is_all_in else BOARD_CARDS_BY_STREET[street + 1]):
        after |= CARD_MASKS[state["coming_board"][index]]
    for seat in range(table["seats"]):
        scratch["gain"][seat] = 0.0
    key = substream(substream(state["hand_key"], LUCK_STREAM), street)
    _add_expected_chips(state, scratch, after, 1.0, substream(key, 0))
    _add_expected_chips(state, scratch, table["board"], -1.0, substream(key, 1))

    for seat in range(table["seats"]):
        player, gain = table["players"][seat], scratch["gain"][seat]
        if wanted >> seat & 1:
            slope = _prize_slope(state, player["stack"], player["stack"] + table["pot"])
            _credit(state, seat, ALL_IN if is_all_in else POT + street, gain, slope)
            behind = 0 if is_all_in else max(at_stake(table, seat) - player["bet"], 0)
            _credit(state, seat, STAKES + street, gain * min(behind / table["pot"], _POTS_AT_STAKE), slope)


@compiled
def _add_expected_chips(state: State, scratch: Record, board: int, sign: float, key: int) -> None:
    """An unbiased estimate of what each hand would win if `board` were dealt out with no more betting."""
    table, deals, values = state["spot"]["table"], scratch["deals"], scratch["values"]
    missing = BOARD_SIZE - count_bits(board)
    # Folded cards are dead too: they shaped the play so far, so the estimate must be conditional on them.
    samples, dead = _SAMPLES if missing else 1, board | dealt_cards(state)
    for sample in range(samples):
        deals["used"][sample] = dead
    deal_boards(deals, board, missing, samples, key)
    for seat in range(table["seats"]):
        if table["players"][seat]["live"]:
            evaluate_sevens(deals["board"], HOLDING_MASKS[state["holding"][seat]], values[seat], samples)
    level, chips, seats = pot_above(table, BELOW_ALL_POTS)
    wanted = ~state["ignored"]
    while seats & wanted:
        _share_pot(scratch, seats, seats & wanted, sign * chips / samples, samples)
        level, chips, seats = pot_above(table, level)


@inlined
def _share_pot(scratch: Record, seats: int, wanted: int, chips: float, samples: int) -> None:
    values, best, ties = scratch["values"], scratch["best"], scratch["ties"]
    for sample in range(samples):
        best[sample] = ties[sample] = 0
    for seat in range(MAX_SEATS):
        for sample in range(samples if seats >> seat & 1 else 0):
            value = values[seat, sample]
            ties[sample] = 0 if value > best[sample] else ties[sample] + (value == best[sample])
            best[sample] = max(best[sample], value)
    for seat in range(MAX_SEATS):
        won = 0
        for sample in range(samples if wanted >> seat & 1 else 0):
            won += SHARE_BY_TIES[ties[sample]] * (values[seat, sample] == best[sample])
        scratch["gain"][seat] += chips * won / WHOLE_POT


@inlined
def _credit(state: State, seat: int, term: int, chips: float, prize_slope: float) -> None:
    """A share of the chips is worth the same share of a win."""
    share = chips / state["settings"]["chips"]
    state["standings"][seat]["win_luck"][term] += share
    state["standings"][seat]["score_luck"][term] += share * prize_slope


@compiled
def _prize_slope(state: State, fewer: int, more: int) -> float:
    """Prize gained for each share of the chips between two stacks. It is 1 when the winner takes all.

    In a match it is the bb/100 gained, which is the same for any stack.
    """
    total = state["settings"]["chips"]
    if state["settings"]["reset_stacks"]:
        return total / state["settings"]["chips_per_point"]
    return (_prize_for(state, min(more / total, 1.0)) - _prize_for(state, fewer / total)) * total / (more - fewer)


@inlined
def _prize_for(state: State, share: float) -> float:
    """The independent chip model, taking the other stacks as equal."""
    table = state["spot"]["table"]
    players, prize, unplaced = table["dealt_in"], 0.0, 1.0
    for place in range(players - 1):
        chance = share / (share + (1 - share) * (players - 1 - place) / (players - 1))
        prize += unplaced * chance * table["prizes"][place]
        unplaced *= 1 - chance
    return prize + unplaced * table["prizes"][players - 1]
