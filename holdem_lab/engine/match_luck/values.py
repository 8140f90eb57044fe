"""What each hand is worth at a moment, with all cards face up: its share of the pots, and of the betting to come.

The betting comes from `losses.npz`: how many pots more a hand that would lose a showdown goes on to pay the winner, on
average, when bots play it out. Wrong losses would only leave more noise, never a bias.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_SIZE
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.match_luck.grades import GRADES, flush_share, grade_on, preflop_grade
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MAX_SEATS, PREFLOP
from holdem_lab.odds.rollouts import WHOLE_POT
from holdem_lab.reading.charts import Charts
from holdem_lab.support.compiling.kernel import Record, compiled, hot_loop, inlined
from holdem_lab.support.compiling.layout import lined_up
from holdem_lab.support.compiling.streams import shuffle_front, substream

LOSSES_FILE = Path(__file__).with_name("losses.npz")
STEPS_IN_A_POT = 64  # losses are stored as whole numbers of these
MOST_ROUNDS = 32
_ROOM = MOST_ROUNDS * (DECK_SIZE - 4)
_SPACING = (0, 1, 4, 9, 11)  # no two gaps are equal, so no two cards share more than one run-out of a round

# One street of one deal, with its run-outs.
DEAL = lined_up(
    [
        ("boards", np.int64, _ROOM),
        ("next_boards", np.int64, _ROOM),  # as far as the next street
        ("next_flushes", np.float64, _ROOM),
        ("next_patterns", np.uint16, _ROOM),
        ("values", np.uint32, (MAX_SEATS, _ROOM)),
        ("next_grades", np.uint8, (MAX_SEATS, _ROOM)),
        ("best", np.uint32, _ROOM),
        ("parts", np.float32, _ROOM),  # how many hold the best hand, and then the share of each
        ("shares", np.int32, (MAX_SEATS, _ROOM)),  # out of WHOLE_POT
        ("equities", np.float64, (1 << MAX_SEATS, MAX_SEATS)),  # by the mask of the seats that are in
        ("equities_of", np.int64, 1 << MAX_SEATS),  # the `edition` that they were worked out for
        ("edition", np.int64),
        ("grades", np.int64, MAX_SEATS),
        ("holdings", np.int64, MAX_SEATS),
        ("cards", np.int64, BOARD_SIZE),  # of the real board
        ("unseen", np.uint8, 2 * DECK_SIZE),
        ("seats", np.int64),
        ("street", np.int64),
        ("count", np.int64),  # of run-outs
        ("graded", np.int64),  # the mask of the seats whose next grades are known
        ("shared", np.int64),  # the mask of the seats among which the shares are
    ]
)
Losses = NDArray[np.int16]


@cache
def shipped_losses() -> Losses:
    with np.load(LOSSES_FILE) as file:
        return file["losses"].ravel()


@compiled
def lay_out(deal: Record, hand: Record, players: NDArray[np.void]) -> None:
    """The cards of a logged hand."""
    deal["seats"] = len(players)
    for seat in range(len(players)):
        deal["holdings"][seat] = players[seat]["cards"]
    for index in range(BOARD_SIZE):
        deal["cards"][index] = hand["board"][index]


@compiled
def run_out(deal: Record, patterns: Record, charts: Charts, street: int, live: int, rounds: int, key: int) -> None:
    """Grades the `live` hands on a street, and deals out the rest of its board many times."""
    board = pattern = 0
    for index in range(BOARD_CARDS_BY_STREET[street]):
        board |= CARD_MASKS[deal["cards"][index]]
        pattern = np.int64(patterns["with_rank"][pattern, deal["cards"][index] >> 2])  # type: ignore[assignment]
    deal["street"], deal["graded"], deal["count"], deal["boards"][0] = street, 0, 1, board
    forget_shares(deal)
    missing = BOARD_SIZE - BOARD_CARDS_BY_STREET[street]
    if missing:
        _deal_rounds(deal, patterns, board, pattern, rounds if missing > 1 else 1, key)
    for seat in range(deal["seats"]):
        if live >> seat & 1:
            holding = deal["holdings"][seat]
            evaluate_sevens(deal["boards"], HOLDING_MASKS[holding], deal["values"][seat], deal["count"])
            if street == PREFLOP:
                deal["grades"][seat] = preflop_grade(charts, holding)
            else:
                deal["grades"][seat] = grade_on(patterns, pattern, board, flush_share(board), holding)


@hot_loop
def _deal_rounds(deal: Record, patterns: Record, board: int, pattern: int, rounds: int, key: int) -> None:
    """In a round, each unseen card takes each place once: far steadier than as many separate draws."""
    unseen, left, dead = deal["unseen"], 0, board
    for seat in range(deal["seats"]):  # folded cards too: they shaped the play so far
        dead |= HOLDING_MASKS[deal["holdings"][seat]]
    for card in range(DECK_SIZE):
        unseen[left] = card
        left += CARD_MASKS[card] & dead == 0
    shown = BOARD_CARDS_BY_STREET[deal["street"]]
    due, missing = BOARD_CARDS_BY_STREET[deal["street"] + 1] - shown, BOARD_SIZE - shown
    for number in range(rounds):
        shuffle_front(unseen, left if missing > 1 else 0, left, substream(key, number))
        for place in range(_SPACING[-1]):
            unseen[left + place] = unseen[place]
        for first in range(left):
            at, cards, its_pattern = np.uint64(number * left + first), board, np.uint64(pattern)
            for index in range(BOARD_SIZE):
                card = unseen[np.uint64(first + _SPACING[index])]
                if index < missing:
                    cards |= CARD_MASKS[card]
                if index < due:
                    its_pattern = np.uint64(patterns["with_rank"][its_pattern, card // np.uint8(4)])
                    deal["next_boards"][at] = cards
            deal["boards"][at], deal["next_patterns"][at] = cards, its_pattern
    deal["count"] = rounds * left


@hot_loop
def _grade_next_street(deal: Record, patterns: Record, live: int) -> None:
    boards, flushes = deal["next_boards"], deal["next_flushes"]
    for at in range(np.uint64(0 if deal["graded"] else deal["count"])):
        flushes[at] = flush_share(boards[at])
    for seat in range(deal["seats"]):
        holding, grades = deal["holdings"][seat], deal["next_grades"][seat]
        for at in range(np.uint64(deal["count"] if (live & ~deal["graded"]) >> seat & 1 else 0)):
            grades[at] = grade_on(patterns, deal["next_patterns"][at], boards[at], flushes[at], holding)
    deal["graded"] |= live


@inlined
def forget_shares(deal: Record) -> None:
    deal["shared"], deal["edition"] = 0, deal["edition"] + 1


@hot_loop
def share_among(deal: Record, seats: int) -> None:
    """Fills the shares and equities of a mask of seats. Each loop is simple enough to be run on vectors."""
    if deal["shared"] == seats:
        return
    deal["shared"], deal["equities_of"][seats] = seats, deal["edition"]
    count, best, parts = np.uint64(deal["count"]), deal["best"], deal["parts"]
    for at in range(count):
        best[at] = parts[at] = 0
    for seat in range(deal["seats"]):
        values = deal["values"][seat]
        for at in range(count if seats >> seat & 1 else np.uint64(0)):
            best[at] = max(best[at], values[at])
    for seat in range(deal["seats"]):
        values = deal["values"][seat]
        for at in range(count if seats >> seat & 1 else np.uint64(0)):
            parts[at] += np.float32(values[at] == best[at])
    for at in range(count):
        parts[at] = np.float32(WHOLE_POT) / parts[at]
    for seat in range(deal["seats"]):
        values, shares, won = deal["values"][seat], deal["shares"][seat], np.int32(0)
        for at in range(count if seats >> seat & 1 else np.uint64(0)):
            shares[at] = share = np.int32(parts[at] * np.float32(values[at] == best[at]))
            won = np.int32(won + share)
        deal["equities"][seats, seat] = won / (WHOLE_POT * deal["count"])


@inlined
def _equity_among(deal: Record, seats: int, seat: int) -> float:
    if deal["equities_of"][seats] != deal["edition"]:
        share_among(deal, seats)
    return deal["equities"][seats, seat]


@compiled
def add_value(
    deal: Record, patterns: Record, losses: Losses, moment: Record, weight: float, total: NDArray[np.float64]
) -> None:
    """Adds to each seat's `total`. A moment of the next street is averaged over the cards that may open it."""
    for seat in range(deal["seats"]):
        total[seat] += weight * moment["stacks"][seat]
    for pot in range(moment["pots"]):
        seats, chips = moment["pot_seats"][pot], weight * moment["pot_chips"][pot]
        for seat in range(deal["seats"]):
            if seats >> seat & 1:
                total[seat] += chips if seats == 1 << seat else chips * _equity_among(deal, seats, seat)
    if not moment["stakes"]:
        return
    live, is_next = moment["live"], moment["street"] > deal["street"]
    if is_next:
        share_among(deal, live)
        _grade_next_street(deal, patterns, live)
    for winner in range(deal["seats"]):
        equity = _equity_among(deal, live, winner)
        for loser in range(deal["seats"] if equity else 0):
            if live >> loser & 1 and loser != winner:
                cell = moment["cells"][winner, loser]
                if is_next:
                    loss = _mean_loss(deal, losses, cell, winner, loser)
                else:
                    loss = equity * loss_of(losses, cell, deal["grades"][winner], deal["grades"][loser])
                total[winner] += weight * moment["stakes"] / STEPS_IN_A_POT * loss
                total[loser] -= weight * moment["stakes"] / STEPS_IN_A_POT * loss


@inlined
def loss_of(losses: Losses, cell: int, winners_grade: int, losers_grade: int) -> int:
    return np.int64(losses[np.uint64(cell + np.int64(winners_grade) * GRADES + np.int64(losers_grade))])  # type: ignore[return-value]


@inlined
def _mean_loss(deal: Record, losses: Losses, cell: int, winner: int, loser: int) -> float:
    shares, winners, losers, total = deal["shares"][winner], deal["next_grades"][winner], deal["next_grades"][loser], 0
    for at in range(np.uint64(deal["count"])):
        total += shares[at] * loss_of(losses, cell, winners[at], losers[at])
    return total / (WHOLE_POT * deal["count"])
