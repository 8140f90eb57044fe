"""One deal of the solver: the cards, and what each end of the hand is worth to the seat that walks it.

Besides each seat's own two cards, a deal has many more holdings, and a walker plays all of them at once. What the
others do cannot depend on which it holds, so one walk through the betting serves them all.
"""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.solved.hand_classes import class_after_flop
from holdem_lab.bots.solved.pressure import PRESSURE, first_share, weigh_the_payouts
from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, DECK_SIZE
from holdem_lab.cards.evaluator import evaluate_sevens
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, HOLDING_OF, STARTING_HAND_OF
from holdem_lab.game.hand import start_hand
from holdem_lab.game.places import place_after_hand
from holdem_lab.game.pots import pay_pots, return_uncalled_bet
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MAX_SEATS, PREFLOP, RIVER, STAKES, TABLE, Table
from holdem_lab.reading.board_strength import SCORES, score_board
from holdem_lab.support.compiling.bits import count_bits
from holdem_lab.support.compiling.kernel import Record, compiled, inlined
from holdem_lab.support.compiling.lanes import WIDTH
from holdem_lab.support.compiling.layout import lined_up
from holdem_lab.support.compiling.streams import random_below, shuffle_front, substream

TRIED = 2 * WIDTH  # the holdings that a walker plays. The seats' own come after them
Values = NDArray[np.float32]  # one for each, in big blinds
_HELD = TRIED + WIDTH
_RUN_OUTS = WIDTH
_MOST_PRIZE_WORTH = 1_600.0  # or a short stack's place, beside huge stacks, would overflow the sums of regrets
_DECK_STREAM, _TRIED_STREAM, _RUN_OUT_STREAM = -1, -2, -3

# A hand before its cards are dealt.
OPENING = np.dtype(
    [
        ("stacks", np.int64, MAX_SEATS),
        ("prizes", np.float64, MAX_SEATS),
        ("seats", np.int64),
        ("button", np.int64),
        ("stakes", STAKES),
    ]
)
DEAL = lined_up(
    [
        ("table", TABLE),  # as the hand starts
        ("pressure", PRESSURE),
        ("scores", SCORES),
        ("deck", np.int8, DECK_SIZE),  # the board first
        ("holdings", np.int64, _HELD),
        ("masks", np.int64, _HELD),
        ("values", np.uint32, _HELD),  # on the full board
        ("classes", np.uint8, (RIVER + 1, _HELD)),
        ("equities", np.float32, (RIVER + 1, MAX_SEATS, TRIED)),  # against one seat, if no more is bet
        ("run_outs", np.int64, (RIVER + 1, _RUN_OUTS)),
        ("run_out_values", np.uint32, (RIVER + 1, _HELD, _RUN_OUTS)),
        ("ranks", np.uint32, MAX_SEATS),
        ("outcomes", np.float32, 2 * MAX_SEATS),
        ("key", np.int64),
        ("dealt", np.int64),  # the mask of the seats' cards
        ("prize_worth", np.float64),  # the big blinds that the whole pool counts as
        # Masks of what has been worked out.
        ("has_classes", np.int64),
        ("has_run_outs", np.int64),
        ("has_equities", np.int64),
    ]
)


@compiled
def start_deal(deal: Record, opening: Record, key: int) -> None:
    table, deck, holdings, chips = deal["table"], deal["deck"], deal["holdings"], 0
    table["seats"] = seats = opening["seats"]
    for seat in range(seats):
        table["players"][seat]["stack"], table["prizes"][seat] = opening["stacks"][seat], opening["prizes"][seat]
        chips += opening["stacks"][seat]
    start_hand(table, opening["stakes"], opening["button"], None)
    weigh_the_payouts(deal["pressure"], table)
    if deal["pressure"]["places"]:
        spread = 0.0
        for place in range(table["dealt_in"]):
            spread = max(spread, abs(table["prizes"][place] - table["prizes"][table["dealt_in"] - 1]))
        deal["prize_worth"] = min(chips / table["big_blind"] / spread, _MOST_PRIZE_WORTH)

    for card in range(DECK_SIZE):
        deck[card] = card
    shuffle_front(deck, BOARD_SIZE + 2 * seats, DECK_SIZE, substream(key, _DECK_STREAM))
    deal["key"], deal["dealt"], board = key, 0, _board(deal, RIVER)
    for seat in range(seats):
        holdings[TRIED + seat] = HOLDING_OF[deck[BOARD_SIZE + 2 * seat], deck[BOARD_SIZE + 2 * seat + 1]]
        deal["dealt"] |= HOLDING_MASKS[holdings[TRIED + seat]] * (opening["stacks"][seat] > 0)
    count, draws, key = 0, 0, substream(key, _TRIED_STREAM)
    while count < TRIED:
        holdings[count] = random_below(key, draws, HOLDING_COUNT)
        count, draws = count + (HOLDING_MASKS[holdings[count]] & (deal["dealt"] | board) == 0), draws + 1
    for held in range(TRIED + seats):
        deal["masks"][held], deal["classes"][PREFLOP, held] = (
            HOLDING_MASKS[holdings[held]],
            STARTING_HAND_OF[holdings[held]],
        )
    evaluate_sevens(deal["masks"], board, deal["values"], _HELD)
    deal["has_classes"], deal["has_run_outs"], deal["has_equities"] = 1 << PREFLOP, 0, 0


@inlined
def _board(deal: Record, street: int) -> int:
    board = 0
    for index in range(BOARD_CARDS_BY_STREET[street]):
        board |= CARD_MASKS[deal["deck"][index]]
    return board


@compiled
def class_the_hands(deal: Record, street: int) -> None:
    if not deal["has_classes"] >> street & 1:
        deal["has_classes"] |= 1 << street
        score_board(deal["scores"], _board(deal, street))
        for held in range(TRIED + deal["table"]["seats"]):
            deal["classes"][street, held] = class_after_flop(deal["scores"], street, deal["holdings"][held])


@compiled
def value_the_end(deal: Record, table: Table, walker: int, matchups: NDArray[np.float32], values: Values) -> None:
    """Once nobody will bet again, or the walker has folded and nothing more matters to it."""
    players, ranks, rival = table["players"], deal["ranks"], 0
    return_uncalled_bet(table)
    for seat in range(table["seats"]):
        ranks[seat], rival = deal["values"][TRIED + seat], seat if players[seat]["live"] and seat != walker else rival
    if table["live"] == 1 or not players[walker]["live"]:
        is_settled = not players[walker]["live"] and not deal["pressure"]["places"]
        value = players[walker]["stack"] / table["big_blind"] if is_settled else _worth(deal, table, walker)
        for held in range(TRIED):
            values[held] = value
    elif table["live"] == 2:
        _find_equities(deal, table["street"], rival, matchups)
        equities, ranks[rival], ranks[walker] = deal["equities"][table["street"], rival], 1, 0
        lost, ranks[walker] = np.float32(_worth(deal, table, walker)), 2
        gain = np.float32(_worth(deal, table, walker)) - lost
        for held in range(TRIED):
            values[held] = lost + gain * equities[held]
        if deal["pressure"]["places"]:  # then a split pot is worth more than an even chance of it all
            ranks[walker] = ranks[rival]
            safety = np.float32(_worth(deal, table, walker)) - lost - np.float32(0.5) * gain
            for held in range(TRIED):
                values[held] += safety * np.float32(deal["values"][held] == deal["values"][TRIED + rival])
    else:
        known = 0
        for held in range(TRIED):
            ranks[walker], outcome = deal["values"][held], 0
            for seat in range(table["seats"]):
                counts = players[seat]["live"] & (seat != walker)
                outcome += counts * ((ranks[walker] > ranks[seat]) + (ranks[walker] >= ranks[seat]))
            if not known >> outcome & 1:
                known, deal["outcomes"][outcome] = known | 1 << outcome, _worth(deal, table, walker)
            values[held] = deal["outcomes"][outcome]


@compiled
def _worth(deal: Record, table: Table, walker: int) -> float:
    """Of the walker's stack, if the pots were paid by `ranks`."""
    pay_pots(table, deal["ranks"])
    worth = _worth_once_paid(deal, table, walker)
    for player in table["players"][: table["seats"]]:
        player["stack"], player["won"] = player["stack"] - player["won"], 0
    return worth


@inlined
def _worth_once_paid(deal: Record, paid: Table, walker: int) -> float:
    pressure = deal["pressure"]
    chips, survivors = pressure["icm"]["chips"], 1
    chips[0] = paid["players"][walker]["stack"]
    if not pressure["places"]:
        return chips[0] / paid["big_blind"]
    if chips[0] == 0:
        (place, sharing), prize = place_after_hand(paid, walker), 0.0
        for shared in range(place - 1, place - 1 + sharing):
            prize += paid["prizes"][shared]
        return deal["prize_worth"] * prize / sharing
    for seat in range(paid["seats"]):
        if seat != walker and paid["players"][seat]["stack"] > 0:
            chips[survivors] = paid["players"][seat]["stack"]
            survivors += 1
    return deal["prize_worth"] * first_share(pressure, paid, survivors)


@inlined
def _find_equities(deal: Record, street: int, rival: int, matchups: NDArray[np.float32]) -> None:
    """Before the flop by starting hands, and after it over many run-outs, as one board would be mostly luck."""
    equities, known, own = deal["equities"][street, rival], 1 << street * MAX_SEATS + rival, TRIED + rival
    if deal["has_equities"] & known:
        return
    deal["has_equities"] |= known
    if street == PREFLOP:
        for held in range(TRIED):
            equities[held] = 1 - matchups[deal["classes"][PREFLOP, own], deal["classes"][PREFLOP, held]]
    elif street == RIVER:
        for held in range(TRIED):
            equities[held] = 0.5 * _halves_won(deal["values"][held], deal["values"][own])
    else:
        _run_out(deal, street)
        values = deal["run_out_values"][street]
        for held in range(TRIED):
            halves = boards = 0
            for run_out in range(_RUN_OUTS):
                fits = deal["run_outs"][street, run_out] & deal["masks"][held] == 0
                halves, boards = halves + fits * _halves_won(values[held, run_out], values[own, run_out]), boards + fits
            equities[held] = halves / (2 * boards)


@inlined
def _halves_won(mine: int, theirs: int) -> int:
    return (mine > theirs) + (mine >= theirs)


@compiled
def _run_out(deal: Record, street: int) -> None:
    """The first is the deal's own board, which fits every holding."""
    if deal["has_run_outs"] >> street & 1:
        return
    deal["has_run_outs"] |= 1 << street
    boards, key, draws = deal["run_outs"][street], substream(deal["key"], _RUN_OUT_STREAM - street), 0
    boards[0] = _board(deal, RIVER)
    for run_out in range(1, _RUN_OUTS):
        boards[run_out] = _board(deal, street)
        while count_bits(boards[run_out]) < BOARD_SIZE:
            boards[run_out] |= CARD_MASKS[random_below(key, draws, DECK_SIZE)] & ~deal["dealt"]
            draws += 1
    for held in range(TRIED + deal["table"]["seats"]):
        evaluate_sevens(boards, deal["masks"][held], deal["run_out_values"][street, held], _RUN_OUTS)
