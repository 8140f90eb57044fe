import io
import json

import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.studies.learning.learn import LEAST_BUDGET

QUICK = {"stack": 200, "hands_per_level": 3}
BOTS = ["folder", "caller", "maniac", "ada"]


@pytest.fixture(scope="module")
def heads_up():
    return hl.league(BOTS, tournaments=100, rules=QUICK)


@pytest.mark.slow
def test_champion_ada_and_maniac_beat_each_other_in_a_ring():
    league = hl.league(["champion", "ada@0.2", "maniac"], tournaments=1000)
    assert league.cycles == [["champion", "ada@0.2", "maniac"]]
    assert league.table["worst_opponent"].to_dict() == {
        "champion": "maniac",
        "ada@0.2": "champion",
        "maniac": "ada@0.2",
    }
    assert (league.table["weight_low"] > 0).all()
    assert "champion beats ada@0.2 beats maniac beats champion" in repr(league)


@pytest.mark.parametrize("kind", ["heads-up", "table"])
def test_copies_of_one_bot_have_no_cycle_and_no_winner(kind):
    league = hl.league(dict.fromkeys("abcd", "ada"), kind=kind, tournaments=60, rules=QUICK)
    table = league.table
    assert league.cycles == [] and not league.matrix["beats"].any()
    assert ((table["worst"] - table["fair_share"]).abs() < 4 * table["worst_se"]).all()
    if kind == "heads-up":
        assert table[["weight_low", "weight_high"]].to_numpy().tolist() == [[0, 1]] * 4


def test_the_matrix_is_that_of_matchups(heads_up):
    expected = hl.matchups(BOTS, tournaments=100, rules=QUICK)
    pd.testing.assert_frame_equal(heads_up.matrix.drop(columns="beats"), expected, check_exact=True)


def test_heads_up_mixed_company_is_the_mean_over_opponents_and_ranks_the_table(heads_up):
    means = heads_up.matrix["prize"].unstack().mean(axis=1).sort_values(ascending=False)
    assert list(heads_up.table.index) == list(means.index)
    assert heads_up.table["prize"].tolist() == pytest.approx(means.tolist())


def test_the_error_in_mixed_company_allows_for_opponents_met_on_the_same_cards():
    league = hl.league({"ada": "ada"} | dict.fromkeys("abc", "maniac"), tournaments=40, rules=QUICK)
    assert league.table.loc["ada", "se"] == pytest.approx(league.matrix.loc[("ada", "a"), "se"])


def test_the_worst_opponent_is_chosen_on_some_tournaments_and_measured_on_others(heads_up):
    opponent = heads_up.table.loc["ada", "worst_opponent"]
    assert opponent == heads_up.matrix.loc["ada", "prize"].idxmin()
    game = {"field": [opponent], "rules": QUICK}
    first, both = (hl.objective("ada", tournaments=count, **game) for count in (100, 200))
    assert heads_up.table.loc["ada", "worst"] == pytest.approx(2 * both - first)


def test_at_tables_mixed_company_is_drawn_from_all_the_others():
    rules = QUICK | {"seats": 3, "payouts": (2, 1)}
    table = hl.league(BOTS, kind="table", tournaments=30, rules=rules).table
    assert table.loc["ada", "prize"] == pytest.approx(hl.objective("ada", field=BOTS[:3], tournaments=30, rules=rules))
    assert "weight" not in table and (table["fair_share"] == 1 / 3).all()


@pytest.mark.slow
def test_workers_change_nothing_and_any_bot_or_name_will_do():
    bots = {"candidate": "ada", "opponent 1": "maniac", "<b>$x^$": lambda view, rng: hl.CALL}
    one, two = (hl.league(bots, kind="table", tournaments=6, rules=QUICK, jobs=jobs) for jobs in (1, 2))
    pd.testing.assert_frame_equal(one.table, two.table, check_exact=True)
    pd.testing.assert_frame_equal(one.matrix, two.matrix, check_exact=True)
    assert "Too few" in one.verdict
    assert "&lt;b&gt;" in one._repr_html_() and "<b>" not in one._repr_html_()


@pytest.mark.slow
def test_exploitability_is_what_each_bots_own_counter_takes_above_a_fair_share(command, tmp_path):
    rules, bots = QUICK | {"seats": 3}, ["maniac", "folder"]
    game = {"kind": "table", "tournaments": 40, "rules": rules}
    league, plain = hl.league(bots, exploit=True, budget=LEAST_BUDGET, progress=False, **game), hl.league(bots, **game)
    pd.testing.assert_frame_equal(league.table[plain.table.columns], plain.table, check_exact=True)
    for name, row in league.table.iterrows():
        taken = hl.objective(league.learners[name], field=[name], tournaments=40, rules=rules)
        assert (row["learner"], row["exploitability"]) == pytest.approx((taken, taken - 1 / 3))
        assert row["exploitability_high"] - row["exploitability"] == pytest.approx(row["learner_high"] - taken)
    assert league.table.loc["folder", "exploitability_low"] > 0
    assert "a learner takes" in repr(league)

    file, top = tmp_path / "league.toml", f"bots = {bots}\ntournaments = 40\n"
    study = f'[league]\nkind = "table"\nexploit = true\nbudget = {LEAST_BUDGET}\n'
    file.write_text(f"{top}{study}[rules]\nseats = 3\nstack = 200\nhands_per_level = 3\n")
    printed = json.loads(command("run", file, "--jobs", 1, "--format", "json").stdout)
    assert [row["learner"] for row in printed["table"]] == league.table["learner"].tolist()


def test_the_verdict_names_a_bot_that_beats_all_and_pairs_that_beat_each_other():
    league = hl.league({"<i>": "maniac", "folder": "folder"}, tournaments=30, rules=QUICK)
    assert league.verdict.startswith("<i> beats every other bot.") and "<i>" not in league._repr_html_()
    league.matrix["beats"] = True
    assert "Each beats a table of the other: <i> and folder." in league.verdict


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": ["ada", "ada"]}, "ada:name=twin"),
        ({"kind": "tables"}, 'did you mean "table"'),
        ({"rules": hl.Rules(seats=6)}, 'kind="table"'),
        ({"tournaments": 1}, "tournaments"),
        ({"seed": -1}, "seed"),
        ({"budget": 1000}, "learners of exploit"),
        ({"exploit": "no"}, "exploit"),
        ({"exploit": True, "budget": 0, "tournaments": 10**8}, "budget"),
    ],
)
def test_bad_input_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.league(**arguments)


@pytest.mark.slow
def test_the_command_and_an_experiment_file_give_the_functions_figures(heads_up, command, tmp_path):
    words = "league", *BOTS, "--tournaments", 100, "--stack", 200, "--hands-per-level", 3
    printed = json.loads(command(*words, "--format", "json").stdout)
    assert [row["worst"] for row in printed["table"]] == heads_up.table["worst"].tolist()
    assert printed["cycles"] == heads_up.cycles and len(printed["matrix"]) == 12
    assert pd.read_csv(io.StringIO(command(*words, "--format", "csv").stdout))["bot"].tolist() == [
        *heads_up.table.index
    ]

    text = command(*words, "--plot", tmp_path / "league.svg").stdout
    assert heads_up.verdict in text and (tmp_path / "league.svg").exists()
    file = tmp_path / "league.toml"
    file.write_text(f"bots = {BOTS}\ntournaments = 100\n[rules]\nstack = 200\nhands_per_level = 3\n[league]\n")
    assert command("run", file).stdout == text


def test_the_command_refuses_a_bad_plot_file_before_it_plays(command, tmp_path):
    refused = command("league", "--tournaments", 10**8, "--plot", tmp_path / "league.txt")
    assert refused.returncode == 2 and "plot" in refused.stderr
