from math import comb

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.odds.tables.heads_up import matchup_counts


def test_the_shipped_matrix_matches_the_reference(reference):
    pairs = pd.read_csv(reference / "tables/heads-up-matrix.csv", index_col=[0, 1]).equity
    assert len(pairs) == 14_365
    assert hl.heads_up_matrix().stack().loc[pairs.index].to_numpy() == pytest.approx(pairs.to_numpy(), abs=1e-8)


def test_two_equities_add_up_to_the_pot():
    matrix = hl.heads_up_matrix().to_numpy()
    assert np.abs(matrix + matrix.T - 1).max() < 1e-9


def test_a_row_averages_to_the_equity_against_a_random_hand():
    assert matchup_counts().sum() == comb(52, 2) * comb(50, 2)
    averages = np.average(hl.heads_up_matrix(), weights=matchup_counts(), axis=1)
    assert averages == pytest.approx(hl.preflop_table().equity_1.to_numpy(), abs=1e-8)


def test_editing_a_copy_leaves_the_shipped_matrix_alone():
    edited = hl.heads_up_matrix()
    edited.loc["AA", "AA"] = 0
    assert hl.heads_up_matrix().loc["AA", "AA"] == 0.5
