import io
import json
import subprocess
import sys

import pandas as pd
import pytest

import holdem_lab as hl


def test_it_prints_who_wins_and_how_each_plays(command):
    result = command("simulate", "--tournaments", 40, "--seed", 3)
    best = hl.simulate(tournaments=40, seed=3).win_rates()["win_rate"]
    assert result.returncode == 0
    assert result.stdout.splitlines()[3].split()[:3] == [best.idxmax(), "40", f"{best.max():.2%}"]
    assert "fold_to_bet" in result.stdout


def test_flags_carry_the_python_settings(command):
    flags = "--seats 4 --stack 900 --levels 5/10,50/100/10 --big-blind-ante --hands-per-level 3 --payouts 65/35"
    result = command(
        "simulate", "ada", "emil:name=bold,bluff=0.9", "--tournaments", 30, "--format", "json", *flags.split()
    )
    rules = hl.Rules(
        seats=4, stack=900, levels=[(5, 10), (50, 100, 10)], big_blind_ante=True, hands_per_level=3, payouts=(65, 35)
    )
    expected = hl.simulate(["ada", hl.profile("emil", name="bold", bluff=0.9)], tournaments=30, rules=rules).styles()
    assert {row["bot"]: row["vpip"] for row in json.loads(result.stdout)["styles"]} == expected["vpip"].to_dict()


def test_names_stay_text_in_tables_and_spreadsheets(command):
    bots = "ada:name=[bold]x", "dara:name==1+1"
    assert "[bold]x" in command("simulate", *bots, "--tournaments", 5).stdout
    table = pd.read_csv(io.StringIO(command("simulate", *bots, "--tournaments", 5, "--format", "csv").stdout))
    assert set(table["bot"]) == {"[bold]x", "'=1+1"}
    assert {"win_rate", "vpip"} <= set(table)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("adda bruno", 'did you mean "ada"'),
        ("ada emil:bluf=0.3", 'did you mean "bluff"'),
        ("ada emil:bluff=2", "less than or equal to 1"),
        ("ada emil:bluff=nan", "finite"),
        ("--seats 1", "seats"),
        ("--seats 11", "seats"),
        ("--seed -1", "seed"),
        ("--tournaments -1", "tournaments"),
        ("--tournaments many", "--tournaments"),
        ("--seats 2 --payouts 5,3,2", "3 prizes but only 2 seats"),
        ("--payouts half", "not a list of numbers"),
    ],
)
def test_bad_input_is_one_message_and_status_2(command, arguments, cause):
    result = command("simulate", *arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_help_imports_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "holdem_lab", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "simulate" in result.stdout
    assert "typer" in imported
    assert not imported & {"numpy", "pandas", "numba", "pydantic", "matplotlib"}
