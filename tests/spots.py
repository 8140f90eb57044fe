"""Builds a spot by hand, with the rule functions running as plain Python. Seat 0 has the button."""

import numpy as np

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.python.adviser import decision_in
from holdem_lab.bots.reasons import REASONS
from holdem_lab.bots.seated import new_thinking, seated
from holdem_lab.cards.deck import parse_cards
from holdem_lab.cards.holdings import HOLDING_OF
from holdem_lab.game.betting import CALL, FOLD, apply_choice
from holdem_lab.game.hand import open_next_street, seat_players, show_board_card, start_hand
from holdem_lab.game.pots import return_uncalled_bet
from holdem_lab.game.table import STAKES
from holdem_lab.reading.charts import make_charts
from holdem_lab.reading.spot import SPOT, note_tell
from holdem_lab.support.compiling.streams import root_stream

CHARTS = make_charts(hl.preflop_table())


def spot_after(stacks, script="", blinds=(10, 20), ante=0, big_blind_ante=False):
    """In `script`, f folds, c checks or calls, a number raises to it, and cards deal the next street."""
    spot = np.zeros(1, dtype=SPOT)[0]
    table = spot["table"]
    seat_players(table, np.array(stacks))
    start_hand(table, np.array([(*blinds, ante, blinds[1], big_blind_ante)], dtype=STAKES)[0], 0, None)
    for word in script.split():
        if word in "fc" or word.isdigit():
            assert table["to_act"] >= 0
            choice = FOLD if word == "f" else CALL if word == "c" else int(word)
            note_tell(spot, choice)
            apply_choice(table, choice)
        else:
            assert table["to_act"] < 0
            return_uncalled_bet(table)
            for card in parse_cards(word):
                show_board_card(table, int((table["board_cards"] >= 0).sum()), card)
            open_next_street(table)
    return spot


def table_after(*arguments, **options):
    return spot_after(*arguments, **options)["table"]


def holding(cards):
    return int(HOLDING_OF[tuple(parse_cards(cards))])


def seated_bot(bot, **changes):
    return seated([policy_of(bot, changes=changes)])


def new_mind():
    return new_thinking(CHARTS)["mind"]


def ask(spot, mind, record, held, key):
    return decision_in(spot.base, mind.base, record, None, held, key)


def decisions(spot, cards, bot="emil", times=1, **changes):
    """(choice, equity, reason) on each of `times` random streams."""
    mind, record = new_mind(), seated_bot(bot, **changes)
    held = holding(cards) if isinstance(cards, str) else cards
    answers = [ask(spot, mind, record, held, root_stream(number)) for number in range(times)]
    return [(choice, equity, REASONS[reason]) for choice, equity, reason in answers]
