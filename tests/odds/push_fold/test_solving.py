import re
from functools import cache

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import STARTING_HAND_OF
from holdem_lab.odds.notation import parse_range
from holdem_lab.odds.push_fold import solving
from holdem_lab.odds.push_fold.evidence import GROUPS, Evidence
from holdem_lab.odds.push_fold.game import checked_game
from holdem_lab.odds.push_fold.heads_up import CALLING, OPENING, HeadsUp
from holdem_lab.odds.push_fold.in_chips import range_losses, share_played
from holdem_lab.odds.push_fold.tally import sampled
from holdem_lab.support.notices import Notice
from holdem_lab.support.parallel.workers import Workers

ROUGH = {"exploitability": 0.01}


@cache
def five_players():
    return hl.push_fold_icm([10, 20, 30, 23, 12], (6, 4, 3, 2, 1), ante=0.25)


def widths(solved):
    return 100 * solved.summary.set_index(["position", "after"])["share"]


@pytest.mark.slow
def test_five_players_have_the_prizes_and_widths_that_holdem_resources_gives():
    solved, found = five_players(), widths(five_players())
    assert 100 * solved.prizes == pytest.approx([15.52, 21.20, 24.83, 22.23, 16.22], abs=0.02)
    assert found.xs("", level="after").tolist() == pytest.approx([20, 24, 87, 100], abs=8)
    assert found[[("CO", "HJ"), ("BB", "BTN"), ("BB", "SB")]].tolist() == pytest.approx([5.9, 15.5, 22.6], abs=3)
    assert 0 < solved.exploitability + 2 * solved.exploitability_se <= 0.0001
    assert solved.prizes.sum() == pytest.approx(1)


@pytest.mark.slow
def test_the_bubble_has_the_calling_widths_that_holdem_resources_gives():
    solved = hl.push_fold_icm([17, 25, 6, 14], (50, 30, 20))
    assert 100 * solved.prizes == pytest.approx([28.59, 34.02, 12.52, 24.86], abs=0.02)
    calls = widths(solved)[[("BTN", "CO"), ("BB", "CO"), ("BB", "BTN"), ("SB", "BTN")]]
    assert calls.tolist() == pytest.approx([3.5, 1.4, 3.0, 18.4], abs=3)


@pytest.mark.slow
def test_three_stacks_of_ten_push_the_hands_that_candy_poker_gives():
    pushed = hl.push_fold_icm([10, 10, 10]).ranges["BTN", ""]
    assert pushed[["A2o", "Q8s", "76s", "K8o", "Q9o", "J6s"]].round().tolist() == [1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(("stacks", "ante"), [([5, 5], 0), ([10, 25], 0.125), ([40, 15], 0)])
def test_two_players_and_one_prize_agree_with_the_linear_programme(stacks, ante):
    solved, exact = hl.push_fold_icm(stacks, ante=ante), hl.push_fold(min(stacks), ante)
    assert solved.prizes[0] * sum(stacks) - stacks[0] == pytest.approx(exact.value, abs=1e-4)
    assert solved.summary["share"].tolist() == pytest.approx(
        [share_played(exact.push), share_played(exact.call)], abs=0.005
    )
    assert max(range_losses(solved.ranges["BTN", ""], solved.ranges["BB", "BTN"], exact)) < 1e-4


@pytest.mark.parametrize("spoilt", [0, 0.05, 0.5])
def test_sampled_figures_are_within_their_errors_of_the_exact_ones(spoilt):
    """At an equilibrium, a best response that is scored on its own deals finds nothing but noise to gain from."""
    game, exact, ranges = checked_game([10, 10], (1,), 0, False, 0.5), hl.push_fold(10), np.ones((4, 169))
    ranges[OPENING], ranges[CALLING] = (1 - spoilt) * exact.push, exact.call + spoilt * (1 - exact.call)
    truth = Evidence(game, ranges, [HeadsUp(game).tally(ranges, 1)] * GROUPS, 1)
    assert truth.exploitability()[0].sum() * 20 == pytest.approx(sum(range_losses(*ranges[1::2], exact)), abs=1e-5)
    with Workers(1) as workers:
        trials = [
            Evidence(game, ranges, sampled(game, ranges, 300, GROUPS, key, workers, int), 300) for key in range(25)
        ]
    for figure, least in ((Evidence.prizes, 0.5), (Evidence.exploitability, 0.1)):
        values, se = np.array([figure(each) for each in trials]).swapaxes(0, 1)
        assert least < np.sqrt((((values - figure(truth)[0]) / se) ** 2).mean()) < 1.5


@pytest.mark.parametrize("stacks", [(9, 4), (1.2, 6), (0.4, 3), (3, 0.8)], ids=str)
def test_with_any_stacks_the_exact_tally_for_two_is_the_sampled_one(stacks):
    game, ranges = checked_game(stacks, (65, 35), 0.25, True, 0.5), np.ones((4, 169))
    ranges[game.decisions] = np.random.default_rng(0).random((len(game.decisions), 169))
    with Workers(1) as workers:
        prizes, se = Evidence(game, ranges, sampled(game, ranges, 3000, GROUPS, 0, workers, int), 3000).prizes()
    assert (
        abs(Evidence(game, ranges, [HeadsUp(game).tally(ranges, 1)] * GROUPS, 1).prizes()[0] - prizes) < 4 * se
    ).all()


@pytest.mark.slow
def test_a_seed_gives_one_answer_for_any_jobs():
    first, same, other = (
        hl.push_fold_icm([6, 9, 4], (2, 1), exploitability=2e-4, seed=seed, jobs=jobs)
        for seed, jobs in ((1, 1), (1, 3), (2, 1))
    )
    assert all(getattr(first, name).equals(getattr(same, name)) for name in ("players", "summary", "gains"))
    assert not first.players.equals(other.players)


def test_it_goes_on_until_the_request_is_met_and_says_so_if_it_never_is(monkeypatch):
    monkeypatch.setattr(solving, "_DEALS_A_HAND", 4_000)
    solved = hl.push_fold_icm([10, 10, 10])
    assert (solved.players["exploitability"] + 2 * solved.players["exploitability_se"] <= 0.0001).all()
    monkeypatch.setattr(solving, "_ATTEMPTS", 1)
    with pytest.warns(Notice, match="did not settle"):
        assert hl.push_fold_icm([10, 10, 10]).exploitability > solved.exploitability


def test_each_range_reads_back_from_its_text():
    for row in five_players().summary.itertuples():
        shares = five_players().ranges[row.position, row.after]
        assert (parse_range(row.range) == shares.to_numpy()[STARTING_HAND_OF]).all()
        assert row.share == pytest.approx(share_played(shares))


def test_lines_that_are_hardly_ever_reached_are_marked():
    solved = five_players()
    lines = solved.summary.set_index(["position", "after"])
    assert lines.loc[("BB", "HJ, CO, BTN, SB"), "rare"]
    assert not lines.loc[lines["chance"] > 0.001, "rare"].any()
    assert lines["chance"].groupby("position").sum().drop("BB").tolist() == pytest.approx([1] * 4)
    assert solved.hands("bb", ["sb", "UTG", "btn", "co"]).attrs["rare"]


def test_a_large_table_prints_its_pushes_and_first_calls_and_counts_the_rest():
    for shown in (repr(five_players()), five_players()._repr_html_()):
        assert all(text in shown for text in ("ante 0.25", "15.52%", "BB calls SB", "16 of the 30"))
        assert re.search("SB pushes 100.0%:(</b>)? Any two", shown)
        assert "calls HJ, CO" not in shown


@pytest.mark.slow
def test_ten_players_have_a_decision_on_every_line_but_the_walk():
    solved = hl.push_fold_icm(range(3, 13), (50, 30, 20), 1, big_blind_ante=True, **ROUGH)
    assert solved.ranges.shape == (169, 2**10 - 2)
    assert solved.ranges.columns.is_unique
    assert solved.exploitability < 0.01


def test_a_stack_below_its_blind_is_all_in_without_being_asked():
    solved = hl.push_fold_icm([10, 0.3, 10], (65, 35), **ROUGH)
    assert list(solved.ranges) == [("BTN", ""), ("BB", "BTN, SB")]
    nobody_is_asked = hl.push_fold_icm([9.7, 0.3])
    assert nobody_is_asked.summary.empty
    assert (*nobody_is_asked.prizes, nobody_is_asked.exploitability) == pytest.approx((0.97, 0.03, 0), abs=1e-6)
    assert "97.00%" in repr(nobody_is_asked)


def test_equal_stacks_that_go_out_together_split_their_prizes():
    """The antes put all three in. Were the two losers placed by seat, one would get 30 and the other 20."""
    solved = hl.push_fold_icm([1, 1, 1], (50, 30, 20), ante=1, **ROUGH)
    assert (abs(solved.prizes - 1 / 3) < 4 * solved.players["se"]).all()
    assert solved.players["se"].max() < 0.002


def test_with_every_place_paid_the_same_it_says_that_no_choice_matters():
    with pytest.warns(Notice, match="ranges are arbitrary"):
        assert hl.push_fold_icm([10, 4, 7], (1, 1, 1), **ROUGH).prizes == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"payouts": (4, 3, 2, 1)}, "payouts: 4 places are paid but there are 3 stacks"),
        ({"payouts": (1, np.nan)}, "payouts[1]: must be a number"),
        ({"payouts": (0, 0)}, "payouts: at least one"),
        ({"payouts": {50, 30}}, "payouts: must be a list"),
        ({"stacks": [10, 0, 30]}, "stacks[1]: is empty"),
        ({"stacks": [10, np.nan, 30]}, "stacks[1]: must be a number"),
        ({"stacks": [10, -1]}, "stacks[1]: must be a number"),
        ({"stacks": [1500, 3000]}, "stacks are in big blinds"),
        ({"stacks": [10]}, "stacks: give 2 to 10, not 1"),
        ({"stacks": [10] * 11}, "stacks: give 2 to 10, not 11"),
        ({"stacks": "10,20"}, "stacks: must list"),
        ({"ante": np.nan}, "ante: must be a number"),
        ({"big_blind_ante": True}, "there is no ante to pay"),
        ({"small_blind": 2}, "small_blind"),
        ({"exploitability": 0}, "exploitability: must be a number"),
        ({"seed": -1}, "seed"),
        ({"jobs": 0}, "jobs"),
    ],
    ids=str,
)
def test_bad_input_is_refused_by_name(arguments, cause):
    with pytest.raises(hl.InputError, match=re.escape(cause)):
        hl.push_fold_icm(**{"stacks": [10, 20, 30]} | arguments)


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        ((), "name the player to act"),
        (("BNT",), "did you mean|choose from"),
        (("BB",), "the BB has no decision when all before have folded"),
        (("CO", "SB"), "the CO has no decision after all-ins by SB"),
    ],
)
def test_a_decision_that_does_not_exist_is_refused(decision, cause):
    with pytest.raises(hl.InputError, match=cause):
        five_players().hands(*decision)
