import pandas as pd
import pytest

import holdem_lab as hl


def test_heads_up_one_bots_loss_is_the_others_gain():
    matrix = hl.matchups(["folder", "dara", "ada"], tournaments=40)
    prize = matrix["prize"].unstack()
    assert list(prize.index) == list(prize.columns) == ["folder", "dara", "ada"]
    assert (prize + prize.T).stack().dropna().tolist() == pytest.approx([1] * 6)
    assert matrix.loc[("ada", "folder"), "low"] > 0.5 > matrix.loc[("folder", "ada"), "high"]
    assert (matrix["fair_share"] == 0.5).all()


def test_a_cell_agrees_with_a_plain_run_of_that_table():
    rules = hl.Rules(seats=4, hands_per_level=3)
    cell = hl.matchups(["ada", "caller"], kind="table", tournaments=200, rules=rules).loc[("ada", "caller")]
    plain = hl.simulate(["ada", *["caller"] * 3], tournaments=600, seed=1, rules=rules, log="standings").prizes()
    assert cell["fair_share"] == 0.25
    assert abs(cell["prize"] - plain.loc["ada", "prize"]) < 4 * (cell["se"] ** 2 + plain.loc["ada", "se"] ** 2) ** 0.5


def test_workers_change_nothing_and_any_name_will_do():
    bots = {"candidate": "ada", "opponent": "maniac"}
    one, two = (hl.matchups(bots, kind="table", tournaments=12, jobs=jobs) for jobs in (1, 2))
    pd.testing.assert_frame_equal(one, two, check_exact=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": ["ada", "ada"]}, "two different bots"),
        ({"kind": "headsup"}, 'did you mean "heads-up"'),
        ({"rules": hl.Rules(seats=6)}, 'kind="table"'),
        ({"rules": hl.Rules(payouts=(5, 3, 2))}, "3 prizes but only 2 seats"),
        ({"tournaments": 0}, "tournaments"),
    ],
)
def test_bad_input_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.matchups(**arguments)
