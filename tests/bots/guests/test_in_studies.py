"""Guests go wherever a bot does, and every result tells of their faults."""

import json
import sys

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.guests.process import Process
from holdem_lab.bots.lineup import lineup
from holdem_lab.cards.holdings import HOLDING_CARDS, HOLDING_OF
from holdem_lab.engine.driver import Tables
from holdem_lab.engine.setup import checked_setup
from holdem_lab.studies.checking import GAMES, check
from tests.guests import SHORT, counts, plain, play, running
from tests.guests import command as program

pytestmark = [
    pytest.mark.filterwarnings(r"ignore:\w+ made"),
    pytest.mark.skipif(sys.platform == "win32", reason="programs need POSIX"),
]
slow = pytest.mark.slow
TINY = hl.Rules(stack=60)
GAME = {"rules": TINY, "jobs": 1}
SPOT = {"stacks": [60, 60], "big_blind": 20}
STUDIES = {
    "compare": lambda bot: hl.compare(bot, "caller", field=["random"], tournaments=4, **GAME),
    "matchups": lambda bot: hl.matchups([bot, "random"], kind="table", tournaments=2, **GAME),
    "league": lambda bot: hl.league([bot, "random"], tournaments=2, **GAME),
    "sweep": lambda bot: hl.sweep("ada", {"bluff": [0]}, field=[bot], tournaments=2, **GAME),
    "tune": lambda bot, **more: hl.tune("ada", ["bluff"], field=[bot], budget=375, **GAME, **more),
}
FORKING = {
    "leaks": lambda bot: hl.leaks(bot, field=["random"], tournaments=20, **GAME),
    "learn": lambda bot, **more: hl.learn([bot], budget=40, **GAME, **more),
    "strategy": lambda bot: hl.Situation(**SPOT).strategy(bot, repeats=1),
    "values": lambda bot: hl.Situation(**SPOT).values("ada", "AhKd", field=bot, deals=20, jobs=1),
    "losses": lambda bot: hl.push_fold_losses(3, bots=[bot]),
}


def clumsy(view, rng):
    return "raise 1"


def marked(names, quick=("compare", "matchups", "league", "sweep")):
    return [pytest.param(name, marks=[] if name in quick else [slow]) for name in names]


@pytest.mark.slow
@pytest.mark.parametrize("name", marked(STUDIES | FORKING))
def test_a_study_counts_every_fault_under_the_guests_own_name(name):
    asked = []
    guest = hl.guest(lambda view, rng: asked.append(1) or "raise 1", name="mine")
    with pytest.warns(UserWarning, match="mine made") as notices:
        result = (STUDIES | FORKING)[name](guest)
    assert result.faults.iloc[:, :3].to_numpy().tolist() == [["mine", "illegal raise", len(asked)]]
    assert sum("mine made" in str(each.message) for each in notices) == 1
    if isinstance(result, pd.DataFrame):
        assert result.copy().attrs["faults"][0]["count"] == len(asked)
    else:
        assert f"{len(asked):,} repaired faults by mine" in result.verdict and "repaired faults" in repr(result)


def test_a_result_without_faults_has_an_empty_table_of_them():
    for name in ("compare", "sweep"):
        faults = STUDIES[name]("maniac").faults
        assert faults.empty and list(faults) == ["bot", "kind", "count", "example"]


@slow
def test_faults_are_the_same_for_any_jobs_and_concurrency():
    options = {"field": ["random"], "tournaments": 30, "rules": TINY}
    alone, shared = (hl.compare(hl.guest(clumsy, concurrency=n * n), "ada", jobs=n, **options) for n in (1, 2))
    pd.testing.assert_frame_equal(alone.faults, shared.faults)
    assert alone.difference == pytest.approx(shared.difference)


@slow
@pytest.mark.parametrize("study", [STUDIES["tune"], FORKING["learn"]], ids=["tune", "learn"])
def test_a_stored_study_keeps_its_faults(study, tmp_path):
    first, again = (study(hl.guest(clumsy), out=tmp_path) for _ in range(2))
    assert len(first.faults) == 1 and again.faults.equals(first.faults)


@pytest.mark.parametrize("name", FORKING)
def test_a_program_that_may_remember_is_refused_by_name_before_it_is_started(name, tmp_path):
    guest = hl.guest(program(tmp_path, before=f"open({str(tmp_path / 'started')!r}, 'w')"), name="elephant")
    with pytest.raises(hl.InputError, match=r"'elephant' may remember.*remembers=False"):
        FORKING[name](guest)
    assert not (tmp_path / "started").exists()


@slow
@pytest.mark.parametrize("name", ["leaks", "values"])
def test_a_program_that_remembers_nothing_is_studied_as_the_same_logic_in_python(name, tmp_path):
    found = FORKING[name](hl.guest(program(tmp_path), name="plain", remembers=False, concurrency=2))
    expected = FORKING[name](hl.guest(plain, remembers=False))
    assert found.faults.empty and not running(tmp_path)
    pd.testing.assert_frame_equal(*(getattr(each, "table", each) for each in (found, expected)))


@slow
def test_a_mended_guest_is_saved_counted_and_replayed_without_it(tmp_path):
    hl.guest(program(tmp_path, "if message['hand'] == 1: sys.exit()"), name="own").save(tmp_path / "bot.toml")
    (tmp_path / "mended.toml").write_text('base = "bot.toml"\n[[mends]]\ntook = "fold"\nbetter = "pot"')
    run = play(tmp_path / "mended.toml", out=tmp_path / "run")
    play(tmp_path / "mended.toml", out=tmp_path / "short", log="standings")
    assert "crash" in counts(run) and "mended" in set(run.actions["reason"])
    assert repr(hl.load(tmp_path / "short").replay(1)) == repr(run.replay(1))


def test_an_experiment_file_takes_a_guests_table(tmp_path):
    words = json.dumps(program(tmp_path))
    text = f'tournaments = 2\nbots = ["dara", {{name = "plain", command = {words}}}]\n[rules]\nstack = 60'
    (tmp_path / "experiment.toml").write_text(text)
    run, expected = hl.run_experiment(tmp_path / "experiment.toml", jobs=1), ["dara", plain]
    assert run.standings.equals(hl.simulate(expected, tournaments=2, **GAME).standings)


@slow
def test_an_environment_ends_its_programs_when_it_is_closed(tmp_path):
    env = hl.envs.aec_env(field=[hl.guest(program(tmp_path))], seats=2)
    env.reset(seed=0)
    for _ in range(2):
        env.step(1)
    assert running(tmp_path)
    env.close()
    assert not running(tmp_path)


def test_changing_hidden_cards_changes_no_message(tmp_path, monkeypatch):
    def messages(rng):
        sent = []
        monkeypatch.setattr(
            Process, "exchange", lambda _, lines, *more, **also: sent.append(lines) or b'{"action": "call"}'
        )
        setup = checked_setup(lineup([hl.guest(program(tmp_path), name="spy"), lambda view, rng: hl.CALL]), rules=SHORT)
        with Tables(setup, range(1)) as tables:
            while (waiting := tables.questions()) and waiting[0].view().hand == 0:
                state, own = tables.states[0], waiting[0].names().index(setup.names[0])
                seen = [*HOLDING_CARDS[state["holding"][own]], *state["coming_board"]]
                hidden = rng.permutation(np.setdiff1d(np.arange(52), seen))
                state["holding"][1 - own] = HOLDING_OF[hidden[0], hidden[1]]
                waiting[0].ask_the_bot()
            return b"".join(sent)

    first = messages(np.random.default_rng(1))
    assert first.count(b'"act"') == 4 and first == messages(np.random.default_rng(2))


@pytest.mark.filterwarnings("ignore:max_hands")
def test_check_meets_the_awkward_hands_that_it_names():
    def views(game):
        seen, (rules, field) = [], GAMES[game]
        hl.objective(lambda view, rng: seen.append(view) or hl.CALL, field=field, rules=rules, tournaments=4, jobs=1)
        return seen

    def all_in_bets(view):
        return {bet for bet, stack, live in zip(view.bets, view.stacks, view.live, strict=True) if live and not stack}

    assert any(0 < bet < view.big_blind for view in views("short blinds") for bet in all_in_bets(view))
    assert any(len(all_in_bets(view)) > 1 for view in views("side pots"))
    assert [len(views(game)[0].names) for game in ("heads-up", "ten seats")] == [2, 10]


def test_check_names_the_game_of_a_fault():
    result = check(lambda view, rng: "raise 1" if len(view.names) == 10 else "call", progress=False)
    assert result.faults["example"][0].startswith('the game "ten seats", tournament 0, hand 0: it raised to 1')
    assert result.games["faults"].tolist() == [0, 0, 0, result.games["decisions"]["ten seats"]]
    with pytest.raises(hl.InputError, match=r'in the game "short blinds", the guest .* failed at each'):
        check(lambda view, rng: "pass", progress=False)


@pytest.mark.parametrize("program", ["pairs.js", "./pairs", "pairs.rb"])
def test_a_program_named_as_a_bot_is_pointed_to_the_file_that_starts_it(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.rb").touch()
    with pytest.raises(hl.InputError, match=r"bot\.toml.*command = "):
        check(program)


def test_check_passes_a_sound_program(command, tmp_path):
    hl.guest(program(tmp_path), name="sound").save(tmp_path / "bot.toml")
    result = command("check", tmp_path / "bot.toml")
    assert result.returncode == 0 and "sound made no fault" in result.stdout and "the same choices" in result.stdout


def test_check_reports_faults_time_and_play_that_does_not_repeat(command, tmp_path):
    source = "import itertools, time\ncount = itertools.count()\ndef bot(view, rng):\n    time.sleep(0.002)\n"
    (tmp_path / "bot.py").write_text(source + "    return ['call', 'call', 'fold', 'raise 1', 'call'][next(count) % 5]")
    result = command("check", f"{tmp_path}/bot.py:bot", "--format", "json")
    found = json.loads(result.stdout)
    assert (result.returncode, found["repeats"], found["faults"][0]["kind"]) == (1, False, "illegal raise")
    assert found["faults"][0]["count"] == (sum(game["decisions"] for game in found["games"]) + 1) // 5
    assert all(game["median_ms"] >= 2 for game in found["games"])


@pytest.mark.parametrize("words", ["simulate {} dara", "compare {} dara --field caller", "matchups {} dara"])
def test_a_command_prints_the_faults(command, tmp_path, words):
    (tmp_path / "bot.py").write_text("async def ask(view, rng):\n    return 'raise 1'")
    arguments = [*words.format(f"{tmp_path}/bot.py:ask").split(), "--tournaments", 2, "--stack", 60, "--jobs", 1]
    assert json.loads(command(*arguments, "--format", "json").stdout)["faults"][0]["bot"] == "ask"
    result = command(*arguments)
    assert "illegal raise" in result.stdout and "Note: ask made" in result.stderr


def test_a_guest_that_does_not_repeat_is_exported_as_it_played_once(command, tmp_path):
    source = "import secrets\nasync def ask(view, rng):\n    return secrets.choice(['fold', 'call', 'all-in'])"
    (tmp_path / "bot.py").write_text(source)
    bots, game = [f"{tmp_path}/bot.py:ask", "caller"], ["--tournaments", 5, "--stack", 200]
    assert command("export", *bots, *game, "--out", tmp_path / "hands.phhs").returncode == 0
    assert not hl.read_phh(tmp_path / "hands.phhs").mismatches
