"""Programs over JSON lines, and the ways in which they go wrong."""

import json
import signal
import subprocess
import sys
import tracemalloc

import pytest

import holdem_lab as hl
from tests.guests import SHORT, command, counts, plain, play, running
from tests.stored import assert_same_frames, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="programs need POSIX")
ONCE = "if (message['tournament'], message['hand'], message['street']) == (1, 0, 'preflop'):\n    "
LOGGED = "log.write(line); log.flush()"


def messages_of(folder, **options):
    play(hl.guest(command(folder, on_line=LOGGED, before=f"log = open({str(folder / 'log')!r}, 'w')"), **options))
    return [json.loads(line) for line in (folder / "log").read_text().splitlines()]


@pytest.mark.parametrize(("jobs", "concurrency"), [(1, 1), (1, 3), pytest.param(2, 1, marks=pytest.mark.slow)], ids=str)
def test_a_program_plays_as_the_same_logic_in_python_and_is_gone_afterwards(tmp_path, jobs, concurrency):
    run = play(hl.guest(command(tmp_path), concurrency=concurrency), jobs=jobs, tournaments=7)
    assert not running(tmp_path) and run.faults.empty
    assert_same_frames(run, play(plain, tournaments=7))


def test_one_process_is_told_all_that_a_player_is_in_tournament_after_tournament(tmp_path):
    told = []

    class Recorder(hl.Player):
        def observe(self, event):
            told.append(event)

        def __call__(self, view, rng):
            told.append(view)
            return plain(view, rng)

    play(Recorder)
    messages = messages_of(tmp_path)
    assert [each["type"] for each in messages if each["type"] in ("start", "end")] == ["start", "end"] * 4
    assert (messages[0]["protocol"], messages[0]["rules"]["stack"], messages[-1]) == (1, 200, {"type": "end"})
    for message, thing in zip((each for each in messages if each["type"] in ("event", "act")), told, strict=True):
        for key in message.keys() - {"type", "event", "seed", "actions"}:
            assert message[key] == json.loads(json.dumps(getattr(thing, key)))
        assert [hl.events.Action(**each) for each in message.get("actions", ())] == list(getattr(thing, "actions", ()))


def test_a_program_that_remembers_nothing_is_sent_no_events(tmp_path):
    assert {each["type"] for each in messages_of(tmp_path, remembers=False)} == {"start", "act", "end"}


def test_a_program_may_exit_at_the_end_of_each_tournament(tmp_path):
    assert_same_frames(play(hl.guest(command(tmp_path, on_line="if message['type'] == 'end': break"))), play(plain))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deed", "kind", "words"),
    [
        ("time.sleep(60)", "timeout", "no answer within 1 s"),
        ("while True: print('\\n' * 999)", "timeout", "no answer within 1 s"),
        ("while True: sys.stderr.write('chatter ' * 999)", "timeout", "chatter chatter"),
        ("raise KeyError('oops')", "crash", "exited with status 1; its standard error: Traceback"),
        ("os.kill(os.getpid(), 9)", "crash", "signal 9"),
        (
            "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)', __file__]); os._exit(3)",
            "crash",
            "3",
        ),
        ("while True: sys.stdout.write('x' * 999)", "unreadable", "more than 100,000 bytes"),
        ('while True: print(\'{"action": "call"}\')', "unreadable", "only act is answered"),
        ("print('I might fold', flush=True)", "unreadable", "I might fold"),
        ("os.write(1, b'\\xff\\x1b[2J\\n'); continue", "unreadable", "\\x1b[2J"),
    ],
)
@pytest.mark.filterwarnings("ignore:mine made")
def test_a_program_that_goes_wrong_costs_a_fault_and_starts_again_for_the_next_hand(tmp_path, deed, kind, words):
    play(plain)
    tracemalloc.start()
    run = play(hl.guest(command(tmp_path, ONCE + deed), timeout=1), tournaments=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert counts(run).keys() <= {kind, "absent"} and counts(run)[kind] == 1 and peak < 30_000_000
    assert words in run.faults.set_index("kind")["example"][kind]
    later = run.actions.query("bot == 'mine' and tournament == 1 and hand > 0")
    assert len(later) and later["note"].isna().all()
    wait_until(lambda: not running(tmp_path))


@pytest.mark.parametrize("before", ["time.sleep(60)", "sys.exit('no such model')"])
def test_a_program_that_never_reads_stops_the_work(tmp_path, before):
    with pytest.raises(hl.InputError, match=r"'mine' failed at .* first .*(no answer within|no such model)"):
        play(hl.guest(command(tmp_path, before=before), timeout=0.05 if "sleep" in before else 5))
    assert not running(tmp_path)


def test_the_checks_made_for_an_absent_program_do_not_save_it(tmp_path):
    with pytest.raises(hl.InputError, match="each of its first 5"):
        hl.simulate([hl.guest(command(tmp_path, "sys.exit()")), "caller"], tournaments=1, jobs=1)


def test_a_full_pipe_is_not_waited_on_for_ever(tmp_path):
    from holdem_lab.bots.guests.faults import FaultError
    from holdem_lab.bots.guests.process import Command, Process

    process = Process(Command(tuple(command(tmp_path, before="time.sleep(60)")), str(tmp_path)))
    with pytest.raises(FaultError, match="did not read its input"):
        process.exchange(b"\n" * 1_000_000, 0.1)
    process.kill()


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (["no-such-program"], "not on the PATH"),
        (["node bot.js"], "give each word apart"),
        ("node bot.js", "give its words as a list"),
        (["./bot.txt"], "make it executable"),
        (["bot.txt"], r"write \./bot\.txt"),
        (["echo", 5], "must be text"),
        ([], "list of words"),
        ("bot.txt", "name a file such as bot.toml"),
        ("ada", "seat it as it is"),
    ],
)
def test_what_cannot_be_a_guest_is_refused_at_once(tmp_path, monkeypatch, bot, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.txt").touch()
    with pytest.raises(hl.InputError, match=words):
        hl.guest(bot)


def test_no_shell_reads_a_command(tmp_path):
    words = ["$HOME", "; touch made", "*"]
    assert play(hl.guest([*command(tmp_path, before=f"assert sys.argv[1:] == {words}"), *words])).faults.empty


def test_a_file_gives_a_command_that_runs_in_its_folder(tmp_path):
    *interpreter, script = command(tmp_path)
    (tmp_path / "bot.toml").write_text(f"command = {[*interpreter, script.rpartition('/')[2]]}\ntimeout = 5")
    assert_same_frames(play(f"{tmp_path}/bot.toml:concurrency=2"), play(plain))
    (tmp_path / "bot.toml").write_text("command = ['cat']\ntime_out = 5")
    with pytest.raises(hl.InputError, match=r'bot\.toml: time_out: .*did you mean "timeout"'):
        play(tmp_path / "bot.toml")
    (tmp_path / "bot.toml").write_text("Command = ['cat']")
    with pytest.raises(hl.InputError, match='did you mean "command"'):
        play(tmp_path / "bot.toml")


def test_an_edited_program_is_another_bot_but_a_longer_time_out_is_not(tmp_path):
    words = command(tmp_path)
    play(hl.guest(words), tournaments=1, out=tmp_path / "run")
    play(hl.guest(words, timeout=99), tournaments=2, out=tmp_path / "run")
    with open(words[-1], "a") as file:  # noqa: PTH123
        file.write("# better\n")
    with pytest.raises(hl.InputError, match="another version of"):
        play(hl.guest(words), out=tmp_path / "run")


def test_no_program_is_left_after_another_bots_error(tmp_path):
    stubborn = hl.guest(command(tmp_path, on_line="if message['type'] == 'end': time.sleep(60)"))
    with pytest.raises(hl.InputError, match="ZeroDivisionError"):
        hl.simulate([stubborn, lambda view, rng: 1 / (2 - view.hand) and hl.FOLD], rules=SHORT, jobs=1)
    assert not running(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "jobs", "concurrency"), [("SIGINT", 1, 2), ("SIGKILL", 1, 1), ("SIGKILL", 2, 1)])
def test_no_program_is_left_however_the_lab_is_ended(tmp_path, ending, jobs, concurrency):
    hang = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)', __file__, 'child']).wait()"
    guest = f"hl.guest({command(tmp_path, hang)}, timeout=600, concurrency={concurrency})"
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"  # a background job would not
    script = f"{heeding}; import holdem_lab as hl; hl.simulate([{guest}, 'random'], jobs={jobs})"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as lab:
        try:
            wait_until(lambda: any("child" in each.cmdline() for each in running(tmp_path)))
            lab.send_signal(getattr(signal, ending))
            lab.wait(60)
        finally:
            lab.kill()
    wait_until(lambda: not running(tmp_path))
