import tomllib

import pandas as pd
import pytest
from pokerkit import HandHistory

import holdem_lab as hl

NAMES = ("<script>", "$x^$", "../x", "Zoë 🂡 \"'\\")
BOTS = dict(zip(NAMES, ["bruno", "dara", "random", "random"], strict=True))
RULES = [{}, {"ante": 7}, {"ante": 20, "big_blind_ante": True}]


def simulated(rules=(), tournaments=30, log="actions"):
    rules = hl.Rules(stack=200, hands_per_level=3, **dict(rules))
    return hl.simulate(BOTS, tournaments=tournaments, seed=5, rules=rules, log=log, jobs=1)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_export_then_import_gives_the_same_actions_and_stacks(tmp_path, rules):
    run = simulated(rules, tournaments=100)
    run.to_phh(tmp_path / "hands.phhs")
    back = hl.read_phh(tmp_path / "hands.phhs")
    assert not back.mismatches
    for name, order, left_out in [
        ("hands", [], ["ante", "dead_antes"] if rules.get("big_blind_ante") else []),  # which is written as paid
        ("player_hands", ["seat"], []),
        ("actions", ["step"], ["equity", "reason"]),
    ]:
        ours = getattr(run, name).drop(columns=left_out)
        theirs = getattr(back, name).sort_values(["tournament", "hand", *order], ignore_index=True)
        pd.testing.assert_frame_equal(theirs[ours.columns], ours, check_categorical=False)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")
@pytest.mark.parametrize("rules", RULES)
def test_pokerkit_opens_our_exports_and_ends_on_the_same_stacks(tmp_path, rules):
    run = simulated(rules, tournaments=12)
    run.to_phh(tmp_path / "hands.phhs")
    with (tmp_path / "hands.phhs").open("rb") as file:
        histories = list(HandHistory.load_all(file))
    assert len(histories) == len(run.hands)
    for history in histories:
        *_, state = history
        assert set(history.players) <= set(NAMES) and not state.status
        blind = 0 if len(history.players) == 2 else 1
        if history.starting_stacks[blind] - history.antes[1] >= history.min_bet:  # behind a short blind, rules differ
            assert state.stacks == pytest.approx(history.finishing_stacks, abs=2)  # and so they do on odd chips


@pytest.mark.slow
def test_the_export_is_the_same_whatever_was_logged_and_wherever_it_is_kept(tmp_path):
    texts = set()
    for log in ("standings", "hands", "actions"):
        stored = hl.simulate(["bruno", "random"], tournaments=6, log=log, jobs=1, out=tmp_path / log)
        for run in (stored, hl.simulate(["bruno", "random"], tournaments=6, log=log, jobs=1)):
            run.to_phh(tmp_path / "all.phhs")
            run.to_phh(tmp_path / "some.phhs", tournaments=[4, 1, 2])
            texts.add(((tmp_path / "all.phhs").read_text(), (tmp_path / "some.phhs").read_text()))
    ((_, some),) = texts
    assert list(dict.fromkeys(hand["_tournament"] for hand in tomllib.loads(some).values())) == [1, 2, 4]


def test_a_folder_gets_a_file_for_each_tournament_and_is_never_mixed_with_another(tmp_path):
    run, folder = simulated(tournaments=3), tmp_path / "hands"
    run.to_phh(folder)
    assert sorted(file.name for file in folder.iterdir()) == [f"tournament-00000{number}.phhs" for number in range(3)]
    assert hl.read_phh(folder).actions["amount"].equals(run.actions["amount"])
    with pytest.raises(hl.InputError, match="is not empty"):
        run.to_phh(folder)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wsop-2023", "online-tournaments"])
def test_imported_hands_export_and_import_unchanged(reference, tmp_path, name):
    run = hl.read_phh(reference / "hands" / f"{name}.phhs")
    run.to_phh(tmp_path / "again.phhs")
    again = hl.read_phh(tmp_path / "again.phhs")
    for frame in ("hands", "player_hands", "actions"):
        pd.testing.assert_frame_equal(getattr(again, frame), getattr(run, frame))


def test_one_hand_keeps_its_decimals_mucks_and_odd_names_in_a_phh_file(tmp_path):
    (tmp_path / "in.phh").write_text(
        'variant = "NT"\nantes = [0, 0]\nblinds_or_straddles = [0.25, 0.5]\nmin_bet = 1\nstarting_stacks = [9.99, 5]\n'
        'actions = ["d dh p1 AsAh", "p2 cbr 5", "p1 cc", "d db 2c7d9hJsKc", "p2 sm 3c4d", "p1 sm"]\n'
        'players = ["a\\u007f\\nb", "[bold]"]'
    )
    hl.read_phh(tmp_path / "in.phh").to_phh(tmp_path / "out.phh")
    written = tomllib.loads((tmp_path / "out.phh").read_text())
    assert (written["finishing_stacks"], written["min_bet"]) == ([4.99, 10], 1)
    assert written["players"] == ["a\x7f\nb", "[bold]"] and "p1 sm" in written["actions"]


@pytest.mark.parametrize(
    ("name", "tournaments", "cause"),
    [
        ("kept.phh", None, "holds one hand"),
        ("kept.txt", None, "must end in .phhs"),
        ("kept.phhs", 3, "from 0 to 2, not 3"),
        ("kept.phhs", [], "at least one"),
        ("kept.phhs", "1", "whole number"),
    ],
)
def test_a_refused_export_leaves_the_file_as_it_was(tmp_path, name, tournaments, cause):
    (tmp_path / name).write_text("mine")
    with pytest.raises(hl.InputError, match=cause):
        simulated(tournaments=3).to_phh(tmp_path / name, tournaments)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
