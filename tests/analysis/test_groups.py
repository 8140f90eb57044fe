from pathlib import Path

import pytest

import holdem_lab as hl
from holdem_lab.runs import source

OLD_RUN = Path(__file__).parents[1] / "runs" / "storage" / "format_1" / "run"
DEAL = ["d dh p1 AsAd", "d dh p2 ????", "d dh p3 7c2d"]
FLOP, TURN, RIVER = "d db Kh8s3c", "d db 4h", "d db Jd"
LIMPED = ["p3 cc", "p1 cc", "p2 cc", FLOP]


@pytest.fixture(scope="module")
def run():
    return hl.simulate(["ada", "dara", "random", "caller"], tournaments=30, log="actions")


@pytest.fixture
def imported(tmp_path):
    def read(actions, stacks=(200, 200, 200)):
        (tmp_path / "hand.phh").write_text(
            'variant = "NT"\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n'
            f'starting_stacks = {list(stacks)}\nplayers = ["a", "b", "c"]\nactions = {DEAL + actions}\n'
        )
        return hl.read_phh(tmp_path / "hand.phh")

    return read


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (["p3 f", "p1 f"], {("a", "preflop"): -1, ("b", "preflop"): 1, ("c", "preflop"): 0}),
        (
            [*LIMPED, "p1 cbr 4", "p2 f", "p3 cc", TURN, "p1 cc", "p3 cc", RIVER, "p1 cbr 9", "p3 f"],
            {("a", "river"): 8, ("b", "flop"): -2, ("c", "river"): -6},
        ),
        (
            [*LIMPED, "p1 cbr 4", "p2 f", "p3 cc", TURN, "p1 f"],
            {("a", "turn"): -6, ("b", "flop"): -2, ("c", "turn"): 8},
        ),
        (
            ["p3 cbr 200", "p1 cc", "p2 f", "p3 sm 7c2d", "p1 sm AsAd", FLOP, TURN, RIVER],
            {("a", "showdown"): 202, ("b", "preflop"): -2, ("c", "showdown"): -200},
        ),
    ],
    ids=["a walk", "one leaves early", "won without acting there", "all-in"],
)
def test_each_player_reaches_the_street_on_which_the_hand_ended_for_them(imported, actions, expected):
    assert imported(actions).chips_won(by="street")["chips"].to_dict() == expected


def test_a_band_of_depth_holds_its_lower_end_and_a_bound_holds_both(imported):
    run = imported(["p3 f", "p1 f"], stacks=(9, 10, 160))
    assert list(run.chips_won(by="depth").index) == [("a", "0-5"), ("b", "5-10"), ("c", "80+")]
    assert list(run.chips_won(min_depth=5, max_depth=5).index) == ["b"]


def test_unknown_cards_belong_to_no_starting_hand(imported):
    won = imported(["p3 f", "p1 f"]).chips_won(by="starting_hand")
    assert won["chips"].to_dict() == {("a", "AA"): -1, ("c", "72o"): 0}


@pytest.mark.parametrize("by", ["street", "depth", "starting_hand", ["street", "depth"]])
def test_a_split_adds_up_to_the_whole_however_the_run_is_read(run, by, monkeypatch):
    monkeypatch.setattr(source, "_ROWS_PER_PART", 700)
    for each in (run, hl.load(OLD_RUN)):
        whole, split = each.chips_won(max_players=3), each.chips_won(by=by, max_players=3)
        totals = split.assign(chips=split["chips"] * split["hands"]).groupby("bot", observed=True).sum()
        assert totals["hands"].to_dict() == whole["hands"].to_dict()
        assert totals["chips"].to_dict() == pytest.approx((whole["chips"] * whole["hands"]).to_dict())


def test_the_upper_bounds_choose_the_same_hands_for_every_question(run):
    rows = run.player_hands.query("players <= 3 and stack_before <= 12 * big_blind").groupby("bot", observed=True)
    bounds, chances = {"max_players": 3, "max_depth": 12}, rows["preflop_chances"].sum()
    assert run.chips_won(**bounds)["hands"].to_dict() == rows.size().to_dict()
    assert run.played_hands(**bounds)["hands"].groupby("bot", observed=True).sum().to_dict() == chances.to_dict()
    assert run.styles(**bounds)["vpip"].to_dict() == pytest.approx((rows["vpip"].sum() / chances).to_dict())


def test_bounds_that_no_hand_meets_give_no_rows(run):
    assert run.chips_won(9, by=["street", "depth", "starting_hand"]).empty


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"min_players": 4, "max_players": 3}, "max_players: .* from 4"),
        ({"min_depth": 20, "max_depth": 10}, "max_depth: .* from 20"),
        ({"max_depth": "deep"}, "max_depth"),
        ({"by": "street"}, 'simulate with log="actions"'),
    ],
)
def test_what_cannot_be_counted_is_refused_with_the_way_out(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.simulate(["folder", "maniac"], tournaments=1).chips_won(**arguments)
