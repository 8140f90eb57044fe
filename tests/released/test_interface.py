"""A program written for release 0.2 finds everything that it used."""

import pytest

from .facts import departures, recorded
from .interface import LISTS


@pytest.mark.parametrize("listed", LISTS)
def test_all_that_was_released_is_still_offered(listed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert departures(LISTS[listed](), recorded(listed)) == []


def test_an_addition_passes_but_a_loss_or_a_change_does_not():
    then = {"run": {"seed": "int64", "prize": [0.25, 0.5]}}
    assert departures({"run": then["run"] | {"luck": "bool"}, "new": {}}, then) == []
    assert departures({"run": {"prize": [0.25, 0.5]}}, then) == ["/run/seed: is gone"]
    for change in ({"seed": "int32"}, {"prize": [0.25]}, {"prize": [0.25, 0.500001]}, {"prize": {}}):
        assert len(departures({"run": then["run"] | change}, then)) == 1
    assert departures({"checksum": 3141392078}, {"checksum": 3141392079})
