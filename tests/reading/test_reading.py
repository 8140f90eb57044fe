from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.deck import CARD_MASKS, FULL_DECK, cards_in, mask_of, parse_cards
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_MASKS
from holdem_lab.reading.draws import has_draw, has_nothing
from holdem_lab.reading.ranges import _narrow
from holdem_lab.support.compiling.kernel import kernel
from tests import naive
from tests.spots import ask, decisions, holding, new_mind, seated_bot, spot_after

DEEP = [5000, 5000]


def equity(script, cards, stacks=DEEP):
    return decisions(spot_after(stacks, script), cards, rollouts=100_000)[0][1]


def mind_after(script, cards="AsAh"):
    mind = new_mind()
    ask(spot_after(DEEP, script), mind, seated_bot("emil"), holding(cards), 0)
    return mind[0]


def big_blinds_range(script):
    return mind_after(script)["ranges"][1]["weights"][:1326].astype(float)


@pytest.mark.parametrize("cards", ["8h7h", "KhQh", "AdQc", "4c4h"])
@pytest.mark.parametrize("before", ["60 c Kd8s3c", "60 c Kd8s3c c c 2h c c Js"], ids=["flop", "river"])
def test_a_bigger_bet_lowers_the_equity_of_the_same_hand(before, cards):
    assert (np.diff([equity(f"{before} {bet}", cards) for bet in (30, 120, 480)]) < 0).all()


def test_a_bigger_raise_before_the_flop_lowers_it_too():
    assert (np.diff([equity(f"{size}", "KhJd") for size in (50, 400, 2000)]) < 0).all()


def test_a_raise_is_read_as_stronger_than_a_bet_and_a_check_as_weaker():
    flop = "60 c Kd8s3c"
    assert equity(f"{flop} c", "KhQh") > equity(f"{flop} 80", "KhQh") > equity(f"{flop} c 80 280", "KhQh")


def test_a_short_stacks_all_in_is_read_as_wide():
    against_anything = hl.preflop_table().loc["KJo", "equity_1"]
    assert equity("100", "KhJd", [100, 5000]) > against_anything - 0.03
    assert equity("1500", "KhJd", [1500, 5000]) < against_anything - 0.1


def test_ranges_narrow_street_by_street():
    def breadth(script):
        weights = big_blinds_range(script)
        return weights.sum() ** 2 / (weights**2).sum()

    flop = "60 c Kd8s3c 80"
    assert breadth("60 c Kd8s3c c") > breadth(flop) > breadth(f"{flop} c 2h 200") > breadth(f"{flop} c 2h 200 c Js 500")


def test_a_bet_is_read_on_the_actual_board_by_made_strength_and_by_draws():
    def kept(board, cards):
        weights = big_blinds_range(f"60 c {board} 80")
        return weights[holding(cards)] / weights.max()

    assert kept("Kd8d3c", "KhJc") > 5 * kept("Qd8d3c", "KhJc") / 2
    assert kept("Kd8d3c", "Qd6d") > 2 * kept("Kd8d3c", "Qh6h")
    assert kept("9d8s2c", "JhTc") > 2 * kept("7d4s2c", "JhTc")
    assert kept("Kd8d3c", "KdQc") == 0


@kernel
def narrow(weights, strength, draw, meaning, blur):
    _narrow(weights, strength, draw, meaning, blur)


@pytest.mark.parametrize("run", [narrow, _narrow], ids=["compiled", "plain"])
@pytest.mark.parametrize(("inside", "outside"), [(1.0, 0.1), (0.45, 1.0), (1.0, 1.0)])
@pytest.mark.parametrize("share", [0.01, 0.2, 0.43, 0.57, 0.7])
def test_weights_follow_a_straight_edge_from_outside_the_share_to_inside_it(run, inside, outside, share):
    strength = np.linspace(1, 65535, 1328).astype(np.uint16)
    weights = np.full(1328, 65535, dtype=np.uint16)
    run(weights, strength, np.zeros_like(strength), (share, inside, outside, 0.0), 0.6)
    expected = np.interp(strength / 65535, [1 - 1.3 * share, 1 - 0.7 * share], [outside, inside])
    assert np.abs(weights / 65535 - expected).max() < 0.005


def test_some_bluffs_always_stay_in():
    assert equity("60 c Kd8s3c c c 2h c c Js 4000", "4c4h") > 0.01


def test_a_bots_equity_is_that_of_its_weights_enumerated():
    script, hole = "60 c Kd8d3c 80 c 2h 200", "8h7h"
    weights, dead = big_blinds_range(script), mask_of(parse_cards("Kd8d3c2h" + hole))
    board, hole_mask = mask_of(parse_cards("Kd8d3c2h")), mask_of(parse_cards(hole))
    won = total = 0
    for river in CARD_MASKS[cards_in(FULL_DECK ^ dead)]:
        possible = HOLDING_MASKS & (dead | river) == 0
        theirs, ours = (
            hl.evaluate(HOLDING_MASKS[possible] | board | river),
            hl.evaluate(np.array([hole_mask | board | river])),
        )
        won += weights[possible] @ ((ours > theirs) + (ours == theirs) / 2)
        total += weights[possible].sum()
    assert abs(equity(script, hole) - won / total) < 4 * 0.5 / 100_000**0.5


@pytest.mark.parametrize("board", ["Kd8s3c", "KdKs3c 3h", "9d8s7c Th 2d", "Kd8d3d", "Kd8d3d 2d", "AdAs5d 5h 9d"])
def test_strength_is_the_share_of_holdings_that_are_no_better(board):
    streets = board.split()
    scores = mind_after("c c " + " c c ".join(streets) + " c", "4c4h")["scores"][len(streets)]
    cards = mask_of(parse_cards(board))
    possible = HOLDING_MASKS & cards == 0
    values = hl.evaluate(HOLDING_MASKS[possible] | cards)
    exact = (values[:, None] >= values).mean(axis=1)
    strength = scores["strength"][:1326] / 65535
    assert (strength[~possible] == 0).all()
    flush_possible = board.count("d") >= 3  # flushes are laid over by their top card, which is close but not exact
    assert np.abs(strength[possible] - exact).max() < (0.07 if flush_possible else 1e-4)


def naive_has_draw(hole, board):
    for card in set(range(52)) - {*hole, *board}:
        for four in combinations([*hole, *board], 4):
            category = naive.five_card_value([*four, card])[0]
            board_ranks = {each // 4 for each in board}
            if category in (5, 8) and set(four) & set(hole):
                return True
            if category == 4 and any(each // 4 not in board_ranks for each in four):
                return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("size", [3, 4])
def test_draws_agree_with_trying_every_next_card(size):
    rng = np.random.default_rng(size)
    for _ in range(150):
        cards = rng.choice(52, size + 2, replace=False).tolist()
        hole, board, category = cards[:2], cards[2:], naive.hand_value(cards)[0]
        if category < 4:
            assert has_draw(mask_of(hole), mask_of(board)) == naive_has_draw(hole, board)
        on_board = {(1,): 0, (2,): 1, (2, 2): 2, (3,): 3, (4,): 7}[
            tuple(count for count in Counter(card // 4 for card in board).values() if count > 1) or (1,)
        ]
        is_air = category == on_board and not naive_has_draw(hole, board)
        assert has_nothing(mask_of(hole), mask_of(board), False) == is_air
        assert has_nothing(mask_of(hole), mask_of(board), True) == (is_air and category == 0)


def test_the_scored_draws_are_those_that_a_bot_would_see_in_its_own_hand():
    board = parse_cards("9d8d2c")
    scores = mind_after("c c 9d8d2c c")["scores"][1]
    for number, hole in enumerate(HOLDING_CARDS.tolist()):
        if not set(hole) & set(board):
            assert (scores["draw"][number] > 0) == has_draw(mask_of(hole), mask_of(board))
