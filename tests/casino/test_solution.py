import pandas as pd
import pytest

import holdem_lab as hl


@pytest.mark.parametrize(
    ("ante_pays", "edge", "stake", "folds"),
    [("straight", 0.0203692, 3.8181, "32o 42o 52o 62o 72o"), ("flush", 0.0559351, 3.7939, "32o 42o 43o 52o 62o 72o")],
)
def test_best_play_has_the_published_figures(ante_pays, edge, stake, folds):
    solved = hl.casino.solve(ante_pays)
    assert solved.house_edge == pytest.approx(edge, abs=5e-8)
    assert solved.return_to_player == pytest.approx(1 - edge, abs=5e-8)
    assert solved.mean_stake == pytest.approx(stake, abs=5e-5)
    assert sorted(solved.hands.query("fold").index) == folds.split()


def test_each_starting_hand_has_the_reference_value(reference):
    expected = pd.read_csv(reference / "tables/casino-play-values.csv", index_col=0).play_ev
    assert hl.casino.solve().hands.play_value.to_dict() == pytest.approx(expected.to_dict(), abs=1e-7)


def test_the_standard_deviation_also_counts_the_folds():
    # The quoted 3.5008 is what is left without the folded hands, 60 of the 1,326, each of which loses one ante.
    assert (hl.casino.solve().sd ** 2 - 60 / 1326) ** 0.5 == pytest.approx(3.5008, abs=5e-5)


@pytest.mark.parametrize(
    ("cards", "board", "ante_pays", "action"),
    [
        ("7h2c", "", "straight", "fold"),
        ("7h2h", "", "straight", "bet"),
        ("4h3c", "", "straight", "bet"),
        ("4h3c", "", "flush", "fold"),
        ("A♥ K♥", "kd 7c 2s", "straight", "bet"),
        ("4h3c", "Kd Qc 9s", "straight", "check"),
        ("4h3c", "Kd Qc 4s 3d", "straight", "bet"),
        ("3h2c", "Ad Ac As Ah", "straight", "check"),
    ],
)
def test_the_best_action(cards, board, ante_pays, action):
    assert hl.casino.best_action(cards, board, ante_pays) == action


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Ah"], "holds 2 cards"),
        (["AhKh", "2c3c4c5c6c"], "0, 3 or 4 cards"),
        (["AhKh", "Ah2c3c"], "Ah appears twice"),
        (["AhKh", "", "flsh"], 'did you mean "flush"'),
    ],
)
def test_an_impossible_spot_is_refused(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.casino.best_action(*arguments)
