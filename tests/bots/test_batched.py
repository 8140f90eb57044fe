"""A policy on arrays plays as the same policy would one decision at a time, and is called on many tables at once."""

from dataclasses import dataclass
from operator import methodcaller

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.batched import BatchedBot
from holdem_lab.bots.lineup import lineup, policy_of
from holdem_lab.engine import driver
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.engine.setup import checked_setup
from tests.agents import SHORT, mixing, one_at_a_time
from tests.stored import assert_same_frames


def play(bots, **options):
    return hl.simulate(bots, **{"tournaments": 12, "log": "actions", "luck": True, "jobs": 1, "rules": SHORT} | options)


def assert_same_play(run, other):
    """A Python bot records no equity unless it asks for that."""
    for name in ("standings", "hands", "player_hands", "actions"):
        ours, theirs = (getattr(each, name).drop(columns="equity", errors="ignore") for each in (run, other))
        assert ours.equals(theirs), name


def remembering(view, rng):
    return hl.CALL if rng.random() < 0.3 + 0.1 * (len(view.history) % 5) or not view.to_call else hl.FOLD


@pytest.mark.slow
@pytest.mark.parametrize("others", [{"cleo": "cleo", "shark": "shark"}, {"python": remembering, "dara": "dara"}])
def test_batched_bots_play_as_python_bots_with_the_same_policy_do(others):
    together = {"first": hl.batched(mixing), "second": hl.batched(mixing, equity=False)}
    alone = {"first": one_at_a_time(mixing), "second": one_at_a_time(mixing, equity=False)}
    rules = hl.Rules(stack=300, seats=5, payouts=(2, 1))
    assert_same_play(play(together | others, rules=rules), play(alone | others, rules=rules))


def test_results_depend_on_neither_the_number_of_tables_nor_the_jobs(monkeypatch):
    bots = [hl.batched(mixing), "ada", "maniac"]
    whole = play(bots)
    assert_same_frames(play(bots, jobs=2), whole)
    monkeypatch.setattr(driver, "MOST_TABLES", 5)
    assert_same_frames(play(bots), whole)


def test_tournaments_longer_than_the_room_set_aside_are_logged_in_full():
    rules = hl.Rules(stack=2000, blind_growth=1, max_hands=150)

    def checking(observations, masks, randoms):
        return np.where(masks[:, 0], 0, 1)

    bots = [{"mine": made(checking), "python": remembering} for made in (hl.batched, one_at_a_time)]
    run, other = (play(each, tournaments=3, rules=rules) for each in bots)
    assert len(run.hands) > 300
    assert_same_play(run, other)


def test_forks_value_its_decisions_as_they_do_one_at_a_time(monkeypatch):
    monkeypatch.setattr("holdem_lab.engine.driver.MOST_TABLES", 2)

    def forks(made):
        bots = lineup({"ada": "ada", "rival": made(mixing, equity=False), "studied": made(mixing)})
        played = TournamentForks(checked_setup(bots, rules=SHORT), range(3, 11), skill=1.0)
        return played.forked(), played.rows().standings

    (rows, standings), (expected, expected_standings) = forks(hl.batched), forks(one_at_a_time)
    assert len(rows) > 32 and standings["tournament"].tolist() == list(range(3, 11))
    np.testing.assert_array_equal(standings["score"], expected_standings["score"])
    for name in ("tournament", "hand", "step", "terms", "choices", "chips", "score"):
        np.testing.assert_array_equal(rows[name], expected[name])


def test_a_situation_gives_what_it_gives_one_at_a_time():
    spot = hl.Situation(stacks=[300, 200, 400], big_blind=40, actions="fold")
    bots = hl.batched(mixing), one_at_a_time(mixing)
    values, expected = (spot.values(bot, cards="AhJd", field=["ada", "cleo"], deals=6, jobs=1) for bot in bots)
    assert values.equals(expected)


@pytest.mark.parametrize(
    "study",
    [
        lambda bot, **game: hl.simulate([bot, "maniac"], **game),
        lambda bot, **game: hl.compare(bot, "caller", field=["maniac"], **game),
        lambda bot, **game: hl.league([bot, "maniac"], **game),
    ],
)
def test_it_is_called_on_hundreds_of_tables_at_once(study):
    sizes = []

    def counting(observations, masks, randoms):
        sizes.append(len(observations))
        return np.ones(len(observations), dtype=int)

    study(hl.batched(counting), tournaments=400, rules=SHORT, jobs=1)
    assert np.average(sizes, weights=sizes) > 200


def test_leaks_forks_it_on_hundreds_of_tables_and_the_mended_bot_is_batched_too():
    sizes = []

    def folding(observations, masks, randoms):
        sizes.append(len(observations))
        return np.where(masks[:, 0], 0, 1)

    found = hl.leaks(hl.batched(folding), field=["maniac"], rules=hl.Rules(stack=100), tournaments=800, jobs=1)
    assert np.average(sizes, weights=sizes) > 200
    assert found.bot.mends and isinstance(found.bot.player, BatchedBot) and found.holdout.difference > 0


def test_a_stored_run_refuses_a_model_with_other_weights(tmp_path):
    def model(weights):
        return hl.batched(lambda observations, masks, randoms: (masks * weights).argmax(axis=1), name="model")

    stored = play([model(np.arange(1, 9)), "ada"], log="standings", out=tmp_path)
    assert repr(hl.load(tmp_path, bots=[model(np.arange(1, 9))]).replay(3)) == repr(stored.replay(3))
    with pytest.raises(hl.InputError, match="other source code or settings"):
        play([model(np.arange(9, 1, -1)), "ada"], log="standings", out=tmp_path)


class Tensor:
    """As in a deep-learning library, its values are no part of its state."""

    def __init__(self, values):
        self._values = list(values)

    def __getstate__(self):
        return None

    def __dlpack__(self):
        raise NotImplementedError


class ListedTensor(Tensor):
    def tolist(self):
        return self._values


class ArrayTensor(Tensor):
    def __array__(self, dtype=None, copy=None):
        return np.array(self._values)


@pytest.mark.parametrize(("tensor", "read"), [(ListedTensor, methodcaller("tolist")), (ArrayTensor, np.array)])
def test_a_stored_run_refuses_a_model_whose_tensors_hold_other_values(tmp_path, tensor, read):
    def stored(values, tournaments):
        weights = tensor(values)
        model = hl.batched(lambda observations, masks, randoms: (masks * read(weights)).argmax(axis=1), name="model")
        return play([model, "ada"], tournaments=tournaments, out=tmp_path)

    stored(range(1, 9), 2)
    assert stored(range(1, 9), 3).tournaments == 3
    with pytest.raises(hl.InputError, match="other source code or settings"):
        stored(range(9, 1, -1), 4)


def test_a_stored_run_refuses_a_file_that_loads_other_weights(tmp_path):
    def stored(folder, weights, tournaments):
        (folder := tmp_path / folder).mkdir()
        np.save(folder / "weights.npy", weights)
        (folder / "bots.py").write_text(
            "import pathlib, numpy, holdem_lab\n"
            "WEIGHTS = numpy.load(pathlib.Path(__file__).with_name('weights.npy'))\n"
            "@holdem_lab.batched\n"
            "def model(observations, masks, randoms):\n    return (masks * WEIGHTS).argmax(axis=1)\n"
        )
        return play([f"{folder / 'bots.py'}:model", "ada"], tournaments=tournaments, out=tmp_path / "run")

    stored("first", np.arange(1, 9), 2)
    assert stored("moved", np.arange(1, 9), 3).tournaments == 3
    with pytest.raises(hl.InputError, match="other source code or settings"):
        stored("retrained", np.arange(9, 1, -1), 4)


@dataclass
class Calling:
    needs: float = 0.5

    def __call__(self, observations, masks, randoms):
        return np.where(masks[:, 0] & (observations[:, 0] < self.needs), 0, 1)


def calling(observations, masks, randoms, needs=0.5):
    return Calling(needs)(observations, masks, randoms)


@pytest.mark.parametrize("policy", [calling, Calling, Calling()])
def test_the_policys_keyword_arguments_are_the_bots_parameters(policy):
    bot = policy_of(hl.batched(policy), "mine")
    assert list(bot.parameters()) == ["needs"]
    changed = policy_of(bot.changed({"needs": 0.2}).bot)
    assert (
        changed.name == "mine"
        and isinstance(changed.player, BatchedBot)
        and changed.values(["needs"]) == {"needs": 0.2}
    )
    assert_same_frames(play([changed, "ada"]), play({"mine": hl.batched(Calling(0.2)), "ada": "ada"}))


@pytest.mark.parametrize(
    ("returned", "message"),
    [
        (lambda masks: 1, r"returned 1, not an action for each row, of shape \(\d+,\)"),
        (lambda masks: None, "returned None, not an action"),
        (lambda masks: np.ones((len(masks), 1), int), r"shape \(\d+, 1\), not an action"),
        (lambda masks: masks * 0.5, r"shape \(\d+, 8\).*argmax"),
        (lambda masks: masks[:, 1], "returned bool values"),
        (lambda masks: ["call"] * len(masks), r"returned \['call'"),
        (lambda masks: np.full(len(masks), np.nan), "returned nan; an action is a whole number from 0 to 7"),
        (lambda masks: np.full(len(masks), 1.5), "returned 1.5"),
        (lambda masks: np.full(len(masks), -1), "returned -1"),
        (lambda masks: np.full(len(masks), 8), "returned 8"),
        (lambda masks: masks.argmin(axis=1), r"chose action \d \(.*\), which is masked; choose among \["),
        (lambda masks: masks.fill(True) or np.zeros(len(masks), int) + 3, "which is masked"),
        (lambda masks: 1 / 0, r"raised ZeroDivisionError.*test_batched.py, line"),
    ],
)
def test_a_wrong_answer_is_named_with_its_bot_and_place(returned, message):
    bot = hl.batched(lambda observations, masks, randoms: returned(masks), name="model")
    with pytest.raises(hl.InputError, match=rf"^bot 'model' in tournament \d+, hand \d+ .*{message}"):
        play([bot, "ada"])


@pytest.mark.parametrize("policy", ["ada", lambda view, rng: 1, lambda observations: 1, hl.batched(mixing)])
def test_only_a_policy_of_three_arguments_can_be_batched(policy):
    with pytest.raises(hl.InputError, match=r"policy\(observations, masks, randoms\)"):
        hl.batched(policy)


def test_a_policy_that_was_not_wrapped_is_refused_before_play():
    with pytest.raises(hl.InputError, match=r"mixing is a policy on arrays.*hl.batched"):
        play([mixing, "ada"])
