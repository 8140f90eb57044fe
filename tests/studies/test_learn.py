import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.learned.net import Net
from holdem_lab.bots.lineup import policy_of
from holdem_lab.reading.features import FEATURE_COUNT, FEATURES, HABITS_START
from holdem_lab.studies.learning import learn as learning
from holdem_lab.studies.learning import rounds
from holdem_lab.studies.learning.descent import Fitter
from holdem_lab.studies.learning.games import checked_games, with_quirks
from holdem_lab.studies.learning.lessons import SEEN, Lessons, as_among_strangers, facing, joined
from holdem_lab.studies.learning.plan import plan_for
from tests.stored import snapshot, wait_until

SMALL = {"field": ["caller"], "rules": hl.Rules(stack=200), "budget": 3_000, "seed": 5}


@pytest.fixture(scope="module")
def learnt():
    return hl.learn(**SMALL, jobs=1)


@pytest.mark.slow
def test_it_learns_to_beat_a_caller_more_than_ada_does(learnt):
    assert learnt.holdout.settled and learnt.holdout.difference > 0
    assert learnt.holdout == hl.compare(
        learnt.bot, "ada", field=["caller"], rules=SMALL["rules"], tournaments=750, seed=5
    )
    assert hl.plots.learning(learnt.history).axes


@pytest.mark.slow
def test_the_bot_is_the_same_on_two_workers_and_after_a_kill(learnt, tmp_path):
    words = "learn --field caller --stack 200 --budget 3000 --seed 5 --jobs 2 --out".split()  # noqa: SIM905
    learner, index = (
        subprocess.Popen([sys.executable, "-m", "holdem_lab", *words, tmp_path]),
        tmp_path / "learning.json",
    )
    wait_until(lambda: index.exists() and len(json.loads(index.read_text())["history"]) > 1)
    learner.kill()
    learner.wait()
    assert json.loads(index.read_text())["holdout"] is None
    for _ in ("resumed", "finished"):
        again = hl.learn(**SMALL, jobs=2, out=tmp_path)
        assert (again.bot, again.holdout) == (learnt.bot, learnt.holdout)
        pd.testing.assert_frame_equal(again.history, learnt.history, check_exact=True)
    assert policy_of(tmp_path / "bot.npz") == learnt.bot and len(list(tmp_path.glob("rounds/*"))) == 1


def test_a_folder_with_other_work_is_refused_and_a_replaced_bot_is_kept(tmp_path):
    tiny = SMALL | {"budget": 40, "out": tmp_path}
    hl.learn(**tiny)
    before = snapshot(tmp_path)
    for change, cause in [({"seed": 6}, "seed"), ({"budget": 80}, "budget"), ({"field": ["ada"]}, "bots")]:
        with pytest.raises(hl.InputError, match=f"different learning.*{cause}"):
            hl.learn(**tiny | change)
    assert snapshot(tmp_path) == before
    policy_of("shark").save(tmp_path / "bot.npz")
    with pytest.warns(UserWarning, match="kept"):
        hl.learn(**tiny)
    assert policy_of(tmp_path / "bot.npz").name == "shark"


@pytest.mark.slow
def test_self_play_in_a_mixture_with_a_python_bot_gives_a_bot_that_mixes():
    games = [
        {"field": [lambda view, rng: hl.CALL], "seats": [2, 3]},
        {"vary": 0.2, "alike": True, "quirks": 1, "share": 2},
    ]
    bot = hl.learn(games=games, rules=hl.Rules(stack=200), self_play=0.5, budget=240, jobs=1).bot
    shares = hl.Situation([200, 200], big_blind=20).strategy(bot)[["fold", "call", "raise"]]
    habits = zip(list(FEATURES)[HABITS_START:], bot.net.layers[0][1 + HABITS_START :], strict=True)
    assert [name for name, weights in habits if weights.any()] == ["rival_enters"]
    assert bot.temperature > 0 and (shares.max(axis=1) < 0.95).any()


@pytest.mark.slow
def test_self_play_that_is_stopped_among_its_averaged_rounds_resumes_to_the_same_bot(tmp_path, monkeypatch):
    call = {"field": ["cleo"], "rules": hl.Rules(stack=100), "self_play": 0.8, "budget": 900, "jobs": 1}
    play_round = learning.play_round

    def stopping_before_the_last(progress, games, start, plan, *others):
        if len(progress.history) == plan.rounds - 1:
            assert progress.settled != progress.net
            raise KeyboardInterrupt
        play_round(progress, games, start, plan, *others)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(learning, "play_round", stopping_before_the_last)
        hl.learn(**call, out=tmp_path)
    assert hl.learn(**call, out=tmp_path).bot == hl.learn(**call).bot


def test_quirks_make_many_styles_out_of_one():
    rng = np.random.default_rng(0)

    def spread(quirks):
        bots = {f"ada{number}": with_quirks(policy_of("ada"), quirks, rng) for number in range(6)}
        return hl.simulate(bots, tournaments=60).styles()["vpip"].std()

    assert spread(3) > 3 * spread(0)


def opinions_of(net, units):
    for layer in net.layers:
        opinions = units @ layer[1:] + layer[0]
        units = np.maximum(opinions, 0)
    return opinions


def test_a_disguise_is_the_same_as_a_rival_who_really_enters_that_many_hands():
    shark, features = policy_of("shark"), np.random.default_rng(0).random((50, FEATURE_COUNT))
    disguised = opinions_of(facing(shark, 0.8).net, features)
    assert np.abs(disguised - opinions_of(shark.net, features)).max() > 0.01
    features[:, SEEN] = 0.8
    np.testing.assert_allclose(disguised, opinions_of(shark.net, features), atol=1e-5)


def test_a_net_handed_to_self_play_thinks_as_it_did_of_strangers():
    shark, seen = policy_of("shark").net, []
    hl.simulate([lambda view, rng: seen.append(view) or hl.FOLD, "folder"], tournaments=1, jobs=1)
    features = seen[0].observation()[:FEATURE_COUNT].copy()
    expected = opinions_of(shark, features)
    features[SEEN + 1 :] = 0
    np.testing.assert_allclose(opinions_of(Net(as_among_strangers(shark.layers)), features), expected, atol=1e-5)


@pytest.mark.parametrize(("budget", "share"), [(240, 0.5), (2_000, 0.1), (30_000, 0.1)])
def test_self_play_gets_the_share_of_the_tournaments_that_was_asked_for(budget, share):
    games, plan = checked_games(None, policy_of("ada"), None, None, 0, share), plan_for(budget, 0.06, True)
    rng, draws = np.random.default_rng(0), 2_000
    batches = [batch for _ in range(draws) for batch in rounds._batches(games, range(plan.tournaments), rng)]
    played = sum(len(numbers) for index, numbers in batches if games[index].is_self_play) / draws / plan.tournaments
    assert played == pytest.approx(share, abs=4 * (share * (1 - share) / draws) ** 0.5)


def test_a_learned_start_hands_over_its_net():
    shark = policy_of("shark").net
    kept = Fitter.starting_from(shark.layers, np.random.default_rng(0)).fit(
        [joined([])], 0, 0.0, np.random.default_rng(0)
    )
    for ours, theirs in zip(kept.layers, shark.layers, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.slow
def test_fitting_finds_the_differences_between_choices_whatever_is_added_to_all():
    rng = np.random.default_rng(0)
    features = rng.random((20_000, FEATURE_COUNT))
    truth = np.outer(features[:, 0], np.arange(8)) / 8
    lessons = Lessons(
        (features * 2**14).astype(np.int16),
        np.float32(truth + rng.normal(0, 5, (20_000, 1))),
        np.float32(rng.random((20_000, 8))),
    )
    opinions = opinions_of(Fitter.starting_from((), rng).fit([lessons], 600, 2e-3, rng), features)
    assert np.std(opinions[:, 7] - opinions[:, 0] - truth[:, 7]) < 0.2 * truth[:, 7].std()


@pytest.mark.slow
def test_an_experiment_file_learns_the_same_bot(tmp_path, command):
    (tmp_path / "learn.toml").write_text(
        'out = "it"\n[learn]\nbudget = 40\n[[learn.games]]\nfield = ["cleo"]\nseats = [2]'
    )
    assert "never saw" in command("run", tmp_path / "learn.toml").stdout
    assert policy_of(tmp_path / "it/bot.npz") == hl.learn(["cleo"], budget=40).bot


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"budget": 5}, "budget: must be a whole number from 40"),
        ({"self_play": 2}, "self_play: must be a number from 0 to 1"),
        ({"games": []}, "games: must list"),
        ({"games": [{"feild": []}]}, r'games\[0\]: feild: .*did you mean "field"'),
        ({"games": [{"seats": [2], "rules": {"payouts": [5, 3, 2]}}]}, r"games\[0\]: payouts"),
        ({"start": "nobody"}, "no bot is called"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.learn(**arguments)


def test_pure_self_play_has_no_curve_and_says_so(command, tmp_path):
    history = hl.learn(["cleo"], rules=hl.Rules(stack=100), self_play=1, temperature=0, budget=40).history
    with pytest.raises(hl.InputError, match="played only itself"):
        hl.plots.learning(history)
    assert "leaves none" in command("learn", "--self-play", 1, "--plot", tmp_path / "curve.png").stderr
