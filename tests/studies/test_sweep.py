import numpy as np
import pytest

import holdem_lab as hl


def test_each_row_is_the_comparison_of_that_setting_with_the_base():
    frame = hl.sweep(
        "ada", {"aggression": np.array([0.2, hl.profile("ada").aggression]), "rollouts": [5, 300]}, tournaments=60
    )
    expected = hl.compare(hl.profile("ada", aggression=0.2, rollouts=5), "ada", tournaments=60)
    assert frame[["aggression", "rollouts"]].values.tolist()[:2] == [[0.2, 5], [0.2, 300]]
    assert frame.loc[0, ["prize", "difference", "difference_se", "difference_low"]].tolist() == pytest.approx(
        [expected.first_prize, expected.difference, expected.se, expected.low]
    )
    assert frame.loc[3, ["difference", "difference_se"]].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ({}, "at least one parameter"),
        ({"bluff": []}, "at least one value"),
        ({"bluff": 0.1}, "needs a list"),
        ({"bluff": np.array(0.1)}, "needs a list"),
        ({"bluff": np.zeros((2, 2))}, "needs a list"),
        ({"bluf": [0.1]}, 'did you mean "bluff"'),
        ({"bluff": [0, 2]}, "less than or equal to 1"),
        ({"bluff": [0.1, 0.1]}, "twice"),
        ({"bluff": np.linspace(0, 1, 50), "trap": np.linspace(0, 1, 50)}, "2,500 settings"),
    ],
)
def test_a_bad_grid_is_refused(grid, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.sweep("ada", grid)
