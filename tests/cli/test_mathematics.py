import io
import json

import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.odds.tables.preflop_table import TABLES


@pytest.mark.slow
def test_preflop_writes_the_shipped_columns_and_draws_them(command, tmp_path):
    result = command("preflop", "--opponents", "1", "--out", tmp_path / "table.csv", "--plot", tmp_path / "grid.svg")
    assert "85.20%" in result.stdout
    shipped = [",".join(line.split(",")[:6]) for line in (TABLES / "preflop.csv").read_text().splitlines()]
    assert (tmp_path / "table.csv").read_text().splitlines() == shipped
    assert "Equity against 1 random hand" in (tmp_path / "grid.svg").read_text()


@pytest.mark.slow
def test_preflop_writes_the_shipped_matrix(command, tmp_path):
    assert command("preflop", "--matrix", "--out", tmp_path / "matrix.csv").returncode == 0
    assert (tmp_path / "matrix.csv").read_text() == (TABLES / "heads-up.csv").read_text()


def test_equity_says_whether_it_is_exact(command):
    exact = command("equity", "ah kh", "QsQd", "--board", "2h,7h,9c,3s").stdout
    assert "34.09%" in exact
    assert "Exact" in exact
    assert "Sampled" in command("equity", "20%", "random").stdout


def test_equity_as_json(command):
    result = command("equity", "AhKh", "QsQd", "--board", "2h7h9c3s", "--dead", "4h5h", "--format", "json")
    first = json.loads(result.stdout)["players"][0]
    assert (first["hand"], first["equity"], first["exact"]) == ("AhKh", pytest.approx(13 / 42), True)


def test_pushfold_prints_ranges_a_grid_and_the_losses(command):
    printed = command("pushfold", "--depth", 10, "--bot", "cleo").stdout
    assert all(text in printed for text in ("-0.04537", "22+, A2s+", "AKo  KK   KQs", "push_loss", "cleo"))


def test_pushfold_takes_a_profile_with_changes(command):
    printed = command("pushfold", "--depth", 1, "--bot", "ada:name=wide,push_width=0.9").stdout
    assert "wide" in printed
    assert "is +0.00000 big blinds" in printed


def test_pushfold_for_programs(command, tmp_path):
    result = json.loads(command("pushfold", "--depth", 5, "--no-losses", "--format", "json").stdout)
    assert result["value"] == pytest.approx(0.05620, abs=5e-6)
    printed = command("pushfold", "--format", "csv", "--out", tmp_path / "ranges.csv").stdout
    for file in (io.StringIO(printed), tmp_path / "ranges.csv"):
        assert pd.read_csv(file, index_col=0).loc[["AA", "72o"]].to_numpy().tolist() == [[1, 1], [0, 0]]


def test_casino_prints_the_exact_return_beside_the_advertised_one(command):
    assert ["97.963%", "98.00%"] in [line.split()[-2:] for line in command("casino").stdout.splitlines()]


def test_casino_simulates_and_saves_rounds(command, tmp_path):
    result = command("casino", "--rounds", 50, "--strategy", "pairs", "--out", tmp_path / "r.csv", "--format", "json")
    saved = pd.read_csv(tmp_path / "r.csv")
    assert saved.profit.equals(hl.casino.simulate(50, "pairs").profit)
    assert json.loads(result.stdout)["simulated"][0]["house_edge"] == pytest.approx(-saved.profit.mean())


def test_casino_lists_hands_and_gives_advice(command):
    assert len(command("casino", "--hands", "--format", "csv").stdout.splitlines()) == 170
    assert "check" in command("casino", "--cards", "4h 3c", "--board", "Kd Qc 9s").stdout


@pytest.mark.parametrize("name", ["preflop", "equity", "pushfold", "casino"])
def test_help_has_an_example(command, name):
    assert f"Example: holdem-lab {name}" in command(name, "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("preflop --opponents 1-10", "'1-10' is not a number from 1 to 9"),
        ("preflop --out .", "is a folder"),
        ("preflop --plot grid.doc", "must end in"),
        ("preflop --matrix --opponents 2", "leave out --opponents"),
        ("equity AsKs QdQc --board As9s4s", "As appears twice"),
        ("equity AA", "2 to 10 hands"),
        ("pushfold --depth 0", "depth"),
        ("pushfold --bot ada --format csv", "--bot asks for losses"),
        ("pushfold --bot ada --no-losses", "--bot asks for losses"),
        ("casino --ante-pays pair", "straight, flush"),
        ("casino --board 2c3c4c", "needs --cards"),
        ("casino --strategy pairs", "needs --rounds"),
        ("casino --cards AhKh --rounds 5", "leave out"),
    ],
)
def test_bad_input_is_one_message_and_status_two(command, arguments, cause):
    result = command(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
