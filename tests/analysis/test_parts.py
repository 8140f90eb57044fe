import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.analysis.parts import in_step


def parts(*tournaments):
    return [pd.DataFrame({"tournament": each}, dtype=int) for each in tournaments]


def test_frames_line_up_wherever_their_parts_end():
    steps = in_step(parts([0, 0, 1], [], [3], [4, 6]), parts([0], [], [1, 2, 3, 3, 4], [5], [6]))
    assert [other["tournament"].tolist() for _, other in steps] == [[0, 1], [], [2, 3, 3], [4, 5, 6]]


@pytest.mark.parametrize("method", ["places", "prizes", "chips_won", "played_hands", "bluffs", "chip_flow"])
def test_the_size_of_the_parts_changes_no_frame(method, monkeypatch):
    run = hl.simulate(tournaments=6, log="actions", rules=hl.Rules(seats=3))
    whole = getattr(run, method)()
    monkeypatch.setattr("holdem_lab.runs.source._ROWS_PER_PART", 7 if method in ("places", "prizes") else 150)
    pd.testing.assert_frame_equal(getattr(run, method)(), whole)
