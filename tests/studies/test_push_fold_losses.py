import pytest

import holdem_lab as hl
from holdem_lab.studies import push_fold_losses as study


def test_a_profile_loses_something_but_less_than_by_never_playing():
    table, value = study.push_fold_losses(10, bots=["dara", hl.profile("ada")]), hl.push_fold(10).value
    assert list(table.index) == ["dara", "ada"]
    assert table.push_loss.between(1e-6, value + 0.5).all()
    assert table.call_loss.between(1e-6, 1 - value).all()


def test_equilibrium_pushes_lose_nothing_and_never_calling_loses_the_blind(monkeypatch):
    solved = hl.push_fold(10)
    monkeypatch.setattr(study, "heads_up_ranges", lambda *_: solved.push.to_frame().assign(call=0.0))
    expected = {"pushed": 0.583, "called": 0, "push_loss": 0, "call_loss": 1.04537, "loss": 1.04537 / 2}
    assert study.push_fold_losses(10, bots="ada").loc["ada"].to_dict() == pytest.approx(expected, abs=0.0005)


@pytest.mark.parametrize("arguments", [{"depth": 0}, {"bots": []}, {"bots": ["nobody"]}, {"bots": 3}])
def test_bad_input_is_refused(arguments):
    with pytest.raises(hl.InputError):
        study.push_fold_losses(**{"depth": 10} | arguments)
