"""PyPokerEngine's players take a seat as they are. `examples` is installed with PyPokerEngine."""

# ruff: noqa: NPY002
import pickle
import random
import sys

import numpy as np
import pytest
from examples.players import emulator_player, honest_player
from examples.players.console_player import ConsolePlayer
from examples.players.fish_player import FishPlayer
from examples.players.fold_man import FoldMan
from examples.players.random_player import RandomPlayer
from pandas.testing import assert_frame_equal

import holdem_lab as hl

pytestmark = pytest.mark.filterwarnings("ignore:.* made .* fault")

SHORT = hl.Rules(seats=3, max_hands=6)
IN_A_FILE = """
import random
from examples.players.fish_player import FishPlayer
from sizes_beside import SIZE
print("loading")
random.seed(5)

class Raiser(FishPlayer):
    def __init__(self, size=SIZE):
        print("made")
        self.size = size

    def declare_action(self, valid_actions, hole_card, round_state):
        print("thinking")
        return ("raise", self.size) if valid_actions[1]["amount"] == 20 else ("fold", 0)

def setup_ai():
    return Raiser()

ready = Raiser()
"""


def play(bot, rules=SHORT, tournaments=2, jobs=1, **options):
    return hl.simulate([bot, "caller"], rules=rules, tournaments=tournaments, log="actions", jobs=jobs, **options)


def own(run):
    return run.actions[run.actions["bot"] != "caller"]


def generators():
    return random.getstate(), pickle.dumps(np.random.get_state())


class Dicey(FishPlayer):
    def __init__(self):
        self.mood = random.randrange(20)

    def receive_round_start_message(self, round_count, hole_card, seats):
        self.mood += np.random.randint(20)

    def declare_action(self, valid_actions, hole_card, round_state):
        least = valid_actions[2]["amount"]["min"]
        extra = self.mood + random.randrange(20) + int(abs(np.random.normal()) * 20)
        return ("raise", least + extra) if 0 < least < 100 else ("call", valid_actions[1]["amount"])


@pytest.fixture
def file(tmp_path):
    (tmp_path / "sizes_beside.py").write_text("SIZE = 70")
    (tmp_path / "theirs.py").write_text(IN_A_FILE)
    return tmp_path / "theirs.py"


@pytest.mark.parametrize(
    ("player", "actions"),
    [
        (FishPlayer, {"check", "call"}),
        (FoldMan(), {"fold"}),
        (honest_player.HonestPlayer, {"check", "call", "fold"}),
    ],
)
def test_its_example_players_play_with_no_fault(player, actions, monkeypatch):
    monkeypatch.setattr(honest_player, "NB_SIMULATION", 5)
    run = play(player)
    assert set(own(run)["action"]) == actions
    assert run.faults.empty


def test_its_emulator_can_play_on_from_the_labs_messages(monkeypatch):
    monkeypatch.setattr(emulator_player, "NB_SIMULATION", 1)
    player = emulator_player.EmulatorPlayer()
    player.set_opponents_model(FishPlayer())
    run = play(player, tournaments=6)
    assert len(own(run)) > 5
    assert set(run.faults["kind"]) <= {"illegal raise"}  # it raises to -1 where it may not raise


def test_its_console_player_can_draw_every_message(monkeypatch):
    monkeypatch.setattr("builtins.raw_input", lambda prompt: "c", raising=False)  # it was written for Python 2
    run = play(ConsolePlayer)
    assert set(own(run)["action"]) == {"check", "call"}
    assert run.faults.empty


def test_the_random_players_raises_to_minus_one_are_counted_and_become_calls():
    run = play(RandomPlayer, hl.Rules(seats=4), tournaments=20)
    repaired = own(run)[own(run)["note"].str.contains("raised to -1")]
    assert run.faults[["kind", "count"]].to_numpy().tolist() == [["illegal raise", len(repaired)]]
    assert set(repaired["action"]) == {"call"}


def test_the_seed_alone_decides_its_draws_and_the_generators_are_put_back():
    runs = []
    for users_seed in range(2):
        random.seed(users_seed), np.random.seed(users_seed)
        for _ in range(users_seed):  # each keeps a spare normal
            random.gauss(0, 1), np.random.normal()
        before = generators()
        runs.append(play(Dicey).actions)
        assert generators() == before
    assert_frame_equal(*runs)
    assert runs[0].query("action == 'raise'")["amount"].nunique() > 5


def test_another_bot_at_the_table_draws_from_the_users_own_stream():
    drawn = []

    def drawer(view, rng):
        drawn.append((random.random(), np.random.normal()))
        return hl.CALL

    random.seed(3), np.random.seed(3)
    with pytest.warns(match="draws from the global"):
        hl.simulate([Dicey, drawer], rules=SHORT, tournaments=1, jobs=1)
    python, numpy = random.Random(3), np.random.RandomState(3)
    assert drawn == [(python.random(), numpy.normal()) for _ in drawn]


@pytest.mark.slow
def test_workers_play_the_same_tournaments(file):
    bots = [Dicey, Dicey(), f"{file}:setup_ai"]
    alone, shared = (
        hl.simulate(dict(zip("abc", bots, strict=True)), rules=SHORT, tournaments=6, log="actions", jobs=jobs)
        for jobs in (1, 2)
    )
    assert_frame_equal(alone.actions, shared.actions)


@pytest.mark.parametrize(
    ("attribute", "name", "size"),
    [("Raiser", "Raiser", 70), ("setup_ai", "theirs", 70), ("ready", "ready", 70), ("Raiser:size=90", "Raiser", 90)],
)
def test_a_file_is_enough_and_what_it_prints_is_dropped(file, attribute, name, size, capsys):
    before, output = generators(), sys.stdout
    raises = play(f"{file}:{attribute}").actions.query("action == 'raise'")
    assert (set(raises["bot"]), set(raises["amount"])) == ({name}, {size})
    assert (capsys.readouterr().out, generators(), sys.stdout) == ("", before, output)


def test_the_command_line_needs_no_flag(file, command):
    done = command("simulate", f"{file}:Raiser", "ada", "--tournaments", 2, "--jobs", 1)
    assert (done.returncode, "Raiser" in done.stdout, "thinking" in done.stdout + done.stderr) == (0, True, False)


def test_a_stored_run_knows_its_player_and_replays_without_it(file, tmp_path):
    run = play(f"{file}:Raiser", out=tmp_path / "run")
    assert str(hl.load(tmp_path / "run").replay(1)) == str(run.replay(1))
    assert len(play(f"{file}:Raiser", tournaments=3, out=tmp_path / "run").standings) == 9
    with pytest.raises(hl.InputError, match="size is 70, not 90"):
        play(f"{file}:Raiser:size=90", out=tmp_path / "run")


@pytest.mark.parametrize(
    ("amount", "played"),
    [(lambda offer: 60.4, 60), (lambda offer: 30, 40), (lambda offer: offer, 40), (lambda offer: 10**6, 1_500)],
)
def test_a_raise_that_its_engine_would_fold_becomes_the_nearest_legal_one(amount, played):
    class Careless(FishPlayer):
        def declare_action(self, valid_actions, hole_card, round_state):
            return ("raise", amount(valid_actions[2]["amount"])) if valid_actions[1]["amount"] == 20 else ("fold", 0)

    run = play(Careless, hl.Rules(seats=2, max_hands=1), tournaments=1)
    assert own(run)["amount"].iloc[0] == played
    assert run.faults[["kind", "count"]].to_numpy().tolist() == [["illegal raise", 1]]


def test_a_player_that_fails_at_one_message_hears_the_rest_and_its_own_line_is_named():
    rounds = []

    class Fragile(FishPlayer):
        def receive_round_start_message(self, round_count, hole_card, seats):
            rounds.append(round_count)

        def receive_round_result_message(self, winners, hand_info, round_state):
            if round_state["round_count"] == 2:
                raise KeyError("pot")

    ((kind, count, example),) = play(Fragile, hl.Rules(max_hands=4), 1).faults.iloc[:, 1:].to_numpy()
    assert (rounds, kind, count) == ([1, 2, 3, 4], "exception", 1)
    assert "KeyError: 'pot' (test_pypokerengine_players.py, line" in example


def test_what_a_player_does_to_a_message_reaches_no_other():
    class Vandal(FishPlayer):
        def receive_game_update_message(self, action, round_state):
            assert len(round_state["seats"]) == 3 and all(seat["stack"] for seat in round_state["seats"])
            assert len(round_state["community_card"]) <= 5 and round_state["action_histories"]["preflop"]
            round_state["seats"].pop(), round_state["seats"][0].clear()
            round_state["community_card"] += ["SA"] * 6
            round_state["action_histories"]["preflop"].clear()

    assert hl.simulate([Vandal], rules=SHORT, tournaments=1, jobs=1).faults.empty


@pytest.mark.slow
def test_a_study_that_forks_copies_the_player_with_its_memory():
    results = []

    class Counting(FishPlayer):
        heard = 0

        def receive_round_start_message(self, round_count, hole_card, seats):
            self.heard += 1

        def receive_round_result_message(self, winners, hand_info, round_state):
            assert self.heard == round_state["round_count"]
            results.append(self.heard)

    strict = hl.guest(Counting, on_fault="stop")
    hl.leaks(strict, field=["caller"], rules=hl.Rules(max_hands=2), tournaments=20, jobs=1)
    assert results.count(2) > 2 * 20  # the copies heard how their branches ended


def test_an_adapter_that_was_written_for_the_lab_is_no_guest():
    class Adapted(FishPlayer):
        def __call__(self, view, rng):
            return hl.FOLD

    assert set(own(play(Adapted))["action"]) == {"fold"}


class NeedsWeights(FishPlayer):
    def __init__(self, weights):
        raise FileNotFoundError(weights)


class NoBase:
    def declare_action(self, valid_actions, hole_card, round_state): ...


@pytest.mark.parametrize(
    ("bot", "terms", "words"),
    [
        (NeedsWeights, {}, "needs a value for weights"),
        (NoBase, {}, "must extend PyPokerEngine's BasePokerPlayer"),
        (FishPlayer, {"timeout": 1}, "takes no timeout or concurrency"),
        (FishPlayer, {"concurrency": 2}, "use jobs"),
    ],
)
def test_a_player_that_cannot_be_seated_is_refused_before_play(bot, terms, words):
    with pytest.raises(hl.InputError, match=words):
        hl.guest(bot, **terms)
