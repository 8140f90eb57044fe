"""The contract that every kind of bot keeps."""

import json
import pickle
import shlex

import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import KINDS, policy_of
from tests.solved import small_solved_bot
from tests.stored import assert_same_frames

SOURCE = """
import dataclasses
import holdem_lab as hl

@dataclasses.dataclass
class Timid:
    needs: float = 0.5

    def __call__(self, view, rng):
        return hl.CALL if view.equity() + rng.random() / 10 > self.needs else hl.FOLD

@hl.batched
def wary(observations, masks, randoms, needs=0.5):
    return 1 - (masks[:, 0] & (observations[:, 0] + randoms / 10 < needs))
"""
EXAMPLES = {
    "profile": lambda folder: "emil:bluff=0.3",
    "baseline": lambda folder: "random",
    "python": lambda folder: f"{folder}/timid.py:Timid:needs=0.4",
    "batched": lambda folder: f"{folder}/timid.py:wary:needs=0.4",
    "mended": lambda folder: f"{folder}/mended.toml",
    "guest": lambda folder: f"{folder}/guest.toml",
    "learned": lambda folder: "shark:temperature=0.1",
    "solved": lambda folder: small_solved_bot(),
}


@pytest.fixture(params=KINDS)
def policy(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "timid.py").write_text(SOURCE)
    (tmp_path / "mended.toml").write_text(
        'base = "timid.py:Timid"\n[[mends]]\ntook = "fold"\nrank = [0, 0.7]\nbetter = "pot"'
    )
    (tmp_path / "guest.toml").write_text('python = "timid.py:Timid:needs=0.4"\nconcurrency = 2')
    made = policy_of(EXAMPLES[request.param](tmp_path), "mine")
    assert request.param == made.KIND
    return made


def play(bot, **options):
    options = {"tournaments": 3, "log": "actions", "jobs": 1, "rules": hl.Rules(stack=400)} | options
    return hl.simulate({"mine": bot, "other": "dara"}, **options)


@pytest.mark.slow
def test_what_a_user_is_handed_has_the_name_and_plays_the_same(policy):
    assert policy_of(policy.bot).name == "mine"
    assert_same_frames(play(policy.bot), play(policy))


@pytest.mark.slow
def test_it_plays_the_same_after_a_journey_to_a_worker(policy):
    assert pickle.loads(pickle.dumps(policy)) == policy
    assert_same_frames(play(policy, jobs=2), play(policy))


def test_its_record_is_json_that_restores_it(policy):
    record = json.loads(json.dumps(policy.record()))
    assert type(policy).restored("mine", record, [policy]) == policy
    assert not list(policy.differences(record))


def test_a_damaged_record_is_refused(policy):
    with pytest.raises(hl.InputError):
        type(policy).restored("mine", 7, [policy])


def test_the_command_line_spelling_plays_the_same(policy):
    typed, _ = type(policy).typed("mine", policy.record(), "spare")
    if typed.startswith("spare."):  # the caveat says to save it so
        policy.bot.save(typed)
    assert_same_frames(play(shlex.split(shlex.quote(typed))[0]), play(policy))


@pytest.mark.slow
def test_a_stored_run_replays_and_extends(policy, tmp_path):
    play(policy, log="standings", tournaments=2, out=tmp_path / "run")
    extended = play(policy, log="standings", out=tmp_path / "run")
    assert_same_frames(extended, play(policy, log="standings"))
    assert repr(hl.load(tmp_path / "run", bots=[policy]).replay(2)) == repr(play(policy).replay(2))


def test_a_change_makes_another_bot_and_leaves_this_one(policy):
    before = policy.record()
    for name, parameter in list(policy.parameters().items())[:1]:
        changed = policy.changed({name: parameter.value / 2})
        assert changed.values([name]) == {name: parameter.value / 2} and changed.name == "mine"
        assert name in next(changed.differences(before))
    assert policy.changed({}) == policy and policy.record() == before
    with pytest.raises(hl.InputError, match="parameter"):
        policy.changed({"nonsense": 1})


def test_a_comparison_with_itself_is_exactly_level(policy):
    assert hl.compare(policy, policy, field=["cleo"], tournaments=4, jobs=1).diverged == 0


@pytest.mark.slow
def test_a_search_can_save_it_and_be_repeated(policy, tmp_path, recwarn):
    for name, parameter in list(policy.parameters().items())[:1]:
        search = {"field": ["cleo"], "rules": hl.Rules(stack=60), "budget": 400, "jobs": 1, "out": tmp_path / "search"}
        first, again = (hl.tune(policy, {name: (parameter.value, 0.9)}, **search) for _ in range(2))
        assert first.parameters == again.parameters and (tmp_path / "search" / policy.FILE).exists() and not recwarn
