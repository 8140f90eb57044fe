import os
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl

FRAMES = ("standings", "hands", "player_hands", "actions")
SETTINGS = {"tournaments": 100, "seed": 7, "log": "actions", "luck": True}


@pytest.fixture(scope="module")
def run():
    return hl.simulate(**SETTINGS, jobs=1)


def assert_same_frames(first, second):
    for name in FRAMES:
        pd.testing.assert_frame_equal(getattr(first, name), getattr(second, name), check_exact=True)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [2, 5])
def test_any_number_of_jobs_gives_the_same_frames(run, jobs):
    assert_same_frames(run, hl.simulate(**SETTINGS, jobs=jobs))


@pytest.mark.slow
@pytest.mark.parametrize(
    "environment",
    [{"PYTHONHASHSEED": "1"}, {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}],
    ids=["a new process", "a generic processor, with bounds checked"],
)
def test_another_process_gives_the_same_frames(run, tmp_path, environment):
    script = f"""
import sys, pandas, holdem_lab as hl
run = hl.simulate(**{SETTINGS})
pandas.to_pickle([getattr(run, name) for name in {FRAMES}], sys.argv[1])
rules = hl.Rules(seats=10, stack=20_000, ante=3, payouts=range(10, 0, -1))
hl.simulate(["random", "caller", "maniac", "bruno", "dara"], tournaments=200, rules=rules, log="actions", luck=True)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "frames"], env=os.environ | environment, check=True)
    for name, frame in zip(FRAMES, pd.read_pickle(tmp_path / "frames"), strict=True):
        pd.testing.assert_frame_equal(frame, getattr(run, name), check_exact=True)


@pytest.mark.parametrize("log", ["standings", "hands", "actions"])
def test_logging_and_luck_never_change_play(run, log):
    standings = hl.simulate(tournaments=100, seed=7, log=log).standings
    pd.testing.assert_frame_equal(standings, run.standings.drop(columns=["win_luck", "prize_luck"]))


@pytest.mark.slow
def test_a_longer_run_starts_with_the_shorter_one(run):
    longer = hl.simulate(**SETTINGS | {"tournaments": 1000})
    for name in FRAMES:
        pd.testing.assert_frame_equal(getattr(longer, name).query("tournament < 100"), getattr(run, name))


def test_nearby_seeds_share_no_tournaments():
    def first_deals(seed):
        rules = hl.Rules(max_hands=1)
        return set(
            hl.simulate(tournaments=200, seed=seed, rules=rules)
            .player_hands.groupby("tournament")["cards"]
            .apply(tuple)
        )

    assert len(first_deals(0) | first_deals(1) | first_deals(2)) == 600


def test_changing_a_bot_leaves_the_cards_alone(run):
    other = hl.simulate(["ada", "bruno", "cleo", "dara", "maniac"], tournaments=100, seed=7)
    both = run.player_hands.merge(other.player_hands, on=["tournament", "hand", "seat"])
    assert len(both) > 3000
    assert (both["cards_x"] == both["cards_y"]).all()


def test_bots_play_from_the_table_that_they_are_given():
    table = hl.preflop_table()[["equity_1", "equity_3"]]
    hands = hl.simulate(["cleo@0.2"] * 4, tournaments=60, preflop_table=1 - table).player_hands.query(
        "position == 'CO'"
    )
    raised = hands.groupby("starting_hand", observed=True)["pfr"].mean()
    assert (raised["32o"], raised["AKo"]) == (1, 0)


def test_frames_have_readable_cards_and_compact_types(run):
    assert run.hands["board"].str.fullmatch(r"(([2-9TJQKA][cdhs]){3,5})?").all()
    assert set(run.player_hands.query("cards == 'AsKs'")["starting_hand"]) == {"AKs"}
    assert run.player_hands.memory_usage(deep=True).sum() < 80 * len(run.player_hands)
    assert all(run.actions[name].dtype == "category" for name in ("street", "bot", "action", "reason"))


def test_an_action_row_gives_the_pot_and_price_before_and_the_street_total_after():
    actions = hl.simulate(["caller"] * 3, tournaments=1, rules=hl.Rules(max_hands=1), log="actions").actions
    assert actions[["action", "amount", "to_call", "pot"]].head(4).values.tolist() == [
        ["call", 20, 20, 30],
        ["call", 20, 10, 50],
        ["check", 20, 0, 60],
        ["check", 0, 0, 60],
    ]


def test_a_hand_with_more_actions_than_there_is_room_for_is_recorded_whole():
    run = hl.simulate(
        ["caller"] * 2, tournaments=1, rules=hl.Rules(stack=10**6, blind_growth=1, max_hands=500), log="actions"
    )
    assert (len(run.hands), len(run.actions)) == (500, 4000)


def test_a_bot_may_sit_twice_and_its_seats_are_pooled():
    rates = hl.simulate(["ada", "ADA", "dara"], tournaments=50).win_rates()
    assert rates["entries"].to_dict() == {"ada": 100, "dara": 50}
    assert rates["win_rate"] @ rates["entries"] == pytest.approx(50)


def test_the_notebook_display_keeps_names_as_text():
    html = hl.simulate({"<script>": "ada", "b": "dara"}, tournaments=5)._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html


def test_asking_for_what_was_not_logged_names_the_setting():
    run = hl.simulate(tournaments=2, log="standings")
    with pytest.raises(hl.InputError, match='log="hands"'):
        run.styles()
    with pytest.raises(hl.InputError, match='log="actions"'):
        _ = run.actions
    with pytest.raises(hl.InputError, match="luck=True"):
        run.win_rates(adjust=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": ["ada", "brunno"]}, r'bots\[1\].*did you mean "bruno"'),
        ({"bots": ["ada"]}, "2 to 10 seats"),
        ({"bots": ["ada"] * 11}, "2 to 10 seats"),
        ({"bots": []}, "1 to 100 bots"),
        ({"bots": ["ada", 3]}, "not 3"),
        ({"bots": ["emil", hl.profile("emil", bluff=0.9)]}, "two different bots are called 'emil'"),
        ({"seed": -1}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"tournaments": -5}, "tournaments"),
        ({"tournaments": np.nan}, "tournaments"),
        ({"jobs": 0}, "jobs"),
        ({"log": "action"}, 'did you mean "actions"'),
        ({"luck": "no"}, "luck"),
        ({"rules": 6}, "rules"),
        ({"rules": hl.Rules(payouts=[1] * 6)}, "6 prizes but only 5 seats"),
        ({"rules": hl.Rules(stack=10**9)}, "limit"),
    ],
)
def test_bad_input_is_refused_before_any_work(arguments, cause, monkeypatch):
    monkeypatch.setattr("holdem_lab.engine.driver.advance", None)
    with pytest.raises(hl.InputError, match=cause):
        hl.simulate(**arguments)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_the_command_cleanly_even_in_the_middle_of_slow_batches(run):
    script = """
import signal, sys, holdem_lab.engine.driver as driver
signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background inherits "ignore"
from holdem_lab.cli.app import main
advance = driver.advance
def announcing(*arguments):
    print("playing", flush=True)
    return advance(*arguments)
driver.advance = announcing
sys.argv[1:] = "simulate ada:rollouts=100000 --seats 9 --tournaments 100000 --log standings".split()
main()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        _, errors = child.communicate(timeout=60)
    assert (child.returncode, errors.strip()) == (130, "Stopped.")
