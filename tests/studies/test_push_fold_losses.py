import pandas as pd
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


def test_heads_up_any_kind_of_bot_is_measured():
    table = hl.push_fold_losses(10, bots={"mine": lambda view, rng: hl.FOLD, "wild": "maniac"})
    assert table.loc["mine"].tolist() == pytest.approx([0, 0, 0.5 - 0.04537, 1.04537, 0.75], abs=1e-5)
    assert table.loc["wild", ["pushed", "called"]].tolist() == [1, 1]


def test_a_bot_that_always_folds_gives_up_its_prize_less_what_folding_leaves():
    solved, table = hl.push_fold_icm([10, 10], (65, 35)), hl.push_fold_losses([10, 10], bots="folder", payouts=(65, 35))
    pushed = solved.summary["share"][0]
    by_folding = 0.35 + 0.3 * pd.Series({"BTN": 9.5, "BB": 9 * pushed + 10.5 * (1 - pushed)}) / 20
    assert table.loc["folder", "loss"].tolist() == pytest.approx(list(solved.prizes - by_folding), abs=1e-6)
    assert table["loss"].tolist() == [table["push_loss"].iloc[0], table["call_loss"].iloc[1]]


@pytest.mark.slow
def test_a_bot_gives_up_prizes_only_where_it_departs_from_the_ranges():
    game = {"stacks": [4, 9, 6], "payouts": (65, 35), "ante": 0.1, "exploitability": 0.002}
    charts = hl.push_fold_icm(**game).ranges.to_dict()

    def solved(view, rng):
        after = ", ".join(["BTN", "SB"][each.seat] for each in view.actions if each.action != "fold")
        return hl.CALL if rng.random() < charts[view.position, after][view.starting_hand] else hl.FOLD

    def stubborn(view, rng):
        return hl.CALL if view.position == "SB" and view.to_call > view.big_blind else solved(view, rng)

    table = hl.push_fold_losses(**game, bots=stubborn)
    wrong = table.loc["stubborn", "SB"]
    assert (table["loss"].abs() <= 4 * table["se"]).drop(("stubborn", "SB")).all()
    assert wrong["called"] == pytest.approx(1)
    assert 100 * abs(wrong["push_loss"]) < wrong["low"] < wrong["call_loss"] < wrong["high"]


@pytest.mark.slow
def test_on_the_bubble_a_profile_that_weighs_the_payouts_gives_up_less_by_calling():
    bots = {"chips": "dara", "prizes": "dara:icm_weight=1"}
    table = hl.push_fold_losses([20, 3, 14, 14], payouts=(50, 30, 20), bots=bots, exploitability=0.002)
    assert table.loc[("prizes", "BB"), "high"] < table.loc[("chips", "BB"), "low"]


def test_deeper_than_its_push_fold_depth_a_profile_is_asked_what_it_would_push():
    bots = {str(looseness): hl.profile("dara", looseness=looseness, rollouts=20) for looseness in (0.1, 0.9)}
    tight, loose = hl.push_fold_losses([30, 30], bots=bots)["pushed"].dropna()
    assert 0 < tight == loose < 1


@pytest.mark.slow
def test_by_position_two_different_bots_need_two_names():
    bots = ["dara:rollouts=20", "dara:rollouts=20,push_width=0.9"]
    with pytest.raises(hl.InputError, match="two different bots are called 'dara'"):
        hl.push_fold_losses(stacks=[10, 10], bots=bots)
    assert list(hl.push_fold_losses(10, bots=bots).index) == ["dara", "dara"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"depth": 0},
        {"depth": None},
        {"depth": [5]},
        {"stacks": [5, 5]},
        {"depth": None, "stacks": 10},
        {"payouts": (2, 1)},
        {"bots": []},
        {"bots": ["nobody"]},
        {"bots": 3},
    ],
)
def test_bad_input_is_refused(arguments):
    with pytest.raises(hl.InputError):
        study.push_fold_losses(**{"depth": 10} | arguments)
