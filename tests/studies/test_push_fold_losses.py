import pytest

import holdem_lab as hl
from holdem_lab.studies import push_fold_losses as study


def test_a_profile_loses_something_but_less_than_by_never_playing():
    table, value = study.push_fold_losses(10, bots=["dara", hl.profile("ada")]), hl.push_fold(10).value
    assert list(table.index) == ["dara", "ada"]
    assert table.push_loss.between(1e-6, value + 0.5).all()
    assert table.call_loss.between(1e-6, 1 - value).all()


def test_the_measured_ranges_are_those_that_the_profile_plays():
    rules = hl.Rules(stack=160, ante=4, max_hands=1)
    run = hl.simulate(["ada", "ada"], tournaments=4_000, seed=1, rules=rules, log="actions")
    moves = run.actions.merge(run.player_hands[["tournament", "seat", "position", "starting_hand"]])
    ranges = study.heads_up_ranges(hl.profile("ada"), 8, 0.2).loc[moves.starting_hand].set_index(moves.index)
    played, is_first = moves.action != "fold", moves.position == "BTN"
    assert (played == ranges.push)[is_first].all()
    surprises = (played - ranges.call)[~is_first]
    assert surprises.mean() == pytest.approx(0, abs=4 * surprises.sem())
    assert surprises.abs().mean() < 0.15


def test_deeper_than_any_push_fold_depth_a_profile_still_pushes_or_folds():
    profiles = [hl.profile("dara", looseness=looseness, rollouts=20) for looseness in (0.1, 0.9)]
    tight, loose = (study.heads_up_ranges(each, 100, 0).push for each in profiles)
    assert tight.equals(loose)  # looseness shapes only small raises and limps
    assert (tight["AA"], tight["72o"]) == (1, 0)


def test_equilibrium_pushes_lose_nothing_and_never_calling_loses_the_blind(monkeypatch):
    solved = hl.push_fold(10)
    monkeypatch.setattr(study, "heads_up_ranges", lambda *_: solved.push.to_frame().assign(call=0.0))
    expected = {"pushed": 0.583, "called": 0, "push_loss": 0, "call_loss": 1.04537, "loss": 1.04537 / 2}
    assert study.push_fold_losses(10, bots="ada").loc["ada"].to_dict() == pytest.approx(expected, abs=0.0005)


@pytest.mark.parametrize("arguments", [{"depth": 0}, {"bots": []}, {"bots": ["nobody"]}, {"bots": 3}])
def test_bad_input_is_refused(arguments):
    with pytest.raises(hl.InputError):
        study.push_fold_losses(**{"depth": 10} | arguments)
