import json

import pytest

import holdem_lab as hl


def test_compare_prints_a_verdict(command):
    result = command("compare", "ada", "folder", "--tournaments", 200, "--field", "cleo", "--field", "dara")
    assert (
        result.stdout.splitlines()[-1] == hl.compare("ada", "folder", tournaments=200, field=["cleo", "dara"]).verdict
    )


def test_sweep_prints_a_row_for_each_setting_and_draws_them(command, tmp_path):
    plot = tmp_path / "sweep.png"
    result = command("sweep", "ada", "bluff=0,0.5", "trap=0,1", "--tournaments", 10, "--plot", plot, "--format", "json")
    expected = hl.sweep("ada", {"bluff": [0, 0.5], "trap": [0, 1]}, tournaments=10)
    assert json.loads(result.stdout)["results"] == expected.to_dict("records")
    assert plot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
def test_sweep_can_draw_the_paired_gains_instead(command, tmp_path):
    for name, flags in {"shares.png": [], "again.png": [], "gains.png": ["--plot-gains"]}.items():
        command("sweep", "ada", "bluff=0,0.5", "--tournaments", 10, "--plot", tmp_path / name, *flags)
    shares, again, gains = ((tmp_path / f"{name}.png").read_bytes() for name in ("shares", "again", "gains"))
    assert shares == again != gains


@pytest.mark.slow
def test_a_tuned_profile_is_a_file_that_other_commands_accept(command, tmp_path):
    tuned = command("tune", "ada", "bluff", "--budget", 400, "--name", "mine", "--out", tmp_path)
    assert "on unseen seeds" in tuned.stdout
    assert "mine" in command("simulate", tmp_path / "profile.toml", "ada", "--tournaments", 2).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sweep ada bluff", "with its values"),
        ("sweep ada bluff=0 --plot-gains", "add --plot"),
        ("sweep ada bluff=", "at least one value"),
        ("sweep ada bluff=0%,1%", "valid number"),
        ("sweep ada bet_size=1/2", "valid number"),
        ("sweep caller bluff=0", "has no parameters"),
        ("tune ada bluff=0.1", "low..high"),
        ("tune ada bluf", 'did you mean "bluff"'),
        ("tune ada --budget 5", "too few"),
        ("compare ada nobody", "no bot is called"),
        ("compare ada my_bot:play", "my_bot.py:function"),
    ],
)
def test_bad_input_is_one_message_and_status_2(command, arguments, cause):
    result = command(*arguments.split())
    assert result.returncode == 2
    assert cause in result.stderr


@pytest.mark.parametrize(("precision", "falls_short"), [(0.0001, True), (0.9, False)])
def test_compare_says_when_it_stops_short_of_the_precision(command, precision, falls_short):
    result = command("compare", "ada", "dara", "--tournaments", 30, "--precision", precision)
    assert result.returncode == 0
    assert ("limit on tournaments" in result.stderr) == falls_short


def test_naming_a_searchs_folder_as_a_bot_points_to_its_profile(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hl.profile("ada").to_toml("search/profile.toml")
    assert "search/profile.toml" in command("simulate", "search", "ada").stderr
