"""The terms of a match's luck. Each is the value of what chance chose, less the mean value of all it might have.

So each has a mean of zero whatever the other bots are. Values are estimated from run-outs on streams of their own,
without bias for any number of them, and so that number can follow the size that the pot came to.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.seated import THINKING
from holdem_lab.bots.solved.index import Words
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.addresses import LUCK_STREAM, tournament_key
from holdem_lab.engine.match_luck.ranges import RANGE, drawn_from, narrow
from holdem_lab.engine.match_luck.trail import TRAIL, chance_in_row, class_in_book, follow_hand, set_up
from holdem_lab.engine.match_luck.values import DEAL, MOST_ROUNDS, Losses, add_value, forget_shares, lay_out, run_out
from holdem_lab.game.table import MAX_SEATS, NOBODY, PREFLOP, RIVER
from holdem_lab.support.compiling.kernel import One, Record, compiled, inlined, kernel
from holdem_lab.support.compiling.layout import lined_up
from holdem_lab.support.compiling.streams import substream

TERMS = ("hole cards", "flop", "turn", "river", "mixing", "other holdings")
HOLE_CARDS, MIXING, OTHER_HOLDINGS = 0, 4, 5  # those of the board are numbered as their streets are
_BLINDS_PER_ROUND = 12  # in the pot, for each round of run-outs after the first
_MOST_HOLDINGS = 256

WORK = lined_up(
    [
        ("deal", DEAL),
        ("other_deal", DEAL),
        ("thinking", THINKING),
        ("trail", TRAIL),
        ("ranges", RANGE, MAX_SEATS),
        ("big_blind", np.int64),
        ("holdings_per_blind", np.float64),  # how many a solved bot is tried with, for each big blind in the pot
    ]
)


@kernel
def measure_hands(works: One, known: tuple, dealing: tuple, logged: tuple, terms: NDArray[np.float64]) -> int:
    """Gives how many actions it has read."""
    (bots, words, patterns, losses), (levels, seed, rotations), (hands, players, actions) = known, dealing, logged
    work, step = works[0], 0
    for number in range(len(hands)):
        hand, seated = hands[number], players[number]
        key = substream(tournament_key(seed, hand["tournament"] // rotations), hand["hand"])
        set_up(work["trail"]["spot"]["table"], levels, hand, seated)
        step += follow_hand(work["trail"], work["thinking"], bots, words, hand, seated, actions[step:], key)
        lay_out(work["deal"], hand, seated)
        lay_out(work["other_deal"], hand, seated)
        work["big_blind"] = hand["big_blind"]
        rounds = min(1 + int(hand["pot"] / hand["big_blind"] / _BLINDS_PER_ROUND), MOST_ROUNDS)
        _measure_hand(work, (words, patterns[0], losses), rounds, substream(key, LUCK_STREAM), terms[number])
    return step


@compiled
def _measure_hand(work: Record, tables: tuple, rounds: int, key: int, terms: NDArray[np.float64]) -> None:
    deal, trail, (_, patterns, losses) = work["deal"], work["trail"], tables
    mixes, by_the_book, last_street = 0, trail["solved"], trail["end"]["street"]
    for seat in range(deal["seats"] if by_the_book else 0):
        work["ranges"][seat]["mixes"] = work["ranges"][seat]["size"] = 0
    for street in range(last_street + 1):
        start, first = trail["openings"][street], mixes
        if street > PREFLOP:
            add_value(deal, patterns, losses, start, -1.0, terms[street])
        run_out(
            deal, patterns, work["thinking"]["mind"]["charts"], street, start["live"], rounds, substream(key, street)
        )
        add_value(deal, patterns, losses, start, 1.0, terms[street])
        if street == PREFLOP:
            _take_off_other_seatings(deal, patterns, losses, start, terms[HOLE_CARDS])
        while mixes < trail["mix_count"] and trail["mixes"][mixes]["street"] == street:
            mix = trail["mixes"][mixes]
            mixes += 1
            _add_mixing(work, deal, tables, mix, 1.0, terms[MIXING])
            if mix["lost"] or mix["first_row"] != NOBODY:
                end = mix["moments"][mix["taken"]]
                _try_other_holdings(work, tables, (start, end, first, mixes), by_the_book, key, terms[OTHER_HOLDINGS])
                start, first, by_the_book = end, mixes, by_the_book & ~mix["lost"]
        end = trail["end"] if street == last_street else trail["openings"][street + 1]
        _try_other_holdings(work, tables, (start, end, first, mixes), by_the_book, key, terms[OTHER_HOLDINGS])


@inlined
def _take_off_other_seatings(
    deal: Record, patterns: Record, losses: Losses, start: Record, total: NDArray[np.float64]
) -> None:
    """The same holdings were as likely to be dealt any number of seats further round."""
    seats, grades, values = deal["seats"], deal["grades"], deal["values"]
    for _ in range(seats):
        for seat in range(seats - 1):
            grades[seat], grades[seat + 1] = grades[seat + 1], grades[seat]
            for at in range(np.uint64(deal["count"])):
                values[seat, at], values[seat + 1, at] = values[seat + 1, at], values[seat, at]
        forget_shares(deal)
        add_value(deal, patterns, losses, start, -1 / seats, total)


@compiled
def _add_mixing(
    work: Record, deal: Record, tables: tuple, mix: Record, weight: float, total: NDArray[np.float64]
) -> None:
    (words, patterns, losses), is_solved = tables, mix["first_row"] != NOBODY
    row, mind, holding = 0, work["thinking"]["mind"], deal["holdings"][mix["seat"]]
    if is_solved:
        row = np.int64(words[mix["first_row"] + class_in_book(mind, mix["street"], holding)])  # type: ignore[assignment]
    for choice in range(mix["count"]):
        surprise = (choice == mix["taken"]) - (chance_in_row(mix, row, choice) if is_solved else mix["chances"][choice])
        if surprise:
            add_value(deal, patterns, losses, mix["moments"][choice], weight * surprise, total)


# A *leg* is a stretch of one street's betting that ends with a solved bot's choice, or with the street. Until that
# choice, the bot would have played just so with other holdings too, and the real one is as good as a draw from them.


@compiled
def _try_other_holdings(
    work: Record, tables: tuple, leg: tuple, by_the_book: int, key: int, total: NDArray[np.float64]
) -> None:
    """Adds what the leg gained with the real holdings, less its mean gain with those and others."""
    (start, _, first, stop), deal, other = leg, work["deal"], work["other_deal"]
    seats, street, stakes = by_the_book & start["live"], deal["street"], start["stakes"]
    if not seats or not stakes or start["street"] > street:
        return
    # The last choice depends on the holding, so it has no say in whether others are tried.
    if stop > first and work["trail"]["mixes"][stop - 1]["first_row"] != NOBODY:
        stakes = work["trail"]["mixes"][stop - 1]["pot"]
    count = min(int(stakes / work["big_blind"] * work["holdings_per_blind"]), _MOST_HOLDINGS)
    if not count:
        return
    _add_gain(work, deal, tables, leg, count / (count + 1), total)
    key = substream(key, (first + 1) * (RIVER + 1) + street)
    _narrow_ranges(work, tables[0], seats, first)
    for number in range(count):
        _redeal(work, seats, substream(key, 2 * number))
        charts = work["thinking"]["mind"]["charts"]
        run_out(other, tables[1], charts, street, start["live"], 1, substream(key, 2 * number + 1))
        _add_gain(work, other, tables, leg, -1 / (count + 1), total)


@compiled
def _add_gain(work: Record, deal: Record, tables: tuple, leg: tuple, weight: float, total: NDArray[np.float64]) -> None:
    """How values change over the leg, less the luck of its mixing."""
    (_, patterns, losses), (start, end, first, stop) = tables, leg
    add_value(deal, patterns, losses, start, -weight, total)
    add_value(deal, patterns, losses, end, weight, total)
    for number in range(first, stop):
        _add_mixing(work, deal, tables, work["trail"]["mixes"][number], -weight, total)


@compiled
def _narrow_ranges(work: Record, words: Words, seats: int, mixes: int) -> None:
    """Of those seats, by their choices among the first so many mixes."""
    for seat in range(work["deal"]["seats"]):
        held = work["ranges"][seat]
        while seats >> seat & 1 and held["mixes"] < mixes:
            mix = work["trail"]["mixes"][held["mixes"]]
            if mix["seat"] == seat:
                narrow(held, mix, work["thinking"]["mind"], words)
            held["mixes"] += 1


@compiled
def _redeal(work: Record, seats: int, key: int) -> None:
    """Deals each of the seats in turn a holding from its range."""
    real, holdings = work["deal"], work["other_deal"]["holdings"]
    dead = work["trail"]["boards"][real["street"]]
    for seat in range(real["seats"]):
        holdings[seat] = real["holdings"][seat]
        dead |= HOLDING_MASKS[holdings[seat]]
    for seat in range(real["seats"]):
        if seats >> seat & 1:
            dead ^= HOLDING_MASKS[holdings[seat]]
            holdings[seat] = drawn_from(work["ranges"][seat], dead, substream(key, seat), holdings[seat])
            dead |= HOLDING_MASKS[holdings[seat]]
