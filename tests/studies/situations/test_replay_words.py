"""Whatever a replay prints reads back as it happened."""

import re
import warnings

import pytest

import holdem_lab as hl
from holdem_lab.support.notices import Notice

ACTION = re.compile(r" {4}(.+?)  +((?:folds|checks|(?:calls|bets|raises to) [\d,]*\d)(?:, all-in)?)")
NAMES = {"a": "maniac", "bb": "ada", "fold": "random", "Zoë K": "shark", "caller": "caller"}


def told(spot):
    return [(action.action, action.amount) for action in spot._scene.stage.actions]


@pytest.mark.slow
@pytest.mark.parametrize(
    "stakes",
    [{}, {"ante": 30}, {"ante": 20, "big_blind_ante": True}, {"seats": 2}, {"seats": 10, "stack": 2_500}],
    ids=str,
)
def test_real_hands_read_back_up_to_their_last_decision(stakes):
    rules = hl.Rules(**{"stack": 300, "hands_per_level": 2} | stakes)
    run, all_ins = hl.simulate(NAMES, tournaments=8, seed=1, rules=rules, log="actions", jobs=1), 0
    hands, seated = run.hands.set_index(["tournament", "hand"]), run.player_hands.groupby(["tournament", "hand"])
    replays = [run.replay(number) for number in range(run.tournaments)]
    for (tournament, number), rows in run.actions.groupby(["tournament", "hand"]):
        lines = str(replays[tournament].hand(number)).splitlines()
        *earlier, last = [place for place, line in enumerate(lines) if ACTION.match(line)]
        hand, players = hands.loc[tournament, number], seated.get_group((tournament, number)).set_index("seat")
        big_blind_seat = players["position"].eq("BB").idxmax()
        order = sorted(players.index, key=lambda seat: (seat - big_blind_seat - 1) % 10)
        game = {name: int(hand[name]) for name in ("small_blind", "big_blind", "ante")}
        game |= {"stacks": players.loc[order, "stack_before"].tolist(), "big_blind_ante": rules.big_blind_ante}
        happened = list(zip(rows["action"], rows["amount"].where(rows["action"] != "fold", 0), strict=True))[:-1]
        words = [ACTION.match(lines[place])[2] for place in earlier]
        placed = [f"{players['position'][seat]} {text}" for seat, text in zip(rows["seat"], words, strict=False)]
        with warnings.catch_warnings(action="error"):
            pasted = hl.Situation(**game, actions="\n".join(lines[:last]))
            typed = [hl.Situation(**game, actions=", ".join(each), board=pasted.board) for each in (words, placed)]
        for spot in (pasted, *typed):
            assert [(kind, amount * (kind != "fold")) for kind, amount in told(spot)] == happened, lines
            assert (spot.street, spot.to_call) == (rows["street"].iloc[-1], rows["to_call"].iloc[-1])
        assert hand["board"].startswith(pasted.board)
        all_ins += sum("all-in" in text for text in words)
    assert all_ins >= 3


def test_all_in_after_a_raise_of_the_whole_stack_is_no_second_action():
    spot = hl.Situation([300, 1000, 1000], 20, actions="BTN raises to 300, all-in")
    assert (told(spot), spot.position) == ([("raise", 300)], "SB")
    with pytest.warns(Notice, match="is read as one action"):
        assert told(hl.Situation([300, 1000, 1000], 20, actions="r 300, all in")) == [("raise", 300)]


@pytest.mark.parametrize(
    ("stack", "actions"),
    [
        *((300, f"raises to 300, {words}") for words in ("all-in, all-in", "shove", "SB all-in", "all-in for 1000")),
        (300, "all-in, all-in"),
        (300, ["raises to 300", "all-in"]),
        (1000, "raise 300, all-in"),
    ],
)
def test_the_next_player_can_still_be_all_in(stack, actions):
    assert told(hl.Situation([stack, 1000, 1000], 20, actions=actions)) == [("raise", 300), ("raise", 1000)]


def test_a_replays_words_that_do_not_fit_the_stack_get_a_note():
    with pytest.warns(Notice, match="the BTN has 700 left"):
        assert len(told(hl.Situation([1000] * 3, 20, actions="raises to 300, all-in"))) == 2


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        *(
            (words, "not all-in, which here comes to 1,000")
            for words in ("raise to 100 and is all-in", "call (all-in)")
        ),
        ("fold and is all-in", "not all-in"),
        ("    ada  raises to 100, all-in", "not all-in"),
        ("SB posts 15", "does not fit the stakes"),
        ("    ada  BTN   1,500  Ah Kd", "does not fit the stakes"),
        ("    ada  posts 10\n    cleo  posts 20\n    cleo  folds", "it is the BTN's turn"),
        ("Hand 0: level 1, blinds 10/20, ante 5\n    ada  posts 10", "here the ante is 0"),
        ("    ada  straddles 40", "no straddle"),
        ("call, posts 20", "before the first action"),
        ("c, c, x. Flop, pot 80", "here the pot is 60"),
        ("c, c, x. Flop, pot 60 2c 3c 5c", "the board is"),
        ("    ada  folds\n    cleo  folds\n    emil  takes back 10", "the hand is over"),
    ],
)
def test_words_that_contradict_the_table_are_refused(actions, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.Situation([1000] * 3, 20, actions=actions, board="2c3c4c" * ("Flop" in actions))
