import pytest

import holdem_lab as hl
from holdem_lab.support.notices import Notice

ROUGH = {"exploitability": 0.01, "seed": 3}
PAID = hl.Rules(payouts=(50, 30, 20))


@pytest.mark.parametrize("is_dead", [False, True])
def test_it_is_the_solution_for_the_same_table_at_the_decision_in_hand(is_dead):
    stakes = {"small_blind": 100, "ante": 50, "big_blind_ante": is_dead}
    here = hl.Situation([4000, 800, 2400, 6000], 400, **stakes, actions="f, shove, f", rules=PAID).equilibrium(**ROUGH)
    solved = hl.push_fold_icm([10, 2, 6, 15], (50, 30, 20), 0.125, big_blind_ante=is_dead, small_blind=0.25, **ROUGH)
    assert here.decision == ("BB", "BTN")
    assert here.hands().equals(solved.hands("BB", "BTN"))
    assert (repr(here).count(" calls "), repr(here).count(" pushes ")) == (1, 0)


def test_a_played_decision_has_its_seats_in_the_order_of_acting():
    rules = hl.Rules(stack=(100, 160, 240), payouts=(65, 35))
    run = hl.simulate(["ada", "bruno", "cleo"], tournaments=4, rules=rules, log="actions", jobs=1)
    for number in range(4):
        spot = run.situation(number, 0, 1)
        solved = spot.equilibrium(**ROUGH)
        assert solved.players["stack"].tolist() == [stack / 20 for stack in spot.stacks]
        assert solved.decision == ("SB", "" if spot.to_call == 10 else "BTN")


def test_a_played_decision_is_solved_for_the_prizes_that_are_still_to_be_won():
    rules = hl.Rules(stack=(100, 160, 240), payouts=(50, 30, 20))
    run = hl.simulate(["ada", "bruno", "cleo"], tournaments=1, rules=rules, log="actions", jobs=1)
    spot = run.situation(0, run.actions["hand"].max(), 0)
    assert len(spot.stacks) == 2
    depths = [stack / run.hands["big_blind"].iloc[-1] for stack in spot.stacks]
    assert spot.equilibrium().players.equals(hl.push_fold_icm(depths, (50, 30)).players)


def test_a_raise_that_covers_everyone_is_all_in_and_a_call_with_chips_behind_is_taken_for_it():
    assert hl.Situation([900, 100, 100], 20, actions="raise 100").equilibrium(**ROUGH).decision == ("SB", "BTN")
    with pytest.warns(Notice, match="The SB called with chips behind"):
        solved = hl.Situation([40, 100, 100], 20, actions="shove, call").equilibrium(**ROUGH)
    assert solved.decision == ("BB", "BTN, SB")


def test_a_decision_too_rare_to_estimate_says_so():
    spot = hl.Situation([500] * 4, 20, actions="shove, shove, shove", rules=PAID)
    with pytest.warns(Notice, match="too rarely"):
        assert "too rare to estimate" in repr(spot.equilibrium(**ROUGH))


@pytest.mark.parametrize(
    ("stacks", "actions", "board", "cause"),
    [
        ([200] * 3, "raise 40", "", "the BTN raised to 40"),
        ([200] * 3, "fold, call", "", "the SB limped"),
        ([200] * 2, "call, check", "2c3d4h", "this is the flop"),
        ([200, 50_000], "", "", "2,500 big blinds"),
    ],
)
def test_a_situation_that_does_not_fit_is_refused_with_the_cause(stacks, actions, board, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.Situation(stacks, 20, actions=actions, board=board).equilibrium()
