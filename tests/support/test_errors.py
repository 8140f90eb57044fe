import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl


@pytest.mark.parametrize(
    "call",
    [
        hl.compute_preflop_table,
        hl.simulate,
        hl.read_phh,
        hl.equity,
        lambda odd: hl.icm(odd, [1]),
        lambda odd: hl.tune("ada", odd),
        lambda odd: hl.sweep("ada", {"bluff": odd}),
        lambda odd: hl.push_fold_losses(10, bots=odd),
        lambda odd: hl.simulate(tournaments=4).to_phh("never-written.phhs", odd),
        hl.casino.summary,
    ],
)
@pytest.mark.parametrize("odd", [np.array(3), pd.DataFrame({"profit": ["a"], "stake": ["b"]})], ids=["0-d", "text"])
def test_an_array_or_frame_in_place_of_a_list_is_bad_input(call, odd):
    with pytest.raises(hl.InputError):
        call(odd)


def test_numbers_stored_as_objects_are_still_numbers():
    rounds = pd.DataFrame({"profit": [1, -1, 3], "stake": [3, 1, 5]}, dtype=object)
    assert hl.casino.summary(rounds)[["house_edge", "mean_stake"]].tolist() == [-1, 3]
