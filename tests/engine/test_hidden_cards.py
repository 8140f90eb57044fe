import numpy as np
import pytest

from holdem_lab.bots.lineup import lineup
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_OF
from holdem_lab.engine.driver import Tables
from holdem_lab.engine.machine import OVER
from holdem_lab.engine.setup import checked_setup
from holdem_lab.game.table import NOBODY


def step(table):
    return table.advance(0, 1, steps=1)


def shuffle_what_is_hidden(state, rng):
    table = state["spot"]["table"]
    shown = int((table["board_cards"] >= 0).sum())
    seen = [*table["board_cards"][:shown], *HOLDING_CARDS[state["holding"][table["to_act"]]]]
    deck = iter(rng.permutation(np.setdiff1d(np.arange(52), seen)))
    state["coming_board"][shown:] = [next(deck) for _ in range(5 - shown)]
    state["deck"] = rng.permutation(52)
    for seat in set(range(table["seats"])) - {table["to_act"]}:
        state["holding"][seat] = HOLDING_OF[next(deck), next(deck)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "luck"),
    [(None, False), (None, True), (["shark", "shark:name=mixer,temperature=0.1"] * 2 + ["dara"], False)],
)
def test_changing_cards_that_a_bot_cannot_see_never_changes_its_decision(bots, luck):
    setup, rng = checked_setup(lineup(bots), log="actions", luck=luck), np.random.default_rng(0)
    real, compared = Tables(setup, range(6)), 0
    while True:
        state = real.states[0]
        is_a_decision = state["in_hand"] and state["spot"]["table"]["to_act"] != NOBODY
        if is_a_decision:
            # The copy also starts with an empty mind, so nothing that other bots worked out can leak either.
            altered = Tables(setup, range(6))
            for name in state.dtype.names:
                altered.states[0][name] = state[name]
            shuffle_what_is_hidden(altered.states[0], rng)
            step(altered)
        if step(real) == OVER:
            break
        if is_a_decision:
            assert altered.rows().actions[-1] == real.rows().actions[-1]
            compared += 1
    assert compared > 1000
