import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.batch import play_batch
from holdem_lab.engine.setup import checked_setup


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
        for kind in ("win_luck", "prize_luck"):
            terms = np.add.reduceat(own[kind], np.unique(own["tournament"], return_index=True)[1])
            assert (np.abs(terms.mean(axis=0)) <= 4 * terms.std(axis=0) / len(terms) ** 0.5).all()
    assert standings["win_luck"].any(axis=0).all()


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


@pytest.mark.parametrize("kind", ["plain", "adjusted", "several seats", "paired"])
def test_intervals_cover_the_truth(kind):
    """Identical bots make the truth known, and short tournaments make many repeats cheap."""
    from holdem_lab.analysis.results import win_rates
    from holdem_lab.studies.arena import Means

    repeats, size = 200, 60
    bots = {"a": "emil", "b": "emil", "c": "emil"}
    rules = hl.Rules(stack=150, seats=5 if kind == "several seats" else 3, hands_per_level=2)
    standings = hl.simulate(bots, tournaments=repeats * size, rules=rules, log="standings", luck=True).standings
    covered = []
    for _, part in standings.groupby(standings["tournament"] // size):
        if kind == "paired":
            means, results = Means(), (part["win"] - part["win_luck"]).groupby(part["bot"], observed=True)
            means.add(np.array([results.get_group("a").to_numpy() - results.get_group("b").to_numpy()]))
            row, truth = means.frame().iloc[0], 0
        else:
            row, truth = win_rates([part], kind == "adjusted").loc["a"], 1 / rules.seats
        covered.append(row["low"] <= truth <= row["high"])
    assert 0.95 - 4 * (0.95 * 0.05 / repeats) ** 0.5 < np.mean(covered) < 1
