import pytest

import holdem_lab as hl


@pytest.fixture(scope="module")
def views():
    seen = []
    hl.simulate([lambda view, rng: seen.append(view) or hl.CALL, "caller", "dara"], tournaments=3, jobs=1)
    return seen


def opponents(view):
    return [seat for seat, live in enumerate(view.live) if live and seat != view.seat]


def test_a_view_knows_its_tournament(views):
    assert sorted({view.tournament for view in views}) == [0, 1, 2]


@pytest.mark.slow
def test_equity_against_given_ranges_agrees_with_the_calculator(views):
    rollouts = 20_000
    for view in views[:40:5]:
        texts = dict(zip(opponents(view), ["TT+, AQs+, 76s:0.5", "A2o+"], strict=False))
        expected = hl.equity([view.cards, *texts.values()], view.board, se=0.001)["equity"].iloc[0]
        assert view.equity(rollouts, texts) == pytest.approx(expected, abs=4 * (0.25 / rollouts + 0.001**2) ** 0.5)


def test_a_given_range_is_heeded_though_the_one_that_was_read_has_been_kept(views):
    view = next(view for view in views if view.street == "preflop" and view.equity(ranges="AA") < 0.25)
    before = view.equity(ranges="AA")
    assert min(view.equity(rollouts) for rollouts in (301, 302, 303)) > before == view.equity(ranges="AA")


def test_one_range_serves_for_all_and_leaves_the_usual_equity_alone(views):
    view = next(view for view in views if view.street == "flop")
    usual = view.equity(301)
    assert view.equity(ranges="QQ+") == view.equity(ranges=dict.fromkeys(opponents(view), "QQ+")) != view.equity()
    assert view.equity(301) == usual


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (lambda view: {"rollouts": 0}, "rollouts: must be a whole number"),
        (lambda view: {"ranges": {view.seat: "AA"}}, "holds no opponent"),
        (lambda view: {"ranges": {7: "AA"}}, "a seat: must be a whole number from 0 to 2"),
        (lambda view: {"ranges": view.cards}, "leave no holding"),
        (lambda view: {"ranges": ["AA"]}, "must be a range"),
    ],
)
def test_bad_arguments_are_named(views, arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        views[0].equity(**arguments(views[0]))
