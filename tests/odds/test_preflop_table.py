import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import STARTING_HANDS
from holdem_lab.odds.tables.preflop_table import checked_preflop_table

COLUMNS = ["equity_1", "equity_3", "rank_1", "rank_3"]


@pytest.fixture
def table():
    return hl.preflop_table()[COLUMNS]


def checked(table):
    """Also checks what must hold of every result."""
    result = checked_preflop_table(table)
    assert list(result.columns) == COLUMNS
    assert tuple(result.index) == STARTING_HANDS
    for opponents in (1, 3):
        by_rank = result.sort_values(f"rank_{opponents}")
        assert by_rank[f"rank_{opponents}"].tolist() == list(range(1, 170))
        assert by_rank[f"equity_{opponents}"].is_monotonic_decreasing
    assert checked_preflop_table(result).equals(result)
    return result


def like_a_recomputed_one(table):
    table["equity_3"] += np.random.default_rng(0).normal(0, 0.00015, 169)
    table["rank_3"] = table.equity_3.rank(ascending=False).astype(int)
    return table


def test_the_shipped_table_passes_unchanged(table):
    assert checked(None).equals(table)
    assert checked(hl.preflop_table()).equals(table)


def test_editing_a_copy_leaves_the_shipped_table_alone():
    edited = hl.preflop_table()
    edited.loc["AA", "equity_1"] = 0
    assert hl.preflop_table().loc["AA", "equity_1"] > 0.85


@pytest.mark.parametrize("start", [pd.DataFrame.copy, like_a_recomputed_one])
def test_stale_ranks_follow_an_edited_equity(table, start):
    table = start(table)
    table.loc["72o", "equity_3"] = 0.9
    result = checked(table)
    assert result.loc[["72o", "AA"], "rank_3"].tolist() == [1, 2]
    assert result.equity_3.equals(table.equity_3)


@pytest.mark.parametrize("start", [pd.DataFrame.copy, like_a_recomputed_one])
@pytest.mark.parametrize(("hand", "rank"), [("72o", 1), ("72o", 20), ("AA", 169), ("AA", 2)])
def test_stale_equities_follow_an_edited_rank(table, start, hand, rank):
    table = start(table)
    table.loc[hand, "rank_3"] = rank
    assert checked(table).loc[hand, "rank_3"] == rank


def test_swapping_the_two_closest_hands_is_noticed(table):
    ordered = table.sort_values("rank_1")
    place = ordered.equity_1.diff().abs().argmin()
    pair = list(ordered.index[place - 1 : place + 1])
    for column in ("rank_1", "equity_1"):
        edited = table.copy()
        edited.loc[pair, column] = table.loc[pair[::-1], column].to_numpy()
        assert checked(edited).loc[pair, "rank_1"].tolist() == [place + 1, place]


def test_edits_that_contradict_each_other_are_refused(table):
    table.loc["72o", "equity_1"], table.loc["32o", "rank_1"] = 0.9, 1
    with pytest.raises(hl.InputError, match="equity_1 and rank_1 disagree: 32o is ranked above AA"):
        checked(table)


def test_equities_alone_or_ranks_alone_are_enough(table):
    assert checked(table[["equity_1", "equity_3"]]).equals(table)
    assert checked(170 - table[["rank_1", "rank_3"]]).loc["AA", "rank_1"] == 169


def test_ranks_break_the_ties_of_rounded_equities(table):
    assert checked(table.round(2)).rank_1.equals(table.rank_1)


def test_a_frame_may_hold_its_hands_in_a_column_and_pairs_as_numbers(table):
    frame = table.rename(index={"22": 22, "99": 99.0}).reset_index(names="Hand").sample(frac=1, random_state=0)
    assert checked(frame).equals(table)


def as_percentages(table):
    return table.assign(**{name: table[name].map("{:.8%}".format) for name in ("equity_1", "equity_3")})


SAVED = {
    "plain": lambda table: table.to_csv(),
    "semicolons and decimal commas": lambda table: table.to_csv(sep=";", decimal=","),
    "quoted decimal commas": lambda table: table.to_csv(decimal=","),
    "tabs": lambda table: table.to_csv(sep="\t"),
    "byte-order mark": lambda table: "\ufeff" + table.to_csv(lineterminator="\r\n"),
    "title": lambda table: "My equity_1 table, second try\n;;;;\n" + table.to_csv(sep=";") + ";;;;\n",
    "separator line": lambda table: "sep=;\n" + table.to_csv(sep=";"),
    "upper case": lambda table: table.to_csv().upper(),
    "lower case": lambda table: table.to_csv().lower(),
    "spaces in the header": lambda table: table.to_csv().replace("_", " "),
    "shuffled": lambda table: table.sample(frac=1, random_state=0).reset_index().iloc[:, ::-1].to_csv(),
    "pairs as numbers": lambda table: table.rename(index={"22": "22,0", "33": "33.00"}).to_csv(sep=";"),
    "percentages": lambda table: as_percentages(table).to_csv(),
    "bare percentages": lambda table: as_percentages(table).to_csv().replace("%", ""),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_saved_by_a_spreadsheet_reads_the_same(table, tmp_path, form):
    (tmp_path / "table.csv").write_bytes(SAVED[form](table).encode())
    pd.testing.assert_frame_equal(checked(tmp_path / "table.csv"), table, rtol=0, atol=1e-12)


BROKEN = {
    "is missing AKs": lambda table: table.drop("AKs").to_csv(),
    "AA appears twice, in line 2 and line 3": lambda table: table.rename(index={"AKs": "aa"}).to_csv(),
    "line 3: 'AK' is not a starting hand": lambda table: table.rename(index={"AKs": "AK"}).to_csv(),
    "no column equity_3 or rank_3": lambda table: table[["equity_1", "rank_1"]].to_csv(),
    "more than one column rank_1": lambda table: table[[*COLUMNS, "rank_1"]].to_csv(),
    "equity_1 of AA: must be a number": lambda table: table.mask(table > 0.85).to_csv(),
    "equity_1 of AA is 1.70": lambda table: (table * 2).to_csv(),
    "line 2 has more cells than the header": lambda table: table.to_csv().replace(".", ","),
    "no column of starting hands": lambda table: table.to_csv(index=False),
    "no line names any of the columns": lambda table: "",
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_table_is_refused_with_the_cause(table, tmp_path, cause):
    (tmp_path / "table.csv").write_text(BROKEN[cause](table))
    with pytest.raises(hl.InputError, match=rf"table\.csv: .*{cause}"):
        checked(tmp_path / "table.csv")


@pytest.mark.parametrize("wrong", [3, {"AA": 1}, "no-such-file.csv", pd.DataFrame()])
def test_what_is_no_table_is_refused(wrong):
    with pytest.raises(hl.InputError):
        checked(wrong)
