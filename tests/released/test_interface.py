"""A program written for any release finds everything that it used."""

import pytest

from .facts import departures
from .interface import LISTS, signature, without_new_defaults
from .releases import RELEASES


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "listed", [each if each == "flags" else pytest.param(each, marks=pytest.mark.slow) for each in LISTS]
)
def test_all_that_was_released_is_still_offered(listed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    today = LISTS[listed]()
    for release in RELEASES:
        then = release.recorded(listed)
        assert then
        assert departures(without_new_defaults(today, then), then, release.number) == []


@pytest.mark.parametrize(
    ("function", "breaks_a_call"),
    [
        (lambda depth=None, ante=0, *, stacks=None: None, False),
        (lambda depth, ante: None, True),
        (lambda depth=None, ante=1: None, True),
        (lambda depth=None, ante=0, *, stacks: None, True),
        (lambda stacks=None, ante=0, depth=None: None, True),
        (lambda stacks=None, ante=0: None, True),
    ],
)
def test_a_required_argument_may_become_optional_and_nothing_else_may_change(function, breaks_a_call):
    today, then = {"losses": signature(function)}, {"losses": signature(lambda depth, ante=0: None)}
    assert bool(departures(without_new_defaults(today, then), then)) == breaks_a_call


def test_an_addition_passes_but_a_loss_or_a_change_does_not():
    then = {"run": {"seed": "int64", "prize": [0.25, 0.5]}}
    assert departures({"run": then["run"] | {"luck": "bool"}, "new": {}}, then) == []
    assert departures({"run": {"prize": [0.25, 0.5]}}, then) == ["/run/seed: is gone"]
    for change in ({"seed": "int32"}, {"prize": [0.25]}, {"prize": [0.25, 0.500001]}, {"prize": {}}):
        assert len(departures({"run": then["run"] | change}, then)) == 1
    assert departures({"checksum": 3141392078}, {"checksum": 3141392079})
