"""A program written for release 0.2 finds everything that it used."""

import pytest

from .facts import departures, recorded
from .interface import LISTS, signature, without_new_defaults


@pytest.mark.parametrize("listed", LISTS)
def test_all_that_was_released_is_still_offered(listed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    then = recorded(listed)
    assert departures(without_new_defaults(LISTS[listed](), then), then) == []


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
