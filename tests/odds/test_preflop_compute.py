from math import comb

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.cards.deck import CARD_MASKS, mask_of, parse_cards
from holdem_lab.cards.holdings import COMBINATIONS, HOLDING_MASKS, STARTING_HANDS
from holdem_lab.odds.boards import Boards, distinct_boards
from holdem_lab.odds.showdowns import count_showdowns, new_showdowns
from holdem_lab.odds.tables import preflop_compute

# Published by oscar6echo/Poker2, from 300 million deals each.
PUBLISHED_HANDS = ["AA", "KK", "AKs", "AKo", "QJs", "99", "76s", "A2o", "22", "72o", "32o"]
PUBLISHED = {
    2: [0.7344, 0.6887, 0.5072, 0.4821, 0.4418, 0.5361, 0.3192, 0.3526, 0.3065, 0.2049, 0.1976],
    3: [0.6383, 0.5825, 0.4143, 0.3854, 0.3566, 0.4115, 0.2507, 0.2545, 0.2192, 0.1425, 0.1397],
    9: [0.3109, 0.2610, 0.2069, 0.1721, 0.1722, 0.1556, 0.1226, 0.0920, 0.1193, 0.0479, 0.0557],
}
PUBLISHED_SE = 0.0001


@pytest.fixture(scope="module")
def recomputed():
    return hl.compute_preflop_table(seed=5)


@pytest.fixture
def few_boards(monkeypatch):
    """Sweeps one board in a hundred, for the tests that are not about the figures."""
    masks, weights = distinct_boards(5)
    monkeypatch.setattr(
        preflop_compute, "distinct_boards", lambda size: Boards(masks[::100].copy(), weights[::100].copy())
    )


@pytest.mark.parametrize(("size", "kinds"), [(3, 1755), (4, 16432), (5, 134459)])
def test_distinct_boards_stand_for_every_board(size, kinds):
    boards = distinct_boards(size)
    assert (len(boards.masks), boards.weights.sum()) == (kinds, comb(52, size))


@pytest.mark.parametrize("board", ["2h7h9cTsJs", "AsKsQsJsTs", "5c5d5h2s2c", "2h3h4h5h9d"])
def test_sorting_a_board_counts_what_comparing_every_pair_does(board):
    mask, showdowns = mask_of(parse_cards(board)), new_showdowns()
    with np.errstate(over="ignore"):
        count_showdowns(showdowns, mask)
    live = HOLDING_MASKS & mask == 0
    holdings = HOLDING_MASKS[live]
    values, apart = hl.evaluate(holdings | mask), holdings[:, None] & holdings == 0
    assert (showdowns["wins"][live] == (apart & (values[:, None] > values)).sum(axis=1)).all()
    assert (showdowns["losses"][live] == (apart & (values[:, None] < values)).sum(axis=1)).all()


@pytest.mark.slow
def test_the_table_against_one_hand_matches_the_reference_counts(reference, recomputed):
    counts = pd.read_csv(reference / "tables/equity-vs-one.csv", index_col=0).loc[list(STARTING_HANDS)]
    deals = counts.win + counts.lose + counts.tie
    expected = np.column_stack([counts.equity, counts.win / deals, counts.tie / deals])
    for table in (hl.preflop_table(), recomputed):
        assert table[["equity_1", "win_1", "tie_1"]].to_numpy() == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("opponents", PUBLISHED)
def test_the_shipped_table_matches_the_published_figures(opponents):
    rows = hl.preflop_table().loc[PUBLISHED_HANDS]
    gaps = rows[f"equity_{opponents}"] - PUBLISHED[opponents]
    assert (gaps.abs() <= 4 * np.hypot(rows[f"se_{opponents}"], PUBLISHED_SE)).all()


@pytest.mark.parametrize("opponents", range(1, 10))
def test_the_mean_hand_gets_a_fair_share(opponents):
    table = hl.preflop_table()
    # The hands share their deals, so the mean's error is bounded only by the mean of theirs.
    equity, se = np.average(table[[f"equity_{opponents}", f"se_{opponents}"]], weights=COMBINATIONS, axis=0)
    assert equity == pytest.approx(1 / (opponents + 1), abs=4 * se + 1e-9)


def test_recomputing_gives_the_shipped_table_within_the_error_asked_for(recomputed):
    shipped = hl.preflop_table()[recomputed.columns]
    pd.testing.assert_frame_equal(recomputed.filter(like="_1"), shipped.filter(like="_1"), rtol=0, atol=1e-9)
    assert recomputed.se_3.between(1e-6, 0.0002).all()
    assert ((recomputed.equity_3 - shipped.equity_3).abs() <= 4 * np.hypot(recomputed.se_3, shipped.se_3)).all()
    assert recomputed.sort_values("rank_3").equity_3.is_monotonic_decreasing


def test_wins_and_ties_match_plain_dealing():
    deals = 200_000
    aces_up = mask_of(parse_cards("AhKd"))
    deck = np.random.default_rng(0).permuted(np.tile(CARD_MASKS[CARD_MASKS & aces_up == 0], (deals, 1)), axis=1)
    board = deck[:, :5].sum(axis=1)
    ours = hl.evaluate(board | aces_up)
    best = np.max([hl.evaluate(board | deck[:, card] | deck[:, card + 1]) for card in (5, 7, 9, 11)], axis=0)
    for column, happened in (("win_4", ours > best), ("tie_4", ours == best)):
        assert hl.preflop_table().loc["AKo", column] == pytest.approx(
            happened.mean(), abs=4 * happened.std() / deals**0.5
        )


def test_a_column_depends_on_the_seed_and_not_on_jobs_or_other_columns(few_boards):
    alone = hl.compute_preflop_table(4, se=1, seed=3, jobs=1)
    assert alone.equals(hl.compute_preflop_table((4, 2), se=1, seed=3, jobs=2)[alone.columns])
    assert not alone.equals(hl.compute_preflop_table(4, se=1, seed=4))


def test_sampling_goes_on_until_the_error_is_small_enough(few_boards):
    wanted = hl.compute_preflop_table(2, se=1).se_2.max() / 2
    assert hl.compute_preflop_table(2, se=wanted).se_2.max() <= wanted


@pytest.mark.slow
def test_the_standard_error_is_the_spread_between_seeds(few_boards):
    seeds = 40
    tables = [hl.compute_preflop_table(3, se=1, seed=seed) for seed in range(seeds)]
    spread = np.var([table.equity_3 for table in tables], axis=0, ddof=1).mean()
    claimed = np.square([table.se_3 for table in tables]).mean()
    assert (spread / claimed) ** 0.5 == pytest.approx(1, abs=4 / (2 * seeds) ** 0.5)


@pytest.mark.parametrize(
    "arguments",
    [
        {"opponents": 0},
        {"opponents": (1, 10)},
        {"opponents": ()},
        {"opponents": "3"},
        {"se": 0},
        {"seed": -1},
        {"jobs": 0},
    ],
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(hl.InputError, match=f"^{next(iter(arguments))}:"):
        hl.compute_preflop_table(**arguments)
