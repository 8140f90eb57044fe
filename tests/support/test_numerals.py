import inspect
import json
from typing import get_type_hints

import pytest
from typer.main import get_command

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.cli.app import app
from holdem_lab.cli.rule_options import listed_numbers
from holdem_lab.support.notices import Notice
from holdem_lab.support.numerals import typed_whole_number


@pytest.mark.parametrize("text", ["10000", "10,000", "10_000", "1e4", "1.0E+4", "10 000", "10\u202f000", "10000.0"])
def test_a_whole_number_may_be_typed_in_any_plain_way(text):
    assert typed_whole_number(text) == hl.profile("emil", rollouts=text).rollouts == 10_000


def test_a_large_seed_loses_no_digit():
    assert typed_whole_number("9,223,372,036,854,775,807") == 2**63 - 1


@pytest.mark.parametrize("text", ["", "1,0", "10,00", "0,100", "2.5", "1e-1", "nan", "inf", "1e999999", "9" * 5_000])
def test_anything_else_is_refused(text):
    with pytest.raises(hl.InputError, match="must be a whole number"):
        typed_whole_number(text)


@pytest.mark.slow
def test_every_whole_number_option_of_every_command_calls_a_point_ambiguous(command):
    checked = set()
    for name, each in get_command(app).commands.items():
        page = command(name, "--help").stdout
        assert "<list[int]>" not in page and "INTEGER" not in page
        required = ["--out=x" if one.name == "out" else "x" for one in each.params if one.required]
        hints = get_type_hints(inspect.unwrap(each.callback))
        wholes = (one for one in each.params if hints.get(one.name) in (int, int | None, list[int] | None))
        assert all(one.callback for one in wholes), f"{name} has an int that is no whole_option"
        for flag in (one.opts[0] for one in each.params if f"{one.opts[0]} <int>" in page):
            done = command(name, *required, flag, "10.000")
            assert done.returncode == 2 and done.stderr.startswith(f"Error: {flag}: 10.000 is ambiguous"), name
            checked.add(flag)
    assert checked >= {"--tournaments", "--tournament", "--budget", "--rounds", "--stack", "--seed", "--jobs"}


def test_options_take_commas_and_exponents(command, tmp_path):
    options = "--tournaments", "1e1", "--stack", "1,000", "--seed", "1_000", "--levels", "100/200,500/1_000"
    assert command("simulate", *options, "--jobs", 1, "--out", tmp_path).returncode == 0
    stored = json.loads((tmp_path / "manifest.json").read_text())
    assert (stored["tournaments"], stored["rules"]["stack"], stored["seed"]) == (10, 1000, 1000)
    assert stored["rules"]["levels"] == [[100, 200, 0], [500, 1000, 0]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "emil:rollouts=1.000", "ada"], "rollouts: 1.000 is ambiguous"),
        (["sweep", "emil", "rollouts=100,1.000"], "1.000 is ambiguous"),
        (["simulate", "--levels", "1.000/2.000"], "1.000 is ambiguous"),
        (["simulate", "--levels", "750/1,500"], "write 1000, not 1,000"),
        (["simulate", "--payouts", "1,000,500"], "write 1500,2000, or"),
        (["simulate", "--payouts", "2,500,1,500"], "commas part the list"),
        (["simulate", "--payouts", "500,300, 200"], "may part the list or a number"),
        (["pushfold", "--stacks", "9,9,9,9", "--payouts", "2,500,1,500"], "commas part the list"),
        (["sweep", "emil", "rollouts=500,1,500"], "part it by spaces"),
    ],
)
def test_a_number_inside_an_argument_is_never_misread(command, arguments, cause):
    done = command(*arguments)
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "tournaments = 10.000",
        "[rules]\nstack = 1.500",
        "[rules]\nlevels = [[1.000, 2.000]]",
        'bots = ["ada", {base = "emil", rollouts = 1.000}]',
        '[sweep]\nbase = "emil"\ngrid = {rollouts = [100, 1.000]}',
        '[tune]\nbase = "emil"\nbudget = 200.000',
    ],
)
def test_a_point_in_a_files_whole_number_is_ambiguous(tmp_path, text):
    (tmp_path / "points.toml").write_text(text)
    with pytest.raises(hl.InputError, match=r"[0-9]\.[05]00 is ambiguous"):
        hl.run_experiment(tmp_path / "points.toml")


def test_a_comma_among_typed_changes_may_group_thousands():
    found = policy_of("emil:rollouts=1,500,bluff=0.3").bot
    assert (found.rollouts, found.bluff) == (1500, 0.3)


def test_three_decimals_are_plain_where_a_fraction_is_wanted(tmp_path):
    (tmp_path / "bot.toml").write_text("open_size = 2.250\nrollouts = 1,200")
    found = hl.profile(tmp_path / "bot.toml")
    assert (found.open_size, type(found.open_size), found.rollouts) == (2.25, float, 1200)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("500,300,200", [500, 300, 200]),
        ("50%, 30%, 20%", [50, 30, 20]),
        ("50,30, 20", [50, 30, 20]),
        ("2,500/1,500.50", [2500, 1500.5]),
        ("2,500 1,500", [2500, 1500]),
        ("2,500, 1,500", [2500, 1500]),
        ("0,100,0.5", [0, 100, 0.5]),
    ],
)
def test_a_list_is_parted_by_commas_or_else_commas_mark_thousands(text, numbers):
    assert listed_numbers("--payouts", text) == numbers


def test_stacks_in_big_blinds_are_never_thousands():
    assert listed_numbers("--stacks", "5,100,20", may_be_thousands=False) == [5, 100, 20]


def test_prizes_that_rise_with_place_are_warned_of_at_the_users_own_line(command):
    with pytest.warns(Notice, match="place 2 wins more than place 1") as said:
        hl.Rules(payouts=(2, 500, 1, 500))
    assert said[0].filename == __file__
    with pytest.warns(Notice, match="place 2 wins more than place 1"):
        hl.icm([100, 200], [35, 65])
    assert "Note: payouts: place 2 wins more" in command("pushfold", "--stacks", "9,9", "--payouts", "3,6,1").stderr
