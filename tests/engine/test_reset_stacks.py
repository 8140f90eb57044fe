import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.game.menu import FOLD_ITEM
from holdem_lab.studies.arena import study_setup

MATCH = hl.Rules(reset_stacks=True)


def played(bots, sessions=4, luck=False, **rules):
    rules = hl.Rules(reset_stacks=True, **rules)
    return hl.simulate(bots, tournaments=sessions, rules=rules, luck=luck, jobs=1, progress=False)


def test_a_session_is_100_hands_unless_another_length_is_given():
    assert (MATCH.max_hands, hl.Rules(reset_stacks="true").max_hands, hl.Rules().max_hands) == (100, 100, 10_000)
    assert hl.Rules(reset_stacks=True, max_hands=10_000).max_hands == 10_000
    assert hl.Rules(**MATCH.model_dump(mode="json")) == MATCH


@pytest.mark.parametrize(
    "rule", [{"payouts": (65, 35)}, {"blind_growth": 1.5}, {"levels": [(1, 2), (2, 4)]}, {"hands_per_level": 5}]
)
def test_payouts_and_rising_blinds_are_refused(rule):
    with pytest.raises(hl.InputError, match=f"^{next(iter(rule))}: in a match .* so leave it out"):
        hl.Rules(reset_stacks=True, **rule)


def test_a_bot_that_always_folds_loses_its_blinds():
    standings = played(["folder", "maniac"]).standings
    assert standings.groupby("bot")["bb_per_100"].agg(set).to_dict() == {"folder": {-75.0}, "maniac": {75.0}}
    assert list(standings) == ["tournament", "seat", "bot", "bb_per_100", "hands_played"]


@pytest.mark.parametrize("seats", [2, 3, 6, 10])
@pytest.mark.parametrize("big_blind_ante", [False, True])
def test_every_hand_begins_alike_and_all_seats_sum_to_zero(seats, big_blind_ante):
    stacks = [15, 2_000, 300, 2, 900, 45, 1_500, 70, 610, 20][:seats]
    run = played(["maniac", "random", "caller"], stack=stacks, ante=3, big_blind_ante=big_blind_ante, max_hands=30)
    hands, players = run.hands, run.player_hands
    assert players["stack_before"].tolist() == stacks * 4 * 30
    assert hands[["level", "small_blind", "big_blind", "ante"]].drop_duplicates().values.tolist() == [[1, 10, 20, 3]]
    assert (np.diff(hands["button"].to_numpy().reshape(4, 30)) % seats == 1).all()
    won = (players["stack_after"] - players["stack_before"]).groupby([players["tournament"], players["seat"]]).mean()
    np.testing.assert_allclose(run.standings["bb_per_100"], 100 * won / 20)
    np.testing.assert_allclose(run.standings.groupby("tournament")["bb_per_100"].sum(), 0, atol=1e-9)


def test_the_luck_of_the_hands_adds_up_to_the_sessions():
    run = played(["maniac", "caller", "random"], luck=True, max_hands=40)
    chips = run.player_hands.groupby(["tournament", "seat"])["luck"].mean()
    np.testing.assert_allclose(run.standings["bb_per_100_luck"], 100 * chips / 20, atol=0.01)
    assert np.corrcoef(run.standings["bb_per_100_luck"], run.standings["bb_per_100"])[0, 1] > 0.5


def test_a_fork_values_a_branch_by_what_the_hand_adds_to_the_session():
    setup = study_setup(policy_of("folder"), ["maniac"], hl.Rules(reset_stacks=True, max_hands=50), seed=0)
    forks = TournamentForks(setup, range(1), skill=3.0)
    # To fold costs half a big blind or a whole one, and in 50 hands a big blind is 2 bb/100.
    assert sorted(forks.forked()["score"][:, FOLD_ITEM]) == [-2.0] * 25 + [-1.0] * 25
    assert forks.rows().standings[["score", "capped"]].tolist() == [(-75.0, False)]


def test_a_comparison_is_in_bb_per_100_and_warns_of_no_cap(recwarn):
    assert hl.compare("folder", "maniac", field=["maniac"], rules=MATCH, luck=False, tournaments=4).first_prize == -75
    assert not recwarn
