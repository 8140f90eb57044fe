import io
import json

import pandas as pd
import pytest

import holdem_lab as hl

GAME = "pushfold --stacks 10,2.5,30 --payouts 50,30,20 --ante 0.5 --big-blind-ante --exploitability 0.01 --seed 4"
FILE = "[pushfold]\nstacks = [10, 2.5, 30]\nante = 0.5\nbig_blind_ante = true\nexploitability = 0.01\n"


@pytest.fixture(scope="module")
def solved():
    return hl.push_fold_icm([10, 2.5, 30], (50, 30, 20), 0.5, big_blind_ante=True, exploitability=0.01, seed=4)


@pytest.mark.slow
def test_the_table_is_what_python_prints_with_losses_only_when_asked(command, solved):
    assert command(*GAME.split()).stdout == f"{solved}\n"
    assert all(text in command(*GAME.split(), "--bot", "caller").stdout for text in (repr(solved), "caller  BB"))
    assert "emil" in command(*GAME.split(), "--losses").stdout


@pytest.mark.slow
def test_programs_get_every_decision_by_hand(command, solved, tmp_path):
    result = json.loads(command(*GAME.split(), "--format", "json").stdout)
    assert (result["prizes"], result["exploitability"]) == (solved.prizes.tolist(), solved.exploitability)
    assert (len(result["summary"]), len(result["hands"])) == (6, 6 * 169)
    files = "--out", tmp_path / "r.csv", "--plot", tmp_path / "r.png"
    printed = command(*GAME.split(), "--position", "bb", "--after", "sb,btn", "--format", "csv", *files).stdout
    for file in (io.StringIO(printed), tmp_path / "r.csv"):
        found = pd.read_csv(file, index_col="starting_hand")[["share", "gain", "se"]]
        assert found.to_numpy() == pytest.approx(solved.hands("BB", "BTN, SB").to_numpy(), abs=1e-9)
    assert (tmp_path / "r.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
@pytest.mark.parametrize("payouts", ["payouts = [50, 30, 20]", "[rules]\npayouts = [50, 30, 20]"])
def test_an_experiment_file_gives_the_equilibrium_or_its_bots_losses(command, solved, tmp_path, payouts):
    (path := tmp_path / "bubble.toml").write_text(f"seed = 4\n{FILE}{payouts}")
    assert command("run", path).stdout == f"{solved}\n"
    path.write_text(f'bots = ["folder"]\n{FILE}{payouts}')
    assert [row["position"] for row in json.loads(command("run", path, "--format", "json").stdout)["losses"]] == [
        "BTN",
        "SB",
        "BB",
    ]


def test_an_ante_in_chips_is_not_dropped_from_an_experiment_file(tmp_path):
    (path := tmp_path / "bubble.toml").write_text(f"{FILE}[rules]\nante = 5")
    with pytest.raises(hl.InputError, match=r"any ante in big blinds, under \[pushfold\]"):
        hl.run_experiment(path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--stacks 10,20 --payouts 50,30,20", "3 places are paid but there are 2 stacks"),
        ("--stacks 10,0,20", "stacks[1]: is empty"),
        ("--stacks 10,nan", "stacks[1]: must be a number"),
        ("--stacks 10,ten", "is not a list of numbers"),
        ("--stacks 1,000,20", "commas part the list"),
        ("--stacks 7,5/10/20", "a comma may part the list or a number"),
        ("--stacks 10,20 --depth 10", "--depth: is for heads-up"),
        ("--payouts 65,35", "--payouts: needs --stacks"),
        ("--stacks 10,20 --position CO", "position: 'CO' is not known"),
        ("--stacks 10,20 --bot nobody", "no bot is called"),
        ("--stacks 10,20 --bot dara --bot dara:icm_weight=1", "two different bots are called 'dara'"),
    ],
)
def test_bad_input_is_one_message_and_status_two(command, arguments, cause):
    result = command("pushfold", *arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
