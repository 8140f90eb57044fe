import math

import numpy as np
import pytest

from holdem_lab.reading.known_equities import MEMORY, equity_question, recall, remember
from holdem_lab.support.compiling.streams import root_stream
from tests.spots import ask, holding, new_mind, seated_bot, spot_after

FLOP = "60 c c Kd8s3c"


def question(script=f"{FLOP} 80 c", stacks=(5000, 5000, 5000), opponents=0b110, cards="AhKh", key=1, **changes):
    reader = seated_bot("ada", **changes)[0]["reader"]
    return equity_question(spot_after(stacks, script), reader, opponents, holding(cards), key)


def test_a_question_changes_with_anything_that_rollouts_depend_on():
    others = [
        *(
            question(script)
            for script in (f"{FLOP} 81 c", f"{FLOP} 80 200", "61 c c Kd8s3c 80 c", "60 c c Kd8s4c 80 c")
        ),
        *(question(f"60 c c {flop} c c c {turn} 80 c") for flop, turn in (("Kd8s3c", "2h"), ("Kd8s2h", "3c"))),
        *(question(opponents=mask) for mask in (0b010, 0b100)),
        question(stacks=(5000, 140, 5000)),
        question(cards="AhKs"),
        question(key=2),
        question(rollouts=301),
        question(read_bluffs=0.5),
    ]
    assert len({question(), *others}) == 1 + len(others)


def test_deep_stacks_and_a_bots_style_do_not_change_it():
    assert question(stacks=(4000, 6000, 5000), bluff=0.9) == question()


def test_a_full_shelf_forgets_only_its_oldest_answer():
    memory, questions = np.zeros(1, dtype=MEMORY)[0], [number << 32 | 5 for number in range(1, 6)]
    for answer, each in enumerate(questions):
        remember(memory, each, answer)
    assert math.isnan(recall(memory, questions[0]))
    assert [recall(memory, each) for each in questions[1:]] == [1, 2, 3, 4]


@pytest.mark.parametrize("has_room", [True, False])
def test_kept_ranges_give_the_equities_of_a_fresh_mind(has_room):
    scripts = ("c c", "60", "61", "60 c", "60 200", "60 200 c", FLOP, f"{FLOP} 80", "60 c c Kd8s4c 80")
    asked = [(script, seated_bot("ada", read_open=share)) for share in (0.1, 0.3) for script in scripts] * 2
    mind = new_mind()
    mind["kept_size"] = 0 if has_room else mind["bags"].size
    for key, (script, bot) in enumerate(asked):
        spot, rest = spot_after((5000, 5000, 5000), script), (bot, holding("AhKh"), root_stream(key))
        assert ask(spot, mind, *rest) == ask(spot, new_mind(), *rest)
    assert mind["kept"]["question"].any() == has_room
