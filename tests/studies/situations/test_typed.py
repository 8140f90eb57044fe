import pickle

import pytest

import holdem_lab as hl

THREE = {"stacks": [1000, 1000, 1000], "big_blind": 20}
TO_THE_RIVER = "c c x, x x x, x x x"


def test_it_prints_as_a_table_of_the_players():
    spot = hl.Situation([5000, 3000, 1500, 500], 400, actions="f, r 800", rules=hl.Rules(payouts=(50, 30, 20)))
    assert str(spot).splitlines() == [
        "Blinds 200/400; prizes 50 / 30 / 20",
        "  position  stack  bet  behind  preflop        status",
        "  CO        5,000    0   5,000  folds          folded",
        "  BTN       3,000  800   2,200  raises to 800",
        "  SB        1,500  200   1,300                 to act",
        "  BB          500  400     100",
        "Preflop, pot 1,400. SB may fold, call 600 or raise to 1,200-1,500.",
    ]
    assert "<td>raises to 800</td>" in spot._repr_html_() and str(pickle.loads(pickle.dumps(spot))) == str(spot)


def test_heads_up_the_first_stack_has_the_button_and_acts_last_after_the_flop():
    before, after = hl.Situation([300, 900]), hl.Situation([300, 900], actions="limp, check", board="Jc3d5c")
    assert (before.position, before.to_call, before.stacks) == ("BTN", 10, (300, 900))
    assert (after.position, after.street, after.board, after.pot) == ("BB", "flop", "Jc3d5c", 40)


def test_antes_follow_the_rules_of_the_game():
    assert hl.Situation(**THREE, ante=5).pot == hl.Situation([1000] * 3, rules=hl.Rules(ante=5)).pot == 45
    short = hl.Situation([1000, 1000, 25], 20, ante=20, big_blind_ante=True)
    assert short.pot == 35 and short.to_frame()["bet"].tolist() == [0, 10, 20]


def test_the_blinds_go_on_from_this_hands():
    def blinds_seen(**settings):
        seen = set()

        def watch(view, rng):
            seen.add((view.small_blind, view.big_blind, view.ante))
            return hl.FOLD

        hl.Situation([10_000] * 2, **settings).values(watch, "AA", field="folder", choices="fold", deals=2, jobs=1)
        return sorted(seen)

    short = {"hands_per_level": 2, "max_hands": 6}
    assert blinds_seen(big_blind=100, ante=5, rules=hl.Rules(**short)) == [(50, 100, 5), (100, 200, 10), (200, 400, 20)]
    listed = hl.Rules(levels=[(5, 10), (40, 100, 3), (150, 300, 9)], **short)
    assert blinds_seen(big_blind=100, rules=listed) == [(40, 100, 3), (150, 300, 9)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"actions": "f, raise 30"}, r"actions: 'raise 30' \(number 2\): the smallest bet or raise is to 40"),
        ({"actions": "raise 1001"}, "the BTN can bet at most 1,000"),
        ({"actions": "r 100, r 100"}, "more than the bet of 100"),
        ({"actions": "check"}, "no checking, as it is 20 to call"),
        ({"actions": "r 60, limp"}, "a limp is a call before the flop when nobody has raised"),
        ({"actions": "call 50"}, "comes to 20"),
        ({"actions": "SB calls"}, "it is the BTN's turn"),
        ({"actions": "c, c, flop: bet 50"}, "'flop': does not start here: it is the BB's turn"),
        ({"actions": "raise"}, "does not say how much"),
        ({"actions": "raise -50"}, "does not say how much"),
        ({"actions": "raise 0"}, "at least one chip"),
        ({"actions": "raise 1.000"}, "ambiguous"),
        ({"actions": "fold, flod"}, "'flod' is not an action"),
        ({"actions": {"fold"}}, "actions: must be text"),
        ({"actions": [None]}, "actions: an amount to raise to"),
        ({"stacks": [1000, 130, 1000], "actions": "r 100, shove, call, shove"}, "BTN has acted and faces less than"),
        ({"actions": "f, f"}, "the hand is over, as all but one have folded"),
        ({"actions": "shove, call, call"}, "the hand is over, as nobody can bet any more"),
        ({"actions": f"{TO_THE_RIVER}, x x x", "board": "2c3c4c5c6c"}, "over, as the river's betting is finished"),
        ({"actions": "c c x"}, "board: is missing: the actions reach the flop, which needs 3 cards"),
        ({"actions": TO_THE_RIVER, "board": "2c3c4c5c"}, "board: 2c3c4c5c is too short.*river"),
        ({"actions": "c c", "board": "2c3c4c"}, "board: has 3 cards, but the preflop betting is not over"),
        ({"actions": "c c x", "board": "2c3c2c"}, "board: 2c appears twice"),
        ({"board": "2c3c4c5c6c7c"}, "at most 5 cards"),
        ({"stacks": [1000]}, "stacks: list one for each of 2 to 10 seats, not 1"),
        ({"stacks": [1000, 0]}, r"stacks\[1\]: must be greater"),
        ({"stacks": 1000}, "stacks: must list"),
        ({"stacks": [5, 5]}, "put the players all-in"),
        ({"big_blind": 0}, "big_blind: must be greater"),
        ({"small_blind": 30}, "above the big blind"),
        ({"ante": -1}, "ante: must be greater"),
        ({"big_blind_ante": True}, "no ante"),
        ({"rules": hl.Rules(payouts=(4, 3, 2, 1))}, "4 prizes but only 3 players"),
        ({"rules": "turbo"}, "rules: must be a Rules"),
    ],
)
def test_an_impossible_situation_is_refused_with_the_cause(changes, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.Situation(**THREE | changes)
