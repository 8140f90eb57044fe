import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.analysis import chips

HAND_UNIT = ("tournament", "hand")


@pytest.fixture(scope="module")
def run():
    rules = hl.Rules(seats=6, ante=20, big_blind_ante=True)
    return hl.simulate(["ada", "dara", "random", "caller"], tournaments=150, rules=rules)


def flow_of_one_hand(paid, won, dead_ante_of_last=0):
    """What each of a, b, c and d takes from each other, where that is a gain."""
    players = pd.DataFrame({"tournament": 0, "hand": 0, "bot": pd.Categorical(list("abcd")[: len(paid)]), "won": won})
    players["ante"] = [0] * (len(paid) - 1) + [dead_ante_of_last]
    players["stack_before"] = 5000
    players["stack_after"] = 5000 - players["ante"] - paid + won
    hands = pd.DataFrame({"tournament": [0], "hand": 0, "dead_antes": bool(dead_ante_of_last)})
    flow = chips.chip_flow([players], [hands], HAND_UNIT)["chips"].round(6)
    return {bot + opponent: taken for (bot, opponent), taken in flow.items() if taken > 0}


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        (([100, 100, 20], [220, 0, 0]), {"ab": 100, "ac": 20}),
        (([100, 100, 20], [110, 110, 0]), {"ac": 10, "bc": 10}),
        (([300, 1000, 1000], [900, 1400, 0]), {"ab": 300, "ac": 300, "bc": 700}),
        (([300, 1000, 1000], [450, 1850, 0]), {"ac": 150, "bc": 850}),
        (([100, 200, 400, 400], [400, 150, 550, 0]), {"ab": 100, "ac": 100, "ad": 100, "bd": 50, "cd": 250}),
        (([300, 1000, 1000], [950, 1400, 0], 50), {"ab": 300, "ac": 350, "bc": 700}),
        (([5, 10, 10], [25, 0, 0]), {"ab": 10, "ac": 10}),
    ],
    ids=["one pot", "split", "side pot", "split main pot", "split side pot", "dead ante", "folded above the winner"],
)
def test_chips_flow_pot_by_pot(hand, expected):
    assert flow_of_one_hand(*hand) == expected


def test_what_a_bot_takes_from_the_others_is_all_that_it_won(run):
    flow, rows = run.chip_flow(), run.player_hands
    matrix = (flow["chips"] * flow["meetings"]).unstack().fillna(0)
    gains = (rows["stack_after"] - rows["stack_before"]).groupby(rows["bot"], observed=True).sum()
    assert matrix.sum(axis=1).to_dict() == pytest.approx(gains.to_dict())
    assert matrix.to_numpy() == pytest.approx(-matrix.to_numpy().T)
    assert (flow["meetings"] == run.tournaments).all()


def test_heads_up_the_flow_is_a_stack_for_each_win_less_one_for_each_loss():
    run = hl.simulate(["ada", "dara"], tournaments=40)
    gains = 3000 * run.standings.query("bot == 'ada'")["prize"] - 1500
    assert run.chip_flow().loc[("ada", "dara"), ["chips", "se"]].tolist() == pytest.approx([gains.mean(), gains.sem()])


def test_chips_won_are_the_mean_gain_and_sum_to_zero_at_each_level(run):
    won, rows = run.chips_won(by="level"), run.player_hands
    gain = rows["stack_after"] - rows["stack_before"]
    for column, values in (("chips", gain), ("big_blinds", gain / rows["big_blind"])):
        expected = values.groupby([rows["bot"], rows["level"]], observed=True).mean()
        assert won[column].to_dict() == pytest.approx(expected.to_dict())
        assert (won[column] * won["hands"]).groupby("level").sum().abs().max() < 1e-6


def test_a_hand_with_no_blinds_counts_in_chips_alone():
    rows = pd.DataFrame({"tournament": 0, "hand": [0, 1], "bot": "a", "big_blind": [10, 0], "stack_before": 100})
    won = chips.chips_won([rows.assign(stack_after=[130, 110])], [], HAND_UNIT)
    assert won.loc["a", ["hands", "chips", "se", "big_blinds"]].tolist() == [2, 20, 10, 3]


def test_an_unknown_grouping_is_refused(run):
    with pytest.raises(hl.InputError, match='did you mean "position"'):
        run.chips_won(by="positon")
