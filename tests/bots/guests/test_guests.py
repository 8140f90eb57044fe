"""Guests in Python: their faults, their kept choices, and many tables at once."""

import asyncio
import json
import random
import threading

import pandas as pd
import pytest

import holdem_lab as hl
from tests.guests import awaited, counts, plain, play
from tests.stored import assert_same_frames

pytestmark = pytest.mark.filterwarnings(r"ignore:\w+ made")


def in_hand_two(deed):
    return lambda view, rng: deed() if view.hand == 2 else plain(view, rng)


def safe_in_hand_two(view, rng):
    return (hl.FOLD if view.to_call else hl.CALL) if view.hand == 2 else plain(view, rng)


def assert_same_play(run, expected):
    pd.testing.assert_frame_equal(run.actions.drop(columns="note", errors="ignore"), expected.actions)
    pd.testing.assert_frame_equal(run.standings, expected.standings)


@pytest.mark.parametrize("bot", [plain, awaited])
@pytest.mark.parametrize(("jobs", "concurrency"), [(1, 1), (1, 5), pytest.param(2, 3, marks=pytest.mark.slow)])
def test_a_guest_plays_as_the_same_logic_does_for_any_jobs_and_concurrency(bot, jobs, concurrency):
    run = play(hl.guest(bot, concurrency=concurrency), jobs=jobs, tournaments=9)
    assert run.faults.empty
    assert_same_play(run, play(plain, tournaments=9))


def test_an_async_bot_plays_inside_a_running_loop_and_need_not_be_declared():
    async def notebook():
        return play(awaited)

    assert_same_play(asyncio.run(notebook()), play(plain))


def test_as_many_decisions_are_under_way_as_concurrency_allows_and_no_more():
    now, most, all_begun = [], [0], threading.Event()

    def slow(view, rng):
        now.append(view)
        most[0] = max(most[0], len(now))
        if len(now) == 6:
            all_begun.set()
        all_begun.wait(30)
        now.pop()
        return plain(view, rng)

    play(hl.guest(slow, concurrency=6), tournaments=20, jobs=None)
    assert most == [6]


def fail():
    raise ConnectionError("the line is down")


async def leave():
    raise SystemExit


@pytest.mark.slow
@pytest.mark.parametrize("concurrency", [1, 4])
@pytest.mark.parametrize(
    ("deed", "kind", "words"),
    [
        (fail, "exception", "ConnectionError: the line is down (test_guests.py, line"),
        (leave, "exception", "SystemExit"),
        (lambda: "a banana", "unreadable", "'a banana'"),
        (lambda: threading.Event().wait(3), "timeout", "0.25 s"),
        (lambda: asyncio.sleep(60), "timeout", "0.25 s"),
    ],
)
def test_a_failure_checks_or_folds_and_is_counted(deed, kind, words, concurrency):
    expected = play(safe_in_hand_two, tournaments=2)
    with pytest.warns(UserWarning, match=rf"mine made \d+ faults? \({kind}\)"):
        run = play(hl.guest(in_hand_two(deed), timeout=0.25, concurrency=concurrency), tournaments=2)
    asked = expected.actions.query("bot == 'mine' and hand == 2")
    assert_same_play(run, expected)
    assert list(run.faults) == ["bot", "kind", "count", "example"] and counts(run) == {kind: len(asked)}
    assert f"tournament {asked['tournament'].min()}, hand 2" in (example := run.faults["example"][0])
    assert words in example


def test_the_caller_may_stop_at_the_first_fault():
    with pytest.raises(hl.InputError, match=r"'mine' made a fault in tournament 0, hand 0: it raised to 1, where"):
        play(hl.guest(lambda view, rng: "raise 1", on_fault="stop"))


@pytest.mark.parametrize(("every", "words"), [(1_000, "each of its first 5"), (4, "most of its first 20")])
def test_a_guest_that_fails_at_most_of_its_first_decisions_stops_the_work(every, words):
    calls = []

    def flaky(view, rng):
        calls.append(view)
        return fail() if len(calls) % every else hl.CALL

    with pytest.raises(hl.InputError, match=f"{words} decisions, .*the line is down"):
        play(hl.guest(flaky), tournaments=100)
    assert len(calls) < 20


def test_illegal_raises_and_later_failures_never_stop_the_work():
    run = play(hl.guest(lambda view, rng: fail() if view.tournament > 9 else "raise 1"), tournaments=14)
    assert counts(run)["illegal raise"] > 20 and counts(run)["exception"] > 20


def test_an_error_in_observe_is_a_fault_too():
    class Deaf(hl.Player):
        def observe(self, event):
            if isinstance(event, hl.events.HandStart) and event.hand == 0:
                fail()

        def __call__(self, view, rng):
            return plain(view, rng)

    run = play(hl.guest(Deaf))
    assert counts(run) == {"exception": 4} and "its observe()" in run.faults["example"][0]
    assert_same_frames(run, play(plain))


def test_only_a_guest_that_may_remember_is_copied():
    class Client:
        def __init__(self):
            self.lock = threading.Lock()

        def ask(self, view, rng):
            return plain(view, rng)

    assert_same_frames(play(hl.guest(Client().ask, remembers=False)), play(plain))
    with pytest.raises(hl.InputError, match=r"cannot be copied.*remembers=False"):
        play(hl.guest(Client().ask))


@pytest.mark.slow
def test_a_stored_run_keeps_its_faults_and_replays_without_a_guest_that_does_not_repeat(tmp_path):
    seen = []

    def whim(view, rng):
        seen.append(view)
        return random.SystemRandom().choice(["fold", "call <b>", "raise 1"]) if view.hand else "raise 1"

    run = play(hl.guest(whim), log="standings", out=tmp_path)
    asked, loaded = len(seen), hl.load(tmp_path)
    pd.testing.assert_frame_equal(loaded.faults, run.faults)
    assert "tournament 2" in hl.load(tmp_path, tournaments=[2]).faults["example"][0]
    assert "fault: it raised to 1, where" in repr(loaded.replay(3)) == repr(run.replay(3))
    assert "(illegal raise), first in tournament 0" in loaded._repr_html_() and "guests made" in repr(loaded)
    assert loaded.decisions("mine", equity=False)["cards"].tolist() == [view.cards for view in seen]
    assert len(seen) == asked


@pytest.mark.slow
def test_a_report_tells_of_faults():
    assert "(illegal raise), first in" in play(hl.guest(lambda view, rng: "raise 1"), log="standings").report()


@pytest.mark.parametrize("log", ["standings", "actions"])
def test_a_note_reaches_the_log_and_the_replay_as_text(log, tmp_path):
    play(noted := lambda view, rng: plain(view, rng).because(f"<i>{view.cards}\x1b\ud800"), log=log, out=tmp_path)
    run = hl.load(tmp_path, bots=[noted])
    replay = run.replay(1).hand(0)
    assert "\\x1b\\ud800" in repr(replay) and "&lt;i&gt;" in replay.to_html() and "<i>" not in replay.to_html()
    if log == "actions":
        assert_same_play(run, play(plain))
        rows = run.actions.merge(run.player_hands[["tournament", "hand", "seat", "cards"]])
        assert (rows["note"].str[3:7] == rows["cards"].astype(str)).equals(rows["bot"] == "mine")


def test_a_view_is_json_and_words():
    views = []
    choices = iter([hl.raise_to(60), hl.CALL, hl.FOLD, hl.raise_to(45), hl.FOLD])
    bots = dict.fromkeys("abc", lambda view, rng: views.append(view) or next(choices))
    hl.simulate(bots, tournaments=1, jobs=1, rules=hl.Rules(stack=200, max_hands=1, payouts=(3, 1)))
    view = views[-1]
    small, big = (f"{view.names[seat]} (seat {seat})" for seat in ((view.seat + 1) % 3, (view.seat + 2) % 3))
    flop, cards = (" ".join(text[at : at + 2] for at in range(0, len(text), 2)) for text in (view.board, view.cards))
    assert json.loads(json.dumps(view.to_dict())) == view.to_dict()
    assert view.describe().splitlines() == [
        "No-limit Texas hold'em. It is a tournament, and the places pay 75%, 25%. The blinds are 10 and 20.",
        "Cards are a rank (T is ten) and a suit: c clubs, d diamonds, h hearts, s spades.",
        "Players, in the order that they act after the flop:",
        f"- {small}, small blind: 95 chips left, 45 in on this street",
        f"- {big}, big blind: 180 chips left, folded",
        "- you, button: 140 chips left",
        f"Preflop: you raised to 60; {small} called 50; {big} folded.",
        f"Flop ({flop}): {small} bet 45.",
        f"Your cards: {cards}. Board: {flop}.",
        "The pot is 185. You have 140 left, and it costs 45 to call.",
        "Answer with one of: fold, call, raise to N, all-in. N is your total for this street, from 90 to 140.",
    ]


def test_a_note_in_someone_elses_folder_cannot_steer_a_terminal(tmp_path, monkeypatch):
    with monkeypatch.context() as careless:
        careless.setattr("holdem_lab.engine.python_seats.kept_text", str)
        play(hl.guest(lambda view, rng: hl.CALL.because("so\x1b[2J")), tournaments=1, out=tmp_path / "run")
    text = str(hl.load(tmp_path / "run").replay(0))
    assert r"so\x1b[2J" in text and "\x1b" not in text
