import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.heuristic.bubble import bubble_factor
from holdem_lab.game.betting import CALL, FOLD
from holdem_lab.game.prizes import ICM_SCRATCH
from tests.spots import table_after

BUBBLE = hl.Rules(payouts=(50, 30, 20))


def factor(stacks, script, choice, weight=1):
    table = table_after(stacks, script)
    table["prizes"][:3] = 0.5, 0.3, 0.2
    return bubble_factor(table, {"icm_weight": weight}, choice, np.zeros(1, dtype=ICM_SCRATCH)[0])


def played(bot, actions, rules=BUBBLE):
    spot = hl.Situation(stacks=[500, 4000, 4000, 4000], big_blind=400, actions=actions, rules=rules)
    return 1 - spot.strategy(bot).attrs["overall"]["fold"]


@pytest.mark.parametrize("weight", [0.5, 1, 2])
def test_the_factor_is_what_icm_says_that_a_stack_loses_over_what_it_wins(weight):
    lost, level, won = (hl.icm([own, 500 - own, 300, 50], (50, 30, 20))[0] for own in (0, 200, 400))
    expected = 1 + weight * ((level - lost) / (won - level) - 1)
    assert factor([300, 300, 200, 50], "f 300 f", CALL, weight) == pytest.approx(expected)


@pytest.mark.parametrize(("script", "choice"), [("f 60 f", CALL), ("f 60 f", 120), ("f", 60), ("f 300 f", FOLD)])
def test_only_a_choice_for_a_whole_stack_is_weighed(script, choice):
    assert factor([300, 300, 200, 50], script, choice) == 1


@pytest.mark.parametrize("actions", ["fold", "fold, all-in, fold"], ids=["pushes", "calls"])
def test_on_the_bubble_more_weight_plays_fewer_hands(actions):
    shares = [played(hl.profile("emil", icm_weight=weight), actions) for weight in (0, 0.5, 1)]
    assert shares[0] > shares[1] > shares[2] > 0


def test_with_one_prize_the_weight_changes_nothing():
    def actions(weight):
        bots = [hl.profile(name, icm_weight=weight) for name in ("ada", "bruno", "cleo", "dara", "emil")]
        return hl.simulate(bots, tournaments=30, log="actions", jobs=1).actions

    assert actions(3).equals(actions(0))
