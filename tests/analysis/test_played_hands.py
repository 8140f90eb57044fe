import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.analysis.styles import played_hands


def test_walks_and_unknown_cards_are_left_out():
    rows = pd.DataFrame(
        {
            "tournament": 0,
            "hand": range(5),
            "bot": "a",
            "starting_hand": ["AA", "AA", "AA", "72o", None],
            "preflop_chances": [1, 1, 0, 1, 1],
            "vpip": [1, 1, 0, 0, 1],
            "pfr": [1, 0, 0, 0, 1],
        }
    )
    found = played_hands([rows], [], ("tournament", "hand")).loc["a", ["hands", "played", "raised"]]
    assert found.T.to_dict("list") == {"AA": [2, 1, 0.5], "72o": [1, 0, 0]}


def test_the_grid_adds_up_to_the_styles():
    run = hl.simulate(tournaments=30)
    grid, styles = run.played_hands(4, 20, by="position"), run.styles(4, 20, by="position")
    for column, statistic in (("played", "vpip"), ("raised", "pfr")):
        sums = grid.assign(count=grid[column] * grid["hands"]).groupby(["bot", "position"], observed=True).sum()
        assert (sums["count"] / sums["hands"]).to_dict() == pytest.approx(styles[statistic].to_dict())
