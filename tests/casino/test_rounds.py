import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.cards.deck import parse_cards
from holdem_lab.casino.rounds import play_rounds, policy_of
from holdem_lab.casino.rules import checked_rule

# The player's cards and the board, which beat the dealer's 3c2d; and what the ante wins under each rule.
WINS = {
    "high card": ("AhQd", "Ks9h7c5d8s", 0, 0),
    "pair": ("AhKd", "Ks9h7c5d8s", 0, 0),
    "two pair": ("9dKd", "Ks9h7c5d8s", 0, 0),
    "trips": ("AhAd", "As9h7cQdKs", 0, 0),
    "straight": ("Ah2h", "3s4h5cKd9s", 1, 0),
    "flush": ("2h3h", "4h5h7hKdQs", 1, 1),
    "full house": ("KhKd", "Ks9h9c5d8s", 1, 1),
    "quads": ("KhKd", "KsKc7c5d8s", 1, 1),
    "straight flush": ("AsQs", "KsJsTs5d8h", 1, 1),
}


def play(cards, dealer, board, actions, ante_pays="straight"):
    by_board_size = dict(zip((0, 3, 4), actions.split(), strict=False))
    policy = policy_of(lambda _, board: by_board_size[len(board) // 2], 0, None, False)
    dealt = np.array([parse_cards(cards + dealer + board)], dtype=np.int8)
    return play_rounds(dealt, policy, checked_rule(ante_pays)).iloc[0]


@pytest.mark.parametrize("category", WINS)
def test_a_win_pays_the_bets_and_the_ante_only_when_it_is_good_enough(category):
    cards, board, *ante_wins = WINS[category]
    for ante_pays, ante_win in zip(("straight", "flush"), ante_wins, strict=True):
        row = play(cards, "3c2d", board, "bet check check", ante_pays)
        assert (row.category, row.outcome, row.profit) == (category, "win", 2 + ante_win)


@pytest.mark.parametrize(
    ("actions", "stake"), [("bet check check", 3), ("bet bet check", 4), ("bet check bet", 4), ("bet bet bet", 5)]
)
def test_every_bet_wins_even_money_or_is_returned_or_lost(actions, stake):
    win = play("AhAd", "3c2d", "Ks9h7c5d8s", actions)
    tie = play("Ah2h", "3c2d", "5s6h7c8d9s", actions)
    loss = play("6h2h", "Tc6d", "Ks9h7c5d8s", actions)
    assert [(row.outcome, row.stake, row.profit) for row in (win, tie, loss)] == [
        ("win", stake, stake - 1),
        ("tie", stake, 0),
        ("loss", stake, -stake),
    ]


def test_a_fold_loses_the_ante_whatever_would_have_come():
    row = play("AsQs", "3c2d", "KsJsTs5d8h", "fold")
    assert (row.outcome, row.stake, row.profit, row.turn_bet, row.river_bet) == ("fold", 1, -1, False, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ante_pays", "edge", "stake"), [("straight", 0.0203692, 3.8181), ("flush", 0.0559351, 3.7939)]
)
def test_simulated_best_play_agrees_with_the_exact_figures(ante_pays, edge, stake):
    rounds = hl.casino.simulate(500_000, ante_pays=ante_pays, seed=1)
    result, solved = hl.casino.summary(rounds), hl.casino.solve(ante_pays)
    assert result.house_edge == pytest.approx(edge, abs=4 * result.se)
    assert result.mean_stake == pytest.approx(stake, abs=4 * rounds.stake.sem())
    squares = rounds.profit**2
    assert squares.mean() == pytest.approx(solved.sd**2 + edge**2, abs=4 * squares.sem())


@pytest.mark.slow
def test_the_solved_tables_play_as_counting_each_spot_does():
    assert hl.casino.simulate(100, hl.casino.best_action, seed=2).equals(hl.casino.simulate(100, "best", seed=2))


def test_the_simple_strategies_do_what_they_say():
    def pairs(cards, board):
        return "bet" if not board or cards[0] == cards[2] or {cards[0], cards[2]} & set(board) else "check"

    assert set(hl.casino.simulate(500, "passive").stake) == {3}
    assert set(hl.casino.simulate(500, "aggressive").stake) == {5}
    assert hl.casino.simulate(500, "pairs").equals(hl.casino.simulate(500, pairs))


def test_a_round_has_the_same_cards_under_any_strategy_and_length():
    dealt = ["round", "cards", "dealer_cards", "board"]
    long = hl.casino.simulate(60_000, "passive", seed=3)[dealt]
    assert long[:100].equals(hl.casino.simulate(100, lambda cards, board: "fold", seed=3)[dealt])
    assert not long[dealt[1:]].duplicated().any()
    assert not long[:100].equals(hl.casino.simulate(100, "passive", seed=4)[dealt])


def test_the_summary_of_four_rounds():
    result = hl.casino.summary(pd.DataFrame({"profit": [3, -1, -1, -1], "stake": [4, 1, 1, 1]}))
    expected = {
        "return_to_player": 1,
        "se": 1,
        "low": -0.96,
        "high": 2.96,
        "house_edge": 0,
        "mean_stake": 1.75,
        "sd": 2,
    }
    assert result.to_dict() == pytest.approx(expected, abs=0.0001)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rounds": 0}, "rounds"),
        ({"strategy": "pair"}, 'did you mean "pairs"'),
        ({"strategy": lambda cards, board: True}, 'before the flop; return "bet" or "fold"'),
        ({"strategy": lambda cards, board: "fold" if board else "bet"}, 'return "bet" or "check"'),
    ],
)
def test_bad_input_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.casino.simulate(**{"rounds": 10} | arguments)
