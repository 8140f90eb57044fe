import subprocess
import sys

import pytest

import holdem_lab as hl
from holdem_lab.bots.heuristic.profile import PARAMETERS, bounds


def test_a_profile_survives_a_trip_through_toml(tmp_path):
    bold = hl.profile("emil", name='Zoë "the [bold]"', bluff=0.3)
    bold.to_toml(tmp_path / "bold.toml")
    assert hl.profile(tmp_path / "bold.toml") == hl.profile(str(tmp_path / "bold.toml")) == bold


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_start_from_a_shipped_profile_and_takes_its_own_name(tmp_path, encoding):
    (tmp_path / "bold.toml").write_bytes('base = "Emil"\r\nbluff = 0.3\r\n'.encode(encoding))
    assert hl.profile(tmp_path / "bold.toml") == hl.profile("emil", name="bold", bluff=0.3)


def test_an_error_in_a_file_names_the_file_the_key_and_the_nearest_right_one(tmp_path):
    (tmp_path / "bold.toml").write_text("bluf = 0.3")
    with pytest.raises(hl.InputError, match=r'bold\.toml: bluf: no such parameter; did you mean "bluff"'):
        hl.profile(tmp_path / "bold.toml")


@pytest.mark.parametrize(
    ("base", "changes", "cause"),
    [
        ("emill", {}, 'did you mean "emil"'),
        ("emil", {"agression": 1}, 'did you mean "aggression"'),
        ("emil", {"bluff": 1.5}, "bluff: must be less than or equal to 1, not 1.5"),
        ("emil", {"bluff": float("nan")}, "bluff: must be a finite number"),
        ("emil", {"rollouts": 0}, "rollouts"),
        ("emil", {"name": "a\nb"}, "printable"),
        ("missing.toml", {}, "cannot be read"),
        (3, {}, "must be a path"),
    ],
)
def test_bad_profiles_are_refused_with_the_cause(base, changes, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.profile(base, **changes)


def play(*bots, tournaments=12, stack=1500, payouts=(1,)):
    lineup = dict(zip("abcd", bots, strict=False))
    return hl.simulate(
        lineup, tournaments=tournaments, rules=hl.Rules(stack=stack, payouts=payouts), log="actions", jobs=1
    )


@pytest.mark.slow
@pytest.mark.parametrize("parameter", PARAMETERS)
def test_every_parameter_shapes_play_and_is_safe_at_both_bounds(parameter):
    low, high = bounds(parameter)
    game = {"tournaments": 300, "stack": 25} if parameter == "priced_in" else {}  # few default games get so short
    game |= {"payouts": (50, 30, 20)} if parameter == "icm_weight" else {}
    pairs = [[hl.profile("emil", **{parameter: value})] * 2 for value in (low, min(high, 1000))]
    runs = [play(*pair, "dara", "bruno", **game) for pair in pairs]
    assert not runs[0].actions[["action", "amount"]].equals(runs[1].actions[["action", "amount"]])
    assert all(run.actions["equity"].between(0, 1).all() for run in runs)


@pytest.mark.slow
def test_the_shipped_profiles_are_read_without_the_library_that_guesses_encodings():
    program = "import sys, holdem_lab; holdem_lab.profile('ada'); sys.exit('bs4' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
