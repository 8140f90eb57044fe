"""Studies cut tournaments short and share rollouts. No candidate's result may show it."""

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.engine.driver import play_in_turn
from holdem_lab.runs.dispatch import play_columns
from holdem_lab.studies.arena import mean_scores, play_candidates, seating, study_setup
from holdem_lab.support.parallel.workers import Workers

NEAR = [hl.profile("ada", bluff=bluff, aggression=aggression) for bluff in (0.08, 0.16) for aggression in (0.6, 0.84)]
OTHER_READERS = [hl.profile("ada", **change) for change in ({}, {"read_bet": 0.3}, {"rollouts": 40}, {"bet_size": 1})]


def calls_small_bets(view, rng):
    return hl.CALL if view.to_call <= 60 else hl.FOLD


def played_alone(setup, numbers):
    standings = play_columns(setup, numbers)["standings"]
    own = standings["seat"] == standings["tournament"] % setup.seats
    return (standings["prize"] - standings["prize_luck"] if setup.luck else standings["prize"])[own]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("candidates", "rules", "luck", "jobs"),
    [
        (NEAR, None, True, 1),
        (NEAR, None, False, 2),
        (OTHER_READERS, None, True, 1),
        (NEAR, hl.Rules(payouts=(50, 30, 20), stack=300), True, 1),
        (NEAR, hl.Rules(max_hands=12), True, 1),
        (NEAR, hl.Rules(seats=2), True, 1),
        (["ada", calls_small_bets, "maniac"], None, True, 1),
    ],
    ids=["near", "without luck", "other readers", "three prizes", "capped", "heads-up", "other kinds"],
)
def test_each_candidate_gets_exactly_what_it_gets_when_played_alone_to_the_end(candidates, rules, luck, jobs):
    game, numbers = study_setup(policy_of("ada"), None, rules, 5, luck), range(7, 67)
    setups = [seating(game, policy_of(each)) for each in candidates]
    with Workers(jobs) as workers:
        together = np.hstack([each.scores for each in play_candidates(workers, setups, numbers, lambda amount: None)])
    assert together.tolist() == [played_alone(setup, numbers).tolist() for setup in setups]
    assert len(np.unique(together, axis=0)) > 1


def test_a_tournament_stops_with_the_hand_that_puts_the_candidate_out():
    hands_seen = {}

    def watcher(view, rng):
        hands_seen[view.tournament] = view.hand
        return hl.FOLD

    (rows,) = play_in_turn([study_setup(policy_of("maniac"), [watcher, "ada", "cleo"], None, 0)], range(20))
    lasted = dict(rows.standings[["tournament", "hands_played"]].tolist())
    assert len(rows.standings) == len(lasted) == 20
    assert (rows.standings["place"] == 4).any()
    assert all(hand < lasted[tournament] for tournament, hand in hands_seen.items())


def test_a_tournament_counts_as_capped_if_the_candidate_played_its_last_allowed_hand():
    setup = study_setup(policy_of("maniac"), None, hl.Rules(max_hands=8), 0, luck=False)
    whole = play_columns(setup, range(40))["standings"]
    own = whole["seat"] == whole["tournament"] % setup.seats
    expected = (whole["capped"] & own & (whole["hands_played"] == 8)).sum()
    with Workers(1) as workers:
        assert 0 < mean_scores(workers, [setup], range(40)).capped == expected < 40
