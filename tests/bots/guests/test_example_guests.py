"""The bots of experiments/guests, run for real."""

import shutil
import subprocess
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import holdem_lab as hl
from experiments.guests.language_model import language_model_bot

EXAMPLES = Path(__file__).parents[3] / "experiments/guests"
# A name that would mislead a careless reader of JSON.
FIELD = {'{"pot":1,\\"é': "caller", "random": "random"}


def pairs(view, rng):
    """What the comments of both programs say that they do."""
    seed, ranks = rng.integers(2**31), set(view.cards[::2])
    is_strong = len(ranks) == 1 or (ranks & set(view.board) if view.board else ranks <= set("AKQJT"))
    if is_strong or (not view.to_call and seed % 10 == 0):
        amount = min(view.min_raise_to + view.pot // 2, view.max_raise_to)
        return (hl.raise_to(amount) if view.can_raise else hl.CALL).because("a strong hand" if is_strong else "a bluff")
    return hl.CALL if view.to_call <= view.pot / 5 else hl.FOLD


def play(bot, tournaments=10):
    return hl.simulate({"mine": bot, **FIELD}, tournaments=tournaments, log="actions", jobs=1)


def assert_plays_as_in_python(file):
    expected = play(pairs).actions
    assert {"a strong hand", "a bluff"} < set(expected["note"])
    for bot in file, f"{file}:remembers=true":
        run = play(bot)
        assert run.faults.empty
        assert_frame_equal(run.actions, expected)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_javascript_bot_plays_as_the_same_logic_does_in_python():
    assert_plays_as_in_python(EXAMPLES / "pairs_js.toml")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_c_bot_plays_as_the_same_logic_does_in_python(tmp_path):
    subprocess.run(["cc", "-Wall", "-Werror", "-o", tmp_path / "pairs", EXAMPLES / "pairs.c"], check=True)
    assert_plays_as_in_python(shutil.copy(EXAMPLES / "pairs_c.toml", tmp_path))


def test_a_language_model_is_asked_in_words_and_may_be_async():
    def complete(prompt):
        return "Aces are good, so I go all-in." if "Your cards: A" in prompt else "I fold."

    async def complete_later(prompt):
        return complete(prompt)

    run = play(language_model_bot(complete))
    assert run.faults.empty
    hands = run.actions.query("bot == 'mine'").merge(run.player_hands, on=["tournament", "hand", "seat"])
    assert (hands["action"] != "fold").tolist() == hands["cards"].astype(str).str.startswith("A").tolist()
    assert_frame_equal(play(language_model_bot(complete_later, concurrency=4)).actions, run.actions)
