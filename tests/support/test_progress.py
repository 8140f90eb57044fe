import itertools

import pytest

import holdem_lab as hl
from holdem_lab.odds.equity import calculator, exact
from holdem_lab.support import progress
from holdem_lab.support.notices import Notice


def test_long_work_with_nowhere_to_draw_gives_its_estimate_once(monkeypatch):
    now = 0
    monkeypatch.setattr(progress, "monotonic", lambda: now)
    with pytest.warns(Notice) as told, progress.progress_bar("Deals", 602, announce=True) as advance:
        advance(0)
        for now in range(1_000, 1_100, 3):  # noqa: B007 (the long wait for the first is not counted)
            advance(1)
    assert [str(each.message) for each in told] == ["Deals: 2 of 602 done, and the rest will take about 30 minutes"]


def test_exact_equity_announces_itself_unasked_only_when_it_is_long(monkeypatch, recwarn):
    monkeypatch.setattr(progress, "monotonic", itertools.count(step=100).__next__)
    monkeypatch.setattr(exact, "_HANDS_PER_TASK", 1)
    question = {"hands": ["AA", "KK"], "board": "2h7h9c", "exact": True, "jobs": 1}
    hl.equity(**question)
    assert not recwarn
    monkeypatch.setattr(calculator, "_LONG_HANDS", 1_000)
    with pytest.warns(Notice, match="Exact deals: 2 of 36 done, and the rest will take about"):
        hl.equity(**question)
