"""Users' own bots have parameters: the keyword arguments of a class or function."""

import dataclasses
import functools
import json
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from tests.stored import wait_until

SOURCE = """
import dataclasses
import holdem_lab as hl

@dataclasses.dataclass
class Shover:
    push: float = 0.8  # far too tight, as is the call
    call: float = 0.85
    rollouts: int = 32

    def __call__(self, view, rng):
        equity = view.equity(self.rollouts)
        if view.can_raise and equity > self.push:
            return hl.raise_to(view.max_raise_to)
        return hl.CALL if not view.to_call or equity > self.call else hl.FOLD
"""
SHORT = {"field": ["ada"], "rules": hl.Rules(stack=120)}
BOUNDS = {"push": (0.2, 0.9), "call": (0.2, 0.9)}


@pytest.fixture(scope="module")
def shover(tmp_path_factory):
    path = tmp_path_factory.mktemp("bots") / "bots.py"
    path.write_text(SOURCE)
    return f"{path}:Shover"


@pytest.fixture(scope="module")
def tuned(shover):
    return hl.tune(shover, BOUNDS, budget=5_000, jobs=1, **SHORT)


@dataclasses.dataclass(frozen=True)
class Caller:
    low: float = 0.5
    style: str = "plain"

    def __call__(self, view, rng):
        return hl.CALL if view.equity() > self.low else hl.FOLD


class Forgetful:
    def __init__(self, low=0.5):
        self._needs = low

    def __call__(self, view, rng):
        return hl.CALL if view.equity() > self._needs else hl.FOLD


def calls(view, rng, low=0.5):
    return hl.CALL if view.equity() > low else hl.FOLD


@pytest.mark.slow
@pytest.mark.parametrize("bot", [Caller, Caller(), Forgetful, calls, functools.partial(calls, low=0.5)])
def test_a_sweep_of_any_shape_of_bot_gives_the_comparisons_of_its_settings(bot):
    frame = hl.sweep(bot, {"low": [0.2, 0.5]}, tournaments=20, jobs=1, **SHORT)
    expected = hl.compare(Caller(0.2), Caller(), tournaments=20, jobs=1, **SHORT)
    assert expected.diverged and frame["parameter_low"].tolist() == [0.2, 0.5]
    assert frame["difference"].tolist() == pytest.approx([expected.difference, 0])


@pytest.mark.slow
def test_a_spoilt_bot_is_tuned_back_with_a_holdout_clear_of_zero(tuned, shover):
    assert tuned.improved and tuned.parameters["push"] < 0.6
    assert tuned.changes.loc["push", ["before", "after"]].tolist() == [0.8, tuned.parameters["push"]]
    assert "push 0.8 to" in repr(tuned)
    assert hl.compare(tuned.bot, shover, tournaments=500, jobs=1, **SHORT) == tuned.holdout


@pytest.mark.slow
def test_the_search_is_the_same_on_two_workers_and_after_a_kill(tuned, shover, tmp_path):
    words = ["tune", shover, "push=0.2..0.9", "call=0.2..0.9", "--budget", "5000", "--field", "ada", "--stack", "120"]
    search = subprocess.Popen([sys.executable, "-m", "holdem_lab", *words, "--jobs", "1", "--out", tmp_path])
    stored = tmp_path / "search.json"
    wait_until(lambda: stored.exists() and json.loads(stored.read_text())["generations"])
    search.kill()
    search.wait()
    assert "holdout" not in json.loads(stored.read_text())
    resumed = hl.tune(shover, BOUNDS, budget=5_000, jobs=2, out=tmp_path, **SHORT)
    assert (resumed.parameters, resumed.holdout) == (tuned.parameters, tuned.holdout)
    pd.testing.assert_frame_equal(resumed.history, tuned.history, check_exact=True)
    assert f"push = {tuned.parameters['push']}" in (tmp_path / "parameters.toml").read_text()
    with pytest.raises(hl.InputError, match="other bounds"):
        hl.tune(shover, BOUNDS | {"push": (0, 1)}, budget=5_000, out=tmp_path, **SHORT)


def test_a_profile_stays_within_the_bounds_given():
    found = hl.tune("ada", {"push_width": (0.7, 0.75), "bluff": None}, budget=500, **SHORT)
    assert (
        found.history["push_width"].between(0.7, 0.75).all() and found.bot.push_width == found.parameters["push_width"]
    )
    with pytest.raises(hl.InputError, match="bluff: must be less than or equal to 1"):
        hl.tune("ada", {"bluff": (0, 2)})


def test_a_tuned_object_is_of_its_class_and_sits_beside_the_original():
    bot = hl.tune(Caller, {"low": (0, 1)}, budget=400, jobs=1, **SHORT).bot
    assert isinstance(bot, Caller)
    assert hl.simulate([bot, Caller], tournaments=1, jobs=1).bots == ("Caller-tuned", "Caller")


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"lwo": (0, 1)}, 'did you mean "low"'),
        ({"low": (0, "one")}, "must be a number"),
        ({"low": (0, float("inf"))}, "must be a number"),
        ({"low": (1, 0)}, "must rise"),
        ({"low": 1}, r"must be \(low, high\)"),
        ({"style": (0, 1)}, "not a number"),
        (["low"], "give bounds for low"),
        (None, "give bounds for low"),
    ],
)
def test_a_wrong_name_type_or_bound_gets_the_list_of_parameters(parameters, cause):
    listed = r"Its parameters: low \(a number, now 0.5\), style \(text, now 'plain'\)"
    with pytest.raises(hl.InputError, match=f"{cause}.*{listed}"):
        hl.tune(Caller, parameters)


def test_an_object_that_hides_its_arguments_is_told_how_to_show_them():
    with pytest.raises(hl.InputError, match="attribute of the same name"):
        hl.sweep(Forgetful(), {"low": [0.1]})


def test_a_parameter_with_no_default_must_be_given():
    def bot(view, rng, needs):
        return hl.CALL

    assert policy_of(bot, changes={"needs": "0.5"}).values(["needs"]) == {"needs": 0.5}
    with pytest.raises(hl.InputError, match="needs a value for needs"):
        policy_of(bot)


def test_commands_and_experiment_files_take_parameters(shover, command, tmp_path):
    expected = hl.compare(policy_of(shover, changes={"push": 0.3}), shover, tournaments=20, jobs=1, **SHORT)
    game = "--field", "ada", "--stack", 120, "--tournaments", 20, "--jobs", 1
    assert expected.verdict in command("compare", f"{shover}:push=0.3", shover, *game).stdout
    assert f"{expected.difference:+.2%}" in command("sweep", shover, "push=0.3", *game).stdout
    assert "rollouts (a whole number" in command("compare", f"{shover}:rollouts=1.5", shover).stderr
    text = f"tournaments = 20\nrules.stack = 120\n[compare]\nfield = ['ada']\nsecond = '{shover}'\nfirst = "
    for first in (f"'{shover}:push=0.3'", f"{{ base = '{shover}', push = 0.3 }}"):
        (tmp_path / "study.toml").write_text(text + first)
        assert hl.run_experiment(tmp_path / "study.toml", jobs=1) == expected


def test_a_stored_run_gives_a_supplied_bot_its_recorded_parameters(tmp_path):
    run = hl.simulate([Caller(0.3), "ada"], tournaments=2, log="standings", jobs=1, out=tmp_path)
    assert repr(hl.load(tmp_path, bots=[Caller]).replay(1)) == repr(run.replay(1))
    with pytest.raises(hl.InputError, match=r"'Caller'\.low is 0.3, not 0.5"):
        hl.simulate([Caller, "ada"], tournaments=2, log="standings", jobs=1, out=tmp_path)


SEEN = []


def note(view):
    SEEN.append(view.hand)


def logs(view, rng):
    note(view)
    return hl.CALL


def test_a_bot_that_writes_to_a_global_is_warned_once_and_only_in_workers():
    with pytest.warns(UserWarning, match="logs writes to SEEN") as caught:
        hl.compare(logs, logs, tournaments=8, jobs=2, **SHORT)
    assert len(caught) == 1 and not SEEN
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        hl.simulate([logs, "ada"], tournaments=1, jobs=1)
        hl.simulate([lambda view, rng: np.append([], 1).size and hl.CALL, "ada"], tournaments=1, jobs=2)
    assert SEEN


def test_a_decorator_hides_the_arguments_that_it_supplies_and_shows_those_that_it_passes_on():
    def bot(view, rng, equity, low=0.5):
        return hl.CALL if equity > low else hl.FOLD

    closed = functools.wraps(bot)(lambda view, rng: bot(view, rng, view.equity()))
    passing_on = functools.wraps(bot)(lambda view, rng, **values: bot(view, rng, view.equity(), **values))
    assert not policy_of(closed).parameters() and list(policy_of(passing_on).parameters()) == ["low"]
    assert not hl.compare(closed, calls, tournaments=5, jobs=1, **SHORT).diverged


def test_an_object_is_not_remade_without_what_it_was_given_after_it_was_made():
    class Percent:
        def __init__(self, needs=50, low=0.5):
            self.needs, self.low = needs / 100, low

        __call__ = Caller.__call__

    trained = Caller()
    vars(trained)["weights"] = np.ones(3)
    for bot, lost in ((trained, "weights"), (Percent(), "needs")):
        with pytest.raises(hl.InputError, match=f"would change its {lost} too"):
            policy_of(bot, changes={"low": 0.1})
    assert policy_of(policy_of(Caller, "renamed").bot, changes={"low": 0.1}).bot.low == 0.1


def unusual(view, rng, cap: float | None = None, anything=None, sizes=[0.5], style="plain", bold=False):  # noqa: B006
    return hl.CALL


def test_a_parameter_may_start_as_none_or_as_a_list():
    typed = {"cap": "1.000", "anything": "1.125"}
    assert policy_of(unusual, changes=typed).values(typed) == {"cap": 1, "anything": 1.125}
    assert hl.sweep(unusual, {"sizes": [1, 2]}, tournaments=2, jobs=1, **SHORT)["sizes"].tolist() == [1, 2]
    with pytest.raises(hl.InputError, match="cap is None; give it a number to start from"):
        hl.tune(unusual, {"cap": (0, 1)})


@pytest.mark.parametrize("more", [{}, {"bold": [False, True]}])
def test_a_sweep_over_text_is_drawn_with_that_text(more):
    frame = hl.sweep(unusual, {"style": ["loose", "tight"]} | more, tournaments=2, jobs=1, **SHORT)
    assert [label.get_text() for label in hl.plots.sweep(frame).axes[0].get_xticklabels()] == ["loose", "tight"]
