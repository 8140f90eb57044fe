"""Whatever a guest answers becomes a legal choice."""

import random
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.guests.answers import legal_choice

FACING = SimpleNamespace(to_call=80, can_raise=True, min_raise_to=180, max_raise_to=2000, big_blind=20, bets=(20, 100))
FREE = SimpleNamespace(to_call=0, can_raise=True, min_raise_to=20, max_raise_to=500, big_blind=20, bets=(0, 0))
COVERED = SimpleNamespace(to_call=50, can_raise=False, min_raise_to=0, max_raise_to=50, big_blind=20, bets=(0, 900))


def read(answer, view=FACING):
    choice, fault = legal_choice(answer, view)
    return choice.amount or choice.action, fault and fault.kind


@pytest.mark.parametrize(
    ("answer", "meant"),
    [
        *((words, "fold") for words in ("fold", " FOLD.\n", "**Fold**", "I fold to that bet", "No, I fold.")),
        *((words, "call") for words in ("call 80", "I won't fold, I call", "call the all-in", "call the bet of 100")),
        *((words, 300) for words in ("raise 300", "Raise to 300.", "bet: 300 chips", "re-raise to $300", "3-bet 300")),
        *((words, 300) for words in ("raise by 200", "raise to 15 bb", "raise_to(300)", "raise to 300, for value")),
        *((words, 2000) for words in ("all-in", "I go all in!", "raise all-in", "raise to 2,000 (all-in)", "shove")),
        ("I could fold or call here.\nAnswer: raise 1,500", 1500),
        ("Call\n\nTo fold or to raise 300 would be worse.", "call"),
        *((words, "call") for words in ("Calling.", "**Calling**", "I'm calling here", "Folding is weak, so I call")),
        *((words, "fold") for words in ("Folding", "Too dear. Folding!", '<think>{"action": "call"}?</think>\nfold')),
        *((words, 300) for words in ("Raising to 300.", "I am betting 300 now")),
        ("<think>fold or call</think> call", "call"),
        ("I would call rather than fold", "call"),
        ('```json\n{"action": "raise", "amount": 300, "note": "I would not fold"}\n```', 300),
        ({"action": "Raise", "amount": "300"}, 300),
        ({"action": "call", "amount": 80}, "call"),
        (("raise", np.int64(300)), 300),
        (("raise", 300.0), 300),
        (hl.raise_to(300), 300),
    ],
)
def test_a_clear_answer_is_no_fault(answer, meant):
    assert read(answer) == (meant, None)


@pytest.mark.parametrize(
    ("amount", "played"), [(179, 180), (-5, 180), (0, 180), (2001, 2000), (10**400, 2000), (300.4, 300), (None, 180)]
)
def test_a_raise_of_an_illegal_size_is_the_nearest_legal_one(amount, played):
    assert read({"action": "raise", "amount": amount}) == (played, "illegal raise")


def test_a_raise_where_none_is_legal_is_a_call():
    assert read("raise 300", COVERED) == ("call", "illegal raise")
    assert read("all-in", COVERED) == ("call", None)


@pytest.mark.parametrize(
    "answer",
    [
        *(None, 7, b"call", "", "recall", "fold or call", "I will not fold", "raise 3x", "bet 50%", "raise 1.5k"),
        *("raise 1,50", "raise 1/2 pot", "call " * 30_000, "[" * 50_000, {"amount": 300}, {"action": ["call"]}),
        *("Calling is too dear", "Calling 80.5 is too dear", "I'm not calling.", "<think>I could call, but"),
        *(("raise", float("nan")), ("raise", True), ("raise", {"min": 180}), ("raise", "lots")),
    ],
    ids=lambda answer: repr(answer)[:30],
)
def test_what_cannot_be_read_checks_if_that_is_free_and_else_folds(answer):
    assert (read(answer, FREE), read(answer)) == (("call", "unreadable"), ("fold", "unreadable"))


def test_a_check_never_pays_a_bet():
    assert (read("check", FREE), read("check")) == (("call", None), ("fold", "unreadable"))


def test_check_fold_and_check_call_check_if_that_is_free():
    assert (read("check/fold", FREE), read("Check/fold.")) == (("call", None), ("fold", None))
    assert (read("check-call", FREE), read("check-call")) == (("call", None), ("call", None))


def test_words_beyond_the_choice_are_its_note():
    assert [legal_choice(each, FACING)[0].note for each in ("call", "Priced in,\nso call")] == [
        "",
        "Priced in, so call",
    ]


@pytest.mark.slow
def test_any_answer_at_all_gives_a_legal_choice():
    rng = random.Random(27)
    pieces = 'fold|call|check|raise|bet| to | by |all-in|not |bb|%|,|.|-|\n| |{|}|"action"|"amount"|:|"raise"|e999|\0'
    pieces = [*pieces.split("|"), "\ud800", "\x1b[2J", "٣", "İ", "9" * 5_000, "0", "7", "300", "1,500", "NaN"]
    values = [None, True, -1, 0, 250, 2**70, 10**5000, 0.5, 1e308, float("inf"), Fraction(601, 2), np.float32(190), 1j]

    def anything(depth=0):
        match rng.randrange(6 if depth < 2 else 3):
            case 0:
                return rng.choice([*values, [], np.arange(3), "raise", "raise", "call"])
            case 1 | 2:
                return "".join(rng.choices(pieces, k=rng.randrange(9)))
            case 3:
                return {key: anything(depth + 1) for key in ("action", "amount", "note") if rng.random() < 0.8}
            case 4:
                return {"action": "raise", "amount": anything(2), "note": anything(2)}
        return anything(depth + 1), anything(depth + 1)

    seen = set()
    for _ in range(10_000):
        choice, fault = legal_choice(anything(), view := rng.choice([FACING, FREE, COVERED]))
        assert not choice.amount or (view.can_raise and view.min_raise_to <= choice.amount <= view.max_raise_to)
        assert type(choice.amount) is int and (not fault or (fault.what.isprintable() and len(fault.what) <= 1_000))
        assert not fault or fault.kind != "unreadable" or choice == (hl.FOLD if view.to_call else hl.CALL)
        seen.add((choice.action, fault and fault.kind))
    assert len(seen) == 7  # all but a raise that was unreadable, and a fold for an illegal raise
