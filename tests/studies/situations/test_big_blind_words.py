import pytest

import holdem_lab as hl


@pytest.mark.parametrize("actions", ["BTN raises to 60 BB calls", "r 60 bb c"])
def test_bb_between_an_amount_and_a_verb_is_ambiguous(actions):
    with pytest.raises(hl.InputError, match="put a comma"):
        hl.Situation([1500, 1500], big_blind=20, actions=actions, board="Ks7d2c")


@pytest.mark.parametrize("actions", ["raise 60, BB calls", "raise 3 bb, call", "r 3bb c"])
def test_a_comma_or_no_space_settles_it(actions):
    assert hl.Situation([1500, 1500], big_blind=20, actions=actions, board="Ks7d2c").pot == 120
