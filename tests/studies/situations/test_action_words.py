import random

import pytest

import holdem_lab as hl

STACKS = [10_000] * 4


def told(actions, board=""):
    spot = hl.Situation(STACKS, 200, actions=actions, board=board)
    return [(action.action, action.amount) for action in spot._scene.stage.actions]


@pytest.mark.parametrize(
    "actions",
    [
        "fold, raise 1200, call",
        "f, r 1,200, c",
        "f r1200 c",
        "F/B1200/C",
        "folds; raises to 1,200; calls 1,100",
        "CO folds. BTN: raises 1000 to 1200. SB calls 1200.",
        "preflop: utg folds, button opens to 6bb, then small blind flats",
        "fold\n1.2k\ncall",
        "f, raise 6x, c",
        "f, 6 BB, c",
        "ｆ, ｒ １２００, ｃ",
        "fold -> raise 200% pot -> call",
        [hl.FOLD, hl.raise_to(1200), hl.CALL],
        ["fold", 1200, "call"],
    ],
)
def test_actions_read_as_people_type_them(actions):
    assert told(actions) == [("fold", 0), ("raise", 1200), ("call", 1200)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "amount"),
    [
        *(("2.5bb", 500), ("min-raise", 400), ("minraise to 400", 400), ("pot", 700), ("raise half pot", 450)),
        *(("2/3 pot", 533), ("bet 75%", 575), ("1.5x pot", 950), ("3-bet to 900", 900), ("900 chips", 900)),
        *((words, 10_000) for words in ("shove", "All In", "all-in for 10,000", "goes allin", "jams 50bb", "a")),
        ("raises to 10000 and is all-in", 10_000),
    ],
)
def test_a_size_may_be_given_by_the_table(words, amount):
    assert told(words) == [("raise", amount)]


def test_limps_and_checks_lead_to_the_next_street():
    kinds = [action for action, _ in told("limp, f, completes, x | flop: k, x, bet 1/2 pot", "Jc3d5c")]
    assert kinds == ["call", "fold", "call", "check", "check", "check", "bet"]


def test_all_in_is_a_call_for_a_player_who_is_covered():
    spot = hl.Situation([1000, 300, 1000], 20, actions="r 500, shove")
    assert spot.to_frame()["preflop"].tolist() == ["raises to 500", "calls 290", ""]


def test_any_spelling_of_a_legal_line_reads_the_same():
    rng = random.Random(1)
    for _ in range(200):
        top, words, meant = 200, [], []
        for _ in range(3):
            kind = rng.choice(["call", "raise"] + ["fold"] * (("fold", 0) not in meant and len(meant) < 2))
            top = 2 * top + 50 * rng.randrange(10) if kind == "raise" else top
            size = rng.choice([f"{top}", f"{top:,}", f"{top / 200:g}bb", f"{top / 1000:g}k"])
            spellings = [kind, kind[0], f"{kind}s"]
            word = rng.choice(spellings) + (rng.choice([" ", " to ", "  "]) + size) * (kind == "raise")
            words.append(rng.choice([str.lower, str.upper, str.title])(word))
            meant.append((kind, top * (kind != "fold")))
        if {kind for kind, _ in meant} != {"fold"}:
            assert told(rng.choice([", ", " ", ";", " / ", "\n", ","]).join(words)) == meant, words


@pytest.mark.slow
def test_any_text_is_a_situation_or_a_one_line_error():
    pieces = [
        *("f", "c", "x", "r", "b", "fold", "call", "check", "raise", "to", "all-in", "limp", "min", "pot", "half"),
        *("bb", "BTN", "sb", "flop", "turn", "%", "k", "0", "1", "400", "1,200", "2.5", "1.000", "1/2", "9" * 30),
        *(",", ", ", " ", " ", " ", ".", "-", "/", ":", "\n", "\x1b", "\0", "²", "½", "٣", "İ", "\ud800", "1e9", "nan"),
    ]
    rng, built = random.Random(0), 0
    for _ in range(3_000):
        text = rng.choice(["", " ", ", "]).join(rng.choices(pieces, k=rng.randint(1, 5)))
        try:
            spot = hl.Situation(STACKS, 200, actions=text)
        except hl.InputError as error:
            assert str(error).startswith(("actions: ", "board: ")) and str(error).isprintable(), text
        else:
            built += bool(spot._scene.stage.actions)
            assert spot.pot + spot.to_frame()["behind"].sum() == sum(STACKS), text
    assert built > 100
