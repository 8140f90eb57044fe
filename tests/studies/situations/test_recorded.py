import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.studies.situations.strategy import answers

SEEN = ("hand", "seat", "position", "button", "names", "stacks", "bets", "live", "pot", "board", "ante", "to_call")
SEEN += ("min_raise_to", "actions", "history")


def facts(view):
    return [getattr(view, name) for name in SEEN], view._table()["counts"].tolist()


def view_at(spot, name="spy"):
    views = []

    def spy(view, rng):
        views.append(view)
        return hl.FOLD

    scene, stage = spot._scene, spot._scene.stage

    answers(scene.setup({stage.seat: policy_of(spy, name)}, 0), stage.states, stage.history, np.array([0]), 1)
    return views[0]


def places(rows):
    return rows[["tournament", "hand", "step"]].itertuples(index=False)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [{"ante": 3, "stack": 400}, {"ante": 20, "big_blind_ante": True, "stack": 300}])
def test_a_bot_sees_in_a_runs_situation_all_that_it_saw_in_play(rules):
    views = []

    def spy(view, rng):
        views.append(view)
        return view.ask("bruno")

    run = hl.simulate(
        {"a": "ada", "spy": spy, "d": "dara", "m": "maniac"}, tournaments=3, rules=rules, log="actions", jobs=1
    )
    played = list(zip(places(run.actions.query("bot == 'spy'")), views, strict=True))
    assert any(not all(view.history[-1].stacks_after) for _, view in played if view.history)
    for place, view in played:
        spot = run.situation(*place)
        assert facts(view_at(spot)) == facts(view) and spot.cards == view.cards and spot.rules == run.rules


def test_the_log_makes_no_difference_and_python_bots_need_not_be_at_hand(tmp_path):
    bots = {"ada": "ada", "mine": lambda view, rng: hl.CALL, "dara": "dara"}
    logged = hl.simulate(bots, tournaments=2, log="actions", out=tmp_path / "run", jobs=1)
    bare, loaded = hl.simulate(bots, tournaments=2, log="standings", jobs=1), hl.load(tmp_path / "run")
    own, adas = (next(places(logged.actions.query(f"bot == '{name}' and hand == 2"))) for name in ("mine", "ada"))
    assert str(bare.situation(*own)) == str(loaded.situation(*own)) == str(logged.situation(*own))
    assert (bare.situation(*own).strategy(repeats=1)["call"] == 1).all()
    with pytest.raises(hl.InputError, match=r"bot: there is none at hand for \w+ \(mine\)"):
        loaded.situation(*own).strategy()
    with pytest.warns(UserWarning, match=r"Other bots play on: ada for \w+ \(mine\)"):
        assert loaded.situation(*adas).values(deals=10, ranges="random", jobs=1).attrs["bot"] == "ada"


def test_an_imported_hand_has_the_history_of_its_table_by_name(tmp_path):
    run = hl.simulate(tournaments=1, rules={"stack": 300, "ante": 2}, log="actions")
    run.to_phh(tmp_path / "hands.phhs")
    imported, place = hl.read_phh(tmp_path / "hands.phhs"), list(places(run.actions))[-1]

    def by_name(view):
        hands = [(hand.board, hand.pot, [action[2:] for action in hand.actions]) for hand in view.history]
        shown = [dict(zip(view.names, hand.shown, strict=True)) for hand in view.history]
        return hands, shown, dict(zip(view.names, zip(view.stacks, facts(view)[1], strict=False), strict=True))

    ours, theirs = run.situation(*place), imported.situation(*place, rules=hl.Rules(payouts=(2, 1)))
    assert by_name(view_at(theirs)) == by_name(view_at(ours)) and len(view_at(theirs).history) == place.hand > 5
    assert (theirs.cards, theirs.stacks, theirs.rules.payouts) == (ours.cards, ours.stacks, (2, 1))
    prizes = theirs.values("ada", field="dara", ranges="random", deals=200, jobs=1)["prize"]
    assert prizes.between(1 / 3 - 0.05, 2 / 3 + 0.05).all()


@pytest.mark.parametrize(
    ("tables", "remembered"),
    [
        (["abc", "bca", "cab"], 2),
        (["adbc", "bca", "cab"], 2),
        (["abc", "acb", "cab"], 0),
        (["acb", "bca", "cab"], 1),
        (["abc", "xyz", "cab"], 0),
    ],
)
def test_imported_history_stops_where_the_seating_changes(tmp_path, tables, remembered):
    def hand(number, names):
        size = len(names)
        actions = [f"d dh p{seat + 1} ????" for seat in range(size)] + [
            f"p{seat + 1} f" for seat in (*range(2, size), 0)
        ]
        return (
            f"[{number}]\nvariant = 'NT'\nantes = {[0] * size}\nblinds_or_straddles = {[1, 2] + [0] * (size - 2)}\n"
            f"min_bet = 2\nstarting_stacks = {[100] * size}\nactions = {actions}\nplayers = {list(names)}\n"
        )

    (tmp_path / "hands.phhs").write_text("".join(hand(*each) for each in enumerate(tables, start=1)))
    spot = hl.read_phh(tmp_path / "hands.phhs").situation(0, 2)
    assert len(view_at(spot).history) == remembered and spot.to_frame()["player"].tolist() == list("bca")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["scenarios", "wsop-2023", "online-tournaments"])
def test_real_hands_reach_each_decision_with_the_recorded_pot(reference, name):
    run = hl.read_phh(reference / "hands" / f"{name}.phhs")
    rows = run.actions.query("hand < 30")
    for row in rows.sample(min(15, len(rows)), random_state=0).itertuples():
        spot = run.situation(row.tournament, row.hand, row.step)
        assert (spot.pot, spot.to_call, spot.street) == (row.pot, row.to_call, row.street)


def test_names_stay_text():
    spot = hl.simulate({"<b>$x$": "ada", "dara": "dara"}, tournaments=1).situation(0, 0)
    assert "<b>$x$" in str(spot) and "<b>$x$" not in spot._repr_html_()


@pytest.mark.parametrize(
    ("place", "rules", "cause"),
    [
        ((1, 0, 0), None, "tournament: must be a whole number from 0 to 0"),
        ((0, 9999, 0), None, "hand: must be a whole number from 0 to"),
        ((0, 0, 99), None, "step: must be a whole number from 0 to"),
        ((0, 0, 0), hl.Rules(), "rules: this run has its own"),
    ],
)
def test_a_decision_that_the_run_lacks_is_refused(place, rules, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.simulate(tournaments=1).situation(*place, rules=rules)
