import re

import pytest

import holdem_lab as hl
from holdem_lab.game.rules import blind_levels, prize_shares
from holdem_lab.runs.report import _settings

STAKES = ["small_blind", "big_blind", "ante"]


def test_default_blinds_double_until_they_reach_all_the_chips():
    levels = blind_levels(hl.Rules(), 5)[STAKES].tolist()
    assert levels[0] == (10, 20, 0)
    assert levels[5] == (320, 640, 0)
    assert levels[-2:] == [(5120, 7500, 0), (7500, 7500, 0)]


def test_growth_rounds_to_whole_chips_and_carries_the_ante():
    levels = blind_levels(hl.Rules(small_blind=5, ante=1, blind_growth=1.5), 5)[STAKES].tolist()
    assert levels[:4] == [(5, 10, 1), (8, 15, 2), (11, 23, 2), (17, 34, 3)]


def test_the_last_listed_level_repeats():
    rules = hl.Rules(levels=[(1, 2), (2, 4, 1)], hands_per_level=2, max_hands=7)
    hands = hl.simulate(["folder"] * 2, tournaments=1, rules=rules).hands
    assert hands["big_blind"].tolist() == [2, 2, 4, 4, 4, 4, 4]
    assert hands["level"].tolist() == [1, 1, 2, 2, 3, 3, 4]


def test_payouts_are_scaled_to_sum_to_one():
    assert prize_shares(hl.Rules(payouts=(5, 3, 2)))[:4].tolist() == [0.5, 0.3, 0.2, 0]


def test_a_list_gives_each_seat_its_stack_even_in_a_stored_run(tmp_path):
    hl.simulate(tournaments=4, rules=hl.Rules(stack=[1000, 2000, 500]), out=tmp_path / "run", jobs=1)
    run = hl.load(tmp_path / "run")
    assert run.player_hands.query("hand == 0")["stack_before"].tolist() == [1000, 2000, 500] * 4
    assert run.rules.stack == (1000, 2000, 500) and blind_levels(run.rules, 3)["big_blind"].max() == 3500
    again = hl.simulate(tournaments=5, rules=run.rules, out=tmp_path / "run", log="hands", jobs=1)
    assert again.tournaments == 5 and "3 seats, with 1,000 / 2,000 / 500 chips" in _settings(run._source)["Table"]


@pytest.mark.parametrize(
    ("typed", "stacks"),
    [
        *(("1,500", [1500] * 2), ("100,000", [100_000] * 2), ("1 500", [1500] * 2), ("1,500,000", [1_500_000] * 2)),
        *(("1000,2000,500", [1000, 2000, 500]), ("500/500", [500, 500]), ("1,000/2,000", [1000, 2000])),
        *(("300, 400", [300, 400]), ("50,60", [50, 60])),
    ],
)
def test_the_stack_flag_takes_one_number_or_a_list(command, typed, stacks):
    done = command("replay", "folder", "folder", "--stack", typed, "--max-hands", 1)
    listed = re.findall(r"(?:SB|BB|BTN) +([0-9,]+)", done.stdout)
    assert sorted(int(each.replace(",", "")) for each in listed) == sorted(stacks)


@pytest.mark.parametrize("typed", ["500,500", "50,100,200", "1,500,2000", "1,000,2,000"])
def test_a_stack_flag_that_can_be_read_two_ways_is_refused_with_a_way_to_write_each(command, typed):
    done = command("simulate", "--stack", typed)
    assert done.returncode == 2 and re.fullmatch(r"Error: --stack: .*; write .* or .*[/ ].*\n", done.stderr)


def test_one_blind_implies_the_other():
    assert hl.Rules(big_blind="1,000").small_blind == 500 and hl.Rules(small_blind="1 000").big_blind == 2_000
    assert (
        hl.Rules(big_blind="100")
        == hl.Rules(big_blind=100)
        == hl.Rules(small_blind=50)
        == hl.Rules(small_blind=50, big_blind=100)
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seats": 1}, "seats: must be greater than or equal to 2"),
        ({"seats": 11}, "seats: must be less than or equal to 10"),
        ({"seats": True}, "seats: must be a number"),
        ({"stack": 10.5}, "stack"),
        ({"stack": 0}, "stack: must be greater than or equal to 1"),
        ({"stack": [500, 0]}, r"stack\[1\]: must be greater than or equal to 1"),
        ({"stack": [500]}, "stack: list one for each of 2 to 10 seats, not 1"),
        ({"stack": {500, 600}}, "no order"),
        ({"stack": [500, 600], "seats": 3}, "2 stacks but 3 seats"),
        ({"stack": [500, 600], "payouts": (3, 2, 1)}, "3 prizes but only 2 seats"),
        ({"stack": [10**9] * 3}, "limit of 2,000,000,000"),
        ({"stak": 10}, 'stak: no such parameter; did you mean "stack"'),
        ({"blind_growth": float("nan")}, "blind_growth: must be a finite number"),
        ({"blind_growth": 0.5}, "blind_growth"),
        ({"seats": 2, "payouts": (5, 3, 2)}, "3 prizes but only 2 seats"),
        ({"payouts": {50, 30, 20}}, "no order"),
        ({"payouts": ()}, "at least one prize"),
        ({"payouts": (1, -1)}, r"payouts\[1\]"),
        ({"seats": 3, "stack": 10**9}, "limit of 2,000,000,000"),
        ({"small_blind": 30, "big_blind": 20}, "above the big blind"),
        ({"levels": [(10, 20), (5,)]}, r"levels\[1\]"),
        ({"levels": [(10, 20)], "ante": 3}, "leave out"),
        ({"big_blind_ante": True}, "no ante"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(settings, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.Rules(**settings)
