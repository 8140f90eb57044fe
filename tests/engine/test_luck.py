import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.analysis.results import win_rates
from holdem_lab.bots.lineup import lineup, policy_of
from holdem_lab.engine.driver import play_batch
from holdem_lab.engine.setup import checked_setup
from holdem_lab.studies.arena import Means, play_candidates, seating, study_setup
from holdem_lab.support.parallel.workers import Workers


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "rules"),
    [
        (None, {}),
        (["ada", "cleo", "dara", "maniac", "caller"], {"payouts": (50, 30, 20)}),
        (["cleo", "random", "folder", "maniac"], {"seats": 9, "stack": 200, "ante": 7, "payouts": (65, 35)}),
    ],
    ids=["the five", "three prizes and a maniac", "side pots"],
)
def test_every_luck_term_has_mean_zero_for_every_bot(bots, rules):
    standings = play_batch(checked_setup(lineup(bots), rules=rules, seed=2, luck=True), range(2500)).standings
    for bot in np.unique(standings["bot"]):
        own = standings[standings["bot"] == bot]
        for kind in ("win_luck", "score_luck"):
            terms = np.add.reduceat(own[kind], np.unique(own["tournament"], return_index=True)[1])
            assert (np.abs(terms.mean(axis=0)) <= 4 * terms.std(axis=0) / len(terms) ** 0.5).all()
    assert standings["win_luck"].any(axis=0).all()


@pytest.mark.slow
def test_adjusting_cuts_the_variance_at_least_threefold_around_the_same_value():
    run = hl.simulate(tournaments=3000, seed=3, log="standings", luck=True)
    plain, adjusted = run.win_rates(), run.win_rates(adjust=True)
    assert ((plain["se"] / adjusted["se"]) ** 2 > 3).all()
    assert ((plain["win_rate"] - adjusted["win_rate"]).abs() < 4 * plain["se"]).all()


def test_an_all_in_is_worth_its_equity():
    run = hl.simulate(["maniac"] * 2, tournaments=2000, luck=True, rules=hl.Rules(max_hands=1))
    terms = play_batch(run._source.playable_setup(), range(2000)).standings["win_luck"]
    hands = run.player_hands["starting_hand"].to_numpy().reshape(-1, 2)
    matrix = hl.heads_up_matrix()
    expected = np.array([matrix.loc[first, second] for first, second in hands])
    left = (run.standings["win"].to_numpy() - terms[:, 0])[::2]
    assert (left - expected).std() < 0.06  # the sampling of the estimate, against 0.47 for the result itself


def assert_about_95_percent(rows, truth):
    covered = ((rows["low"] <= truth) & (truth <= rows["high"])).mean()
    assert abs(covered - 0.95) < 4 * (0.95 * 0.05 / len(rows)) ** 0.5


REPEATS, SIZE = 600, 50


@pytest.mark.slow
@pytest.mark.parametrize("seats", [3, 5], ids=["one seat", "several seats"])
def test_plain_and_adjusted_intervals_cover_the_truth(seats):
    """Identical bots make the truth known, and short tournaments make many repeats cheap."""
    rules = hl.Rules(stack=100, seats=seats, hands_per_level=1)
    run = hl.simulate(dict.fromkeys("abc", "emil"), tournaments=REPEATS * SIZE, rules=rules, log="standings", luck=True)
    own = run.standings.query("bot == 'a'")
    repeats = own.assign(bot=own["tournament"] // SIZE)  # each repeat is then a row of the result
    for adjust in (False, True):
        assert_about_95_percent(win_rates([repeats], adjust), 1 / seats)


@pytest.mark.slow
def test_paired_intervals_cover_the_value_from_a_separate_run():
    rules, wider = hl.Rules(stack=100, seats=2, hands_per_level=1), hl.profile("emil", push_width=0.7)
    setup, repeats = study_setup(policy_of(wider), None, rules, 1), Means()
    with Workers() as workers:
        pairs = play_candidates(
            workers, [setup, seating(setup, policy_of("emil"))], range(REPEATS * SIZE), lambda _: None
        )
        first, second = np.hstack([each.scores for each in pairs])
    repeats.add((first - second).reshape(REPEATS, SIZE))
    assert_about_95_percent(repeats.frame(), hl.compare(wider, "emil", rules=rules, seed=2).difference)
