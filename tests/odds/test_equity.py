import re
from itertools import combinations, product
from math import prod

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.deck import CARD_NAMES, parse_cards
from tests.naive import hand_value


def naive_equity(ranges, board, dead=""):
    """Equity, win and tie by player, for ranges given as {holding: weight}."""
    totals, weight_dealt = np.zeros((len(ranges), 3)), 0
    for deal in product(*(held.items() for held in ranges)):
        holes, weight = [parse_cards(cards) for cards, _ in deal], prod(weight for _, weight in deal)
        used = [card for cards in (*holes, parse_cards(board + dead)) for card in cards]
        if len(set(used)) < len(used):
            continue
        for rest in combinations(set(range(52)) - set(used), 5 - len(board) // 2):
            values = [hand_value([*hole, *parse_cards(board), *rest]) for hole in holes]
            won = np.array([value == max(values) for value in values])
            totals += weight * np.outer(won, [1 / won.sum(), won.sum() == 1, won.sum() > 1])
            weight_dealt += weight
    return totals / weight_dealt


@pytest.mark.parametrize(
    ("hands", "board", "dead", "expected"),
    [
        (["AcKd", "4c5d", "6c8d"], "As Ah Ks 2d 2c", "", [1, 0, 0]),
        (["AhKh", "QsQd"], "2h 7h 9c 3s", "", [15 / 44, 29 / 44]),
        (["AhKh", "QsQd"], "2h 7h 9c 3s", "4h 5h", [13 / 42, 29 / 42]),
        ([["A♥", "K♥"], "qs, qd"], ["2h", "7h", "9c", "3s"], None, [15 / 44, 29 / 44]),
        (["KsKh", "AA:0.25,QQ"], "2c 7d 9h Js 3c", "", [0.8, 0.2]),
    ],
)
def test_cases_that_other_calculators_got_wrong(hands, board, dead, expected):
    result = hl.equity(hands, board, dead)
    assert result.equity.tolist() == pytest.approx(expected, abs=1e-12)
    assert result.exact.all()
    assert not result[["tie", "se"]].any(axis=None)


def test_ace_king_against_a_random_hand_on_a_dry_flop():
    assert hl.equity(["AhKd", "random"], "Qs7h2c").equity[0] == pytest.approx(0.5565, abs=0.00005)


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        ([{"AhKh": 1, "AsKs": 0.5, "9d9h": 0.2}, {"AhKd": 1, "AcKc": 0.3}, {"AdKs": 1, "8s7s": 1}], "2h7h9c3s", "4h"),
        ([{"AhKd": 1}, {"AsKh": 1}], "2h7h9c", "QcQd"),
        ([{rank + "c" + rank + "d": 1} for rank in "23456789TA"], "ThJsQhKs", ""),
        ([{"AhKh": 1}, {"AsKs": 1}, {"2c2d": 1}], "", "".join(CARD_NAMES[4:40])),
    ],
)
def test_enumeration_matches_a_naive_one(ranges, board, dead):
    hands = [",".join(f"{cards}:{weight}" for cards, weight in held.items()) for held in ranges]
    result = hl.equity(hands, board, dead)
    assert result[["equity", "win", "tie"]].to_numpy() == pytest.approx(naive_equity(ranges, board, dead), abs=1e-12)


@pytest.mark.parametrize("hands", [("AA", "KK"), ("AKo", "AQs"), ("72o", "76s")])
def test_enumeration_before_the_flop_matches_the_board_sweep(hands):
    assert hl.equity(hands).equity[0] == pytest.approx(hl.heads_up_matrix().loc[hands], abs=1e-9)


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (["AA:0.2,AKs,72o:0.01", "AA,KK:0.1", "AKo,AA"], "2h7h9c"),
        (["QQ+,AKs"] * 5, "2h7h9cTs"),
        (["AhKh,2c2d:0.001", "AhAd,KhKd,3c3d:0.001"], ""),
        (["AhKh,2c2d:1e-9", "AhAd,KhKd,3c3d:1e-9", "20%"], "5s7h9c"),
        (["random", "AsKs"], "Qs7h2c"),
    ],
)
def test_sampling_is_unbiased_when_ranges_want_the_same_cards(hands, board):
    exact, sampled = hl.equity(hands, board, exact=True), hl.equity(hands, board, exact=False, se=0.001)
    assert not sampled.exact.any()
    assert sampled.se.between(1e-6, 0.001).all()
    assert ((sampled.equity - exact.equity).abs() <= 4 * sampled.se).all()


@pytest.mark.parametrize("held", ["random", "20%", "TT+"])
def test_ten_equal_ranges_share_equally(held):
    result = hl.equity([held] * 10, se=0.002)
    assert ((result.equity - 0.1).abs() <= 4 * result.se).all()


def test_sampling_matches_the_preflop_table():
    result, row = hl.equity(["76s", *["random"] * 3]), hl.preflop_table().loc["76s"]
    assert result.equity[0] == pytest.approx(row.equity_3, abs=4 * np.hypot(result.se[0], row.se_3))


@pytest.mark.slow
def test_the_standard_error_is_the_spread_between_seeds():
    seeds = 60
    rows = [hl.equity(["AA,KK:0.1", "A2+", "A2+"], se=1, seed=seed, jobs=1).iloc[0] for seed in range(seeds)]
    ratio = np.std([row.equity for row in rows], ddof=1) / np.mean([row.se for row in rows])
    assert ratio == pytest.approx(1, abs=4 / (2 * seeds) ** 0.5)


@pytest.mark.parametrize("hands", [["20%", "random"], ["AhKh", "QQ+"]])
def test_results_do_not_depend_on_jobs(hands):
    assert hl.equity(hands, dead="2c", jobs=1).equals(hl.equity(hands, dead="2c", jobs=2))


@pytest.mark.parametrize(
    ("hands", "arguments", "cause"),
    [
        (["AsAh", "AA"], {"board": "Ad Ac 2h"}, "no combination of 'AA' is left"),
        (["AsKs", "QdQc"], {"board": "As 9s 4s"}, "As appears twice"),
        (["AsKs", "AsQc"], {}, "As appears twice"),
        (["AA", "KK"], {"board": "2c3c4c", "dead": "2c"}, "2c appears twice"),
        (["AA", "random", "AA", "AKs"], {}, "'AA', 'AA', 'AKs' cannot be dealt together"),
        (["A2+"] * 5, {}, "cannot be dealt together"),
        (["JJ+"] * 9, {}, "cannot be dealt together"),
        (["AA"], {}, "2 to 10 hands"),
        (["random"] * 11, {}, "2 to 10 hands"),
        ("AA KK", {}, "must be a list"),
        (np.array("AA"), {}, "must be a list"),
        (["AA", None], {}, "must be text"),
        (["AA", "KK"], {"board": "2c3c"}, "board: has 0, 3, 4 or 5 cards"),
        (["AA", "KK"], {"board": "2c3c4x"}, "board: '4x'"),
        (["AA", "KK"], {"dead": CARD_NAMES[:44]}, "leave too few"),
        (["random"] * 3, {"exact": True}, "more than 2,000,000 deals"),
        (["AA", "KK"], {"se": 0}, "se:"),
    ],
)
def test_an_impossible_question_is_refused_with_the_cause(hands, arguments, cause):
    with pytest.raises(hl.InputError, match=re.escape(cause)):
        hl.equity(hands, **arguments)
