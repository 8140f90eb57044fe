import io
import json

import pandas as pd
import pytest

import holdem_lab as hl

TYPED = "--stacks", "500,300,150", "--big-blind", 40, "--actions", "r 80", "--payouts", "2,1"


def spot():
    return hl.Situation([500, 300, 150], 40, actions="r 80", rules=hl.Rules(payouts=(2, 1)))


def test_with_no_bot_it_prints_the_situation(command):
    assert command("situation", *TYPED).stdout == f"{spot()}\n"


@pytest.mark.slow
def test_a_bots_strategy_comes_as_a_grid_a_frame_or_a_plot(command, tmp_path):
    done = command("situation", "maniac", *TYPED, "--plot", tmp_path / "grid.png")
    assert done.stdout.startswith(str(spot())) and "raise 100.0%" in done.stdout and (tmp_path / "grid.png").exists()
    assert ["A", *"R" * 13] in [line.split() for line in done.stdout.splitlines()]
    frame = pd.read_csv(io.StringIO(command("situation", "ada", *TYPED, "--format", "csv").stdout), index_col=0)
    pd.testing.assert_frame_equal(frame, spot().strategy("ada"))


def test_the_command_and_an_experiment_file_give_the_values_that_python_does(command, tmp_path):
    expected = spot().values("ada", "AhJd", field="dara", ranges={"BTN": "QQ+,AK"}, choices="f, c", deals=50, seed=3)
    asked = "--cards", "AhJd", "--field", "dara", "--range", "BTN=QQ+,AK", "--choices", "f, c", "--deals", 50
    (tmp_path / "spot.toml").write_text(
        'seed = 3\n[situation]\nbot = "ada"\nstacks = [500, 300, 150]\nbig_blind = 40\nactions = "r 80"\ndeals = 50\n'
        'cards = "AhJd"\nfield = "dara"\nranges = { 0 = "QQ+,AK" }\nchoices = ["f", "c"]\n[rules]\npayouts = [2, 1]\n'
    )
    for arguments in (("situation", "ada", *TYPED, *asked, "--seed", 3), ("run", tmp_path / "spot.toml")):
        result = json.loads(command(*arguments, "--format", "json").stdout)
        pd.testing.assert_frame_equal(pd.DataFrame(result["values"]), expected)


def test_an_experiment_file_without_cards_gives_the_strategy(tmp_path):
    (tmp_path / "spot.toml").write_text('[situation]\nbot = { base = "emil", bluff = 0 }\nstacks = [500, 300]\n')
    assert hl.run_experiment(tmp_path / "spot.toml").equals(hl.Situation([500, 300]).strategy("emil:bluff=0"))


def test_the_output_says_when_the_default_reading_stood_in(command):
    done = command("situation", "ada", *TYPED, "--cards", "KK", "--field", "caller", "--deals", 20)
    assert "caller would never have acted as the BTN did" in done.stdout and done.returncode == 0


def test_a_decision_comes_from_a_stored_run_or_one_that_is_described(command, tmp_path):
    run = hl.simulate(tournaments=3, seed=5, out=tmp_path / "run", jobs=1)
    place = "--tournament", 2, "--hand", 4, "--step", 1
    for source in (("--run", tmp_path / "run"), ("--seed", 5)):
        assert command("situation", *source, *place).stdout.startswith(str(run.situation(2, 4, 1)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ada"], "give --stacks"),
        (["--stacks", "1,500,2,000"], "commas part the list"),
        ([*TYPED, "--hand", 1], "--stacks: is not needed"),
        ([*TYPED, "--step", 1], "--step: needs --hand"),
        ([*TYPED, "--stack", 100], "--stack: is for whole tournaments"),
        (["ada", *TYPED, "--values"], "cards: say what"),
        (["ada", *TYPED, "--cards", "AA", "--range", "KK", "--range", "QQ"], "--range: 'KK'"),
    ],
)
def test_options_that_do_not_fit_are_refused(command, arguments, cause):
    done = command("situation", *arguments)
    assert done.returncode == 2 and cause in done.stderr and not done.stdout
